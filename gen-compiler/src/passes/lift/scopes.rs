//! An expression that is itself the scope of its temporaries: a condition, a side of `&&` or `||`, or in 2024 a tail.
//!
//! Left half way, it drops its own waiting operands and its temporaries in one order, last first. Anywhere else, as in
//! the assignment that lowering makes of it, the operands go first.

use syn::Expr;

use super::operands::{self, has_temporaries, is_temporary};
use super::{Lifter, Prefix, Step};
use crate::edition::Edition;
use crate::ir::vars::VarId;
use crate::query::point::{Point, suspends};
use crate::query::{macros, sources};
use crate::syntax;

impl Lifter<'_> {
    /// Lifts such an expression.
    pub fn own_scope(&mut self, expr: &mut Expr) {
        // A snapshot numbers the values of one text with the temporaries first, and stored ones depend on that.
        if self.first_late_temporary(expr).is_none() || suspends(expr) && sources::has_repeats(expr, self.unit) {
            return self.root(expr);
        }
        let mut prefix = Prefix { is_own_scope: true, ..Prefix::default() };
        self.expr(expr, &mut prefix, false);
        if self.names_temporaries && self.first_late_temporary(expr).is_some() {
            *expr = macros::as_tail(&self.unit.fixed.rt, syntax::take(expr));
        }
        self.enclose(expr, prefix, syntax::tail);
    }

    /// Lifts the tail of a block.
    pub fn tail(&mut self, tail: &mut Expr) {
        if self.unit.edition == Edition::E2024 { self.own_scope(tail) } else { self.root(tail) }
    }

    /// The position of the first operand that makes a temporary while an earlier one waits.
    pub fn first_late_temporary(&self, expr: &mut Expr) -> Option<usize> {
        let (expr, vars) = (syntax::bare_mut(expr), &self.unit.vars);
        let first_waiting = match &*expr {
            _ if macros::kind(expr).is_some() || Point::of(expr).is_some() => return None,
            Expr::Call(call) => usize::from(matches!(*call.func, Expr::Path(_)) && vars.of_expr(&call.func).is_none()),
            Expr::Binary(binary) if syntax::is_comparison(&binary.op) => return None,
            Expr::Index(_) => return None,
            _ if syntax::assigned_place(expr).is_some() => return None,
            _ => 0,
        };
        let mut later = operands::operands(expr).into_iter().enumerate().skip(first_waiting + 1);
        later.find_map(|(at, (operand, role))| {
            (is_temporary(operand, role, vars) || has_temporaries(operand, self.unit)).then_some(at)
        })
    }
}

impl Prefix {
    /// Has these operands dropped in their turn among the temporaries.
    pub fn drop_among_temporaries(&mut self, operands: &[VarId]) {
        let as_temporary = |step| match step {
            Step::Operand(var, value) if operands.contains(&var) => Step::Temporary(var, value),
            other => other,
        };
        self.steps = std::mem::take(&mut self.steps).into_iter().map(as_temporary).collect();
    }
}
