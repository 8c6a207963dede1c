//! What makes a machine a `Snapshot`.
//!
//! The fields' types are known only to inference, so the work is in two halves. A closure after the step closure
//! chooses a saver for each field. An `impl` on the enum, generic in those savers, passes each field to its own.

mod entries;
mod savers;
mod standalone;

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};

use super::frame::Unused;
use super::states::{States, generics};
use crate::ir::layout::Field;
use crate::ir::snapshot::Saving;
use crate::ir::tree::Block;
use crate::query::point::PointKind;
use entries::Entries;
pub use standalone::Standalone;

/// A saver. The states that store a field under the same name share one.
struct Saver {
    /// The enum's parameter for the field.
    parameter: Ident,
    name: String,
    value: TokenStream,
}

/// A field of a state, or its delegate, and the index of its saver.
struct Kept<'a> {
    field: Option<&'a Field>,
    saver: usize,
}

/// The `impl`s on the enum and the call to make on the described machine, if the bounds include `Snapshot`.
pub fn snapshot(
    root: &Block,
    states: &States<'_>,
    standalone: Option<&Standalone>,
) -> Option<(TokenStream, TokenStream)> {
    let (States { unit, layout, .. }, holder) = (states, states.whole_type());
    let Saving { fingerprint, format_1_fingerprint, earlier, .. } = unit.saving.as_ref()?;
    let (rt, yields) = (&unit.fixed.rt, unit.yields.len() as u32);
    let mut savers = Vec::new();
    let entries = entries::entries(root, layout, unit);
    let variants: Vec<Vec<Kept<'_>>> =
        states.numbers().map(|state| kept_fields(state, states, &entries, &mut savers)).collect();

    let declared = states.parameters(true);
    let (types, done) = (generics(&declared), states.done());
    let (kept, values): (Vec<_>, Vec<_>) = savers.iter().map(|saver| (&saver.parameter, &saver.value)).unzip();
    let saver_types: Vec<Ident> = (0..savers.len()).map(|index| saver_type(index, states)).collect();
    let methods = methods(&variants, states);
    let items = quote! {
        #[allow(unused_imports)]
        use #rt::snapshot::OtherNumbering as _;
        impl #types #holder #types {
            fn field_types(_: #rt::TypeOf<Self>) -> (#(#rt::TypeOf<#kept>,)*) {
                (#(#rt::TypeOf::<#kept>::UNKNOWN,)*)
            }
        }
        impl<#(#declared,)* #(#saver_types: #rt::snapshot::Saver<#kept>),*>
            #rt::snapshot::SavedState<(#(#saver_types,)*)> for #holder #types
        where
            Self: #rt::State,
        {
            const FINGERPRINT: &'static str = #fingerprint;
            const FORMAT_1_FINGERPRINT: &'static str = #format_1_fingerprint;
            const EARLIER: &'static [&'static str] = &[#(#earlier),*];
            const YIELDS: u32 = #yields;
            const DONE: Self = #done;
            #methods
        }
    };
    let marker = standalone.map_or(quote!(()), |standalone| standalone.marker(unit));
    let call = quote! {
        .saved(#rt::TypeOf::<#marker>::UNKNOWN, |state| {
            #[allow(unused_imports)]
            use #rt::snapshot::choices::*;
            #[allow(unused_variables, clippy::let_unit_value)]
            let field_types = #holder::field_types(state);
            (#(#values,)*)
        })
    };
    Some((items, call))
}

fn saver_type(index: usize, states: &States<'_>) -> Ident {
    states.unit.names.local(&format!("Saver{index}"))
}

