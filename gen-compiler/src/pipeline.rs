//! The passes, in order.

use syn::{Block, Pat};

use crate::description::Description;
use crate::ir::Unit;
use crate::passes::emit::Emitted;
use crate::passes::{analyze, describe, desugar, emit, lift, lower, plan, resolve, storable, unreachable};

/// Compiles an opened body. It completes `description`, which an inspectable generator must have.
pub fn run(
    arguments: Vec<Pat>,
    mut body: Block,
    mut description: Option<&mut Description>,
    unit: &mut Unit,
) -> syn::Result<Emitted> {
    let warnings = unreachable::warnings(&body);
    resolve::resolve(arguments, &mut body, unit);
    if let Some(description) = &mut description {
        describe::describe(&body, unit, desugar::desugar, description);
    }
    if unit.signature.function.is_none() {
        // An inline generator cannot tell how its variables were declared.
        unit.params.iter().for_each(|param| unit.vars[param.var].forced_mut = true);
    }
    let emitted = if unit.options.pinned { pinned(body, description, unit) } else { movable(body, description, unit)? };
    Ok(Emitted { code: [warnings, emitted.code].into_iter().collect(), ..emitted })
}

fn movable(mut body: Block, description: Option<&mut Description>, unit: &mut Unit) -> syn::Result<Emitted> {
    storable::rewrite(&mut body, unit);
    let mut body = desugar::desugar(body, unit);
    storable::park_arrays(&mut body, unit);
    lift::lift(&mut body, unit);
    let mut lowered = lower::lower(body, unit)?;
    let graph = analyze::build(&lowered.root, unit);
    let layout = plan::plan(&mut lowered.root, &graph, unit);
    Ok(emit::machine(lowered, &layout, description, unit))
}

fn pinned(body: Block, description: Option<&mut Description>, unit: &mut Unit) -> Emitted {
    let mut body = desugar::desugar(body, unit);
    lift::lift(&mut body, unit);
    emit::pinned(body, description.as_deref(), unit)
}
