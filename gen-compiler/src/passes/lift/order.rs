//! Keeps the order of an expression's operands. When one moves ahead for its yield, each before it moves too, unless
//! nothing can tell that it did not.

use syn::Expr;

use super::changes::{self, Effect, is_indexed};
use super::routes::{self, Route};
use super::{Lifter, Prefix, extension};
use crate::ir::Unit;
use crate::ir::vars::Kind;
use crate::query::macros::{self, MacroKind};
use crate::query::operands::{self, Role, is_constant};
use crate::query::patterns;
use crate::query::point::{self, suspends};
use crate::query::questions::Questions;
use crate::query::scopes::first_late_temporary;
use crate::syntax;

impl Lifter<'_> {
    /// Lifts an expression that evaluates all its operands and then does its own work.
    pub fn plain(&mut self, expr: &mut Expr, prefix: &mut Prefix, hold: bool) {
        self.confirm_no_array_copied(expr, prefix);
        let is_update = matches!(expr, Expr::Binary(update) if syntax::is_compound_assignment(&update.op))
            && !changes::order_depends_on_type(expr, self.unit);
        self.with_checks(expr, hold, |this, expr| match expr {
            Expr::Index(element) if suspends(&element.index) => this.element(element, prefix, hold),
            Expr::Binary(_) if is_update => {
                let is_coerced = !this.coerced_operands(expr, routes::has_call).is_empty();
                let Expr::Binary(update) = expr else { return };
                this.update(update, prefix, hold);
                if is_coerced {
                    Questions::new(this.unit).confirm_coercion(&mut update.right, "reached_late");
                }
            }
            _ => this.call_or_value(expr, prefix, hold),
        });
    }

    fn element(&mut self, element: &mut syn::ExprIndex, prefix: &mut Prefix, hold: bool) {
        self.evaluate_by(Route::explicit(), &mut element.expr, &[&element.index], prefix);
        let base_type = self.type_of(&element.expr, "base", prefix);
        let repointed = self.repointed(&element.expr, &[&element.index], prefix);
        self.up_to_yield(&mut element.index, Role::Value, prefix, hold);
        self.confirm_indexable(element, &base_type, repointed);
    }

    fn update(&mut self, update: &mut syn::ExprBinary, prefix: &mut Prefix, hold: bool) {
        if changes::can_wait(&update.right, &update.left, self.unit) {
            return self.operands(
                vec![(&mut update.left, Role::Place), (&mut update.right, Role::Value)],
                prefix,
                hold,
            );
        }
        let has_route = suspends(&update.right) && syntax::place_base(&update.left).is_some();
        let right_type = has_route.then(|| self.reach_updated(&update.left, &update.right, prefix));
        self.operands(vec![(&mut update.right, Role::Value), (&mut update.left, Role::Place)], prefix, hold);
        right_type.iter().for_each(|ty| self.tie_value(&mut update.right, ty));
    }

    fn call_or_value(&mut self, expr: &mut Expr, prefix: &mut Prefix, hold: bool) {
        let mut coerced = self.coerced_operands(expr, routes::has_call);
        let coerced_if_all_move = self.coerced_operands(expr, routes::may_run_code);
        let last_yield = operands::operands(expr).iter().rposition(|(operand, _)| suspends(operand));
        // An operand that has moved into the call would be dropped before a temporary that has a name.
        let is_own_scope = std::mem::take(&mut prefix.is_own_scope);
        let is_mixed = is_own_scope && first_late_temporary(expr, self.unit) <= last_yield;
        let first = if last_yield > Some(0) { self.evaluate_first(expr, prefix) } else { None };
        let has_first = first.is_some();
        let is_taken = first == Some(Role::Value);
        let early = if first == Some(Role::Place) { self.read_early(expr, prefix) } else { None };
        let rest = operands::operands(expr).split_off(usize::from(has_first));
        if early.is_some() || is_taken || is_mixed {
            coerced = coerced_if_all_move;
            self.evaluate_all(rest, prefix);
        } else {
            // The others stay where they are, and are coerced in their turn.
            coerced.retain(|&at| {
                Some(at) < last_yield
                    || Some(at) == last_yield && operands::is_control(rest[at - usize::from(has_first)].0)
            });
            self.operands(rest, prefix, hold);
        }
        if is_mixed || (early.is_some() || is_taken) && is_own_scope {
            if early.is_none() {
                self.leave_unnumbered(prefix);
            }
            self.drop_among_temporaries(expr, early.as_ref().and_then(|early| early.value), prefix);
        }
        for at in coerced {
            Questions::new(self.unit).confirm_coercion(operands::operands(expr).swap_remove(at).0, "reached_late");
        }
        if is_taken {
            self.confirm_taken(expr, prefix);
        }
        early.into_iter().for_each(|early| self.use_early(expr, early));
    }

    /// Evaluates a receiver, a callee, a writer or a compared place, if `expr` has one. It gives `Value` if that may have moved.
    fn evaluate_first(&mut self, expr: &mut Expr, prefix: &mut Prefix) -> Option<Role> {
        let takes_first = matches!(expr, Expr::MethodCall(_) | Expr::Call(_) | Expr::Binary(_))
            && syntax::assigned_place(expr).is_none()
            && matches!(macros::kind(expr), None | Some(MacroKind::Write { before: 1 }));
        let (is_call, is_comparison) =
            (matches!(expr, Expr::Call(_)) && macros::kind(expr).is_none(), matches!(expr, Expr::Binary(_)));
        let writer_method = macros::writer_method(expr);
        let mut parts = operands::operands(expr);
        let ([(first, Role::Place), later @ ..], true) = (parts.as_mut_slice(), takes_first) else { return None };
        let later: Vec<&Expr> = later.iter().map(|(operand, _)| &**operand).collect();
        let writer_method = writer_method.filter(|_| syntax::is_place(first));
        let is_function = is_call && matches!(**first, Expr::Path(_)) && self.unit.vars.of_expr(first).is_none();
        let effect = changes::effect_on(first, &later, self.unit);
        match effect {
            // Rust refuses an assignment to what is borrowed, unless the borrow is then never used.
            Effect::Overwrites => self.evaluate(first, Role::Value, &later, prefix),
            Effect::MayChange if is_function && !operands::is_generated(first, self.unit) => {
                self.spill(first, Role::Value, prefix)
            }
            _ if is_function => {}
            _ if is_comparison && (effect >= Effect::MayChange || is_indexed(first)) => {
                // `read_early` copies it if it can.
                let mut questions = Questions::new(self.unit);
                let (ty, rt) = (questions.witness("compared"), questions.unit.fixed.rt.clone());
                let route = Route::explicit_if(questions.has(&ty, "is_copy").not());
                self.evaluate_by(route, first, &later, prefix);
                prefix.run(macros::types_only(&rt, "tie", quote::quote!(#ty = _), vec![first.clone()]));
            }
            _ if is_comparison => self.evaluate_by(Route::explicit(), first, &later, prefix),
            _ => self.evaluate(first, Role::Place, &later, prefix),
        }
        if let Some(method) = writer_method {
            self.confirm_borrowed_writer(first, method, prefix);
        }
        let may_have_moved = self.unit.vars.of_expr(first).is_some_and(|var| self.unit.vars[var].kind == Kind::Unknown);
        Some(if effect == Effect::Overwrites && may_have_moved { Role::Value } else { Role::Place })
    }

    /// Moves the operands into `prefix` as far as the last that yields. A place before that is a format argument.
    pub fn operands(&mut self, mut operands: Vec<(&mut Expr, Role)>, prefix: &mut Prefix, hold: bool) {
        let last_yield = operands.iter().rposition(|(operand, _)| suspends(operand));
        let mut rest = operands.as_mut_slice();
        for index in 0.. {
            let Some(((operand, role), later)) = rest.split_first_mut() else { break };
            match last_yield {
                Some(last) if index < last => {
                    let later: Vec<&Expr> = later[..last - index].iter().map(|(operand, _)| &**operand).collect();
                    match role {
                        Role::Place => self.evaluate_by(Route::formatted(), operand, &later, prefix),
                        Role::Value => self.evaluate(operand, Role::Value, &later, prefix),
                    }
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
        // A `match` in the midst of an expression leaves the rest of its scrutinee to the end of the statement, and
        // before 2024 a block leaves the temporaries of its tail.
        let leaves_some =
            matches!(syntax::bare(operand), Expr::Match(_) | Expr::If(_) | Expr::Block(_) | Expr::Unsafe(_))
                || macros::kind(operand) == Some(MacroKind::Matches)
                || macros::is_comparison(operand);
        // In a pinned body it may move whole.
        self.expr(operand, prefix, hold || leaves_some || suspends(operand) && !self.is_lifted(operand));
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
        self.release_from_place(operand, prefix);
        if let Some((first, rest)) = extension::in_turn(operand, &self.unit.vars) {
            let mut first = syntax::take(first);
            *operand = syntax::take(rest);
            self.expr(&mut first, prefix, true);
            prefix.run(first);
            return self.evaluate(operand, role, later, prefix);
        }
        if is_constant(operand, &self.unit.vars) {
            point::each(operand, &mut |part| macros::rely_on(part, self.unit));
        }
        let waits = later.iter().any(|operand| suspends(operand));
        let may_change = |place: &Expr| changes::effect_on(place, later, self.unit) >= Effect::MayChange;
        let vars = &self.unit.vars;
        // Arithmetic may panic. A borrow of it is promoted, and a snapshot would need an entry for it.
        let may_panic = role == Role::Value
            && !self.unit.signature.snapshot
            && !is_borrow(operand)
            && point::contains(operand, &|part| matches!(part, Expr::Binary(_)));
        let is_overtaken = later.iter().any(|operand| routes::may_run_code(operand));
        let is_fixed =
            is_constant(operand, vars) && !(is_overtaken && (may_panic || operands::is_computed(operand, self.unit)));
        // While it waits it is dropped before the locals, and whenever the later operands leave the expression.
        let may_leave = later.iter().any(|operand| !matches!(syntax::bare(operand), Expr::Lit(_) | Expr::Path(_)));
        let must_move = |var| vars[var].kind == Kind::Unknown && may_leave;
        match syntax::bare(operand) {
            _ if suspends(operand) && !(role == Role::Place && syntax::is_place(operand)) && !is_borrow(operand) => {}
            // It stays where its signature is inferred, unless it could take something.
            Expr::Closure(closure) => {
                let takes = |&var| must_move(var) || may_change(&vars.expr(var));
                let copies_outer = changes::outer_copies(closure, self.unit).iter().any(may_change);
                if !copies_outer && !patterns::captures(closure, vars).iter().any(takes) {
                    return;
                }
            }
            _ if is_fixed && !operands::is_unnamable(operand, vars) => return,
            // A borrowed constant must stay where rustc can promote it, and a saved one would need an entry. It is then
            // made after the yield, which shows only if it has a drop.
            _ if is_fixed && (role == Role::Place || is_borrow(operand) || self.unit.signature.snapshot) => {
                self.confirm_constant(operand, prefix);
                if is_overtaken {
                    self.confirm_parts_uncoerced(operand);
                }
                return;
            }
            name if role == Role::Value && vars.of_expr(name).is_some() => {
                let is_reassigned = |var| vars[var].mutability.is_some() && may_change(name);
                // In a pinned body a macro may have declared the name anew.
                let may_differ = |var| self.unit.options.pinned && may_leave && vars[var].kind != Kind::MutRef;
                if !vars.of_expr(name).is_some_and(|var| must_move(var) || is_reassigned(var) || may_differ(var)) {
                    let is_lender = vars.of_expr(name).is_some_and(|var| vars[var].kind == Kind::MutRef);
                    if is_lender {
                        self.keep_target(operand, false, later, prefix);
                    }
                    return;
                }
            }
            // Rust may be done with it before the later operands.
            Expr::Reference(borrow) if role == Role::Place && self.may_be_reassigned(&borrow.expr, later) => {}
            Expr::Reference(borrow)
                if !suspends(operand) && waits && is_taken_at_once(&borrow.expr, later, self.unit) => {}
            _ if role == Role::Place && syntax::is_place(operand) || is_borrow(operand) => {
                let route = if is_borrow(operand) { Route::explicit() } else { Route::implicit() };
                return self.evaluate_place(is_overtaken.then_some(route), operand, later, prefix);
            }
            _ => {}
        }
        let reads_constant = waits && operands::reads_constant(operand, role, vars);
        self.expr(operand, prefix, true);
        if reads_constant {
            self.confirm_no_temporaries(operand);
        }
        self.spill(operand, role, prefix);
    }

    /// The same for an operand that is borrowed, and is reached by `route` if it is a place.
    pub fn evaluate_by(&mut self, route: Route, operand: &mut Expr, later: &[&Expr], prefix: &mut Prefix) {
        self.release_from_place(operand, prefix);
        match syntax::place_base(operand) {
            Some(_) => self.evaluate_place(Some(route), operand, later, prefix),
            None => self.evaluate(operand, Role::Place, later, prefix),
        }
    }

    fn evaluate_indices(&mut self, route: &mut Option<Route>, place: &mut Expr, later: &[&Expr], prefix: &mut Prefix) {
        self.confirm_no_array_copied(place, prefix);
        let mut parts = operands::operands(place);
        let Some(((base, _), index)) = parts.split_first_mut() else { return };
        let after_base: Vec<&Expr> = index.iter().map(|(index, _)| &**index).chain(later.iter().copied()).collect();
        if syntax::place_base(base).is_some() {
            self.evaluate_indices(route, base, &after_base, prefix);
        } else if self.unit.vars.of_expr(base).is_none() {
            self.evaluate(base, Role::Place, &after_base, prefix);
        }
        for (index, role) in index {
            // Rust is done with a borrowed key when the lookup returns.
            if matches!(syntax::bare(index), Expr::Reference(key) if self.may_be_reassigned(&key.expr, later)) {
                self.expr(index, prefix, true);
                self.spill(index, Role::Value, prefix);
            }
            self.evaluate(index, *role, later, prefix);
        }
        route.iter_mut().for_each(|route| self.take_step(place, route, prefix));
    }

    /// Whether the `later` operands may give `place` another value.
    pub fn may_be_reassigned(&self, place: &Expr, later: &[&Expr]) -> bool {
        let vars = &self.unit.vars;
        let is_settled = vars.of_expr(place).is_some_and(|var| vars[var].mutability.is_none());
        !is_settled && changes::effect_on(place, later, self.unit) >= Effect::MayChange
    }

    /// Evaluates the indices of a place, and its root if that is a value.
    fn evaluate_place(&mut self, mut route: Option<Route>, operand: &mut Expr, later: &[&Expr], prefix: &mut Prefix) {
        self.evaluate_indices(&mut route, operand, later, prefix);
        self.keep_target(operand, route.is_some_and(|route| route.is_shared), later, prefix);
    }
}

fn is_borrow(operand: &Expr) -> bool {
    matches!(syntax::bare(operand), Expr::Reference(_))
}

/// Whether `&place` could mean something else after the `later` operands, or may have effects of its own and can be kept.
fn is_taken_at_once(place: &Expr, later: &[&Expr], unit: &Unit) -> bool {
    let is_repointed = |base: &Expr| changes::effect_on(base, later, unit) == Effect::Overwrites;
    let root = syntax::place_root(place);
    let is_outside =
        unit.vars.of_expr(root).map_or(matches!(root, Expr::Path(_)), |var| unit.vars[var].kind == Kind::Copy);
    changes::parts(place).skip(1).any(is_repointed) || is_indexed(place) && (is_outside || unit.options.pinned)
}
