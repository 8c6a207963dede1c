//! Gives variables their new names inside the tokens of a macro.
//!
//! Every token with a variable's name is changed, wherever it stands. A change of hygiene means nothing to a field, a
//! key or `stringify!`, and a closure's parameter changes together with its uses.

use proc_macro2::{Ident, Literal, Span, TokenStream, TokenTree};
use quote::quote;

use super::naming::is_same;
use crate::names::{Hygienic, respanned};
use crate::syntax;

pub struct Renamed<'a> {
    pub written: &'a Ident,
    pub now: &'a Ident,
}

pub fn in_tokens(tokens: TokenStream, renamed: &[Renamed<'_>]) -> TokenStream {
    if renamed.is_empty() {
        return tokens;
    }
    let tokens: Vec<TokenTree> = in_format_string(tokens, renamed).into_iter().collect();
    let is =
        |at: usize, wanted: &str| matches!(tokens.get(at), Some(TokenTree::Punct(it)) if wanted.contains(it.as_char()));
    let rename = |(at, token): (usize, &TokenTree)| match token {
        TokenTree::Group(group) => syntax::regrouped(group, in_tokens(group.stream(), renamed)),
        // A label has its own hygiene, and `self::` is a module.
        TokenTree::Ident(name)
            if !(is(at.wrapping_sub(1), "'$") || name == "self" && is(at + 1, ":") && is(at + 2, ":")) =>
        {
            let new = new_name(name, renamed);
            new.map_or_else(|| name.clone(), |new| respanned(new, new.span().located_at(name.span()))).into()
        }
        other => other.clone(),
    };
    tokens.iter().enumerate().map(rename).map(syntax::kept_together).collect()
}

/// Makes the strings among `tokens` capture the variables that they did.
///
/// A string has one hygiene for all its names. If they differ, those that are renamed become named arguments. A macro
/// that takes no format string fails on those.
pub fn in_format_string(tokens: TokenStream, renamed: &[Renamed<'_>]) -> TokenStream {
    let mut tokens: Vec<TokenTree> = tokens.into_iter().collect();
    let mut named: Vec<(Ident, &Ident)> = Vec::new();
    for at in (0..tokens.len()).filter(|_| !renamed.is_empty()) {
        let Some(mut string) = as_literal(&tokens[at]) else { continue };
        let mut captured = syntax::captured_by(&string);
        captured.retain(|name| !is_given(name, &tokens[at..]));
        let now: Vec<&Ident> = captured.iter().filter_map(|name| new_name(name, renamed)).collect();
        let Some(first) = now.first() else { continue };
        let is_alike = |(new, old): (&&Ident, &Ident)| {
            *new == old && Hygienic::of(&respanned(old, first.span())) == Hygienic::of(new)
        };
        if now.len() == captured.len() && now.iter().zip(&captured).all(is_alike) {
            string.set_span(string.span().resolved_at(first.span()));
            tokens[at] = string.into();
            continue;
        }
        for name in captured {
            let new = new_name(&name, renamed).filter(|_| named.iter().all(|(known, _)| *known != name));
            named.extend(new.map(|new| (respanned(&name, Span::mixed_site()), new)));
        }
    }
    if !named.is_empty() {
        tokens.pop_if(|last| matches!(last, TokenTree::Punct(comma) if comma.as_char() == ','));
    }
    let (names, values): (Vec<_>, Vec<_>) = named.into_iter().unzip();
    quote!(#(#tokens)* #(, #names = #values)*)
}

fn new_name<'a>(name: &Ident, renamed: &[Renamed<'a>]) -> Option<&'a Ident> {
    renamed.iter().find(|variable| is_same(variable.written, name)).map(|variable| variable.now)
}

/// A literal, which another macro may have wrapped in an invisible group.
fn as_literal(token: &TokenTree) -> Option<Literal> {
    match token {
        TokenTree::Literal(literal) => Some(literal.clone()),
        TokenTree::Group(group) if group.delimiter() == proc_macro2::Delimiter::None => {
            syn::parse2(group.stream()).ok()
        }
        _ => None,
    }
}

/// Whether `name = ..` is among the arguments that follow a string.
fn is_given(name: &Ident, arguments: &[TokenTree]) -> bool {
    use proc_macro2::Spacing::Alone;
    arguments.windows(3).any(|tokens| {
        matches!(tokens, [TokenTree::Punct(comma), TokenTree::Ident(given), TokenTree::Punct(equals)]
            if comma.as_char() == ',' && given == name && equals.as_char() == '=' && equals.spacing() == Alone)
    })
}
