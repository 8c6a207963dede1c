//! Keeps the grouping of a `macro_rules!` fragment. rustc forgets an invisible group that a procedural macro hands
//! back, and `2 * $sum` would then lose its precedence.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use syn::parse::Parser;
use syn::{Block, Expr, Pat, Stmt, Type};

use crate::query::point;
use crate::syntax;

/// Puts parentheses around each fragment that its neighbours would take apart, and opens those that are statements.
pub fn make_visible(tokens: TokenStream) -> TokenStream {
    rewritten(&tokens, false, false).unwrap_or(tokens)
}

/// `None` where there is nothing to change, so that the compiler gets its own tokens back.
fn rewritten(tokens: &TokenStream, is_block: bool, is_in_macro: bool) -> Option<TokenStream> {
    let written: Vec<TokenTree> = tokens.clone().into_iter().collect();
    let (mut tokens, mut changed) = (Vec::new(), false);
    for (at, token) in written.iter().enumerate() {
        let TokenTree::Group(group) = token else {
            tokens.push(token.clone());
            continue;
        };
        let (before, after) = (&written[..at], written.get(at + 1));
        let is_macro_input = is_punct(before.last(), "!");
        let is_inner_block = group.delimiter() == Delimiter::Brace && !is_macro_input;
        let contents = rewritten(&group.stream(), is_inner_block, is_in_macro || is_macro_input);
        let is_fragment = group.delimiter() == Delimiter::None;
        let (is_changed, contents) = (contents.is_some(), contents.unwrap_or_else(|| group.stream()));
        if is_fragment && is_block && starts_statement(tokens.last()) && is_statement(&contents, after) {
            tokens.extend(contents);
        } else if is_fragment && needs_parentheses(&contents, before, after) {
            tokens.push(syntax::parenthesized(group, contents));
        } else if is_changed {
            tokens.push(syntax::regrouped(group, contents));
        } else {
            tokens.push(token.clone());
            continue;
        }
        changed = true;
    }
    let kept = |token| if is_in_macro { syntax::kept_together(token) } else { token };
    changed.then(|| tokens.into_iter().map(kept).collect())
}

fn is_punct(token: Option<&TokenTree>, wanted: &str) -> bool {
    matches!(token, Some(TokenTree::Punct(punct)) if wanted.contains(punct.as_char()))
}

fn is_word(token: Option<&TokenTree>, wanted: &[&str]) -> bool {
    matches!(token, Some(TokenTree::Ident(word)) if wanted.iter().any(|wanted| word == wanted))
}

fn is_group(token: Option<&TokenTree>, wanted: Delimiter) -> bool {
    matches!(token, Some(TokenTree::Group(group)) if group.delimiter() == wanted)
}

fn starts_statement(before: Option<&TokenTree>) -> bool {
    before.is_none() || is_punct(before, ";") || is_group(before, Delimiter::Brace)
}

/// Whether a fragment is a whole statement, which a parser would not take it for while it is a group.
fn is_statement(fragment: &TokenStream, after: Option<&TokenTree>) -> bool {
    let is_continued = is_punct(after, ".?,:=") || is_word(after, &["else"]);
    match syn::parse2::<Expr>(fragment.clone()) {
        Ok(Expr::Let(_)) | Err(_) => {
            let stmts = Block::parse_within.parse2(quote::quote!(#fragment;));
            !is_continued && matches!(stmts.as_deref(), Ok([Stmt::Local(_) | Stmt::Item(_), ..]))
        }
        Ok(Expr::Macro(_)) => is_punct(after, ";"),
        Ok(expr) => !is_continued && is_block_like(syntax::bare(&expr)),
    }
}

fn is_block_like(expr: &Expr) -> bool {
    use Expr::*;
    matches!(expr, Block(_) | ForLoop(_) | If(_) | Loop(_) | Match(_) | Unsafe(_) | While(_))
}

fn needs_parentheses(fragment: &TokenStream, before: &[TokenTree], after: Option<&TokenTree>) -> bool {
    let last = before.last();
    let is_called = is_group(after, Delimiter::Parenthesis);
    let is_operand = matches!(last, Some(TokenTree::Punct(_))) && !is_punct(last, ",;:")
        || matches!(after, Some(TokenTree::Punct(_))) && !is_punct(after, ",;")
        || is_called
        || is_group(after, Delimiter::Bracket)
        || is_word(last, &["mut"])
        || is_word(after, &["as"]);
    let is_head = is_word(last, &["if", "in", "match", "while"]);
    let has_lifetime = is_punct(before.iter().nth_back(1), "'");
    let is_pointee = is_punct(last, "&@") || is_word(last, &["const", "mut"]) || has_lifetime;
    if is_pointee && has_alternatives(fragment) {
        return true;
    }
    let Some(expr) = (is_operand || is_head).then(|| syn::parse2::<Expr>(fragment.clone()).ok()).flatten() else {
        return false;
    };
    use Expr::*;
    match syntax::bare(&expr) {
        Binary(_) | Cast(_) | Closure(_) | Range(_) | RawAddr(_) | Reference(_) | Unary(_) if is_operand => true,
        Assign(_) | Break(_) | Return(_) => is_operand,
        Field(_) if is_called => true,
        Block(_) => false,
        // The head of an `if` would end at a struct's brace.
        other => point::contains(other, &|part| matches!(part, Struct(_))),
    }
}

/// Whether a fragment is a type like `dyn A + B`, or a pattern like `A | B`.
fn has_alternatives(fragment: &TokenStream) -> bool {
    match syn::parse2(fragment.clone()) {
        Ok(
            Type::TraitObject(syn::TypeTraitObject { bounds, .. }) | Type::ImplTrait(syn::TypeImplTrait { bounds, .. }),
        ) => bounds.len() > 1,
        _ => matches!(Pat::parse_multi_with_leading_vert.parse2(fragment.clone()), Ok(Pat::Or(_))),
    }
}
