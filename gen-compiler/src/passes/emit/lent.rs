//! What differs in the enum's code when the generator is lent a value.

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::states::States;
use crate::names::Fixed;

/// The driver around the step closure's `body`. `callers` names its parameter for recursion.
///
/// The closure spells out the loan's type, so that it takes one with any lifetimes. rustc then infers no other parameter
/// from a bound, and learns them from a first statement that never runs.
pub fn driver(start: &TokenStream, callers: &Ident, body: &TokenStream, states: &States<'_>) -> Option<TokenStream> {
    let (unit, whole) = (states.unit, &states.whole);
    let (Fixed { rt, cx, types, .. }, loan, ty) = (&unit.fixed, unit.lent.as_ref()?.binding(), &unit.signature.lent);
    let [first, parameters, step] = ["start", "parameters", "step"].map(|hint| unit.names.local(hint));
    let calls = Vec::from_iter((!unit.recursive_callees.is_empty()).then_some(callers));
    let (driver, are) = if calls.is_empty() {
        (quote!(stepper_with), quote!(are))
    } else {
        (quote!(recursive_with), quote!(are_recursive))
    };
    Some(quote! {({
        let #first = #start;
        let #parameters = #rt::Parameters::of(#types, &#first);
        #rt::#driver(
            #types,
            #first,
            #[inline(always)]
            move |
                #rt::stored!(#whole): &mut _,
                #cx: &mut #rt::Context<'_, _>,
                #(#rt::stored!(#calls): #rt::Calls<'_, _, _>,)*
                #loan: #rt::Loan<'_, #ty>
            | {
                if false { return #parameters.#are(#rt::stored!(#whole), #cx #(, #rt::stored!(#calls))*); }
                #body
            },
            |#step, #whole, #cx #(, #calls)*| #step(#whole, #cx, #(#calls,)* #rt::Loan::new(#rt::None)),
        )
    })})
}
