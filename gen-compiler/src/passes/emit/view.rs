//! The closure that shows the locals of a state.

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::ext::IdentExt;

use super::states::States;
use crate::ir::vars::{Origin, VarId};

/// The body of a closure that passes each local of `state` to `visit`, and gives the frame of its delegate.
pub fn locals(states: &States<'_>, state: &Ident, visit: &Ident) -> TokenStream {
    let States { unit, layout, enumeration, delegate, .. } = states;
    let (rt, types) = (&unit.fixed.rt, &unit.fixed.types);
    let arms = states.numbers().map(|number| {
        let fields = &layout.states[number as usize].fields;
        let show = |var: VarId| {
            let carrier = &states.carriers[&var];
            quote!(#rt::show!(#carrier))
        };
        let users =
            layout.states[number as usize].in_scope.iter().filter(|&&var| unit.vars[var].origin == Origin::User);
        let visits = users.map(|&var| {
            let holders = fields.iter().filter(|field| unit.vars.owner(field.var) == var);
            let either = |first, second| quote!(match #first { #rt::Value::Released => #second, shown => shown });
            let value = holders.map(|field| show(field.var)).reduce(either).unwrap_or(quote!(#rt::Value::Released));
            let name = unit.vars[var].spelling.unraw().to_string();
            quote!(#visit(#name, #value);)
        });
        let frame =
            if states.delegates(number) { quote!(#rt::delegate_frame(#types, #delegate)) } else { quote!(#rt::None) };
        let pattern = states.pattern(number, quote!(#delegate));
        quote!(#pattern => { #(#visits)* #frame })
    });
    quote!(match #state { #(#arms)* #enumeration::Done => #rt::None })
}
