//! Gives a branch that yields the type that its place expects, which it would lose by moving ahead:
//!
//! ```text
//! all.push(if c { yield_!(0); Box::new(1) } else { Box::new("one") })
//!
//! tie!(result = all.push(expected.value()));
//! let operand = 'tie: { if false { break 'tie expected.value() } if c { .. } else { .. } };
//! result.tie(all.push(operand))
//! ```

use proc_macro2::Ident;
use quote::quote;
use syn::Expr;

use super::{Lifter, Prefix, control};
use crate::ir::Unit;
use crate::query::macros;
use crate::query::operands::{self, Role, is_control};
use crate::query::point::{self, block_suspends, suspends};
use crate::query::questions::Questions;
use crate::query::scopes;
use crate::syntax::{self, template};

impl Lifter<'_> {
    /// Runs `lift` on an expression that evaluates all its operands.
    pub fn with_expected_type(
        &mut self,
        expr: &mut Expr,
        prefix: &mut Prefix,
        lift: impl FnOnce(&mut Self, &mut Expr, &mut Prefix),
    ) {
        let Some(position) = yielding_branch(expr, self.unit) else { return lift(self, expr, prefix) };
        let (rt, mut questions) = (self.unit.fixed.rt.clone(), Questions::new(self.unit));
        let (expected, result) = (questions.witness("operand"), questions.witness("result"));
        let branch = std::mem::replace(operand(expr, position), template!({ #expected.value() }));
        prefix.run(macros::types_only(&rt, "tie", quote!(#result = _), vec![expr.clone()]));
        *operand(expr, position) = self.expecting(&expected, syntax::unwrapped(branch));
        let has_value = !matches!(expr, Expr::Assign(_));
        lift(self, expr, prefix);
        if has_value {
            // The copy may leave a type open that the surroundings decide.
            *expr = template!({ #rt::TypeOf::tie(#rt::same!(#result), __0) }, syntax::take(expr));
        }
    }

    /// A block around `branch` would drop the temporaries of its head too soon. Its first arm then sets the type.
    fn expecting(&mut self, expected: &Ident, mut branch: Expr) -> Expr {
        if operands::has_temporaries(&mut branch, self.unit) {
            control::test_as_match(&mut branch);
            if let Expr::Match(matched) = &mut branch
                && let Some(first) = matched.arms.first_mut()
            {
                let body = scopes::arm_as_tail(syntax::take(&mut first.body), self.unit);
                *first.body = Questions::new(self.unit).expecting(expected, body);
                return branch;
            }
        }
        Questions::new(self.unit).expecting(expected, branch)
    }
}

fn operand(expr: &mut Expr, position: usize) -> &mut Expr {
    operands::operands(expr).swap_remove(position).0
}

/// The position of an operand that yields in a branch, if the rest of `expr` can be written twice.
fn yielding_branch(expr: &mut Expr, unit: &Unit) -> Option<usize> {
    let is_wrapped = ["Some", "Ok", "Err"].iter().any(|name| syntax::argument_of(expr, name).is_some());
    let expects = match &*expr {
        Expr::Call(call) => macros::kind(expr).is_none() && !is_wrapped && !operands::is_generated(&call.func, unit),
        Expr::Assign(assign) => syntax::is_place(&assign.left),
        other => matches!(other, Expr::MethodCall(_) | Expr::Struct(_)),
    };
    let parts = if expects { operands::operands(expr) } else { return None };
    let position = parts.iter().position(|(part, role)| *role == Role::Value && yields_in_a_branch(part))?;
    let is_unique = |part: &Expr| {
        is_control(part) || matches!(part, Expr::Closure(_) | Expr::Async(_) | Expr::Await(_)) || {
            macros::kind(part).is_some_and(|kind| !kind.is_std())
        }
    };
    let is_plain = |part: &Expr| !suspends(part) && !point::contains(part, &is_unique);
    parts.iter().enumerate().all(|(at, (part, _))| at == position || is_plain(part)).then_some(position)
}

fn yields_in_a_branch(operand: &Expr) -> bool {
    match syntax::bare(operand) {
        Expr::If(syn::ExprIf { then_branch, else_branch: Some((_, otherwise)), .. }) => {
            block_suspends(then_branch) || suspends(otherwise)
        }
        Expr::Match(matched) => matched.arms.iter().any(|arm| suspends(&arm.body)),
        _ => false,
    }
}
