//! Whether the later operands of an expression can change a place that an earlier one names.

use std::iter::successors;

use quote::ToTokens;
use syn::visit::{self, Visit};
use syn::{Expr, Member, UnOp};

use crate::ir::Unit;
use crate::ir::vars::{Kind, Origin, VarId, Vars};
use crate::query::kinds;
use crate::query::macros::{self, MacroKind, Mention};
use crate::query::operands::{has_temporaries, is_computed, is_constant};
use crate::query::point::{self, Point, PointKind};
use crate::syntax;

/// What some code may do to a place, from the least to the most.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effect {
    None,
    Reads,
    MayChange,
    /// A macro is given its variable, and may hide an assignment.
    MayOverwrite,
    /// It assigns to the place, or to one that the place is a part of.
    Overwrites,
}

pub fn effect_on(place: &Expr, later: &[&Expr], unit: &Unit) -> Effect {
    let root = field_path(place, &unit.vars).map(|(root, _)| &unit.vars[root]);
    let may_be_pointed_at =
        unit.has_unsafe && root.is_some_and(|var| var.origin == Origin::User && var.mutability.is_some());
    visible_effect_on(place, later, unit).max(if may_be_pointed_at { Effect::MayChange } else { Effect::None })
}

/// The same, but for a change through a raw pointer to a local.
pub fn visible_effect_on(place: &Expr, later: &[&Expr], unit: &Unit) -> Effect {
    // A static or the target of a raw pointer can change with no mention of it.
    let is_dereferenced = parts(place).any(|part| matches!(part, Expr::Unary(_)));
    let Some((root, fields)) = field_path(place, &unit.vars) else {
        // In an inline generator, any other name may be a local from around it.
        let outer = syntax::as_ident(syntax::place_root(place)).filter(|_| unit.signature.function.is_none());
        let names_it = |operand: &&Expr| point::contains(operand, &|part| syntax::as_ident(part) == outer);
        let may_change = unit.has_unsafe && syntax::is_place(place) || outer.is_some() && later.iter().any(names_it);
        return if may_change { Effect::MayChange } else { Effect::None };
    };
    let effect = if unit.has_unsafe && is_dereferenced { Effect::MayChange } else { Effect::None };
    let (vars, is_snapshot) = (&unit.vars, unit.signature.snapshot);
    let mut search = Search { vars, is_snapshot, root, fields, indirections: indirections(place), effect };
    later.iter().for_each(|operand| search.visit_expr(operand));
    if unit.vars[root].is_fixed() { effect.max(search.effect.min(Effect::Reads)) } else { search.effect }
}

/// The names that `closure` would copy, if they are locals from around an inline generator.
pub fn outer_copies(closure: &syn::ExprClosure, unit: &Unit) -> Vec<Expr> {
    let mut names = Vec::new();
    if unit.signature.function.is_none() && closure.capture.is_some() {
        syntax::names_in(closure.body.to_token_stream(), &mut |name, position| {
            if position != syntax::Position::Member
                && unit.vars.of_ident(&name).is_none()
                && !kinds::is_among(&name, "Err None Ok Some")
            {
                names.push(syntax::path(name));
            }
        });
    }
    names
}

/// `place`, and then each place that it is a part of.
pub fn parts(place: &Expr) -> impl Iterator<Item = &Expr> {
    successors(Some(place), |part| syntax::place_base(part)).map(syntax::bare)
}

pub fn is_indexed(place: &Expr) -> bool {
    parts(place).any(|part| matches!(part, Expr::Index(_)))
}

/// The number of indices and dereferences on the way to `place`.
fn indirections(place: &Expr) -> usize {
    parts(place).filter(|part| matches!(part, Expr::Index(_) | Expr::Unary(_))).count()
}

/// The variable at the root of a place, and the fields that lead from it as far as the first index or dereference.
fn field_path(place: &Expr, vars: &Vars) -> Option<(VarId, Vec<Member>)> {
    let mut fields = Vec::new();
    for part in parts(place) {
        match part {
            Expr::Field(field) => fields.insert(0, field.member.clone()),
            Expr::Index(_) | Expr::Unary(syn::ExprUnary { op: UnOp::Deref(_), .. }) => fields.clear(),
            root => return Some((vars.of_expr(root)?, fields)),
        }
    }
    None
}

struct Search<'a> {
    vars: &'a Vars,
    is_snapshot: bool,
    root: VarId,
    fields: Vec<Member>,
    indirections: usize,
    effect: Effect,
}

