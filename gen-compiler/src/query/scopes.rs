//! An expression that is itself the scope of its temporaries: a condition, a side of `&&` or `||`, or in 2024 a tail.
//!
//! Left half way, it drops its own waiting operands and its temporaries in one order, last first. Anywhere else the
//! operands go first. So a pass that moves an expression from one kind of place to the other must undo that.

use syn::{Expr, Stmt};

use super::macros::{self, MacroKind};
use super::operands::{self, has_temporaries, is_temporary};
use super::point::Point;
use crate::edition::Edition;
use crate::ir::Unit;
use crate::syntax;

/// The position of the first operand that makes a temporary while an earlier one waits.
pub fn first_late_temporary(expr: &mut Expr, unit: &Unit) -> Option<usize> {
    let (expr, vars) = (syntax::bare_mut(expr), &unit.vars);
    let first_waiting = match &*expr {
        _ if macros::kind(expr).is_some() || Point::of(expr).is_some() => return None,
        Expr::Call(call) => usize::from(matches!(*call.func, Expr::Path(_)) && vars.of_expr(&call.func).is_none()),
        Expr::Binary(binary) if syntax::is_comparison(&binary.op) || syntax::is_compound_assignment(&binary.op) => {
            return None;
        }
        Expr::Index(_) => return None,

        _ => 0,
    };
    let mut later = operands::operands(expr).into_iter().enumerate().skip(first_waiting + 1);
    later.find_map(|(at, (operand, role))| {
        (is_temporary(operand, role, vars) || has_temporaries(operand, unit)).then_some(at)
    })
}

/// Whether it could show which of the two kinds of place `expr` stands in.
pub fn may_differ(expr: &mut Expr, unit: &Unit) -> bool {
    is_foreign(expr) || first_late_temporary(expr, unit).is_some()
}

fn is_foreign(expr: &Expr) -> bool {
    macros::kind(syntax::bare(expr)) == Some(MacroKind::Foreign)
}

/// The statements of a block that follow its last yield, as an expression. Lifting has marked a tail that is a scope.
pub fn rest_of_block(mut stmts: Vec<Stmt>, unit: &Unit) -> Expr {
    let mut brace_token = Default::default();
    match &mut stmts[..] {
        // It may expand to several statements, so it stays a tail, in braces of its own edition.
        [.., Stmt::Expr(tail, None)] if is_foreign(tail) => {
            if let (Some((_, mac)), Edition::E2021) = (macros::opened(tail), unit.edition) {
                brace_token = syn::token::Brace { span: *mac.delimiter.span() };
            }
        }
        [Stmt::Expr(only, None)] => return syntax::take(only),
        [.., Stmt::Expr(tail, None)] => *tail = as_operand(syntax::take(tail), unit),
        _ => {}
    }
    syntax::block_expr(syn::Block { brace_token, stmts })
}

/// Keeps `expr` its own scope, inside whatever is put around it.
pub fn keep_own_scope(expr: &mut Expr, unit: &Unit) {
    if may_differ(expr, unit) {
        *expr = macros::as_tail(&unit.fixed.rt, syntax::take(expr));
    }
}

/// `value` without braces that would be warned of where it is assigned.
pub fn unbraced(value: Expr, unit: &Unit) -> Expr {
    if let Expr::Block(syn::ExprBlock { block, .. }) = syntax::bare(&value)
        && matches!(&block.stmts[..], [Stmt::Expr(only, None)] if is_foreign(only))
    {
        return value;
    }
    let was_tail = matches!(syntax::bare(&value), Expr::Block(_)) && unit.edition == Edition::E2024;
    let mut value = syntax::unwrapped(value);
    if was_tail {
        keep_own_scope(&mut value, unit);
    }
    value
}

/// The same for a value that becomes an argument, where the temporaries of a tail would last too long.
pub fn as_argument(value: Expr, unit: &Unit) -> Expr {
    let was_tail = matches!(syntax::bare(&value), Expr::Block(_)) && unit.edition == Edition::E2024;
    let value = syntax::unwrapped(value);
    let is_idle = matches!(value, Expr::Block(_) | Expr::Path(_) | Expr::Lit(_));
    if was_tail && !is_idle { macros::as_tail(&unit.fixed.rt, value) } else { value }
}

/// The same for one that stays the scope of its temporaries. Before 2024 the tail of a block there was not.
pub fn as_scope(value: Expr, unit: &Unit) -> Expr {
    let was_operand = matches!(syntax::bare(&value), Expr::Block(_)) && unit.edition == Edition::E2021;
    let value = syntax::unwrapped(value);
    if was_operand { as_operand(value, unit) } else { value }
}

/// The same for the body of an arm that becomes the tail of a generated block.
pub fn arm_as_tail(body: Expr, unit: &Unit) -> Expr {
    if matches!(syntax::bare(&body), Expr::Block(_)) {
        as_scope(body, unit)
    } else {
        as_operand(syntax::unwrapped(body), unit)
    }
}

/// Keeps `expr` from becoming its own scope, as it would in a condition or at the end of a generated block.
pub fn as_operand(mut expr: Expr, unit: &Unit) -> Expr {
    if !may_differ(&mut expr, unit) {
        return expr;
    }
    syntax::match_on(syntax::unit(), vec![syntax::arm(syn::parse_quote!(()), expr)])
}
