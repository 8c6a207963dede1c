//! Works on tokens that have not been parsed.

use proc_macro2::{Group, Ident, TokenStream, TokenTree};

/// `group`, with other contents.
pub fn regrouped(group: &Group, contents: TokenStream) -> TokenTree {
    let mut copy = Group::new(group.delimiter(), contents);
    copy.set_span(group.span());
    copy.into()
}

/// The first name in `tokens`, at any depth, that passes `test`.
pub fn find_ident(tokens: TokenStream, test: &impl Fn(&Ident) -> bool) -> Option<Ident> {
    tokens.into_iter().find_map(|token| match token {
        TokenTree::Ident(ident) if test(&ident) => Some(ident),
        TokenTree::Group(group) => find_ident(group.stream(), test),
        _ => None,
    })
}
