//! Keeps the place that a panic reports.
//!
//! rustc takes an operator or an index for generated if one of its operands starts with a generated token, and then
//! reports the attribute's line. Parentheses with the user's span prevent that.

use proc_macro2::{Ident, Span};
use syn::spanned::Spanned;
use syn::{BinOp, Expr, UnOp};

use crate::names::Hygienic;
use crate::syntax;

/// Says whether it has put in parentheses that rustc would call needless.
pub fn keep_users_place(expr: &mut Expr) -> bool {
    match expr {
        Expr::Binary(binary) if !matches!(binary.op, BinOp::And(_) | BinOp::Or(_)) => {
            enclose(&mut binary.left, binary.op.span());
            enclose(&mut binary.right, binary.op.span()) && syntax::is_compound_assignment(&binary.op)
        }
        Expr::Index(syn::ExprIndex { expr: base, bracket_token, .. }) => {
            enclose(base, bracket_token.span.open());
            false
        }
        Expr::Unary(syn::ExprUnary { op: sign @ (UnOp::Neg(_) | UnOp::Not(_)), expr: operand, .. }) => {
            enclose(operand, sign.span());
            false
        }
        _ => false,
    }
}

/// Says whether `operand` needed that.
fn enclose(operand: &mut Expr, operator: Span) -> bool {
    let resolves_alike =
        |one: Span, other: Span| Hygienic::of(&Ident::new("name", one)) == Hygienic::of(&Ident::new("name", other));
    let Some(start) = first_token(operand) else { return false };
    if resolves_alike(start, operator) || resolves_alike(operator, Span::call_site()) {
        return false;
    }
    let place = syntax::as_ident(syntax::place_root(operand)).map_or(operator, |_| operator.located_at(start));
    let expr = Box::new(syntax::take(syntax::bare_mut(operand)));
    *operand = Expr::Paren(syn::ExprParen { attrs: Vec::new(), paren_token: syn::token::Paren(place), expr });
    true
}

/// The first token of `expr`, if a pass could have written it.
fn first_token(expr: &Expr) -> Option<Span> {
    match expr {
        Expr::Path(name) => name.path.segments.first().map(|first| first.ident.span()),
        Expr::Macro(call) => call.mac.path.segments.first().map(|first| first.ident.span()),
        Expr::Paren(inner) => Some(inner.paren_token.span.open()),
        Expr::Block(block) => Some(block.block.brace_token.span.open()),
        Expr::Match(matched) => Some(matched.match_token.span),
        Expr::Call(syn::ExprCall { func: first, .. })
        | Expr::Cast(syn::ExprCast { expr: first, .. })
        | Expr::Field(syn::ExprField { base: first, .. })
        | Expr::MethodCall(syn::ExprMethodCall { receiver: first, .. })
        | Expr::Try(syn::ExprTry { expr: first, .. }) => first_token(first),
        Expr::Reference(syn::ExprReference { expr: last, .. }) | Expr::Unary(syn::ExprUnary { expr: last, .. }) => {
            first_token(last)
        }
        _ => None,
    }
}
