//! What makes a machine a `Snapshot`.
//!
//! The fields' types are known only to inference, so the work is in two halves. A closure after the step closure
//! chooses a saver for each field. An `impl` on the enum, generic in those savers, passes each field to its own.

mod entries;
mod savers;
mod standalone;

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::states::{Parameters, States};
use crate::ir::snapshot::Saving;
use crate::ir::tree::Block;
use crate::query::point::PointKind;
use entries::Entries;
pub use standalone::Standalone;

/// A saver. The states that store a field under the same name share one.
struct Saver {
    /// The enum's parameter for the field.
    parameter: TokenStream,
    name: String,
    value: TokenStream,
}

/// A field of a variant, and the index of its saver.
struct Kept {
    member: Ident,
    saver: usize,
}

/// The `impl`s on the enum and the call to make on the described machine, if the bounds include `Snapshot`.
pub fn snapshot(
    root: &Block,
    states: &States<'_>,
    standalone: Option<&Standalone>,
) -> Option<(TokenStream, TokenStream)> {
    let States { unit, layout, enumeration, .. } = states;
    let Saving { fingerprint, format_1_fingerprint, earlier, .. } = unit.saving.as_ref()?;
    let (rt, yields) = (&unit.fixed.rt, unit.yields.len() as u32);
    let (mut parameters, mut savers) = (Parameters::default(), Vec::new());
    let entries = entries::entries(root, layout, unit);
    let variants: Vec<Vec<Kept>> =
        states.numbers().map(|state| kept_fields(state, states, &entries, &mut parameters, &mut savers)).collect();

    let (types, declared) = (parameters.list(), parameters.names());
    let (kept, values): (Vec<_>, Vec<_>) = savers.iter().map(|saver| (&saver.parameter, &saver.value)).unzip();
    let saver_types: Vec<Ident> = (0..savers.len()).map(saver_type).collect();
    let methods = methods(&variants, states);
    let items = quote! {
        #[allow(unused_imports)]
        use #rt::snapshot::OtherNumbering as _;
        impl #types #enumeration #types {
            fn field_types(_: #rt::TypeOf<Self>) -> (#(#rt::TypeOf<#kept>,)*) {
                (#(#rt::TypeOf::<#kept>::UNKNOWN,)*)
            }
        }
        impl<#(#declared,)* #(#saver_types: #rt::snapshot::Saver<#kept>),*>
            #rt::snapshot::SavedState<(#(#saver_types,)*)> for #enumeration #types
        where
            Self: #rt::State,
        {
            const FINGERPRINT: &'static str = #fingerprint;
            const FORMAT_1_FINGERPRINT: &'static str = #format_1_fingerprint;
            const EARLIER: &'static [&'static str] = &[#(#earlier),*];
            const YIELDS: u32 = #yields;
            const DONE: Self = Self::Done;
            #methods
        }
    };
    let marker = standalone.map_or(quote!(()), |standalone| standalone.marker(unit));
    let call = quote! {
        .saved(#rt::TypeOf::<#marker>::UNKNOWN, |state| {
            #[allow(unused_imports)]
            use #rt::snapshot::choices::*;
            #[allow(unused_variables, clippy::let_unit_value)]
            let field_types = #enumeration::field_types(state);
            (#(#values,)*)
        })
    };
    Some((items, call))
}

fn saver_type(index: usize) -> Ident {
    format_ident!("K{index}")
}

/// The fields of a variant, in the order of their declarations. A delegate is the last.
fn kept_fields<'a>(
    state: u32,
    states: &States<'a>,
    entries: &Entries,
    parameters: &mut Parameters<'a>,
    savers: &mut Vec<Saver>,
) -> Vec<Kept> {
    let unit = states.unit;
    let mut keep = |member: Ident, parameter: TokenStream, name: &str, value: &dyn Fn(TokenStream) -> TokenStream| {
        let is_same = |known: &Saver| known.name == name && known.parameter.to_string() == parameter.to_string();
        let saver = savers.iter().position(is_same).unwrap_or(savers.len());
        if saver == savers.len() {
            let index = syn::Index::from(saver);
            savers.push(Saver { parameter, name: name.to_owned(), value: value(quote!(field_types.#index)) });
        }
        Kept { member, saver }
    };
    let mut kept = Vec::new();
    if states.delegates(state) {
        kept.push(keep(states.delegate.clone(), parameters.of(None), "", &|ty| savers::of_delegate(state, ty, unit)));
    }
    for field in states.fields(state) {
        let entry = &entries[&(state, field.var)];
        let value = |ty| savers::of_variable(field.var, entry, ty, unit);
        kept.push(keep(states.member(field.var), parameters.of(Some(field)), &entry.name, &value));
    }
    kept.reverse();
    kept
}

fn methods(variants: &[Vec<Kept>], states: &States<'_>) -> TokenStream {
    let rt = &states.unit.fixed.rt;
    let (mut writes, mut reads, mut discards, mut calls) = (quote!(), quote!(), quote!(), quote!());
    for (state, fields) in states.numbers().zip(variants) {
        let (variant, members) = (states.variant(state), fields.iter().map(|field| &field.member));
        let values: Vec<Ident> = (0..fields.len()).map(|index| format_ident!("field_{index}")).collect();
        let indices: Vec<syn::Index> = fields.iter().map(|field| field.saver.into()).collect();
        let types: Vec<Ident> = fields.iter().map(|field| saver_type(field.saver)).collect();
        let whole = quote!(Self::#variant { #(#members: #values),* });

        writes.extend(quote!(#whole => { #(savers.#indices.write(#values, writer)?;)* }));
        let dropped = types.iter().zip(&values).rev().map(|(ty, value)| quote!(#ty::discard(#value);));
        discards.extend(quote!(#whole => { #(#dropped)* }));
        if states.layout.states[state as usize].is_reached {
            let end = quote!(#rt::snapshot::End);
            let list = indices.iter().rfold(end, |rest, index| quote!(#rt::snapshot::Both(savers.#index, #rest)));
            let pattern = values.iter().rfold(quote!(()), |rest, value| quote!((#value, #rest)));
            reads.extend(quote!(#state => reader.fields(#list).map(|#pattern| #whole),));
        }
        match (state.checked_sub(1).map(|index| states.kinds[index as usize]), types.last()) {
            (Some(PointKind::Recurse), _) => calls.extend(quote!(Self::#variant { .. } => true,)),
            (Some(PointKind::Delegate), Some(ty)) => calls.extend(quote!(Self::#variant { .. } => #ty::IS_CALL,)),
            _ => {}
        }
    }
    let saver_types = (0..variants.iter().flatten().map(|field| field.saver + 1).max().unwrap_or(0)).map(saver_type);
    let savers = quote!(&(#(#saver_types,)*));
    quote! {
        #[allow(unused_variables)]
        fn write<W: #rt::snapshot::Writer>(&self, savers: #savers, writer: &mut W) -> #rt::Result<(), W::Error> {
            match self { #writes Self::Done => {} }
            #rt::Ok(())
        }
        #[allow(unused_variables)]
        fn read<R: #rt::snapshot::Reader>(number: u32, savers: #savers, reader: R) -> #rt::Result<Self, R::Error> {
            match number { #reads _ => #rt::Err(reader.no_such_state(number)) }
        }
        fn discard(self) {
            match self { #discards Self::Done => {} }
        }
        fn is_calling(&self) -> bool {
            match self { #calls _ => false }
        }
    }
}
