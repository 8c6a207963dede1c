//! Code that runs when `&&` or `||` skips its right operand. The borrow checker must see that nothing follows it:
//!
//! ```text
//! a && b && c            if a { if b { c } else { SKIPPED; false } } else { SKIPPED; false }
//! ```

use syn::{BinOp, Expr};

use crate::ir::Unit;
use crate::ir::flow::{Edge, NodeId};
use crate::query::scopes::as_scope;
use crate::syntax::{self, template};

/// The value at which `expr` stops early, and its operands, if it is a lazy operator.
fn split(expr: &mut Expr) -> Option<(bool, &mut Expr, &mut Expr)> {
    match expr {
        Expr::Binary(syn::ExprBinary { left, op: BinOp::And(_), right, .. }) => Some((false, left, right)),
        Expr::Binary(syn::ExprBinary { left, op: BinOp::Or(_), right, .. }) => Some((true, left, right)),
        _ => None,
    }
}

fn has_let(expr: &mut Expr) -> bool {
    matches!(expr, Expr::Let(_)) || split(expr).is_some_and(|(_, left, right)| has_let(left) || has_let(right))
}

/// Takes the code for each operator in a chain, last first. A chain with a `let` cannot be rewritten.
pub fn skipped_code(expr: &mut Expr, take: &mut impl FnMut(Edge) -> Option<Expr>) -> Vec<Option<Expr>> {
    let is_plain = !has_let(expr);
    let Some((stops_at, left, _)) = split(expr).filter(|_| is_plain) else { return Vec::new() };
    let own = take(Edge::When(NodeId::of(left), stops_at));
    let continues = split(left).is_some_and(|(inner, ..)| inner == stops_at) && own.is_none();
    let earlier = if continues { skipped_code(left, take) } else { Vec::new() };
    [own].into_iter().chain(earlier).collect()
}

pub fn run_when_skipped(expr: &mut Expr, codes: Vec<Option<Expr>>, unit: &Unit) {
    let Some((stops_at, left, right)) = split(expr).filter(|_| codes.iter().any(Option::is_some)) else { return };
    let (mut left, mut rest) = (syntax::take(left), as_scope(syntax::take(right), unit));
    let count = codes.len();
    for (index, code) in codes.into_iter().enumerate() {
        let test = match split(&mut left).filter(|_| index + 1 < count) {
            Some((_, earlier, last)) => {
                let (earlier, last) = (syntax::take(earlier), syntax::take(last));
                left = earlier;
                last
            }
            None => syntax::take(&mut left),
        };
        let skipped = template!({ { __0; #stops_at } }, code.unwrap_or_else(syntax::unit));
        let (then, otherwise) = if stops_at { (skipped, rest) } else { (rest, skipped) };
        rest = template!({ if __0 { __1 } else { __2 } }, as_scope(test, unit), then, otherwise);
    }
    *expr = rest;
}
