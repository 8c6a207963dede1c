//! The way to a place whose borrow is taken after a yield, where Rust would take it before.
//!
//! A lookup in one of std's collections is made before the yield too, so that it fails there. A `Deref` or an `Index`
//! of any other type can run neither late nor twice, and is refused.
//!
//! ```text
//! grid[i][yield_!(1)]        look_up_if!(is_std, &grid[i]);  let sent = yield_!(1);  grid[i][sent]
//! ```

use proc_macro2::{Ident, Span};
use quote::quote;
use syn::{BinOp, Expr};

use super::changes::{self, Effect};
use super::early::Repointed;
use super::{Lifter, Prefix};
use crate::ir::vars::{Kind, Origin, VarId};
use crate::names::generated_at;
use crate::query::macros::{self, MacroKind};
use crate::query::operands::{self, Role};
use crate::query::point::{self, suspends};
use crate::query::questions::{Questions, Verdict};
use crate::query::{branches, kinds, patterns, scopes};
use crate::syntax::{self, template};

pub struct Route {
    /// Whether Rust would go this way before the yield.
    is_late: Verdict,
    /// Whether it is that of a receiver, a callee or a format argument, whose borrow is promised only after the yield.
    is_implicit: bool,
    /// Whether its borrow is surely shared, though no `&` shows it.
    pub is_shared: bool,
    /// Whether the steps that have been judged run none of the user's code.
    is_stds: Verdict,
    unjudged: Vec<Expr>,
}

impl Route {
    pub fn implicit() -> Self {
        Self { is_implicit: true, ..Self::explicit() }
    }

    pub fn formatted() -> Self {
        Self { is_shared: true, ..Self::implicit() }
    }

    pub fn asserted() -> Self {
        Self { is_shared: true, ..Self::explicit() }
    }

    pub fn explicit() -> Self {
        Self::explicit_if(Verdict::Known(true))
    }

    pub fn explicit_if(is_late: Verdict) -> Self {
        Self { is_late, is_implicit: false, is_shared: false, is_stds: Verdict::Known(true), unjudged: Vec::new() }
    }
}

