//! The enum back end: the state enum, the step closure, and the runtime's driver around them.

use proc_macro2::Ident;
use quote::{ToTokens, quote};
use syn::ext::IdentExt;

use super::dispatch::{Dispatch, Routes};
use super::respell::Respell;
use super::snapshot::{self, Standalone};
use super::states::{States, enum_hint, is_wide};
use super::step::Step;
use super::{Emitted, code, naming, view};
use crate::description::{Description, Stored};
use crate::ir::layout::{Field, Layout};
use crate::ir::snapshot::Unnamed;
use crate::ir::tree::Lowered;
use crate::ir::vars::{Origin, Var};
use crate::ir::{Captured, Unit};
use crate::names::Fixed;
use crate::query::point::PointKind;

/// Also fills in what each state of `description` stores.
pub fn machine(
    lowered: Lowered,
    layout: &Layout,
    mut description: Option<&mut Description>,
    unit: &mut Unit,
) -> Emitted {
    let Lowered { root, outcomes, exposed } = lowered;
    let names = naming::choose(Some(&root), &(&exposed | &layout.exposed), unit);
    let routes = Routes::new(&root, layout, &mut unit.names);
    let mut kinds = vec![PointKind::Yield; unit.yields.len()];
    root.each_suspend(&mut |suspend| kinds[suspend.point.state as usize - 1] = suspend.point.kind);
    let mut carriers = std::collections::HashMap::new();
    let mut stored: Vec<_> = layout.fields().map(|field| field.var).collect();
    stored.sort();
    for var in stored {
        carriers.entry(var).or_insert_with(|| {
            unit.names.fresh(&format!("stored_{}", names[&var].unraw().to_string().trim_matches('_').to_lowercase()))
        });
    }
    let mut keepers: Vec<(Field, Ident)> = Vec::new();
    for field in layout.fields() {
        if field.kept_if.is_some() && keepers.iter().all(|(kept, _)| kept != field) {
            keepers.push((field.clone(), unit.names.fresh("keeper")));
        }
    }
    let [enumeration, delegate, state, value, visit] =
        [&enum_hint(unit.signature.function.as_ref()), "delegate", "state", "value", "visit"]
            .map(|hint| unit.names.fresh(hint));
    let is_users = |var| unit.vars[var].origin == Origin::User;
    let arguments: Vec<Ident> = unit
        .params
        .iter()
        .map(|param| if is_users(param.var) { &unit.vars[param.var].spelling } else { &names[&param.var] }.clone())
        .collect();

    let standalone = Standalone::new(unit);
    let is_wide = is_wide(layout, &kinds);
    let states = States {
        unit,
        layout,
        names: &names,
        enumeration,
        kinds,
        delegate,
        carriers,
        keepers,
        state: state.clone(),
        is_wide,
    };
    let (saving_items, saved) = snapshot::snapshot(&root, &states, standalone.as_ref()).unzip();
    let dispatch = Dispatch { states: &states, routes: &routes };
    let mut step = Step {
        states: &states,
        dispatch,
        value,
        outcomes: &outcomes,
        definitions: quote!(),
        respell: Respell::new(unit, &names),
    };
    let body = step.body(root);

    let Fixed { rt, cx, types, calls } = &unit.fixed;
    let (mut start, parameter) = (states.start(arguments.iter().map(ToTokens::to_token_stream)), quote!(#state));
    if let Some(standalone) = &standalone {
        start = standalone.start(start, &arguments, &states.enumeration, unit);
    }
    let current = if parameter.to_string() == "state" { quote!(state) } else { quote!(state: #parameter) };
    let (driver, calls) = match (unit.recursive_callees.is_empty(), states.is_stateful()) {
        (false, _) => (quote!(recursive), Some(quote!(, mut #calls))),
        (_, true) => (quote!(stepper), None),
        _ => (quote!(plain), None),
    };
    for (number, state) in description.iter_mut().flat_map(|description| &mut description.states).enumerate() {
        state.stores = layout.states.get(number).map(|_| stores(&states, number as u32));
    }
    let view = description.filter(|_| unit.signature.is_inspectable()).map(|description| {
        let (code, locals) = (code::code(description, unit), view::locals(&states, &state, &visit));
        quote!(.described(#code, move |#parameter, #visit| #locals))
    });
    let (preamble, definition, entries) =
        (super::preamble(unit, &step.respell.rewritten_macros), states.definition(), step.definitions);
    let value =
        quote!(#rt::#driver(#types, #start, #[inline(always)] move |#rt::Current { #current }, mut #cx #calls| #body));
    let value = match unit.captured {
        Captured::Nothing => quote!(#value #view #saved),
        Captured::NothingVisible => quote!(#rt::capturing_nothing(#value) #view),
        Captured::Unknown => quote!(#value.releasing() #view),
    };
    let value = super::returned(value, misled_lints(unit).as_slice(), unit);
    Emitted { code: quote!(#preamble #definition #saving_items #entries #value), arguments, standalone }
}

/// The lints that would take generated code for the user's, where this body has such code.
fn misled_lints(unit: &Unit) -> Option<syn::Attribute> {
    let has = |test: &dyn Fn(&Var) -> bool| unit.vars.ids().any(|var| test(&unit.vars[var]));
    let is_underscored = |var: &Var| var.origin == Origin::User && var.spelling.to_string().starts_with('_');
    let underscored = has(&is_underscored).then(|| quote!(clippy::used_underscore_binding));
    let diverging = has(&|var| {
        var.origin != Origin::User
            && !matches!(var.unnamed, Some(Unnamed::Loop(_)))
            && !matches!(var.origin, Origin::Matched(_))
    })
    .then(|| quote!(clippy::diverging_sub_expression));
    let lints: Vec<_> = [underscored, diverging].into_iter().flatten().collect();
    (!lints.is_empty()).then(|| syn::parse_quote!(#[allow(#(#lints),*)]))
}

fn stores(states: &States<'_>, state: u32) -> Vec<Stored> {
    let fields = states.layout.states[state as usize].fields.iter();
    code::stores(fields.map(|field| (field.var, field.kept_if.is_some())), states.delegates(state), &states.unit.vars)
}
