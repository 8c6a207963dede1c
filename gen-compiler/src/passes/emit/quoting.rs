//! `dbg!` and `assert!` quote their arguments, and must quote them as they were written even if a pass has changed them.

use proc_macro2::{Delimiter, Ident, Span, TokenStream, TokenTree};
use quote::quote;
use syn::parse::Parser;
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::{Expr, Macro, Token};

use super::naming::FinalNames;
use crate::ir::Unit;
use crate::query::macros::MacroKind;
use crate::query::point;

/// Takes the written arguments out of the skeleton of such a macro, which ends with them in brackets. It gives the
/// code that evaluates `arguments` and quotes those. `is_renamed` is whether a variable among them has another hygiene.
pub fn as_written(kind: MacroKind, mac: &mut Macro, arguments: &[Expr], is_renamed: bool, rt: &Ident) -> Option<Expr> {
    let written = take_written(kind, mac)?;
    let parsed = Punctuated::<Expr, Token![,]>::parse_terminated.parse2(written.clone()).ok()?.into_iter();
    let text = |code: TokenStream| code.to_string().replace(char::is_whitespace, "");
    let is_unchanged = text(quote!(#(#parsed),*)) == text(quote!(#(#arguments),*));
    // rustc spaces an assertion itself, but for the tokens of a macro in it.
    let has_macro = |test: &Expr| point::contains(test, &|part| matches!(part, Expr::Macro(_)));
    if is_unchanged && is_renamed && kind != MacroKind::Values && !arguments.iter().any(has_macro) {
        return None;
    }
    Some(if is_unchanged && !is_renamed {
        // Only the user's own tokens have the user's spacing.
        Expr::Macro(syn::ExprMacro { attrs: Vec::new(), mac: Macro { tokens: written, ..mac.clone() } })
    } else if kind == MacroKind::Values {
        debugged(mac, &written, arguments, rt)
    } else {
        let tokens = quote!(#(#arguments,)* "assertion failed: {}", #rt::quoted!(@one #written));
        Expr::Macro(syn::ExprMacro { attrs: Vec::new(), mac: Macro { tokens, ..mac.clone() } })
    })
}

/// Where `self` has another name, a `stringify!` for the macros that are given it, which puts its own name back.
pub fn text_of_self(names: &FinalNames, unit: &Unit) -> Option<TokenStream> {
    let receiver = unit.self_in_macro.and(unit.signature.receiver).and(unit.params.first())?;
    let (rt, name) = (&unit.fixed.rt, Some(&names[&receiver.var]).filter(|name| *name != "self")?);
    Some(quote! {
        #[allow(unused_macros)]
        macro_rules! stringify { ($($code:tt)*) => { #rt::quoting_self!(#name [$($code)*]) }; }
    })
}

fn take_written(kind: MacroKind, mac: &mut Macro) -> Option<TokenStream> {
    let mut tokens: Vec<TokenTree> = mac.tokens.clone().into_iter().collect();
    let quotes = kind == MacroKind::Values || kind == MacroKind::Assert { before: 1 } && tokens.len() == 2;
    let Some(TokenTree::Group(written)) = tokens.pop().filter(|_| quotes) else { return None };
    (written.delimiter() == Delimiter::Bracket).then(|| {
        mac.tokens = tokens.into_iter().collect();
        written.stream()
    })
}

/// What `dbg!` would do with the `written` arguments.
fn debugged(mac: &Macro, written: &TokenStream, arguments: &[Expr], rt: &Ident) -> Expr {
    let value = Ident::new("value", Span::mixed_site());
    let print = |(position, argument): (usize, &Expr)| -> Expr {
        syn::parse_quote_spanned! {mac.path.span()=>
            match (#argument,) {
                (#value,) => {
                    ::std::eprintln!(
                        "[{}:{}:{}] {} = {:#?}",
                        ::std::file!(), ::std::line!(), ::std::column!(), #rt::quoted!(#written)[#position], &#value,
                    );
                    #value
                }
            }
        }
    };
    let mut printed: Vec<Expr> = arguments.iter().enumerate().map(print).collect();
    if printed.len() == 1 { printed.remove(0) } else { syn::parse_quote!((#(#printed),*)) }
}
