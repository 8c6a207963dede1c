//! Works on tokens that have not been parsed.

use std::ops::Range;

use proc_macro2::{Delimiter, Group, Ident, Literal, Span, TokenStream, TokenTree};
use syn::ext::IdentExt;
use syn::parse::Parser;

use super::format;

/// `group`, with other contents.
pub fn regrouped(group: &Group, contents: TokenStream) -> TokenTree {
    let mut copy = Group::new(group.delimiter(), contents);
    copy.set_span(group.span());
    copy.into()
}

/// `contents` in generated parentheses, in the place of the invisible `group`.
pub fn parenthesized(group: &Group, contents: TokenStream) -> TokenTree {
    let mut visible = Group::new(Delimiter::Parenthesis, contents);
    visible.set_span(Span::call_site().located_at(group.span()));
    visible.into()
}

/// A token of a macro's input that is built anew. rustc then forgets the invisible group of a fragment, so one with an
/// operator gets parentheses.
pub fn kept_together(token: TokenTree) -> TokenTree {
    use syn::Expr::{Binary, Cast, Closure, Range, Reference, Unary};
    let TokenTree::Group(group) = &token else { return token };
    let is_fragment = group.delimiter() == Delimiter::None && syn::parse2::<syn::Lit>(group.stream()).is_err();
    match is_fragment.then(|| syn::parse2(group.stream())) {
        Some(Ok(Binary(_) | Cast(_) | Closure(_) | Range(_) | Reference(_) | Unary(_))) => {
            parenthesized(group, group.stream())
        }
        _ => token,
    }
}

/// `tokens`, each at `span`. What their groups hold keeps its place.
pub fn placed(tokens: TokenStream, span: Span) -> TokenStream {
    let place = |mut token: TokenTree| {
        token.set_span(span);
        token
    };
    tokens.into_iter().map(place).collect()
}

/// The first name in `tokens`, at any depth, that passes `test`.
pub fn find_ident(tokens: TokenStream, test: &impl Fn(&Ident) -> bool) -> Option<Ident> {
    tokens.into_iter().find_map(|token| match token {
        TokenTree::Ident(ident) if test(&ident) => Some(ident),
        TokenTree::Group(group) => find_ident(group.stream(), test),
        _ => None,
    })
}

/// Where a name stands among tokens that have not been parsed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Position {
    /// Where a variable usually does.
    Operand,
    /// Before a colon, as a field's name or a map's key.
    Key,
    /// Where a field or a part of a path does. A macro may still use it as a variable.
    Member,
    /// In a string, as a format string would capture it.
    Captured,
}

/// Each name in `tokens`, at any depth.
pub fn names_in(tokens: TokenStream, found: &mut dyn FnMut(Ident, Position)) {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    let is = |at: usize, wanted: char| matches!(tokens.get(at), Some(TokenTree::Punct(it)) if it.as_char() == wanted);
    for (at, token) in tokens.iter().enumerate() {
        let (before, twice_before) = (at.wrapping_sub(1), at.wrapping_sub(2));
        match token {
            TokenTree::Group(group) => names_in(group.stream(), found),
            TokenTree::Ident(_) if is(before, '\'') || is(before, '$') => {}
            TokenTree::Ident(name) => {
                let is_member = is(before, '.') && at > 1 && !is(twice_before, '.') && !is(twice_before, ',')
                    || is(before, ':') && is(twice_before, ':')
                    || is(at + 1, ':') && is(at + 2, ':')
                    || is(at + 1, '!') && !is(at + 2, '=');
                let unless_member = if is(at + 1, ':') || is(before, '.') && !is(twice_before, '.') {
                    Position::Key
                } else {
                    Position::Operand
                };
                found(name.clone(), if is_member { Position::Member } else { unless_member });
            }
            TokenTree::Literal(literal) => {
                captured_by(literal).into_iter().for_each(|name| found(name, Position::Captured))
            }
            TokenTree::Punct(_) => {}
        }
    }
}

