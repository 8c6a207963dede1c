//! `dbg!` quotes its arguments, and must quote them as they were written even if a pass has changed them.

use proc_macro2::{Span, TokenTree};
use quote::{format_ident, quote};
use syn::parse::Parser;
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::{Expr, Macro, Token};

use crate::query::macros::MacroKind;

/// Takes the written arguments of a `dbg!` out of its skeleton.
pub fn take_written(kind: MacroKind, mac: &mut Macro) -> Option<Vec<Expr>> {
    if kind != MacroKind::Values {
        return None;
    }
    let mut tokens: Vec<TokenTree> = mac.tokens.clone().into_iter().collect();
    let TokenTree::Group(written) = tokens.pop()? else { return None };
    mac.tokens = tokens.into_iter().collect();
    Some(Punctuated::<Expr, Token![,]>::parse_terminated.parse2(written.stream()).ok()?.into_iter().collect())
}

/// What `dbg!` would do with the `written` arguments, if they are now other `arguments`.
pub fn debugged(mac: &Macro, written: Vec<Expr>, arguments: &[Expr]) -> Option<Expr> {
    if quote!(#(#written),*).to_string() == quote!(#(#arguments),*).to_string() {
        return None;
    }
    let values: Vec<_> = (0..written.len()).map(|at| format_ident!("value{at}", span = Span::mixed_site())).collect();
    let result = if let [value] = &values[..] { quote!(#value) } else { quote!((#(#values),*)) };
    Some(syn::parse_quote_spanned! {mac.path.span()=>
        match (#(#arguments,)*) {
            (#(#values,)*) => {
                #(::std::eprintln!(
                    "[{}:{}:{}] {} = {:#?}",
                    ::std::file!(), ::std::line!(), ::std::column!(), ::std::stringify!(#written), &#values,
                );)*
                #result
            }
        }
    })
}
