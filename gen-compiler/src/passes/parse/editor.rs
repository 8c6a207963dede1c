//! Finds a `.` whose field or method is still to be typed, where nothing else would refuse the body.
//!
//! To complete it, rust-analyzer expands the body twice, once with a marker after the dot, and needs the two expansions
//! to be alike. So both are refused, and a refused body is kept as it was written.

use proc_macro2::{Span, TokenStream, TokenTree};
use syn::Error;

use crate::query::macros::MacroKind;

const MARKER: &str = "raCompletionMarker";

/// Whether rust-analyzer is expanding the macro. Only its spans have an anchor.
pub fn is_expanding() -> bool {
    format!("{:?}", Span::call_site()).contains("anchor")
}

/// `is_macro_input` is whether `tokens` are a macro's. In any others the editor has already put a name after the dot.
pub fn refuse_half_typed(tokens: TokenStream, is_macro_input: bool) -> syn::Result<()> {
    let message = "expected a field or a method after `.`";
    dangling_dot(tokens, is_macro_input).map_or(Ok(()), |dot| Err(Error::new(dot, message)))
}

fn dangling_dot(tokens: TokenStream, is_macro_input: bool) -> Option<Span> {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    let is =
        |at: usize, wanted: &str| matches!(tokens.get(at), Some(TokenTree::Punct(it)) if wanted.contains(it.as_char()));
    // The macro whose name is at `at`. The editor may have put a `;` before its `!`.
    let called = |at: usize| match tokens.get(at) {
        Some(TokenTree::Ident(name)) if is(at + 1, "!") && !is(at + 2, "=") || is(at + 1, ";") && is(at + 2, "!") => {
            Some(MacroKind::named(&name.clone().into()))
        }
        _ => None,
    };
    tokens.iter().enumerate().find_map(|(at, token)| match token {
        TokenTree::Group(group) => match called(at.wrapping_sub(2)).filter(|_| is(at - 1, "!")) {
            Some(MacroKind::Foreign | MacroKind::Constant) => None,
            // A path may lead to anyone's macro.
            Some(_) if is(at.wrapping_sub(3), ":") => None,
            call => dangling_dot(group.stream(), is_macro_input || call.is_some()),
        },
        TokenTree::Punct(dot) if is(at, ".") && !is(at.wrapping_sub(1), ".") => {
            let is_marked = matches!(tokens.get(at + 1), Some(TokenTree::Ident(name)) if name == MARKER);
            let next = at + 1 + usize::from(is_marked) + usize::from(is_marked && is(at + 2, ";"));
            let is_last = is_marked || next == tokens.len() || is(next, ",;");
            (is_macro_input && is_last || matches!(called(next), Some(MacroKind::Yield | MacroKind::YieldFrom)))
                .then(|| dot.span())
        }
        _ => None,
    })
}
