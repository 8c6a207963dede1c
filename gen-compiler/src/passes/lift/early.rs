//! A receiver, a callee or a compared place that stands before a yield.
//!
//! If it is borrowed, the borrow is taken after the yield. But if it is taken by value Rust reads it at once, and that
//! shows when the operands after it change it, or when the generator is dropped while it waits. Only the types can
//! tell the two apart, so both are written:
//!
//! ```text
//! job.finish(yield_!(1))        let early = take_if!(is_early, job);
//!                               let sent = yield_!(1);
//!                               either!(is_early, early.finish(sent), job.finish(sent))
//! ```

use proc_macro2::Ident;
use quote::quote;
use syn::Expr;

use super::changes::{self, Effect};
use super::{Lifter, Prefix, Step};
use crate::ir::checks::{EarlyOperand, TakenBy};
use crate::ir::vars::{Kind, Origin, Var, VarId};
use crate::names::generated_at;
use crate::query::questions::{self, Questions, Verdict};
use crate::query::{macros, operands};
use crate::syntax::{self, template};

/// A place that later operands may change. Each verdict is whether it is a reference that they could point elsewhere.
pub struct Repointed {
    pub ty: Ident,
    /// A raw pointer counts as a shared reference.
    pub if_shared: Verdict,
    pub if_exclusive: Verdict,
}

