//! The state enum, the struct that holds it with its frame, and what the runtime needs to know of them.

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote};

use super::accessors::{self, Variant};
use super::frame::Unused;
use super::states::{States, braced, generics};
use crate::ir::layout::{Field, Storage};

pub fn definitions(states: &States<'_>) -> TokenStream {
    let variant = |state| {
        let delegate = states.delegate_parameter(state).map(|ty| (states.delegate.clone(), ty));
        let fields = states.in_variant(state).map(|field| (states.member(field.var), states.parameter(field)));
        let fields = delegate.into_iter().chain(fields).map(|(name, ty)| (name, quote!(#ty))).collect();
        Variant { has_delegate: states.delegates(state), fields }
    };
    let variants: Vec<Variant> = states.numbers().map(variant).collect();
    let declared = states.numbers().zip(&variants).map(|(state, Variant { fields, .. })| {
        let (variant, fields) = (states.variant(state), braced(fields.iter().map(|(name, ty)| quote!(#name: #ty))));
        quote!(#variant #fields)
    });
    let (rt, name, own) = (&states.unit.fixed.rt, &states.enumeration, generics(&states.parameters(false)));
    let derive = states.unit.signature.clone.then(|| quote!(#[derive(#rt::Clone)]));
    let table =
        own.as_ref().filter(|_| states.is_wide()).map(|own| accessors::table(&variants, name, own, states.unit));
    let (holder, all) = (states.whole_type(), states.parameters(true));
    let facts = states.is_stateful().then(|| facts(states));
    let parameter = |var| states.parameter(&Field::new(var, None)).clone();
    let whole = match &states.frame {
        None => facts.map(|facts| quote!(#rt::impl_state!(#name<#(#all),*>, #facts);)),
        Some(_) if facts.is_none() => None,
        Some(frame) if derive.is_none() => {
            let pieces = frame.short_ty(&parameter);
            Some(quote!(#rt::locals!(#holder<#(#all),*>(#name #own, #pieces), #facts);))
        }
        // A derive cannot see into a macro.
        Some(frame) => {
            let ty = frame.ty(&frame.layout.shape, &parameter);
            let implementation = quote!(#rt::impl_state!(#holder<#(#all),*>, #name #facts););
            Some(quote!(#derive struct #holder<#(#all),*>(#name #own, #ty); #implementation))
        }
    };
    quote! {
        #derive
        enum #name #own { #(#declared,)* Done }
        #whole
        #table
    }
}

/// What `impl_state!` is told of the states.
fn facts(states: &States<'_>) -> TokenStream {
    let (unit, delegate) = (states.unit, &states.delegate);
    let numbers = states.numbers().map(|state| {
        let (variant, number) = (states.variant(state), Literal::u32_unsuffixed(state));
        quote!(#variant = #number)
    });
    let yields = || states.numbers().skip(1);
    let flags = [
        (quote!(CLEANS_UP), unit.cleans_up),
        (quote!(DELEGATES), states.has_delegates()),
        (quote!(DROPS_IN_TURN), states.drops_in_turn()),
    ];
    let flags = flags.into_iter().filter(|(_, holds)| *holds).map(|(flag, _)| flag);
    let handling = yields().filter(|&at| unit.yield_at(at).handles).map(|at| states.variant(at).into_token_stream());
    // Only the body knows the type of its loan, which its delegates may need.
    let closing = yields().filter(|&at| !unit.yield_at(at).is_guarded && unit.lent.is_none()).filter_map(|at| {
        let (variant, ty) = (states.variant(at), states.delegate_parameter(at)?);
        Some(quote!(#variant.#delegate: #ty))
    });
    let lists: [(_, Vec<_>); 3] =
        [(quote!(flags), flags.collect()), (quote!(handles), handling.collect()), (quote!(closes), closing.collect())];
    let lists = lists.iter().filter(|(_, list)| !list.is_empty()).map(|(key, list)| quote!(#key[#(#list),*]));
    let drops = states.frame.as_ref().map(|_| drops(states));
    quote!([#(#numbers),*] #(, #lists)* #drops)
}

/// What each state with a part in the frame owns, last declared first. That part is dropped where it lies.
fn drops(states: &States<'_>) -> TokenStream {
    let (delegate, is_in_frame) = (&states.delegate, |field: &Field| field.storage == Storage::Frame);
    let member = |field: &Field| states.member(field.var).into_token_stream();
    let arms = states.numbers().filter(|&state| states.fields(state).any(is_in_frame)).map(|state| {
        let (variant, frame) = (states.variant(state), states.frame_with(state, Unused::IgnoredInDrops, &member));
        let owners = states.fields(state).map(|field| match member(field) {
            slot if is_in_frame(field) => quote!([#slot]),
            value => value,
        });
        let owners = states.delegates(state).then(|| quote!(#delegate)).into_iter().chain(owners);
        quote!(#variant(#(#owners)*) in #frame)
    });
    quote!(; drops #(#arms),*)
}
