//! The yields of a pinned body that cannot simply be an `.await` where they stand.

use syn::Expr;
use syn::visit_mut::{self, VisitMut};

use super::changes::{self, Effect, is_indexed};
use crate::ir::Unit;
use crate::query::macros::{self, MacroKind};
use crate::query::patterns;
use crate::query::point::{self, suspends};
use crate::syntax;

/// Whether an index waits in a place while a later one yields. rustc 1.95 loses such an index at an `.await`.
pub fn holds_an_index(expr: &Expr) -> bool {
    matches!(expr, Expr::Index(last) if suspends(&last.index) && may_be_indexed(&last.expr))
}

/// The error for such an index that has not been lifted.
pub fn refuse_held_index(body: &Expr) -> Option<syn::Error> {
    let mut place = None;
    point::each(body, &mut |part| place = place.or(holds_an_index(part).then(|| syntax::first_span(part))));
    place.map(|span| {
        syn::Error::new(span, "a generator cannot yield in this index: yield first, as in `let sent = yield_!(..);`")
    })
}

/// The same fault loses the index of a scrutinee while a guard yields, so that place is held by a reference.
pub fn borrow_indexed_scrutinees(body: &mut syn::Block) {
    struct Borrow;
    impl VisitMut for Borrow {
        fn visit_expr_match_mut(&mut self, matched: &mut syn::ExprMatch) {
            visit_mut::visit_expr_match_mut(self, matched);
            if may_be_indexed(&matched.expr) && matched.arms.iter().any(point::guard_suspends) {
                let changes = matched.arms.iter().any(|arm| patterns::borrows_mutably(&arm.pat));
                let mutability = changes.then(<syn::Token![mut]>::default);
                *matched.expr = syntax::template!({ *&#mutability __0 }, syntax::take(&mut matched.expr));
            }
        }
    }
    Borrow.visit_block_mut(body);
}

/// A macro may stand for an indexed place.
fn may_be_indexed(place: &Expr) -> bool {
    is_indexed(place) || macros::kind(syntax::place_root(place)) == Some(MacroKind::Foreign)
}

/// Whether a yield among the operands of `expr` could not simply be an `.await`.
pub fn cannot_await(expr: &Expr, unit: &Unit) -> bool {
    holds_an_index(expr) || needs_late_borrow(expr, unit)
}

/// Whether `expr` borrows a place before a yield, and uses it again on the way to that yield.
fn needs_late_borrow(expr: &Expr, unit: &Unit) -> bool {
    // The lent value is another after each yield.
    let is_lent = |place: &Expr| unit.vars.of_expr(syntax::place_root(place)).is_some_and(|var| unit.is_lent(var));
    let operands: Vec<&Expr> = match expr {
        Expr::Index(syn::ExprIndex { expr: place, index: other, .. })
        | Expr::Binary(syn::ExprBinary { left: place, right: other, .. }) => return is_lent(place) && suspends(other),
        Expr::MethodCall(call) => [&*call.receiver].into_iter().chain(&call.args).collect(),
        Expr::Call(call) if macros::kind(expr).is_some_and(|kind| kind.is_std()) => call.args.iter().collect(),
        Expr::Call(call) if macros::kind(expr).is_none() => [&*call.func].into_iter().chain(&call.args).collect(),
        _ => return false,
    };
    let borrowed = if macros::kind(expr).is_some() { operands.len() } else { 1 };
    let Some(last_yield) = operands.iter().rposition(|operand| suspends(operand)) else { return false };
    (0..borrowed.min(last_yield)).any(|index| {
        is_lent(operands[index])
            || unit.vars.of_expr(syntax::place_root(operands[index])).is_some()
                && changes::visible_effect_on(operands[index], &operands[index + 1..=last_yield], unit) > Effect::None
    })
}
