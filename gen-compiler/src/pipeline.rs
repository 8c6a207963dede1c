//! The passes, in order.

use proc_macro2::Span;
use syn::ext::IdentExt;
use syn::{Block, Pat};

use crate::description::Description;
use crate::ir::Unit;
use crate::ir::vars::Origin;
use crate::passes::emit::Emitted;
use crate::passes::parse::cfg::Configure;
use crate::passes::{analyze, describe, desugar, emit, lift, lower, plan, resolve, storable, unreachable};
use crate::syntax;
use syn::visit_mut::VisitMut;

/// The description of a body as it was written, before its macros are opened.
pub fn describe(mut body: Block, configure: &mut Configure<'_>, unit: &Unit) -> Description {
    struct InMacros<'a, 'b>(&'a mut Configure<'b>);
    impl VisitMut for InMacros<'_, '_> {
        fn visit_macro_mut(&mut self, mac: &mut syn::Macro) {
            if syntax::find_ident(mac.tokens.clone(), &|name| name == "cfg").is_some() {
                mac.tokens = describe::map_arguments(mac.tokens.clone(), &mut |argument| {
                    self.0.visit_expr_mut(argument);
                    self.visit_expr_mut(argument);
                });
            }
        }
    }
    InMacros(configure).visit_block_mut(&mut body);
    let function = unit.signature.function.as_ref();
    let name = function.map_or("<gen_block>".to_owned(), |name| name.unraw().to_string());
    describe::describe(
        &name,
        function.map_or_else(Span::call_site, |name| name.span()),
        &body,
        unit.signature.is_fallible(),
    )
}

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
        for var in unit.vars.ids().filter(|&var| unit.vars[var].origin == Origin::User) {
            let name = unit.vars[var].spelling.unraw().to_string();
            if !description.variables.contains(&name) {
                description.variables.push(name);
            }
        }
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
