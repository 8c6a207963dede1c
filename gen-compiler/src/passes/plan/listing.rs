//! Whether a pattern that lists all of a value's fields leaves nothing that matters.

use proc_macro2::TokenStream;
use quote::quote;

use crate::ir::flow::Listing;
use crate::ir::vars::VarId;
use crate::query::questions::{Questions, Verdict};
use crate::query::unbound;

/// Whether a bound field moves out of `var` and each other may be dropped early, with the code that ties their types.
/// Nothing can move out of a type with a `Drop`, so the value around them has none.
pub fn is_spent(listing: &Listing, var: VarId, questions: &mut Questions<'_>) -> (Verdict, TokenStream) {
    // A snapshot has an entry for the rest of such a value.
    if questions.unit.signature.snapshot && !listing.is_unboxed {
        return (Verdict::Known(false), TokenStream::new());
    }
    let (mut pat, mut fields) = (listing.pat.clone(), Vec::new());
    let unit = &*questions.unit;
    unbound::name_fields(&mut pat, &unit.vars, &mut |is_bound| {
        let name = unit.names.local(&format!("field{}", fields.len()));
        fields.push((name.clone(), is_bound));
        name
    });
    let (mut any_moves, mut rest_is_inert, mut ties) = (Verdict::Known(false), Verdict::Known(true), quote!());
    for (name, is_bound) in fields {
        let witness = questions.witness("field");
        ties.extend(quote!(#witness.of(&#name);));
        if is_bound {
            any_moves = any_moves.or(questions.moves(&witness));
        } else {
            rest_is_inert = rest_is_inert.and(questions.is_freely_dropped(&witness));
        }
    }
    let (name, unbox) = (questions.unit.vars.ident(var), listing.is_unboxed.then(|| quote!(*)));
    (any_moves.and(rest_is_inert), quote!(if false { loop {} match #unbox #name { #pat => { #ties } _ => {} } }))
}
