//! The closure that shows the locals of a state.

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::ext::IdentExt;

use super::states::States;
use crate::ir::Unit;
use crate::ir::vars::{Kind, Origin, VarId};

/// A closure that passes each local of a state to `visit`, and gives the frame of its delegate.
pub fn locals(states: &States<'_>, visit: &Ident) -> TokenStream {
    let States { unit, layout, delegate, state, .. } = states;
    let (rt, types, captured) = (&unit.fixed.rt, &unit.fixed.types, unit.names.local("captured"));
    let arms = states.numbers().map(|number| {
        let fields = &layout.states[number as usize].fields;
        let show = |var: VarId| match layout.captured.iter().position(|&other| other == var).map(syn::Index::from) {
            Some(index) if is_copied(var, unit) => quote!(#rt::show!(&#captured.#index)),
            Some(index) => quote!(#rt::Value::Opaque(#captured.#index)),
            None => {
                let carrier = &states.carriers[&var];
                quote!(#rt::show!(#carrier))
            }
        };
        let users = layout.states[number as usize]
            .in_scope
            .iter()
            .filter(|&&var| unit.vars[var].origin == Origin::User && !unit.is_lent(var));
        let visits = users.map(|&var| {
            let holders = fields.iter().filter(|field| unit.vars.owner(field.var) == var);
            let either = |first, second| quote!(match #first { #rt::Value::Released => #second, shown => shown });
            let value = holders.map(|field| show(field.var)).reduce(either).unwrap_or(quote!(#rt::Value::Released));
            let name = unit.vars[var].spelling.unraw().to_string();
            quote!(#visit(#name, #value);)
        });
        let loan = unit.signature.lent.as_ref().map(|lent| quote!(Loan::<#lent>::));
        let frame = if states.delegates(number) {
            quote!(#rt::#loan delegate_frame(*#types, #delegate))
        } else {
            quote!(#rt::None)
        };
        let pattern = states.whole_pattern(number);
        quote!(#pattern => { #(#visits)* #frame })
    });
    let parameter = if layout.captured.is_empty() { quote!(()) } else { quote!(#captured) };
    // With delegates it becomes a pointer, and so is given the types that it would capture.
    let parameter = if states.has_delegates() { quote!((#types, #parameter)) } else { parameter };
    quote!(|#state, #parameter, #visit| match #state { #(#arms)* _ => #rt::None })
}

/// What a frame shows of each argument that the step closure captures: a copy, or else the name of its type.
pub fn captured(states: &States<'_>) -> TokenStream {
    let shown = states.layout.captured.iter().map(|var| {
        let (rt, name) = (&states.unit.fixed.rt, &states.names[var]);
        if is_copied(*var, states.unit) { quote!(#name) } else { quote!(#rt::type_name_of_val(&#name)) }
    });
    quote!((#(#shown,)*))
}

fn is_copied(var: VarId, unit: &Unit) -> bool {
    unit.vars[var].kind.is_copy() || unit.vars[var].kind == Kind::Unknown && unit.vars[var].spelling != "self"
}
