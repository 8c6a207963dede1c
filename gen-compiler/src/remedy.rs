//! Macros that change only spans, so that an error of rustc's own carries a remedy, and one that restores a name. See
//! `gen_runtime`'s `checks`.

use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};

use crate::syntax;

/// Gives back a macro call, with its brackets marked as written by this macro so that an error in it names this macro.
/// A `macro_rules!` could mark them too, but its hygiene would hide the caller's variables from a procedural macro.
pub fn expand_remedy(call: TokenStream) -> TokenStream {
    let mut tokens: Vec<TokenTree> = call.into_iter().collect();
    if let Some(brackets) = tokens.last_mut() {
        brackets.set_span(Span::call_site());
    }
    tokens.into_iter().collect()
}

/// Given `name { code }` any number of times, gives the code. An error in it points at its name, and names this macro.
pub fn expand_blame(checks: TokenStream) -> TokenStream {
    let (mut place, mut code) = (Span::call_site(), TokenStream::new());
    for token in checks {
        match token {
            TokenTree::Group(check) if check.delimiter() == Delimiter::Brace => {
                code.extend(marked(check.stream(), place));
            }
            TokenTree::Group(name) => place = name.stream().into_iter().next().map_or(place, |name| name.span()),
            name => place = name.span(),
        }
    }
    code
}

fn marked(tokens: TokenStream, place: Span) -> TokenStream {
    let mark = |mut token: TokenTree| {
        if let TokenTree::Group(group) = &token {
            token = Group::new(group.delimiter(), marked(group.stream(), place)).into();
        }
        // Its own span says which crate it is.
        let is_crate = matches!(&token, TokenTree::Ident(name) if name == "$crate");
        token.set_span(if is_crate { token.span() } else { Span::call_site() }.located_at(place));
        token
    };
    tokens.into_iter().map(mark).collect()
}

/// Given `[users] code word`, gives the code with the word's place. An error about the code then quotes the word's line.
/// What is in braces keeps its own place.
///
/// rustc shows another crate's line only for a token that the user seems to have written, so the code takes the hygiene
/// of the last token in `users`.
pub fn expand_quoting(input: TokenStream) -> TokenStream {
    let tokens = ungrouped(input);
    let [TokenTree::Group(users), code @ .., word] = &tokens[..] else { return TokenStream::new() };
    let place = ungrouped(users.stream()).last().map_or(word.span(), |users| users.span().located_at(word.span()));
    let placed = |mut token: TokenTree| {
        if !matches!(&token, TokenTree::Group(block) if block.delimiter() == Delimiter::Brace) {
            token.set_span(place);
        }
        token
    };
    code.iter().cloned().map(placed).collect()
}

fn ungrouped(tokens: TokenStream) -> Vec<TokenTree> {
    let parts = |token| match token {
        TokenTree::Group(fragment) if fragment.delimiter() == Delimiter::None => ungrouped(fragment.stream()),
        plain => vec![plain],
    };
    tokens.into_iter().flat_map(parts).collect()
}

/// Given the name that `self` has in a body and some code in brackets, gives the text of that code as it was written.
pub fn expand_quoting_self(input: TokenStream) -> TokenStream {
    fn restored(code: TokenStream, alias: &str) -> TokenStream {
        if syntax::find_ident(code.clone(), &|name| name == alias).is_none() {
            return code;
        }
        let restore = |token| match token {
            TokenTree::Group(group) => syntax::regrouped(&group, restored(group.stream(), alias)),
            TokenTree::Ident(name) if name == alias => Ident::new("self", name.span()).into(),
            other => other,
        };
        code.into_iter().map(restore).collect()
    }
    let mut tokens = input.into_iter();
    let (Some(alias), Some(TokenTree::Group(code))) = (tokens.next(), tokens.next()) else { return TokenStream::new() };
    let code = restored(code.stream(), &alias.to_string());
    quote::quote!(::core::stringify!(#code))
}
