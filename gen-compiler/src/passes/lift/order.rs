//! Keeps the order of an expression's operands. When one moves ahead for its yield, each before it moves too, unless
//! nothing can tell that it did not.

use syn::Expr;
use syn::visit_mut::{self, VisitMut};

use super::changes::{self, Effect};
use super::operands::{self, Role, is_constant};
use super::{Lifter, Prefix, extension};
use crate::ir::Unit;
use crate::ir::vars::Kind;
use crate::query::macros::{self, MacroKind};
use crate::query::patterns;
use crate::query::point::{self, suspends};
use crate::syntax;

impl Lifter<'_> {
    /// Lifts an expression that evaluates all its operands and then does its own work.
    pub fn plain(&mut self, expr: &mut Expr, prefix: &mut Prefix, hold: bool) {
        self.with_checks(expr, hold, |this, expr| {
            let takes_first = matches!(expr, Expr::MethodCall(_) | Expr::Call(_) | Expr::Binary(_))
                && syntax::assigned_place(expr).is_none()
                && macros::kind(expr).is_none();
            let is_call = matches!(expr, Expr::Call(_));
            let mut parts = operands::operands(expr);
            let [(first, Role::Place), later @ ..] = parts.as_mut_slice() else {
                return this.operands(parts, prefix, hold);
            };
            let later: Vec<&Expr> = later.iter().map(|(operand, _)| &**operand).collect();
            if !takes_first || !later.iter().any(|operand| suspends(operand)) {
                return this.operands(parts, prefix, hold);
            }
            // Rust refuses an assignment to what is borrowed, so a place that meets one was copied.
            let is_function = is_call && matches!(**first, Expr::Path(_)) && this.unit.vars.of_expr(first).is_none();
            match changes::effect_on(first, &later, this.unit) {
                Effect::Overwrites => this.evaluate(first, Role::Value, &later, prefix),
                Effect::MayChange if is_function && !operands::is_generated(first, this.unit) => {
                    this.spill(first, Role::Value, prefix)
                }
                _ if is_function => {}
                _ => this.evaluate(first, Role::Place, &later, prefix),
            }
            let early = this.read_early(expr, prefix);
            let later = operands::operands(expr).split_off(1);
            match early {
                Some(early) => {
                    this.evaluate_all(later, prefix);
                    this.use_early(expr, early);
                }
                None => this.operands(later, prefix, hold),
            }
        });
    }

    /// Moves the operands into `prefix` as far as the last that yields.
    pub fn operands(&mut self, mut operands: Vec<(&mut Expr, Role)>, prefix: &mut Prefix, hold: bool) {
        let last_yield = operands.iter().rposition(|(operand, _)| suspends(operand));
        let mut rest = operands.as_mut_slice();
        for index in 0.. {
            let Some(((operand, role), later)) = rest.split_first_mut() else { break };
            match last_yield {
                Some(last) if index < last => {
                    let later: Vec<&Expr> = later[..last - index].iter().map(|(operand, _)| &**operand).collect();
                    self.evaluate(operand, *role, &later, prefix);
                }
                Some(last) if index == last => self.up_to_yield(operand, *role, prefix, hold),
                None if hold && index == 0 => self.hold(operand, *role, prefix),
                _ if hold => self.hold_in_place(operand, *role, false, &mut prefix.declared),
                _ => {}
            }
            rest = later;
        }
    }

    /// Moves an operand's yields into `prefix`, and leaves what follows the last of them where it is.
    pub fn up_to_yield(&mut self, operand: &mut Expr, role: Role, prefix: &mut Prefix, hold: bool) {
        // A `match` in the midst of an expression leaves the rest of its scrutinee to the end of the statement.
        let is_branch = matches!(syntax::bare(operand), Expr::Match(_) | Expr::If(_))
            || macros::kind(operand) == Some(MacroKind::Matches);
        self.expr(operand, prefix, hold || is_branch);
        if suspends(operand) || hold && operands::is_temporary(operand, role, &self.unit.vars) {
            self.spill(operand, role, prefix);
        }
    }

    fn evaluate_all(&mut self, mut operands: Vec<(&mut Expr, Role)>, prefix: &mut Prefix) {
        let mut rest = operands.as_mut_slice();
        while let Some(((operand, role), later)) = rest.split_first_mut() {
            self.evaluate(operand, *role, &later.iter().map(|(operand, _)| &**operand).collect::<Vec<_>>(), prefix);
            rest = later;
        }
    }

    /// Evaluates an operand now, since the `later` ones will be. A borrow is left to be taken when it is used.
    pub fn evaluate(&mut self, operand: &mut Expr, role: Role, later: &[&Expr], prefix: &mut Prefix) {
        if let Some((first, rest)) = extension::in_turn(operand, &self.unit.vars) {
            let mut first = syntax::take(first);
            *operand = syntax::take(rest);
            self.expr(&mut first, prefix, true);
            prefix.run(first);
            return self.evaluate(operand, role, later, prefix);
        }
        let waits = later.iter().any(|operand| suspends(operand));
        let may_change = |place: &Expr| changes::effect_on(place, later, self.unit) >= Effect::MayChange;
        let vars = &self.unit.vars;
        // While it waits it is dropped before the locals, and whenever the later operands leave the expression.
        let must_move = |var| vars[var].kind == Kind::Unknown && waits;
        match syntax::bare(operand) {
            _ if suspends(operand) && !(role == Role::Place && syntax::is_place(operand)) && !is_borrow(operand) => {}
            // It stays where its signature is inferred, unless it could take something.
            Expr::Closure(closure) => {
                let takes = |&var| must_move(var) || closure.capture.is_some() && may_change(&vars.expr(var));
                if !operands::captures(closure, vars).iter().any(takes) {
                    return;
                }
            }
            // An operator on a constant may run the user's code.
            computed @ (Expr::Binary(_) | Expr::Unary(_))
                if waits
                    && !syntax::is_place(computed)
                    && point::contains(computed, &|part| matches!(part, Expr::Path(_))) => {}
            _ if is_constant(operand, vars) && !operands::is_unnamable(operand, vars) => return,
            // A borrowed constant must stay where rustc can promote it, and a saved one would need an entry. It is then
            // made after the yield, which shows only if it has a drop.
            _ if is_constant(operand, vars)
                && (role == Role::Place || is_borrow(operand) || self.unit.signature.snapshot) =>
            {
                return self.confirm_constant(operand, prefix);
            }
            name if role == Role::Value && vars.of_expr(name).is_some() => {
                let is_reassigned = |var| vars[var].mutability.is_some() && may_change(name);
                if !vars.of_expr(name).is_some_and(|var| must_move(var) || is_reassigned(var)) {
                    return;
                }
            }
            Expr::Reference(borrow)
                if !suspends(operand) && waits && is_taken_at_once(&borrow.expr, later, self.unit) => {}
            _ if role == Role::Place && syntax::is_place(operand) || is_borrow(operand) => {
                return self.evaluate_place(operand, later, prefix);
            }
            _ => {}
        }
        self.expr(operand, prefix, true);
        self.spill(operand, role, prefix);
    }

    /// Evaluates the indices of a place, and its root if that is a value.
    fn evaluate_place(&mut self, operand: &mut Expr, later: &[&Expr], prefix: &mut Prefix) {
        fn indices(lifter: &mut Lifter<'_>, place: &mut Expr, later: &[&Expr], prefix: &mut Prefix) {
            let mut parts = operands::operands(place);
            let Some(((base, _), index)) = parts.split_first_mut() else { return };
            let after_base: Vec<&Expr> = index.iter().map(|(index, _)| &**index).chain(later.iter().copied()).collect();
            if syntax::place_base(base).is_some() {
                indices(lifter, base, &after_base, prefix);
            } else if lifter.unit.vars.of_expr(base).is_none() {
                lifter.evaluate(base, Role::Place, &after_base, prefix);
            }
            for (index, role) in index {
                lifter.evaluate(index, *role, later, prefix);
            }
        }
        indices(self, operand, later, prefix);
        let place = if let Expr::Reference(borrow) = syntax::bare(operand) { &*borrow.expr } else { &*operand };
        self.confirm_same_target(place, later, prefix);
    }
}

