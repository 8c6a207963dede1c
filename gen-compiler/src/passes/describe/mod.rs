//! Describes a machine in the terms of its source: the state table, and the explanation.
//!
//! Control flow is read from the desugared body, where each handler, cleanup and `?` is a jump, so this pass knows
//! none of their rules. `forms` marks the user's words before desugaring, `build` makes the outline of the result, and
//! `table` and `explain` read that.
//!
//! Only syntax is known here, so either side of a branch counts as possible.

mod build;
mod explain;
mod forms;
mod layout;
mod print;
mod table;
#[cfg(test)]
mod tests;

use syn::Block;
use syn::ext::IdentExt;

use crate::description::Description;
use crate::ir::Unit;
use crate::ir::marks::Marks;
use crate::ir::vars::Origin;

pub use explain::explain;

/// Fills in `description`, but for what the states store, from a resolved body and the pass that will desugar it.
///
/// That pass is run on a copy, so that no mark can reach the emitted code.
pub fn describe(body: &Block, unit: &Unit, desugar: fn(Block, &mut Unit) -> Block, description: &mut Description) {
    for var in unit.vars.ids().filter(|&var| unit.vars[var].origin == Origin::User) {
        let name = unit.vars[var].spelling.unraw().to_string();
        if !description.variables.contains(&name) {
            description.variables.push(name);
        }
    }
    let (mut body, mut unit) = (body.clone(), Unit { marks: Marks::enabled(), ..unit.clone() });
    let survey = forms::mark(&mut body, &mut unit);
    let body = desugar(body, &mut unit);
    let (outline, yields) = build::outline(&body, &mut unit, &survey, description.outline.is_some());
    description.states = table::states(&outline, &yields, survey.can_fail, &unit);
    if let Some(wanted) = &mut description.outline {
        *wanted = outline;
    }
}
