//! The enum back end: the state enum, the step closure, and the runtime's driver around them.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote, quote_spanned};

use super::definitions::definitions;
use super::dispatch::{Dispatch, Routes};
use super::loans::Loans;
use super::respell::Respell;
use super::snapshot::{self, Standalone};
use super::states::States;
use super::step::Step;
use super::{Emitted, code, naming, tidy, view};
use crate::description::{Description, Stored};
use crate::ir::layout::Layout;
use crate::ir::snapshot::Unnamed;
use crate::ir::tree::Lowered;
use crate::ir::vars::{Kind, Origin, Var};
use crate::ir::{Captured, Unit};
use crate::names::{Fixed, generated_at, respanned};
use crate::query::point::PointKind;
use crate::syntax;

/// Also fills in what each state of `description` stores.
pub fn machine(
    lowered: Lowered,
    layout: &Layout,
    mut description: Option<&mut Description>,
    unit: &mut Unit,
) -> Emitted {
    let Lowered { mut root, outcomes, exposed } = lowered;
    let names = naming::choose(Some(&root), &(&exposed | &layout.exposed), &layout.captured, unit);
    let routes = Routes::new(&root, layout, &mut unit.names);
    let mut kinds = vec![PointKind::Yield; unit.yields.len()];
    root.each_suspend(&mut |suspend| kinds[suspend.point.state as usize - 1] = suspend.point.kind);
    let [value, visit, shown] = ["value", "visit", "shown"].map(|hint| unit.names.fresh(hint));
    let is_users = |var| unit.vars[var].origin == Origin::User;
    let arguments: Vec<Ident> = unit
        .params
        .iter()
        .map(|param| if is_users(param.var) { &unit.vars[param.var].spelling } else { &names[&param.var] }.clone())
        .collect();

    let standalone = Standalone::new(unit);
    let states = States::new(layout, &names, kinds, Loans::new(&root, layout, unit), unit);
    let unit = states.unit;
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
    tidy::tidy(&mut root, &names, unit);
    let body = step.body(root);

    let misled = misled_lints(unit).into_iter().chain(step.respell.misled_lint()).collect();
    let Fixed { rt, cx, types, calls } = &unit.fixed;
    let mut start = states.start(arguments.iter().map(ToTokens::to_token_stream));
    if let Some(standalone) = &standalone {
        start = standalone.start(start, &arguments, states.done(), unit);
    }
    let whole = &states.whole;
    let callers = respanned(&unit.names.local("callers"), whole.span());
    for (number, state) in description.iter_mut().flat_map(|description| &mut description.states).enumerate() {
        state.stores = layout.states.get(number).map(|_| stores(&states, number as u32));
    }
    let (mut captures, mut shown_captures) = (capture(&states, &arguments), view::captured(&states));
    let view = description.filter(|_| unit.signature.is_inspectable()).map(|description| {
        // The step closure takes them, and it is made first.
        if !layout.captured.is_empty() {
            captures.extend(quote!(let #shown = #shown_captures;));
            shown_captures = quote!(#shown);
        }
        let (code, locals) = (code::code(description, unit), view::locals(&states, &visit));
        match states.has_delegates() {
            true => quote!(.described_by_pointer(#code, (#types, #shown_captures), #locals)),
            false => quote!(.described(#code, #shown_captures, #locals)),
        }
    });
    let (preamble, definitions, entries) =
        (super::preamble(unit, &step.respell), definitions(&states), step.definitions);
    // A closure would otherwise take only the fields that it names.
    let owned = layout.captured.iter().filter(|_| states.releases_captures()).map(|var| &names[var]);
    let calls = states.is_recursive().then(|| (quote!(let mut #calls = #callers;), quote!(, #rt::stored!(#callers))));
    let (binding, calls) = calls.unzip();
    let body = super::as_users(quote!({ #(let _ = &#owned;)* #binding #body }), unit);
    let lent = super::lent::driver(&start, &callers, &body, &states);
    // The search is slow, so it is spared the simplest bodies, which nothing makes name their types.
    let is_simple = !states.is_stateful() && !unit.may_raise && !unit.may_hide_item_type;
    let is_named = !states.is_bare()
        || unit.signature.alias.is_some()
        || !is_simple && syntax::find_ident(body.clone(), &|name| name == types).is_some();
    let (declared, types) = match super::types(unit) {
        value if is_named => (quote!(let #types = #value;), quote!(#types)),
        value => (quote!(), value),
    };
    let result = unit.has_foreign_macros.then(|| quote!(-> #rt::step_result!(#whole)));
    let step = quote!(#[inline(always)] move |#rt::stored!(#whole), #cx #calls| #result #body);
    let name = quote!(|| #rt::unreachable!());
    let (owned_state, value) = match states.is_plain() {
        true => plain(&types, &start, quote!(#result #body), &states),
        false if states.is_bare() => (quote!(), quote!(#rt::named_stepper(#types, #start, #step, #name))),
        false => {
            let (driver, step) = match unit.captured {
                _ if states.is_recursive() => (quote!(recursive), step),
                Captured::Unchanged => (quote!(unchanging_stepper), quote!(#rt::unchanging!(#rt, #whole, #cx, #body))),
                _ => (quote!(stepper), step),
            };
            let parts = quote!(#types, #start, #step);
            // A `let` for the machine would read better, but a debug build would keep one more copy of it on the stack.
            let machine = lent.unwrap_or_else(|| quote!(#rt::#driver(#parts)));
            let machine = match unit.captured {
                Captured::Nothing if !states.releases_captures() => quote!(#machine #view #saved),
                Captured::NothingVisible => quote!(#rt::capturing_nothing(#rt::Yes, #machine) #view),
                // As a tail, rustc would say to change the function's return type.
                Captured::Unchanged => {
                    let machine = super::confirm::captures(machine, unit);
                    quote!(({ let #whole = #machine; #whole }).releasing() #view)
                }
                _ => quote!(#machine.releasing() #view),
            };
            (quote!(), quote!(#machine.named(#name)))
        }
    };
    let lints = super::lints(misled, unit);
    let value = super::returned(value, lints, unit);
    let text_of_self = super::quoting::text_of_self(&names, unit);
    let code =
        quote!(#preamble #text_of_self #declared #definitions #saving_items #entries #captures #owned_state #value);
    Emitted { code, arguments, standalone, keeps_own_self: layout.captured.iter().any(|var| names[var] == "self") }
}

/// The statement that declares a state for the step closure to own, and the driver around that closure.
fn plain(
    types: &TokenStream,
    start: &TokenStream,
    body: TokenStream,
    states: &States<'_>,
) -> (TokenStream, TokenStream) {
    let (Fixed { rt, cx, .. }, whole) = (&states.unit.fixed, &states.whole);
    // Only as a constant is a large frame made straight in the closure.
    let has_array = states.layout.fields().any(|field| states.unit.vars[field.var].kind == Kind::Array);
    let start = if has_array && states.fields(0).next().is_none() { quote!(const { #start }) } else { start.clone() };
    let (start, step) = match states.is_stateful() {
        true => (
            quote!(#rt::Closer(#start)),
            quote!(|#cx| #rt::resume(#whole.state(), #cx, #[inline(always)] |#rt::stored!(#whole), #cx| #body)),
        ),
        false => (start, quote!(|#cx| #body)),
    };
    let ty = states.frame.as_ref().filter(|_| states.holder().is_none()).map(|frame| {
        let pieces = frame.short_ty(&|_| quote::format_ident!("_"));
        quote!(: (_, #rt::slots![#pieces]))
    });
    (quote!(let #rt::stored!(mut #whole) #ty = #start;), quote!(#rt::plain(#types, #[inline(always)] move #step)))
}

/// Gives the arguments that the step closure captures the names by which it knows them. One that all the levels of a
/// recursion share is never dropped, so it must be a copy if it is no `&mut`.
fn capture(states: &States<'_>, arguments: &[Ident]) -> TokenStream {
    let params =
        states.unit.params.iter().zip(arguments).filter(|(param, _)| states.layout.captured.contains(&param.var));
    let (rt, is_recursive) = (&states.unit.fixed.rt, !states.unit.recursive_callees.is_empty());
    let statements = params.map(|(param, argument)| {
        let (name, is_doubtful) = (&states.names[&param.var], states.unit.vars[param.var].kind == Kind::Unknown);
        let check = (is_recursive && is_doubtful).then(|| {
            let rt = respanned(rt, generated_at(argument.span()));
            quote_spanned!(rt.span()=> #rt::is_used_after_the_call_that_took_it(&#argument);)
        });
        let renaming = (!naming::is_same(name, argument)).then(|| quote!(let #name = #argument;));
        quote!(#check #renaming)
    });
    statements.collect()
}

/// The lints that would take generated code for the user's, where this body has such code.
fn misled_lints(unit: &Unit) -> Vec<TokenStream> {
    let has = |test: &dyn Fn(&Var) -> bool| unit.vars.ids().any(|var| test(&unit.vars[var]));
    let is_underscored = |var: &Var| var.origin == Origin::User && var.spelling.to_string().starts_with('_');
    let underscored = has(&is_underscored).then(|| quote!(clippy::used_underscore_binding));
    let diverging = has(&|var| {
        var.origin != Origin::User
            && !matches!(var.unnamed, Some(Unnamed::Loop(_)))
            && !matches!(var.origin, Origin::Matched(_))
    })
    .then(|| quote!(clippy::diverging_sub_expression));
    [underscored, diverging].into_iter().flatten().collect()
}

fn stores(states: &States<'_>, state: u32) -> Vec<Stored> {
    let fields = states.layout.states[state as usize].fields.iter();
    code::stores(fields.map(|field| (field.var, field.kept_if.is_some())), states.delegates(state), &states.unit.vars)
}
