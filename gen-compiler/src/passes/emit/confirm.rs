//! The statements that have rustc confirm each name which a pass has taken at face value. None of them runs.

use proc_macro2::{Ident, TokenStream};
use quote::{quote, quote_spanned};
use syn::ext::IdentExt;
use syn::{Item, Path};

use crate::ir::Unit;
use crate::ir::checks::Names;
use crate::names::{generated_at, respanned};
use crate::query::kinds::is_among;
use crate::syntax;

/// The checks of bindings, variants, primitive types and conversions. The `generated` names are bindings too.
pub fn names(unit: &Unit, generated: &Names) -> Option<TokenStream> {
    let (guesses, mut bindings) = (&unit.guesses, generated.clone());
    guesses.bindings.iter().for_each(|name| bindings.add(name));
    let checks = [
        ("variables", &bindings),
        ("variants", &guesses.variants),
        ("primitives", &guesses.primitives),
        ("conversions", &guesses.conversions),
    ];
    let check = |(check, names): (&str, &Names)| {
        let names: Vec<Ident> = names.iter().map(|name| respanned(name, generated_at(name.span()))).collect();
        let check = quote::format_ident!("{check}");
        (!names.is_empty()).then(|| quote!(#check(#(#names)*)))
    };
    let (rt, checks) = (&unit.fixed.rt, checks.into_iter().filter_map(check).collect::<Vec<_>>());
    (!checks.is_empty()).then(|| quote!(#rt::names_are!(#(#checks),*);))
}

/// Whether those checks must be made again where `item` is in scope.
pub fn may_hide_a_name(item: &Item, unit: &Unit) -> bool {
    let is_binding = |name: &Ident| unit.guesses.bindings.iter().any(|bound| bound.unraw() == name.unraw());
    match item {
        Item::Use(import) => {
            syntax::has_glob(&import.tree) || syntax::imported(&import.tree).into_iter().any(is_binding)
        }
        Item::Const(syn::ItemConst { ident, .. }) | Item::Struct(syn::ItemStruct { ident, .. }) => is_binding(ident),
        _ => false,
    }
}

/// Confirms that the step closure of `machine` has captured nothing, if it changes a variable that is `Copy`.
pub fn captures(machine: TokenStream, unit: &Unit) -> TokenStream {
    let (rt, changed) = (&unit.fixed.rt, &unit.changed_captures);
    if changed.is_empty() { machine } else { quote!(#rt::has_one_copy!([#(#changed),*] #machine)) }
}

/// The checks of std's macros. `rewritten` are those that emission relies on.
pub fn macros(unit: &Unit, rewritten: &Names<Path>) -> TokenStream {
    let check = |path: &Path| {
        let name = &path.segments.last()?.ident;
        let source = match name {
            // `std` and `core` each have one. What is relied on there is confirmed where it stands.
            _ if name == "panic" => return None,
            // It may be the one from `quoting::text_of_self`.
            _ if name == "stringify" && unit.self_in_macro.is_some() => return None,
            _ if is_among(name, "format vec") => "alloc",
            _ if is_among(name, "dbg eprint eprintln print println") => "std",
            _ => "core",
        };
        let span = generated_at(name.span());
        let (rt, source, name) = (respanned(&unit.fixed.rt, span), Ident::new(source, span), respanned(name, span));
        let called_as = path.get_ident().is_none().then(|| quote!(, #path));
        Some(quote_spanned!(span=> #rt::is_std_macro!(#source::#name #called_as);))
    };
    let mut paths = unit.guesses.macros.clone();
    rewritten.iter().for_each(|path| paths.add(path));
    paths.iter().filter_map(check).collect()
}
