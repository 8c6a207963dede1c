//! The passes, in order.

use proc_macro2::TokenStream;
use syn::{Block, Pat};

use crate::description::Description;
use crate::ir::snapshot::Sources;
use crate::ir::{Unit, Yield};
use crate::names;
use crate::passes::emit::Emitted;
use crate::passes::parse::cfg::Configure;
use crate::passes::parse::{editor, groups, limits, open, shadows};
use crate::passes::{
    analyze, describe, desugar, emit, lend, lift, lower, plan, refuse, resolve, storable, unreachable,
};
use crate::retry::Stop;
use crate::stages::{Pass, Stages};

/// The user's tokens, ready to be parsed.
pub fn admit(tokens: TokenStream, is_inline: bool) -> syn::Result<TokenStream> {
    limits::check(tokens.clone())?;
    names::refuse_reserved(tokens.clone())?;
    editor::refuse_half_typed(tokens.clone(), is_inline)?;
    Ok(groups::make_visible(tokens))
}

/// Opens the macros of a body whose own `#[cfg]`s have been applied, and gives its yields. It fills in `sources`.
pub fn open(
    body: &mut Block,
    configure: &mut Configure<'_>,
    sources: Option<&mut Sources>,
    is_async: bool,
) -> Result<Vec<Yield>, Stop> {
    let yields = open::open(body, configure, sources, is_async);
    configure.unknown.take().map_or_else(|| Ok(yields?), |predicate| Err(Stop::Unknown(Box::new(predicate))))
}

/// Compiles an opened body. It completes `description`, which an inspectable generator must have.
pub fn run(
    arguments: Vec<Pat>,
    mut body: Block,
    mut description: Option<&mut Description>,
    unit: &mut Unit,
    stages: &mut Stages,
) -> Result<Emitted, Stop> {
    let warnings = unreachable::warnings(&body);
    unit.body_span = body.brace_token.span.join();
    unit.has_dead_ends = !warnings.is_empty() || unreachable::may_be_misled(&body);
    unit.may_hide_item_type = shadows::may_hide(&body, &unit.signature.yields);
    resolve::resolve(arguments, &mut body, unit)?;
    stages.after(Pass::Resolve, &body, unit);
    lend::check(&body, unit)?;
    if let Some(description) = &mut description {
        describe::describe(&body, unit, desugar::desugar, description);
    }
    if !unit.options.pinned {
        refuse::refuse(&mut body, unit)?;
        storable::rewrite(&mut body, unit);
        stages.after(Pass::Storable, &body, unit);
    }
    desugar::refuse_dangling(&mut body, &unit.vars)?;
    let mut body = desugar::desugar(body, unit);
    stages.after(Pass::Desugar, &body, unit);
    lift::lift(&mut body, unit)?;
    lend::lend(&mut body, unit);
    stages.after(Pass::Lift, &body, unit);
    let emitted = if unit.options.pinned {
        emit::pinned(body, description.as_deref(), unit)
    } else {
        enum_back_end(body, description, unit, stages)?
    };
    if unit.names.lacks_context {
        return Err(Stop::LacksContext);
    }
    Ok(Emitted { code: [warnings, emitted.code].into_iter().collect(), ..emitted })
}

/// The passes that only an enum generator needs.
fn enum_back_end(
    body: Block,
    description: Option<&mut Description>,
    unit: &mut Unit,
    stages: &mut Stages,
) -> syn::Result<Emitted> {
    let mut lowered = lower::lower(body, unit)?;
    stages.after_lowered(Pass::Lower, &lowered.root, None, unit);
    let graph = analyze::build(&lowered.root, unit);
    let layout = plan::plan(&mut lowered.root, &graph, unit)?;
    stages.after_lowered(Pass::Plan, &lowered.root, Some(&layout), unit);
    Ok(emit::machine(lowered, &layout, description, unit))
}