impl Search<'_> {
    /// An operator is given its operand by value, and can change only what a `&mut` leads to.
    fn effect_of_operator(&self, operand: &Expr) -> Effect {
        let may_lead_on = |(var, fields): (VarId, Vec<Member>)| {
            let kind = self.vars[var].kind;
            // A snapshot would need an entry for the copy of a number.
            let may_be_lender = kind == Kind::MutRef || kind == Kind::Unknown && !self.is_snapshot;
            fields.len() < self.fields.len() || fields.is_empty() && may_be_lender
        };
        let is_part = syntax::place_base(operand).is_some();
        let leads_on = is_part && indirections(operand) < self.indirections
            || self.vars.field_path(operand).is_some_and(may_lead_on);
        if leads_on { Effect::MayChange } else { Effect::Reads }
    }

    /// Visits an operand on which its expression has `effect`, if it is a place.
    fn operand(&mut self, operand: &Expr, effect: Effect) {
        let Some((root, fields)) = field_path(operand, self.vars) else {
            return match (effect, syntax::bare(operand)) {
                _ if macros::is_foreign(operand) || syntax::assigned_place(operand).is_some() => {
                    self.visit_expr(operand)
                }
                // A macro's arguments are no pattern.
                _ if macros::kind(operand).is_some() => visit::visit_expr(self, operand),
                (
                    Effect::Overwrites,
                    Expr::Tuple(syn::ExprTuple { elems, .. })
                    | Expr::Array(syn::ExprArray { elems, .. })
                    | Expr::Call(syn::ExprCall { args: elems, .. }),
                ) => elems.iter().for_each(|part| self.operand(part, effect)),
                (Effect::Overwrites, Expr::Struct(parts)) => {
                    parts.fields.iter().for_each(|part| self.operand(&part.expr, effect))
                }
                _ => visit::visit_expr(self, operand),
            };
        };
        if root == self.root && (fields.starts_with(&self.fields) || self.fields.starts_with(&fields)) {
            let most = match (self.fields.starts_with(&fields), parts(operand).count() == fields.len() + 1) {
                (true, true) => Effect::Overwrites,
                (true, false) => Effect::MayOverwrite,
                (false, _) => Effect::MayChange,
            };
            self.effect = self.effect.max(effect.min(most));
        } else if root == self.root && fields.iter().any(|field| self.fields.contains(field)) {
            // A `Deref` may lead to one field by two paths.
            self.effect = self.effect.max(effect.min(Effect::MayChange));
        }
        for part in parts(operand) {
            if let Expr::Index(index) = part {
                self.operand(&index.index, Effect::Reads);
            }
        }
    }
}

impl Visit<'_> for Search<'_> {
    fn visit_expr(&mut self, expr: &Expr) {
        let only_reads = Point::of(expr).is_some_and(|point| point.kind == PointKind::Yield);
        match expr {
            Expr::Assign(syn::ExprAssign { left, right, .. }) | Expr::Binary(syn::ExprBinary { left, right, .. }) => {
                let (is_assignment, compares) = (
                    syntax::assigned_place(expr).is_some(),
                    matches!(expr, Expr::Binary(it) if syntax::is_comparison(&it.op)),
                );
                let [on_left, on_right] =
                    [left, right].map(|side| if compares { Effect::Reads } else { self.effect_of_operator(side) });
                self.operand(left, if is_assignment { Effect::Overwrites } else { on_left });
                self.operand(right, if matches!(expr, Expr::Assign(_)) { Effect::MayChange } else { on_right });
            }
            Expr::Reference(borrow) if borrow.mutability.is_none() => self.operand(&borrow.expr, Effect::Reads),
            Expr::Call(call) if only_reads => call.args.iter().for_each(|operand| self.operand(operand, Effect::Reads)),
            Expr::Call(call) if macros::kind(expr) == Some(MacroKind::Foreign) => {
                for (mention, name) in call.args.iter().map(Mention::of) {
                    // Given only other fields, it is still taken to be able to change this one.
                    let is_near = |path: &Vec<Member>| self.fields.starts_with(path) || path.starts_with(&self.fields);
                    let effect = match mention {
                        Mention::Unlikely => Effect::MayChange,
                        Mention::Possible => Effect::MayOverwrite,
                        _ if macros::fields_given(expr, self.root, self.vars).iter().any(is_near) => {
                            Effect::MayOverwrite
                        }
                        _ => Effect::MayChange,
                    };
                    self.operand(name, effect);
                }
            }
            _ => self.operand(expr, Effect::MayChange),
        }
    }

    fn visit_item(&mut self, _: &syn::Item) {}
}

/// Whether `expr` is a `+=` or the like whose sides could tell which of them runs first. For a primitive that is the
/// right one, and for any other type the left.
pub fn order_depends_on_type(expr: &Expr, unit: &Unit) -> bool {
    let Expr::Binary(syn::ExprBinary { left, op, right, .. }) = syntax::bare(expr) else { return false };
    let is_changed = |operand: &Expr| effect_on(operand, &[right], unit) >= Effect::MayChange;
    let is_moved = |base: &Expr| match unit.vars.of_expr(base) {
        Some(var) => unit.vars[var].mutability.is_some() && effect_on(base, &[right], unit) == Effect::Overwrites,
        None => effect_on(base, &[right], unit) == Effect::Overwrites,
    };
    let has_effects = |part: &Expr| match part {
        Expr::Index(index) => point::contains(&index.index, &|part| syntax::is_place(part) && is_changed(part)),
        Expr::Call(_) | Expr::MethodCall(_) | Expr::Try(_) | Expr::Await(_) => true,
        _ => macros::diverges(part) || syntax::assigned_place(part).is_some(),
    };
    syntax::is_compound_assignment(op)
        && (!matches!(syntax::place_root(left), Expr::Path(_))
            || point::contains(left, &has_effects)
            || has_temporaries(&mut (**left).clone(), unit)
            || parts(left).skip(1).any(is_moved))
        && (point::contains(right, &|part| matches!(part, Expr::Call(_) | Expr::MethodCall(_)))
            || has_temporaries(&mut right.clone(), unit)
            || point::suspends(left) && !can_wait(right, left, unit))
}

/// Whether the right side of a `+=` or the like is the same before its `left` side and after it, and runs no code.
pub fn can_wait(right: &Expr, left: &Expr, unit: &Unit) -> bool {
    match unit.vars.of_expr(syntax::bare(right)) {
        Some(_) => effect_on(right, &[left], unit) < Effect::MayChange,
        None => {
            is_constant(right, &unit.vars)
                && !is_computed(right, unit)
                && effect_on(right, &[left], unit) < Effect::MayChange
        }
    }
}
