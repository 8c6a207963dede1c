//! Keeps the grouping of a `macro_rules!` fragment. rustc forgets an invisible group that a procedural macro hands
//! back, and `2 * $sum` would then lose its precedence.

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use syn::Expr;

use crate::names::generated_at;

/// Puts parentheses around each compound fragment that stands next to an operator.
pub fn make_visible(tokens: TokenStream) -> TokenStream {
    rewritten(&tokens).unwrap_or(tokens)
}

/// `None` where there is nothing to change, so that the compiler gets its own tokens back.
fn rewritten(tokens: &TokenStream) -> Option<TokenStream> {
    let mut tokens: Vec<TokenTree> = tokens.clone().into_iter().collect();
    let mut changed = false;
    for at in 0..tokens.len() {
        let TokenTree::Group(group) = &tokens[at] else { continue };
        let is_operand = matches!(tokens.get(at.wrapping_sub(1)), Some(TokenTree::Punct(before)) if !",;:".contains(before.as_char()))
            || match tokens.get(at + 1) {
                Some(TokenTree::Punct(after)) => !",;".contains(after.as_char()),
                Some(TokenTree::Group(after)) => after.delimiter() != Delimiter::Brace,
                Some(TokenTree::Ident(after)) => after == "as",
                _ => false,
            };
        let is_hidden = group.delimiter() == Delimiter::None && is_operand && is_compound(group.stream());
        let contents = rewritten(&group.stream());
        if is_hidden || contents.is_some() {
            let (delimiter, span) = if is_hidden {
                (Delimiter::Parenthesis, generated_at(group.span()))
            } else {
                (group.delimiter(), group.span())
            };
            let mut copy = Group::new(delimiter, contents.unwrap_or_else(|| group.stream()));
            copy.set_span(span);
            (tokens[at], changed) = (copy.into(), true);
        }
    }
    changed.then(|| tokens.into_iter().collect())
}

fn is_compound(fragment: TokenStream) -> bool {
    let fragment = syn::parse2(fragment);
    let fragment = fragment.as_ref().map(crate::syntax::bare);
    matches!(
        fragment,
        Ok(Expr::Binary(_) | Expr::Cast(_) | Expr::Closure(_) | Expr::Range(_) | Expr::Reference(_) | Expr::Unary(_))
    )
}
