//! Gives a name to each temporary of an expression, and changes nothing in its order of evaluation.
//!
//! ```text
//! self.pos.checked_add(self.advance().len())
//!
//! self.pos.checked_add({ temporary = self.advance(); temporary.len() })
//! ```
//!
//! A temporary moves only to the front of the expression that evaluates it first. Those that cannot be named are left
//! to rustc, which confirms that they have no drop.

use std::collections::BTreeSet;

use syn::{Expr, Stmt};

use super::{Lifter, Prefix, Step, changes};
use crate::ir::vars::{Kind, Origin, VarId};
use crate::names::generated_at;
use crate::query::macros::{self, MacroKind};
use crate::query::operands::{self, Role, has_temporaries, is_temporary, is_unnamable};
use crate::query::questions::Questions;
use crate::query::sources;
use crate::query::{patterns, point};
use crate::syntax::{self, template};

impl Lifter<'_> {
    /// All that runs before `expr` must be in `prefix` already.
    pub fn name_temporaries(&mut self, expr: &mut Expr, prefix: &mut Prefix) {
        if has_temporaries(expr, self.unit) {
            sources::keeping_mark(expr, |expr| self.name_parts(syntax::bare_mut(expr), prefix));
        }
    }

    pub fn name_parts(&mut self, expr: &mut Expr, prefix: &mut Prefix) {
        macros::rely_on(expr, self.unit);
        let (kind, vars) = (macros::kind(expr), &self.unit.vars);
        let is_foreign = kind == Some(MacroKind::Foreign) || macros::under_cast(expr).is_some();
        match expr {
            _ if is_foreign => self.confirm_macro_temporaries(expr),
            Expr::Call(call) if kind == Some(MacroKind::Matches) => {
                call.args.iter_mut().for_each(|test| self.name_temporaries(test, prefix));
            }
            Expr::Block(syn::ExprBlock { block, .. }) | Expr::Unsafe(syn::ExprUnsafe { block, .. }) => {
                operands::tail(block).into_iter().for_each(|tail| self.name_in_place(tail, &mut prefix.declared));
            }
            Expr::Match(matched) => {
                let is_held = operands::outlives_arms(&matched.expr, matched.arms.iter().map(|arm| &arm.pat), vars);
                self.hold_scrutinee(&mut matched.expr, is_held, prefix);
            }
            Expr::If(syn::ExprIf { cond, .. }) => {
                let Expr::Let(test) = &mut **cond else { return };
                let is_held = operands::outlives_arms(&test.expr, [&*test.pat, &syntax::wildcard()], vars);
                self.hold_scrutinee(&mut test.expr, is_held, prefix);
            }
            _ => self.with_checks(expr, true, |this, expr| this.name_operands(expr, prefix)),
        }
    }

    fn name_operands(&mut self, expr: &mut Expr, prefix: &mut Prefix) {
        self.confirm_no_array_copied(expr, prefix);
        let (is_assignment, is_literal) = (syntax::assigned_place(expr).is_some(), matches!(expr, Expr::Struct(_)));
        let mut parts = operands::operands(expr);
        // The fields of `..base` move out of it, which no reference allows. So the fields before it move ahead too.
        if let [fields @ .., (base, Role::Place)] = parts.as_mut_slice()
            && is_literal
            && (is_temporary(base, Role::Place, &self.unit.vars) || has_temporaries(base, self.unit))
        {
            fields.iter_mut().for_each(|(field, role)| self.evaluate(field, *role, &[base], prefix));
            return self.hold(base, Role::Place, prefix);
        }
        for (index, (operand, role)) in parts.into_iter().enumerate() {
            match index {
                0 if !is_assignment => self.hold(operand, role, prefix),
                _ => self.hold_in_place(operand, role, is_assignment, &mut prefix.declared),
            }
        }
    }

    fn hold_scrutinee(&mut self, scrutinee: &mut Expr, is_held: bool, prefix: &mut Prefix) {
        let (scrutinee, role) = operands::scrutinee(scrutinee);
        self.hold_head(scrutinee, if is_held { Role::Place } else { role }, prefix);
    }

    /// The same as `hold`, for an operand that no expression is around.
    pub fn hold_head(&mut self, head: &mut Expr, role: Role, prefix: &mut Prefix) {
        let root = syntax::place_root(head);
        if role == Role::Place && operands::is_constant(root, &self.unit.vars) && is_unnamable(root, &self.unit.vars) {
            self.confirm_constant(root, prefix);
        }
        self.hold(head, role, prefix);
    }

    /// Names the temporaries of an operand, itself included. All that runs before it must be in `prefix` already.
    pub fn hold(&mut self, operand: &mut Expr, role: Role, prefix: &mut Prefix) {
        let reads_constant = operands::reads_constant(operand, role, &self.unit.vars);
        if self.only_names {
            self.name_temporaries(operand, prefix);
        } else {
            self.expr(operand, prefix, true);
        }
        if is_temporary(operand, role, &self.unit.vars) {
            self.spill(operand, role, prefix);
        } else if reads_constant {
            self.confirm_no_temporaries(operand);
        }
    }

    /// The same, where other operands run first.
    pub fn hold_in_place(&mut self, operand: &mut Expr, role: Role, is_changed: bool, declared: &mut Vec<VarId>) {
        let mut own = Prefix::default();
        self.hold(operand, role, &mut own);
        let mut stmts = self.assignments(own, declared);
        if stmts.is_empty() {
            return;
        }
        let (value, mutability) = (syntax::take(operand), is_changed.then(<syn::Token![mut]>::default));
        stmts.push(syntax::tail(if role == Role::Value { value } else { template!({ &#mutability __0 }, value) }));
        *operand = if role == Role::Value { syntax::block(stmts) } else { template!({ (*__0) }, syntax::block(stmts)) };
    }

    /// Undoes that for a borrowed operand that moves ahead after all, since its borrow could not be stored.
    pub fn release_from_place(&mut self, operand: &mut Expr, prefix: &mut Prefix) {
        let Expr::Unary(syn::ExprUnary { op: syn::UnOp::Deref(_), expr, .. }) = syntax::bare_mut(operand) else {
            return;
        };
        let Expr::Block(syn::ExprBlock { label: None, block, .. }) = &mut **expr else { return };
        let [first @ .., Stmt::Expr(Expr::Reference(borrow), None)] = &mut block.stmts[..] else { return };
        let is_ours = |var| self.unit.vars[var].origin == Origin::Temporary;
        let sets_temporary = |stmt: &Stmt| matches!(stmt, Stmt::Expr(Expr::Assign(set), _) if self.unit.vars.of_expr(&set.left).is_some_and(is_ours));
        if first.is_empty() || !first.iter().all(sets_temporary) {
            return;
        }
        for stmt in first {
            if let Stmt::Expr(set, _) = stmt {
                self.expr(set, prefix, true);
                prefix.run(syntax::take(set));
            }
        }
        *operand = syntax::take(&mut borrow.expr);
    }

    pub fn name_in_place(&mut self, value: &mut Expr, declared: &mut Vec<VarId>) {
        self.hold_in_place(value, Role::Value, false, declared);
    }

    /// Runs `rewrite` on an expression that evaluates all its operands, and has rustc confirm what it takes them for.
    pub fn with_checks(&mut self, expr: &mut Expr, holds: bool, rewrite: impl FnOnce(&mut Self, &mut Expr)) {
        // A closure that is called at once learns no signature from its place, and so can have a name.
        if let Expr::Call(call) = expr
            && let Expr::Closure(closure) = syntax::bare(&call.func)
            && holds
            && patterns::captures(closure, &self.unit.vars).iter().any(|&var| self.unit.vars[var].kind == Kind::Unknown)
        {
            *call.func = macros::as_tail(&self.unit.fixed.rt, syntax::take(syntax::bare_mut(&mut call.func)));
        }
        let adapts_iterator = operands::is_adaptor_call(expr);
        let sets_macro = operands::assigns_to_macro(expr);
        let leaves_unnamed = holds && !syntax::is_place(expr) && operands::borrows_unnamable(expr, &self.unit.vars);
        let depends_on_type = changes::order_depends_on_type(expr, self.unit);
        rewrite(self, expr);
        let rt = &self.unit.fixed.rt;
        match syntax::bare_mut(expr) {
            Expr::MethodCall(call) if adapts_iterator => {
                *call.receiver = template!({ #rt::iterator(__0) }, syntax::unwrapped(syntax::take(&mut call.receiver)));
            }
            Expr::Binary(update) if depends_on_type => {
                let span = generated_at(syn::spanned::Spanned::span(&update.op));
                let (rt, place) = (crate::names::respanned(rt, span), syntax::take(&mut update.left));
                let mut questions = Questions::new(self.unit);
                let (updated, ty) = (questions.witness("updated"), questions.witness("update"));
                let check = syn::parse_quote_spanned!(span=> *#rt::primitive(&mut __0, #rt::same!(#updated)));
                *update.left = syntax::fill(check, vec![Some(place)]);
                let is_call = questions.has(&updated, "is_primitive").and(questions.has(&ty, "is_primitive").not());
                questions.refuse_if(is_call, "updated_by_call", &ty, span);
                self.tie_value(&mut update.right, &ty);
            }
            _ => {}
        }
        if leaves_unnamed {
            self.confirm_no_temporaries(expr);
        } else if holds && sets_macro {
            macros::check_value(&self.unit.fixed.rt, "if_it_hides_a_temporary__put_its_value_in_a_let_first", expr);
        }
    }

    /// A macro may stand for a place, which would move to its `holder` and be dropped with that. These steps follow the move.
    pub fn confirm_no_place_moved(&mut self, holder: VarId, value: &Expr) -> Vec<Step> {
        let (Some(call), vars) = (macros::as_foreign(value), &self.unit.vars) else { return Vec::new() };
        let mut given = BTreeSet::from_iter(vars.named_in(call));
        given.retain(|&var| vars[var].kind == Kind::Unknown && !vars[var].usage.starts_as_closure);
        let parts = |var| {
            let name = vars.ident(var);
            macros::fields_given(call, var, vars).into_iter().map(move |path| syn::parse_quote!(#name #(.#path)*))
        };
        let places: Vec<Expr> = given.into_iter().flat_map(parts).collect();
        let (rt, holder, mut checks) = (self.unit.fixed.rt.clone(), vars.expr(holder), Prefix::default());
        for place in places {
            let types = [&holder, &place].map(|part| self.type_of(part, "held", &mut checks));
            let [is_spare, is_spent] = types.map(|ty| Questions::new(self.unit).is_freely_dropped(&ty));
            let may_move = self.ask("may_move", is_spare.or(is_spent));
            let (check, skeleton) =
                ("if_this_macro_moves_a_local__put_its_value_in_a_let_first", quote::quote!(#may_move, _, _));
            checks.run(macros::types_only_at(
                &rt,
                check,
                macros::place_of(call),
                skeleton,
                vec![holder.clone(), place],
            ));
        }
        checks.steps
    }

    /// A macro may stand for an array, whose element Rust reads only after an index that may change it. Its holder is a copy.
    pub fn confirm_no_array_copied(&mut self, element: &Expr, prefix: &mut Prefix) {
        let Expr::Index(syn::ExprIndex { expr: base, index, .. }) = syntax::bare(element) else { return };
        let (Some(call), vars) = (macros::as_foreign(syntax::place_root(base)), &self.unit.vars) else { return };
        let may_change = |var| self.may_be_reassigned(&vars.expr(var), &[index]);
        if !point::suspends(base) && vars.named_in(call).into_iter().any(may_change) {
            let (ty, rt) = (self.type_of(base, "base", prefix), self.unit.fixed.rt.clone());
            let is_array = Questions::new(self.unit).has(&quote::quote!(#rt::behind!(#ty)), "is_array");
            self.refuse_change(is_array, &ty, base);
        }
    }

    /// A macro may stand for a place, which a later arm reads after a guard that may change it. Its holder is a copy.
    pub fn confirm_no_scrutinee_copied(&mut self, scrutinee: &Expr, guards: &[&Expr], prefix: &mut Prefix) {
        let (Some(call), vars) = (macros::as_foreign(syntax::place_root(scrutinee)), &self.unit.vars) else { return };
        if vars.named_in(call).into_iter().any(|var| self.may_be_reassigned(&vars.expr(var), guards)) {
            let ty = self.type_of(call, "matched", prefix);
            let is_copy = Questions::new(self.unit).has(&ty, "is_copy");
            self.refuse_change(is_copy, &ty, call);
        }
    }

    /// Has rustc confirm that `constant` is a static, or has no drop.
    pub fn confirm_constant(&mut self, constant: &Expr, prefix: &mut Prefix) {
        // By itself its type could not be inferred.
        let value = if let Expr::Reference(borrow) = syntax::bare(constant) { &borrow.expr } else { constant };
        if let Some(none) = syntax::as_ident(syntax::bare(value))
            .filter(|name| *name == "None" && !self.unit.vars.declared.contains("None"))
        {
            return self.unit.guesses.variants.add(none);
        }
        point::each(constant, &mut |part| {
            operands::std_variant(part, &self.unit.vars)
                .into_iter()
                .for_each(|name| self.unit.guesses.variants.add(name));
        });
        let span = generated_at(syntax::first_span(constant));
        let name = "if_this_constant_has_a_drop__give_it_a_name_with_let_first";
        prefix.run(macros::generated(&self.unit.fixed.rt, name, span, quote::quote!(_), vec![constant.clone()]));
    }

    /// Has rustc confirm that `root`, if it is a constant or a static, is the same value each time that it is named.
    pub fn confirm_one_value(&mut self, root: &Expr, prefix: &mut Prefix) {
        if !operands::is_constant(root, &self.unit.vars) || !is_unnamable(root, &self.unit.vars) {
            return;
        }
        if self.unit.has_unsafe {
            let message =
                "this may be a `static mut`, which is read on both sides of a yield: put its value in a `let` first";
            self.error.get_or_insert(syn::Error::new_spanned(root, message));
        }
        let (check, span) = ("if_this_constant_can_change__give_it_a_name_with_let_first", syntax::first_span(root));
        prefix.run(macros::through(&self.unit.fixed.rt, check, generated_at(span), root.clone()));
    }

    pub fn confirm_no_temporaries(&self, value: &mut Expr) {
        let check = "if_a_constant_or_a_closure_here_has_a_drop__give_it_a_name_with_let_first";
        macros::check_value(&self.unit.fixed.rt, check, value);
    }
}
