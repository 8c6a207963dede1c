//! The expression that gives a field its saver: the runtime's value that knows the field's entries and their codecs.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{quote, quote_spanned};

use super::entries::Entry;
use crate::ir::Unit;
use crate::ir::snapshot::Unnamed;
use crate::ir::vars::{Origin, VarId};
use crate::names::generated_at;

/// In each function here, `ty` is an expression for the `TypeOf` of what is kept.
pub fn of_variable(var: VarId, entry: &Entry, ty: TokenStream, unit: &Unit) -> TokenStream {
    let rt = &unit.fixed.rt;
    match (unit.vars[var].origin, &unit.vars[var].unnamed) {
        (Origin::RestOf(owner), _) => {
            let value = of_variable(owner, entry, first(&ty, rt), unit);
            both(value, unchecked("", second(&ty, rt), rt), rt)
        }
        (_, Some(Unnamed::Exit(exits, _))) => of_exits(exits, entry, ty, rt),
        _ => checked(entry, ty, rt),
    }
}

pub fn of_delegate(state: u32, ty: TokenStream, unit: &Unit) -> TokenStream {
    let (rt, span) = (&unit.fixed.rt, unit.yield_at(state).span);
    let entry = Entry { name: "yield_from!".into(), subject: "the operand of this `yield_from!`".into(), span };
    both(checked(&entry, first(&ty, rt), rt), unchecked("yield_from!.thrown", second(&ty, rt), rt), rt)
}

fn of_exits(exits: &[String], entry: &Entry, ty: TokenStream, rt: &Ident) -> TokenStream {
    let this = Entry { name: format!("{}.{}", entry.name, exits[0]), ..entry.clone() };
    match &exits[1..] {
        [] => checked(&this, ty, rt),
        others => both(checked(&this, first(&ty, rt), rt), of_exits(others, entry, second(&ty, rt), rt), rt),
    }
}

/// One entry, which is a compile error at the value if its type cannot be saved.
fn checked(entry: &Entry, ty: TokenStream, rt: &Ident) -> TokenStream {
    let Entry { name, subject, span } = entry;
    let message = format!("{subject} cannot be saved in a snapshot").replace('{', "{{").replace('}', "}}");
    let at_value = generated_at(*span);
    let codec = codec(quote_spanned!(at_value=> ty), at_value);
    let checked = quote_spanned!(at_value=> savable((ty, #codec)));
    quote!({
        #rt::snapshot::codec_check!(savable, #message);
        let ty = #ty;
        #rt::snapshot::named(#name, #checked, #rt::snapshot::abilities!(ty))
    })
}

fn unchecked(name: &str, ty: TokenStream, rt: &Ident) -> TokenStream {
    let codec = codec(ty.clone(), Span::call_site());
    quote!(#rt::snapshot::named(#name, #codec, #rt::snapshot::abilities!(#ty)))
}

fn codec(ty: TokenStream, span: Span) -> TokenStream {
    quote_spanned!(span=> (&&&&&&#ty).codec())
}

fn both(first: TokenStream, second: TokenStream, rt: &Ident) -> TokenStream {
    quote!(#rt::snapshot::Both(#first, #second))
}

fn first(ty: &TokenStream, rt: &Ident) -> TokenStream {
    quote!(#rt::snapshot::first(#ty))
}

fn second(ty: &TokenStream, rt: &Ident) -> TokenStream {
    quote!(#rt::snapshot::second(#ty))
}