impl Lifter<'_> {
    /// Goes on from the base of `place` to that place. Its base and its index have been evaluated.
    pub fn take_step(&mut self, place: &Expr, route: &mut Route, prefix: &mut Prefix) {
        // The lent value is another after each yield.
        let is_lent = self.unit.vars.of_expr(syntax::place_root(place)).is_some_and(|var| self.unit.is_lent(var));
        if is_lent || syntax::place_base(place).is_none() {
            return;
        }
        let (place, span) = (syntax::bare(place), generated_at(syntax::first_span(place)));
        route.unjudged.push(place.clone());
        let is_lookup = matches!(place, Expr::Index(_));
        if is_lookup || !route.is_implicit {
            std::mem::take(&mut route.unjudged).iter().for_each(|step| self.judge(step, route, span, prefix));
        }
        if is_lookup {
            let question = self.ask("looks_up", route.is_late.clone().and(route.is_stds.clone()));
            let mut borrow = template!({ &__0 }, place.clone());
            repeat_indices(&mut borrow, &question);
            prefix.run(macros::generated(&self.unit.fixed.rt, "look_up_if", span, quote!(#question, _), vec![borrow]));
        }
    }

    fn judge(&mut self, step: &Expr, route: &mut Route, span: Span, prefix: &mut Prefix) {
        let (rt, Some(base)) = (self.unit.fixed.rt.clone(), syntax::place_base(step)) else { return };
        let is_reference = |var| matches!(self.unit.vars[var].kind, Kind::Copy | Kind::MutRef);
        match step {
            Expr::Unary(_) if self.unit.vars.of_expr(base).is_some_and(is_reference) => return,
            Expr::Field(syn::ExprField { member, .. }) if !route.is_implicit => {
                let is_sure = matches!(route.is_late, Verdict::Known(true));
                let question = (!is_sure).then(|| self.ask("is_late", route.is_late.clone())).into_iter();
                let check = "if_a_deref_that_is_not_stds_leads_to_this_field__yield_first_in_a_let";
                let skeleton = quote!(_, #member #(, if #question)*);
                return prefix.run(macros::types_only_at(&rt, check, span, skeleton, vec![base.clone()]));
            }
            _ => {}
        }
        let ty = self.type_of(base, "base", prefix);
        let index = if let Expr::Index(step) = step { Some(self.type_of(&step.index, "index", prefix)) } else { None };
        let mut questions = Questions::new(self.unit);
        let is_stds = match (step, index) {
            (_, Some(index)) => questions.has(&quote!(#rt::behind!(#ty).with(#index)), "is_lookup"),
            (Expr::Field(_), _) => questions.has(&quote!(#rt::behind!(#ty)), "is_deref").not(),
            _ => questions.has(&ty, "is_deref").not().or(questions.has(&ty, "is_pointer")),
        };
        if !route.is_implicit {
            questions.refuse_if(route.is_late.clone().and(is_stds.clone().not()), "reached_late", &ty, span);
        }
        route.is_stds = route.is_stds.clone().and(is_stds);
    }

    /// The left side of a `+=` or the like runs first, unless both sides are primitives. Here it has no call, and
    /// nothing that the right side, its `value`, plainly changes. It gives the witness that the caller ties to the right side.
    pub fn reach_updated(&mut self, left: &Expr, value: &Expr, prefix: &mut Prefix) -> Ident {
        let (ty, right) = (self.type_of(left, "updated", prefix), Questions::new(self.unit).witness("update"));
        let questions = Questions::new(self.unit);
        let is_built_in = questions.has(&ty, "is_primitive").and(questions.has(&right, "is_primitive"));
        let mut route = Route::explicit_if(is_built_in.not());
        let steps: Vec<&Expr> = changes::parts(left).collect();
        for base in &steps[1..] {
            let effect = changes::effect_on(base, &[value], self.unit);
            if (effect == Effect::MayOverwrite || effect == Effect::MayChange && self.unit.has_unsafe)
                && let Some(Repointed { ty, if_shared, if_exclusive }) = self.repointed(base, &[value], prefix)
            {
                self.refuse_change(route.is_late.clone().and(if_shared.or(if_exclusive)), &ty, base);
            }
        }
        for step in steps.into_iter().rev() {
            if let Expr::Index(element) = step {
                self.confirm_repeatable(&element.index, &route.is_late, prefix);
            }
            self.take_step(step, &mut route, prefix);
        }
        right
    }

    /// An index that `is_late` is evaluated on both sides of the yield, so its operators must be built in.
    fn confirm_repeatable(&mut self, index: &Expr, is_late: &Verdict, prefix: &mut Prefix) {
        let (mut places, mut computed) = (Vec::new(), Vec::new());
        point::each(index, &mut |part| match part {
            Expr::Paren(_)
            | Expr::Group(_)
            | Expr::Binary(syn::ExprBinary { op: BinOp::And(_) | BinOp::Or(_), .. }) => {}
            _ if syntax::place_base(part).is_some() => places.push(part.clone()),
            Expr::Binary(binary) => computed.extend([(*binary.left).clone(), (*binary.right).clone()]),
            Expr::Unary(unary) => computed.push((*unary.expr).clone()),
            _ => {}
        });
        let (rt, span) = (self.unit.fixed.rt.clone(), generated_at(syntax::first_span(index)));
        // Nothing can be asked here about a variable that the index declares, or a value that it drops.
        let has_statements = |part: &Expr| matches!(part, Expr::Block(it) if it.block.stmts.len() > 1);
        if !patterns::declared_in(index, &self.unit.vars).is_empty() || point::contains(index, &has_statements) {
            let ty = self.type_of(&syntax::unit(), "operand", prefix);
            return Questions::new(self.unit).refuse_if(is_late.clone(), "computed_twice", &ty, span);
        }
        for place in &places {
            self.judge(place, &mut Route::explicit_if(is_late.clone()), span, prefix);
            if let Some(base) = syntax::place_base(place).filter(|base| operands::is_unnamable(base, &self.unit.vars)) {
                self.confirm_constant(base, prefix);
            }
        }
        for operand in computed.iter().filter(|operand| !matches!(operand, Expr::Lit(_))) {
            let (ty, mut questions) = (self.type_of(operand, "operand", prefix), Questions::new(self.unit));
            let is_built_in = questions.has(&quote!(#rt::behind!(#ty)), "is_primitive");
            let span = generated_at(syntax::first_span(operand));
            questions.refuse_if(is_late.clone().and(is_built_in.not()), "computed_twice", &ty, span);
        }
    }

    /// Rust dereferences the base of `base[index]` to something that can be indexed before it evaluates the index. Only
    /// an element of an array or a slice is found afterwards.
    pub fn confirm_indexable(&mut self, element: &mut syn::ExprIndex, base_type: &Ident, repointed: Option<Repointed>) {
        let (rt, mut questions) = (self.unit.fixed.rt.clone(), Questions::new(self.unit));
        let (index, base) = (questions.witness("index"), quote!(#rt::behind!(#base_type)));
        let is_indexed = questions.has(&quote!(#base.with(#index)), "is_index");
        let span = generated_at(syntax::first_span(&element.expr));
        questions.refuse_if(questions.has(&base, "is_deref").and(is_indexed.not()), "reached_late", base_type, span);
        if let Some(Repointed { ty, if_shared, if_exclusive }) = repointed {
            let is_early = questions.has(&quote!(#ty.with(#index)), "is_built_in").not();
            self.refuse_change(is_early.and(if_shared.or(if_exclusive)), &ty, &element.expr);
        }
        self.tie_value(&mut element.index, &index);
    }

    /// Which operands of `expr` could be references that are coerced, and have one after them that `overtakes`.
    pub fn coerced_operands(&self, expr: &mut Expr, overtakes: fn(&Expr) -> bool) -> Vec<usize> {
        let coerces = match &*expr {
            Expr::Call(call) => match macros::kind(expr) {
                Some(kind) => kind == MacroKind::Values,
                None => !operands::is_generated(&call.func, self.unit),
            },
            Expr::Assign(_) | Expr::Break(_) | Expr::Range(_) | Expr::Repeat(_) => true,
            Expr::Binary(update) => syntax::is_compound_assignment(&update.op),
            other => matches!(other, Expr::MethodCall(_) | Expr::Struct(_) | Expr::Tuple(_) | Expr::Array(_)),
        };
        let is_operator = matches!(expr, Expr::Binary(_));
        let parts = operands::operands(expr);
        let waiting = parts.iter().rposition(|(part, _)| coerces && overtakes(part)).unwrap_or(0);
        let may_be_users = |part: &Expr| match part {
            Expr::Path(name) => {
                !name.path.is_ident("None")
                    && self.unit.vars.of_expr(part).is_none_or(|var| self.unit.vars[var].kind != Kind::Number)
            }
            other => matches!(other, Expr::Const(_) | Expr::Struct(_)) || macros::kind(other).is_some(),
        };
        let may_be_coerced = |part: &Expr| match syntax::bare(part) {
            Expr::Reference(borrow) if operands::is_constant(part, &self.unit.vars) => {
                !matches!(
                    syntax::bare(&borrow.expr),
                    Expr::Array(_) | Expr::Call(_) | Expr::Range(_) | Expr::Repeat(_) | Expr::Tuple(_)
                ) && point::contains(part, &may_be_users)
            }
            Expr::Reference(_) => true,
            Expr::Path(_) | Expr::Const(_) => may_be_users(syntax::bare(part)),
            Expr::Cast(cast) => !kinds::is_spelled_primitive(&cast.ty),
            Expr::Binary(binary) if syntax::is_comparison(&binary.op) => false,
            Expr::Binary(_) | Expr::Unary(_) if !syntax::is_place(part) => point::contains(part, &may_be_users),
            _ if operands::is_constant(part, &self.unit.vars) => false,
            Expr::Call(_) => {
                macros::opened(part).is_none_or(|(kind, mac)| !kind.is_std() || syntax::last_name(&mac.path) == "dbg")
            }
            other => {
                operands::is_control(other)
                    || syntax::is_place(other)
                    || matches!(other, Expr::MethodCall(_) | Expr::Try(_))
            }
        };
        // The value of a block is coerced before its temporaries and its locals are dropped, and before its `finally!`.
        let is_users = |var: &VarId| matches!(self.unit.vars[*var].origin, Origin::User | Origin::Leaving);
        let has_temporaries = |value: &Expr| operands::has_temporaries(&mut value.clone(), self.unit);
        let ends_a_scope = |part: &Expr| {
            operands::is_control(part)
                && (patterns::declared_in(part, &self.unit.vars).iter().any(is_users)
                    || branches::values(part).iter().any(has_temporaries))
        };
        let is_late = |at: usize| {
            at < waiting || (coerces || is_operator && at == 1) && suspends(parts[at].0) && ends_a_scope(parts[at].0)
        };
        // The right side of a comparison is coerced too. Its check would move it, which a borrow does not mind.
        let is_value = |(part, role): &(&mut Expr, Role)| {
            *role == Role::Value
                || is_operator && branches::values(part).iter().all(|value| matches!(value, Expr::Reference(_)))
        };
        (0..parts.len()).filter(|&at| is_late(at) && is_value(&parts[at]) && may_be_coerced(parts[at].0)).collect()
    }

    /// A constant that is made after the yield coerces the borrows among its parts only then.
    pub fn confirm_parts_uncoerced(&mut self, constant: &mut Expr) {
        for (part, _) in operands::operands(constant) {
            if operands::borrows_path(syntax::bare(part)) {
                Questions::new(self.unit).confirm_coercion(part, "reached_late");
            } else {
                self.confirm_parts_uncoerced(part);
            }
        }
    }

    pub fn type_of(&mut self, place: &Expr, hint: &str, prefix: &mut Prefix) -> Ident {
        let (witness, tie) = Questions::new(self.unit).type_of_place(hint, place.clone());
        prefix.run(tie);
        witness
    }

    pub fn tie_value(&self, value: &mut Expr, witness: &Ident) {
        let rt = &self.unit.fixed.rt;
        *value = template!({ #rt::same!(#witness).tie(__0) }, scopes::as_argument(syntax::take(value), self.unit));
    }

    pub fn ask(&mut self, hint: &str, verdict: Verdict) -> Ident {
        let mut questions = Questions::new(self.unit);
        let question = questions.ask_later(hint);
        questions.answer(&question, verdict);
        question
    }
}

/// Whether `expr` has a call, a macro or a yield.
pub fn has_call(expr: &Expr) -> bool {
    point::contains(expr, &|part| matches!(part, Expr::Call(_) | Expr::MethodCall(_)))
}

/// Whether evaluating `expr` could run any code. An operator, an index or a field may be a call too.
pub fn may_run_code(expr: &Expr) -> bool {
    use Expr::*;
    point::contains(expr, &|part| {
        !matches!(part, Array(_) | Closure(_) | Group(_) | Lit(_) | Paren(_) | Path(_) | Reference(_) | Tuple(_))
    })
}

/// Leaves the indices of a borrowed place for its next evaluation.
fn repeat_indices(place: &mut Expr, question: &Ident) {
    for (operand, role) in operands::operands(place) {
        match role {
            Role::Value => *operand = template!({ #question.again(&__0) }, syntax::take(operand)),
            Role::Place if syntax::place_base(operand).is_some() => repeat_indices(operand, question),
            Role::Place => {}
        }
    }
}
