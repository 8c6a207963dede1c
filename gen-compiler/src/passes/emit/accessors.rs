//! A table of functions that build and open the variants of an enum with many type parameters.
//!
//! Each time that the body names a variant or calls a method, rustc leaves an obligation for each parameter, and it
//! rescans them all after every expression: 250 loops would take a quarter of a minute. Reading a field leaves none.

use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote};

use crate::ir::Unit;

/// An enum with more type parameters than this is used through the table.
pub const MAX_NAMED_PARAMETERS: usize = 24;

/// A variant's fields with their types, its delegate first.
pub struct Variant {
    pub has_delegate: bool,
    pub fields: Vec<(Ident, TokenStream)>,
}

/// `new_s1(fields..)` is that variant.
pub fn constructor(state: u32) -> Ident {
    format_ident!("new_s{state}")
}

/// `into_s1(state)` is a tuple of that variant's fields. It drops the delegate.
pub fn opener(state: u32) -> Ident {
    format_ident!("into_s{state}")
}

/// `delegate_s1(&mut state)` is the delegate, if the state is that variant.
pub fn delegate(state: u32) -> Ident {
    format_ident!("delegate_s{state}")
}

/// The table's type, and the method `accessors` that gives it. Its `tag` gives a state's number.
pub fn table(variants: &[Variant], name: &Ident, generics: &TokenStream, unit: &Unit) -> TokenStream {
    let (rt, table, enumeration) = (&unit.fixed.rt, unit.names.local("Accessors"), quote!(#name #generics));
    let (mut types, mut values, mut tags) = (TokenStream::new(), TokenStream::new(), TokenStream::new());
    for (state, Variant { has_delegate, fields }) in (0..).zip(variants) {
        let (variant, number) = (format_ident!("S{state}"), Literal::u32_unsuffixed(state));
        let (new, open, borrow) = (constructor(state), opener(state), delegate(state));
        let (names, field_types): (Vec<_>, Vec<_>) = fields.iter().cloned().unzip();
        let (locals, local_types) = (&names[usize::from(*has_delegate)..], &field_types[usize::from(*has_delegate)..]);
        tags.extend(quote!(Self::#variant { .. } => #rt::Some(#number),));
        types.extend(
            quote!(#new: fn(#(#field_types),*) -> #enumeration, #open: fn(#enumeration) -> (#(#local_types,)*),),
        );
        values.extend(quote! {
            #new: |#(#names),*| Self::#variant { #(#names),* },
            #open: |state| match state { Self::#variant { #(#locals,)* .. } => (#(#locals,)*), _ => #rt::unreachable!() },
        });
        if let Some((field, ty)) = fields.first().filter(|_| *has_delegate) {
            types.extend(quote!(#borrow: fn(&mut #enumeration) -> #rt::Option<&mut #ty>,));
            values.extend(quote!(#borrow: |state| match state { Self::#variant { #field, .. } => #rt::Some(#field), _ => #rt::None },));
        }
    }
    quote! {
        #[allow(dead_code, clippy::type_complexity)]
        struct #table #generics { #types tag: fn(&#enumeration) -> #rt::Option<u32> }
        #[allow(clippy::all, clippy::pedantic)]
        impl #generics #enumeration {
            const ACCESSORS: #table #generics = #table { #values tag: |state| match state { #tags Self::Done => #rt::None } };

            #[inline(always)]
            fn accessors(&self) -> #table #generics { Self::ACCESSORS }
        }
    }
}

/// The step closure's variable for the table.
pub fn variable(unit: &Unit) -> Ident {
    unit.names.local("accessors")
}