/// Each label or lifetime in `tokens`, at any depth, and whether it follows a `break`.
pub fn labels_in(tokens: TokenStream) -> Vec<(Ident, bool)> {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    let labels_at = |at: usize| match &tokens[at..] {
        [TokenTree::Group(group), ..] => labels_in(group.stream()),
        [TokenTree::Punct(quote), TokenTree::Ident(name), ..] if quote.as_char() == '\'' => {
            vec![(name.clone(), matches!(&tokens[..at], [.., TokenTree::Ident(before)] if before == "break"))]
        }
        _ => Vec::new(),
    };
    (0..tokens.len()).flat_map(labels_at).collect()
}

/// The `field` of each `name.field` in `tokens` that is neither a method nor a key before `=` or `:`.
pub fn fields_after(tokens: TokenStream, name: &Ident) -> Vec<syn::Member> {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    let is =
        |at: usize, wanted: &str| matches!(tokens.get(at), Some(TokenTree::Punct(it)) if wanted.contains(it.as_char()));
    let fields = |(at, token): (usize, &TokenTree)| match token {
        TokenTree::Group(group) => fields_after(group.stream(), name),
        TokenTree::Ident(word) if word == name && is(at + 1, ".") && !is(at.wrapping_sub(1), ".") => {
            let is_method = matches!(tokens.get(at + 3), Some(TokenTree::Group(group)) if group.delimiter() == Delimiter::Parenthesis);
            let is_key = is(at + 3, ":") || is(at + 3, "=") && !is(at + 4, "=>");
            let field = tokens.get(at + 2).filter(|_| !is_method && !is_key);
            field.and_then(|field| syn::parse2(field.clone().into()).ok().map(plain_member)).into_iter().collect()
        }
        _ => Vec::new(),
    };
    tokens.iter().enumerate().flat_map(fields).collect()
}

/// `name` without an `r#` that it does not need, so that its two spellings compare as equal.
pub fn plainly_spelled(name: &Ident) -> Ident {
    let plain = name.unraw();
    let is_needless =
        plain != *name && plain != "gen" && syn::parse2::<Ident>(TokenTree::from(plain.clone()).into()).is_ok();
    if is_needless { plain } else { name.clone() }
}

pub fn plain_member(member: syn::Member) -> syn::Member {
    if let syn::Member::Named(name) = &member { plainly_spelled(name).into() } else { member }
}

/// The variables that `literal` would capture if it were a format string.
pub fn captured_by(literal: &Literal) -> Vec<Ident> {
    let syn::Lit::Str(string) = syn::Lit::new(literal.clone()) else { return Vec::new() };
    let text = string.value();
    let name = |at: Range<usize>| {
        let mut name = Ident::parse_any.parse_str(&text[at]).ok()?;
        name.set_span(literal.span());
        Some(name)
    };
    format::captures(&text).into_iter().filter_map(name).collect()
}

/// Whether `tokens` hold `unsafe`, or spell out the making of a raw pointer.
pub fn mentions_raw_memory(tokens: TokenStream) -> bool {
    const WORDS: [&str; 10] = [
        "unsafe",
        "as_ptr",
        "as_mut_ptr",
        "as_ptr_range",
        "as_mut_ptr_range",
        "addr_of",
        "addr_of_mut",
        "NonNull",
        "from_ref",
        "from_mut",
    ];
    let mut before = String::new();
    tokens.into_iter().any(|token| match &token {
        TokenTree::Group(group) => mentions_raw_memory(group.stream()),
        _ => {
            let word = token.to_string();
            let is_pointer = (before == "*" || before == "raw") && (word == "const" || word == "mut");
            before = word;
            is_pointer || WORDS.contains(&before.as_str())
        }
    })
}

/// Whether `token` is the keyword `in`.
pub fn is_in(token: &TokenTree) -> bool {
    matches!(token, TokenTree::Ident(word) if word == "in")
}

pub fn is_capitalised(name: &Ident) -> bool {
    name.to_string().trim_start_matches('_').starts_with(char::is_uppercase)
}