/// The fields of a variant, in the order of their declarations. A delegate is the last.
fn kept_fields<'a>(state: u32, states: &States<'a>, entries: &Entries, savers: &mut Vec<Saver>) -> Vec<Kept<'a>> {
    let unit = states.unit;
    let mut keep =
        |field: Option<&'a Field>, parameter: &Ident, name: &str, value: &dyn Fn(TokenStream) -> TokenStream| {
            let is_same = |known: &Saver| known.name == name && known.parameter == *parameter;
            let saver = savers.iter().position(is_same).unwrap_or(savers.len());
            if saver == savers.len() {
                let index = syn::Index::from(saver);
                savers.push(Saver {
                    parameter: parameter.clone(),
                    name: name.to_owned(),
                    value: value(quote!(field_types.#index)),
                });
            }
            Kept { field, saver }
        };
    let mut kept = Vec::new();
    if let Some(parameter) = states.delegate_parameter(state) {
        kept.push(keep(None, parameter, "", &|ty| savers::of_delegate(state, ty, unit)));
    }
    for field in states.fields(state) {
        let entry = &entries[&(state, field.var)];
        let value = |ty| savers::of_variable(field.var, entry, ty, unit);
        kept.push(keep(Some(field), states.parameter(field), &entry.name, &value));
    }
    kept.reverse();
    kept
}

fn methods(variants: &[Vec<Kept<'_>>], states: &States<'_>) -> TokenStream {
    let rt = &states.unit.fixed.rt;
    let (mut writes, mut reads, mut discards, mut calls) = (quote!(), quote!(), quote!(), quote!());
    for (state, fields) in states.numbers().zip(variants) {
        let values: Vec<Ident> = (0..fields.len()).map(|index| format_ident!("field_{index}")).collect();
        let indices: Vec<syn::Index> = fields.iter().map(|field| field.saver.into()).collect();
        let types: Vec<Ident> = fields.iter().map(|field| saver_type(field.saver, states)).collect();
        let value_of = |field: Option<&Field>| {
            fields.iter().position(|kept| kept.field == field).map(|at| &values[at]).to_token_stream()
        };
        let [whole, built] = [Unused::Ignored, Unused::Empty]
            .map(|unused| states.whole_with(state, value_of(None), unused, &|field| value_of(Some(field))));

        writes.extend(quote!(#whole => { #(savers.#indices.write(#values, writer)?;)* }));
        let dropped = types.iter().zip(&values).rev().map(|(ty, value)| quote!(#ty::discard(#value);));
        discards.extend(quote!(#whole => { #(#dropped)* }));
        if states.layout.states[state as usize].is_reached {
            let end = quote!(#rt::snapshot::End);
            let list = indices.iter().rfold(end, |rest, index| quote!(#rt::snapshot::Both(savers.#index, #rest)));
            let pattern = values.iter().rfold(quote!(()), |rest, value| quote!((#value, #rest)));
            reads.extend(quote!(#state => reader.fields(#list).map(|#pattern| #built),));
        }
        let (enumeration, variant) = (&states.enumeration, states.variant(state));
        match (states.kind(state), types.last()) {
            (Some(PointKind::Recurse), _) => calls.extend(quote!(#enumeration::#variant { .. } => true,)),
            (Some(PointKind::Delegate), Some(ty)) => {
                calls.extend(quote!(#enumeration::#variant { .. } => #ty::IS_CALL,))
            }
            _ => {}
        }
    }
    let saver_types = (0..variants.iter().flatten().map(|field| field.saver + 1).max().unwrap_or(0))
        .map(|index| saver_type(index, states));
    let state = if states.frame.is_some() { quote!(self.0) } else { quote!(self) };
    let [writer, reader] = ["W", "R"].map(|hint| states.unit.names.local(hint));
    let savers = quote!(&(#(#saver_types,)*));
    quote! {
        #[allow(unused_variables)]
        fn write<#writer: #rt::snapshot::Writer>(&self, savers: #savers, writer: &mut #writer) -> #rt::Result<(), #writer::Error> {
            match self { #writes _ => {} }
            #rt::Ok(())
        }
        #[allow(unused_variables)]
        fn read<#reader: #rt::snapshot::Reader>(number: u32, savers: #savers, reader: #reader) -> #rt::Result<Self, #reader::Error> {
            match number { #reads _ => #rt::Err(reader.no_such_state(number)) }
        }
        fn discard(self) {
            match self { #discards _ => {} }
        }
        fn is_calling(&self) -> bool {
            match #state { #calls _ => false }
        }
    }
}