fn is_borrow(operand: &Expr) -> bool {
    matches!(syntax::bare(operand), Expr::Reference(_))
}

/// Whether `&place` could mean something else after the `later` operands, or has effects of its own.
fn is_taken_at_once(place: &Expr, later: &[&Expr], unit: &Unit) -> bool {
    let is_repointed = |base: &Expr| changes::effect_on(base, later, unit) == Effect::Overwrites;
    changes::parts(place).skip(1).any(is_repointed) || is_indexed(place)
}

/// Whether an index waits in a place while a later one yields. rustc 1.95 loses such an index at an `.await`.
pub fn holds_an_index(expr: &Expr) -> bool {
    point::contains(
        expr,
        &|part| matches!(part, Expr::Index(last) if suspends(&last.index) && may_be_indexed(&last.expr)),
    )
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

fn is_indexed(place: &Expr) -> bool {
    changes::parts(place).any(|part| matches!(part, Expr::Index(_)))
}

/// Whether `expr` borrows a place before a yield, and uses it again on the way to that yield.
pub fn needs_late_borrow(expr: &Expr, unit: &Unit) -> bool {
    // The lent value is another after each yield.
    let is_lent = |place: &Expr| unit.vars.of_expr(syntax::place_root(place)).is_some_and(|var| unit.is_lent(var));
    point::contains(expr, &|part| {
        let operands: Vec<&Expr> = match part {
            Expr::Index(syn::ExprIndex { expr: place, index: other, .. })
            | Expr::Binary(syn::ExprBinary { left: place, right: other, .. }) => {
                return is_lent(place) && suspends(other);
            }
            Expr::MethodCall(call) => [&*call.receiver].into_iter().chain(&call.args).collect(),
            Expr::Call(call) if macros::kind(part).is_some_and(|kind| kind.is_std()) => call.args.iter().collect(),
            Expr::Call(call) if macros::kind(part).is_none() => [&*call.func].into_iter().chain(&call.args).collect(),
            _ => return false,
        };
        let borrowed = if macros::kind(part).is_some() { operands.len() } else { 1 };
        let Some(last_yield) = operands.iter().rposition(|operand| suspends(operand)) else { return false };
        (0..borrowed.min(last_yield)).any(|index| {
            is_lent(operands[index])
                || unit.vars.of_expr(syntax::place_root(operands[index])).is_some()
                    && changes::effect_on(operands[index], &operands[index + 1..=last_yield], unit) > Effect::None
        })
    })
}
