//! The state enum, the struct that holds it with its frame, and what the runtime needs to know of them.

use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote;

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
    let holder = states.frame.as_ref().map(|frame| {
        let (holder, all) = (&frame.holder, generics(&states.parameters(true)));
        let ty = frame.ty(&frame.layout.shape, &|var| states.parameter(&Field::new(var, None)).clone());
        quote!(#derive struct #holder #all { state: #name #own, frame: #ty })
    });
    let implementation = states.is_stateful().then(|| implementation(states));
    quote! {
        #derive
        enum #name #own { #(#declared,)* Done }
        #holder
        #table
        #implementation
    }
}

fn implementation(states: &States<'_>) -> TokenStream {
    let (unit, name) = (states.unit, &states.enumeration);
    let (rt, holder, all) = (&unit.fixed.rt, states.whole_type(), generics(&states.parameters(true)));
    let (state, state_mut) = if states.frame.is_some() {
        (quote!(self.state), quote!(&mut self.state))
    } else {
        (quote!(self), quote!(self))
    };
    let numbers = states.numbers().map(|state| {
        let (variant, number) = (states.variant(state), Literal::u32_unsuffixed(state));
        quote!(#name::#variant { .. } => #rt::Some(#number),)
    });
    let yields = || states.numbers().skip(1);
    let handling: Vec<Ident> = yields().filter(|&at| unit.yield_at(at).handles).map(|at| states.variant(at)).collect();
    let handles = (!handling.is_empty()).then(|| {
        quote! {
            #[inline(always)]
            fn handles(&self) -> bool { #rt::matches!(#state, #(#name::#handling { .. })|*) }
        }
    });
    let flags = [
        (quote!(CLEANS_UP), unit.cleans_up),
        (quote!(DELEGATES), yields().any(|at| states.delegates(at))),
        (quote!(DROPS_IN_TURN), states.drops_in_turn()),
    ];
    let flags = flags.into_iter().filter(|(_, holds)| *holds).map(|(flag, _)| flag);
    // Only the body knows the type of its loan, which its delegates may need.
    let unguarded = yields().filter(|&at| !unit.yield_at(at).is_guarded && unit.lent.is_none());
    let (variants, types): (Vec<_>, Vec<_>) =
        unguarded.filter_map(|at| Some((states.variant(at), states.delegate_parameter(at)?))).unzip();
    let (delegate, bounds) = (&states.delegate, (!types.is_empty()).then(|| quote!(where #(#types: #rt::Close),*)));
    let close_delegate = bounds.as_ref().map(|_| {
        quote! {
            #[inline(always)]
            fn close_delegate(&mut self) -> bool {
                match #state_mut {
                    #(#name::#variants { #delegate, .. } => #rt::Close::close(#delegate),)*
                    _ => return false,
                }
                true
            }
        }
    });
    let finish = finish(states);
    quote! {
        impl #all #rt::State for #holder #all #bounds {
            #(const #flags: bool = true;)*
            #[inline]
            fn finish(&mut self) { #finish }
            #[inline(always)]
            fn number(&self) -> #rt::Option<u32> { match #state { #(#numbers)* #name::Done => #rt::None } }
            #handles
            #close_delegate
        }
    }
}

/// Drops what a state holds, last declared first. What is in the frame is dropped where it lies.
fn finish(states: &States<'_>) -> TokenStream {
    let (rt, name, delegate) = (&states.unit.fixed.rt, &states.enumeration, &states.delegate);
    if states.frame.is_none() {
        return quote!(#rt::drop(#rt::replace(self, Self::Done)););
    }
    let is_in_frame = |field: &Field| field.storage == Storage::Frame;
    let arms = states.numbers().filter(|&state| states.fields(state).any(is_in_frame)).map(|state| {
        let variant = states.variant_with(state, quote!(#delegate), &|field| states.carrier(field));
        let frame = states.frame_with(state, Unused::Ignored, &|field| states.carrier(field));
        let owners = states.fields(state).map(|field| match states.carrier(field) {
            slot if is_in_frame(field) => quote!(#rt::Slot(#slot)),
            value => value,
        });
        let owners = states.delegates(state).then(|| quote!(#delegate)).into_iter().chain(owners);
        quote!((#variant, #frame) => #rt::drop((#(#owners,)*)),)
    });
    quote!(match (#rt::replace(&mut self.state, #name::Done), &mut self.frame) { #(#arms)* _ => {} })
}