impl Lifter<'_> {
    /// The first operand of `expr` is a place that has been evaluated as far as it can be, and a later one yields.
    pub fn read_early(&mut self, expr: &Expr, prefix: &mut Prefix) -> Option<EarlyOperand> {
        let (place, later): (&Expr, Vec<&Expr>) = match expr {
            Expr::MethodCall(call) => (&call.receiver, call.args.iter().collect()),
            Expr::Call(call) if macros::kind(expr).is_none() => (&call.func, call.args.iter().collect()),
            Expr::Binary(comparison) if syntax::is_comparison(&comparison.op) => {
                (&comparison.left, vec![&comparison.right])
            }
            _ => return None,
        };
        let (vars, span) = (&self.unit.vars, generated_at(syntax::first_span(place)));
        let (root, is_whole) = (vars.of_expr(syntax::place_root(place)), vars.of_expr(place).is_some());
        let is_indexed = changes::is_indexed(place);
        let may_change = changes::effect_on(place, &later, self.unit) >= Effect::MayChange;
        let is_function = root.is_none() && matches!((expr, syntax::bare(place)), (Expr::Call(_), Expr::Path(_)));
        let may_move = !is_indexed
            && !matches!(expr, Expr::Binary(_))
            && root.is_some_and(|root| vars[root].kind == Kind::Unknown);
        let must_copy = may_change || is_indexed;
        let is_changed =
            |owner: &&Expr| !must_copy && changes::effect_on(owner, &later, self.unit) >= Effect::MayChange;
        let owners: Vec<&Expr> = changes::parts(place).skip(1).filter(is_changed).collect();
        if !syntax::is_place(place) || is_function {
            return None;
        }
        if !matches!(expr, Expr::Binary(_)) {
            self.confirm_target_unchanged(place, &later, prefix);
        }
        if !must_copy && !may_move && owners.is_empty() {
            return None;
        }
        let owners: Vec<Ident> = owners.into_iter().map(|owner| self.type_of(owner, "owner", prefix)).collect();

        let mut questions = Questions::new(self.unit);
        let (ty, tie) = questions.type_of_place("operand", place.clone());
        prefix.run(tie);
        let taken_by = match expr {
            Expr::MethodCall(call) => {
                let Some(signature) = questions::method_call(call, false, &questions.unit.vars) else {
                    let message = "a generator cannot yield in the arguments of this call: yield first, as in `let sent = yield_!(..);`";
                    self.error.get_or_insert(syn::Error::new(call.method.span(), message));
                    return None;
                };
                let types = questions.call_types(&signature);
                TakenBy::Method(signature, types)
            }
            Expr::Call(call) => TakenBy::Call(call.args.len()),
            _ => TakenBy::Comparison,
        };
        let is_early = questions.ask_later("is_read_early");
        let is_read = is_whole || must_copy || !owners.is_empty();
        let value = is_read.then(|| self.early_value(place, &is_early, is_whole, must_copy || !is_whole, prefix));
        Some(EarlyOperand { value, root, is_whole, must_copy, owners, may_move, taken_by, ty, is_early, span })
    }

    /// A call may take a copy of what `place` points to, which cannot be made ahead.
    fn confirm_target_unchanged(&mut self, place: &Expr, later: &[&Expr], prefix: &mut Prefix) {
        // With `unsafe`, any dereference would count as changed.
        let target = if self.unit.has_unsafe { place.clone() } else { template!({ *__0 }, place.clone()) };
        if changes::effect_on(&target, later, self.unit) < Effect::MayChange {
            return;
        }
        let (ty, questions) = (self.type_of(place, "operand", prefix), Questions::new(self.unit));
        let rt = &questions.unit.fixed.rt;
        let target = quote!(#rt::behind!(#ty));
        let ends_in_copy = questions.has(&target, "is_copy").or(questions.has(&target, "derefs_to_copy"));
        let leads_to_copy = questions.has(&ty, "derefs_to_copy").or(questions.has(&ty, "is_pointer").and(ends_in_copy));
        let is_read_late = leads_to_copy.and(questions.has(&ty, "is_shared_ref").not());
        self.refuse_change(is_read_late, &ty, place);
    }

    /// The first operand of `expr` has been evaluated as a value. If that has moved it, the call must consume it.
    pub fn confirm_taken(&mut self, expr: &mut Expr, prefix: &mut Prefix) {
        let first = operands::operands(expr).swap_remove(0).0.clone();
        let (ty, mut questions) = (self.type_of(&first, "operand", prefix), Questions::new(self.unit));
        let matters = questions.is_freely_dropped(&ty).not();
        let is_consumed = match &*expr {
            Expr::MethodCall(call) => match questions::method_call(call, false, &questions.unit.vars) {
                Some(signature) => {
                    let (consumes, types) = questions.method_consumes(&ty, &signature, matters.clone());
                    types.iter().for_each(|types| questions.tie_call(expr, types, syntax::unit(), false, |_, _| {}));
                    consumes
                }
                None => Verdict::Known(false),
            },
            Expr::Call(call) if macros::kind(expr).is_none() => questions.is_called_once(&ty, call.args.len()),
            _ => Verdict::Known(false),
        };
        self.refuse_change(matters.and(is_consumed.not()), &ty, &first);
    }

    fn early_value(
        &mut self,
        place: &Expr,
        is_early: &Ident,
        is_whole: bool,
        is_copy: bool,
        prefix: &mut Prefix,
    ) -> VarId {
        let owner = self.unit.vars.of_expr(place).filter(|_| !is_copy);
        let var = Var { origin: owner.map_or(Origin::Temporary, Origin::TakenFrom), ..Var::temporary("early") };
        let (var, place) = self.replace_by(var, &mut place.clone());
        // A part of a variable may have no size, and so is read through a reference.
        let (read, place) = if is_whole { ("take_if", place) } else { ("copy_if", template!({ &__0 }, place)) };
        let read = macros::generated(&self.unit.fixed.rt, read, is_early.span(), quote!(#is_early, _), vec![place]);
        prefix.steps.push(Step::Operand(var, read));
        var
    }

    /// Writes `expr` once for each answer. Its other operands have been evaluated.
    pub fn use_early(&mut self, expr: &mut Expr, operand: EarlyOperand) {
        let (rt, EarlyOperand { is_early, ty, .. }) = (self.unit.fixed.rt.clone(), &operand);
        let mut early = expr.clone();
        if let TakenBy::Method(_, types) = &operand.taken_by {
            Questions::new(self.unit).tie_call(expr, types, syntax::unit(), false, |_, _| {});
        }
        if let Some(var) = operand.value {
            let value = self.unit.vars.expr(var);
            let read = match operand.is_whole {
                true => template!({ #is_early.taken(#rt::same!(#ty), __0) }, value.clone()),
                false => template!({ *#is_early.copied(#rt::same!(#ty), &__0) }, value.clone()),
            };
            if operand.is_whole && operand.must_copy {
                // Immutable, so that a change which would be lost is a compile error.
                let copy = self.unit.vars.temporary("copy");
                set_first(&mut early, self.unit.vars.expr(copy));
                early = syntax::block(vec![syntax::local(self.unit.vars.pat(copy), Some(read)), syntax::tail(early)]);
            } else {
                set_first(&mut early, read);
            }
            let late = template!({ #rt::after(#rt::drop(__0), __1) }, value, syntax::take(expr));
            *expr = macros::either(&rt, is_early, early, late);
        }
        self.unit.early_operands.push(operand);
    }

    /// A borrow that is taken late must lead to the same place. It would not if it went through a reference that the
    /// `later` operands point elsewhere. Only an assignment can do that to a `&mut` that is borrowed.
    ///
    /// A borrow that `is_shared` is instead taken at once if it goes through a shared reference, and so needs no local.
    pub fn keep_target(&mut self, operand: &mut Expr, is_shared: bool, later: &[&Expr], prefix: &mut Prefix) {
        let (place, is_explicit, is_shared) = match syntax::bare_mut(operand) {
            Expr::Reference(borrow) => (&mut *borrow.expr, true, borrow.mutability.is_none()),
            place => (place, false, is_shared),
        };
        // A snapshot would need an entry for it.
        let (can_keep, mut must_keep) = (is_shared && !self.unit.signature.snapshot, Verdict::Known(false));
        for (depth, base) in changes::parts(place).enumerate() {
            let Some(Repointed { ty, if_shared, if_exclusive }) = self.repointed(base, later, prefix) else { continue };
            if is_explicit && depth == 0 {
                // A coercion may go through it.
                self.refuse_change(if_shared.or(if_exclusive), &ty, base);
                continue;
            }
            // `read_early` deals with a receiver that is itself a shared reference.
            let if_shared = Verdict::Known(depth > 0).and(if_shared);
            if can_keep {
                must_keep = must_keep.or(if_shared);
                self.refuse_change(if_exclusive, &ty, base);
            } else {
                self.refuse_change(if_shared.or(if_exclusive), &ty, base);
            }
        }
        if !matches!(must_keep, Verdict::Known(false)) {
            self.borrow_early(place, must_keep, prefix);
        }
    }

    /// Whether the `later` operands may point `base` elsewhere, if they may change it at all.
    pub fn repointed(&mut self, base: &Expr, later: &[&Expr], prefix: &mut Prefix) -> Option<Repointed> {
        let effect = changes::effect_on(base, later, self.unit);
        if effect < Effect::MayChange || !syntax::is_place(base) {
            return None;
        }
        let is_variable = Verdict::Known(self.may_be_reassigned(base, later));
        let (ty, questions) = (self.type_of(base, "base", prefix), Questions::new(self.unit));
        let (rt, is_assigned) = (&questions.unit.fixed.rt, Verdict::Known(effect >= Effect::MayOverwrite));
        let if_exclusive = is_variable.clone().and(is_assigned.clone()).and(questions.has(&ty, "is_mut_ref"));
        // No expression names a reference that Rust reaches by itself, so such a one cannot be taken at once.
        let lends = |question| Verdict::Typed(quote!(#rt::lends!(#ty, #question)));
        let if_hidden = lends(quote!(lends_shared_ref)).or(is_assigned.and(lends(quote!(lends_mut_ref))));
        let is_seen_to_change = changes::visible_effect_on(base, later, questions.unit) >= Effect::MayChange;
        let if_raw = Verdict::Known(questions.unit.has_unsafe && is_seen_to_change).and(questions.has(&ty, "is_raw"));
        let if_shared = is_variable.and(questions.has(&ty, "is_shared_ref").or(if_raw));
        self.refuse_change(if_hidden, &ty, base);
        Some(Repointed { if_shared, if_exclusive, ty })
    }

    pub fn refuse_change(&mut self, verdict: Verdict, ty: &Ident, base: &Expr) {
        if !matches!(verdict, Verdict::Known(false)) {
            let span = generated_at(syntax::first_span(base));
            Questions::new(self.unit).refuse_if(verdict, "changed_before_use", ty, span);
        }
    }

    fn borrow_early(&mut self, place: &mut Expr, verdict: Verdict, prefix: &mut Prefix) {
        let (ty, is_early) = (self.type_of(place, "operand", prefix), self.ask("is_borrowed_early", verdict));
        let (rt, borrow) = (self.unit.fixed.rt.clone(), template!({ &__0 }, syntax::take(place)));
        let kept = self.early_value(&borrow, &is_early, true, true, prefix);
        let kept = self.unit.vars.expr(kept);
        let early = template!({ #is_early.taken(#rt::same!(#ty).shared(), __0) }, kept.clone());
        let late = template!({ #rt::after(#rt::drop(__0), __1) }, kept, borrow);
        *place = template!({ (*__0) }, macros::either(&rt, &is_early, early, late));
    }
}

fn set_first(expr: &mut Expr, value: Expr) {
    if let Expr::MethodCall(syn::ExprMethodCall { receiver: first, .. })
    | Expr::Call(syn::ExprCall { func: first, .. })
    | Expr::Binary(syn::ExprBinary { left: first, .. }) = expr
    {
        **first = value;
    }
}
