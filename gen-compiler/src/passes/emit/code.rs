//! A machine's static description: the `Code` that it carries, and what its table says that each state stores.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::ext::IdentExt;

use crate::description::{Description, Next, Stored};
use crate::ir::Unit;
use crate::ir::snapshot::Unnamed;
use crate::ir::vars::{Origin, VarId, Vars};

/// A closure that gives the `&'static Code`.
pub fn code(description: &Description, unit: &Unit) -> TokenStream {
    let (rt, Description { name, variables, states, .. }) = (&unit.fixed.rt, description);
    let rows = states.iter().map(|state| {
        let (line, runs) = (quote_spanned!(state.span=> ::core::line!()), state.runs_text());
        let next = state.next.iter().map(|next| match next {
            Next::Yields { value, state } => quote!(#rt::Next::Yields { value: #value, state: #state }),
            Next::Returns => quote!(#rt::Next::Returns),
            Next::Raises => quote!(#rt::Next::Raises),
        });
        quote!(#rt::StateRow { line: #line, runs: #runs, next: &[#(#next),*] })
    });
    quote!(|| &#rt::Code { name: #name, file: ::core::file!(), variables: &[#(#variables),*], states: &[#(#rows),*] })
}

/// A state's fields in the source's terms. Each is given with whether it is held only for its drop.
pub fn stores(fields: impl Iterator<Item = (VarId, bool)>, delegates: bool, vars: &Vars) -> Vec<Stored> {
    let mut stores: Vec<(VarId, Stored)> = Vec::new();
    for (mut var, only_for_drop) in fields {
        while let Origin::Matched(whole) | Origin::RestOf(whole) = vars[var].origin {
            var = whole;
        }
        let var = vars[var].part_of.unwrap_or(var);
        if let Some((_, stored)) = stores.iter_mut().find(|(earlier, _)| *earlier == var) {
            stored.only_for_drop &= only_for_drop;
            continue;
        }
        let is_local = vars[var].origin == Origin::User;
        let name = match vars[var].unnamed {
            _ if is_local => vars[var].spelling.unraw().to_string(),
            Some(Unnamed::Loop(..)) => "<iterator>".into(),
            Some(Unnamed::Exit(..)) => "<exit>".into(),
            _ => "<value>".into(),
        };
        stores.push((var, Stored { name, is_local, only_for_drop }));
    }
    let delegate = delegates.then(|| Stored { name: "<delegate>".into(), is_local: false, only_for_drop: false });
    stores.into_iter().map(|(_, stored)| stored).chain(delegate).collect()
}
