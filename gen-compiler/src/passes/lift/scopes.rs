//! Lifts an expression that is itself the scope of its temporaries. See `query/scopes.rs`.

use syn::Expr;

use super::tails::assigned_in;
use super::{Lifter, Prefix, Step};
use crate::edition::Edition;
use crate::ir::vars::{Origin, Var, VarId};
use crate::query::operands;
use crate::query::point::suspends;
use crate::query::scopes::{first_late_temporary, keep_own_scope};
use crate::syntax;

impl Lifter<'_> {
    /// Lifts such an expression.
    pub fn own_scope(&mut self, expr: &mut Expr) {
        if first_late_temporary(expr, self.unit).is_none() {
            return self.root(expr);
        }
        let mut prefix = Prefix { is_own_scope: true, ..Prefix::default() };
        self.expr(expr, &mut prefix, false);
        if self.names_temporaries {
            keep_own_scope(expr, self.unit);
        }
        self.enclose(expr, prefix, syntax::tail);
    }

    /// Lifts the tail of a block.
    pub fn tail(&mut self, tail: &mut Expr) {
        if self.unit.edition == Edition::E2024 { self.own_scope(tail) } else { self.root(tail) }
    }

    /// Has the operands of `expr`, and the receiver that it has read `early`, dropped in their turn among the temporaries.
    pub fn drop_among_temporaries(&mut self, expr: &mut Expr, early: Option<VarId>, prefix: &mut Prefix) {
        let mut own = operands::operands(expr);
        for step in std::mem::take(&mut prefix.steps) {
            let Step::Operand(var, value) = step else {
                prefix.steps.push(step);
                continue;
            };
            let vars = &mut self.unit.vars;
            match own.iter_mut().find(|(operand, _)| vars.of_expr(operand) == Some(var)) {
                // A snapshot numbers the values of one text by their declarations, in which the operands come last.
                Some((operand, _)) if self.unit.signature.snapshot => {
                    let holder = vars.add(Var { origin: Origin::TakenFrom(var), ..vars[var].clone() });
                    let given = std::mem::replace(*operand, vars.expr(holder));
                    prefix.steps.extend([Step::Operand(var, value), Step::Temporary(holder, given)]);
                }
                None if early != Some(var) => prefix.steps.push(Step::Operand(var, value)),
                _ => prefix.steps.push(Step::Temporary(var, value)),
            }
        }
    }

    /// Keeps the values that `prefix` makes after its last yield from taking a number in a snapshot.
    pub fn leave_unnumbered(&mut self, prefix: &Prefix) {
        let mut late = Vec::new();
        for step in prefix.steps.iter().rev() {
            let (Step::Operand(_, value) | Step::Temporary(_, value) | Step::Effect(value)) = step;
            if suspends(value) {
                break;
            }
            late.extend(if let Step::Operand(var, _) | Step::Temporary(var, _) = step { Some(*var) } else { None });
            late.extend(assigned_in(value, &self.unit.vars).into_iter().filter(|var| prefix.declared.contains(var)));
        }
        self.unit.sources.unnumbered.extend(late);
    }
}
