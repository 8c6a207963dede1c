//! Has rustc refuse a macro's bare `break` or `continue`, in a loop where the plan is right only if there is none.
//!
//! Such a jump cannot leave a labeled block, so the loop's body becomes one, and its own jumps are given labels.

use syn::visit_mut::{self, VisitMut};
use syn::{Expr, Lifetime};

use super::ownership::{Holding, Ownership};
use crate::ir::Unit;
use crate::ir::flow::{HiddenJumps, Vertex};
use crate::query::macros;
use crate::syntax;

/// Whether one of the `jumps` would bring a value to where it is taken to have moved, and is not stored.
pub fn would_lose_value(jumps: &HiddenJumps, facts: &Ownership<'_>) -> bool {
    let loses = |from: Vertex, to: Vertex| match (facts.holding(from), facts.holding(to)) {
        (Holding::Unreached | Holding::Nothing, _) | (_, Holding::Unreached | Holding::Value) => false,
        (brought, expected) => brought != expected && (brought == Holding::Either || facts.is_owed(to)),
    };
    jumps.from.iter().any(|&from| jumps.to.iter().any(|&to| loses(from, to)))
}

pub fn refuse_hidden(repeat: &mut Expr, unit: &mut Unit) {
    let (Expr::Loop(syn::ExprLoop { label, body, .. })
    | Expr::While(syn::ExprWhile { label, body, .. })
    | Expr::ForLoop(syn::ExprForLoop { label, body, .. })) = repeat
    else {
        return;
    };
    let label = &label.get_or_insert_with(|| syntax::label(unit.names.label("repeat"))).name;
    BareJumps { label, unit }.visit_block_mut(body);
    let turn = vec![syntax::tail(syntax::block_expr(syntax::take_block(body)))];
    body.stmts.push(syntax::tail(syntax::labeled(unit.names.label("_turn"), turn)));
}

struct BareJumps<'a> {
    label: &'a Lifetime,
    unit: &'a Unit,
}

impl VisitMut for BareJumps<'_> {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        match expr {
            Expr::Loop(_) | Expr::While(_) | Expr::Closure(_) | Expr::Async(_) => {}
            Expr::ForLoop(inner) => self.visit_expr_mut(&mut inner.expr),
            _ => visit_mut::visit_expr_mut(self, expr),
        }
        if let Expr::Break(syn::ExprBreak { label, .. }) | Expr::Continue(syn::ExprContinue { label, .. }) = expr {
            label.get_or_insert_with(|| self.label.clone());
        }
        macros::name_jump_remedy(expr, &self.unit.fixed.rt);
    }

    fn visit_item_mut(&mut self, _: &mut syn::Item) {}
}
