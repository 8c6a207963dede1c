//! Names the temporaries that a `let` extends to the end of its block, each where it stands:
//!
//! ```text
//! let span = (self.pos, &self.advance());
//!
//! let borrowed;
//! let span = (self.pos, after(borrowed = self.advance(), &borrowed));
//! ```
//!
//! Whether a call extends its arguments depends on whether it is a constructor, and a macro may extend anything. Where
//! one is taken not to, the `let`'s variables are borrowed after it, which fails if they hold what has been dropped.
//! A `let _` has no variables, and stands in a block that must drop nothing at its end.

use proc_macro2::Span;
use quote::{ToTokens, quote};
use syn::{Expr, LocalInit, Pat, Stmt, Type};

use super::{Lifter, Prefix, Step};
use crate::ir::flow::{Leftovers, NodeId};
use crate::ir::vars::{Kind, Var, VarId, Vars};
use crate::names::generated_at;
use crate::query::extension::{borrowed, constructor, extending_parts, is_extending};
use crate::query::macros::{self, MacroKind};
use crate::query::operands::{self, is_constant, is_unnamable};
use crate::query::patterns;
use crate::query::point::{self, Point, suspends};
use crate::query::questions::Questions;
use crate::syntax::{self, template};

impl Lifter<'_> {
    /// Gives the statement that must follow the `let`, if there is one.
    pub fn extend_temporaries(&mut self, pat: &mut Pat, init: &mut LocalInit, prefix: &mut Prefix) -> Option<Stmt> {
        let value = &mut *init.expr;
        let (doubt, rt) = (self.doubtful_parts(value).first().map(|part| place_of(part)), self.unit.fixed.rt.clone());
        let is_by_ref = patterns::is_extending(pat);
        if let (Some(span), Pat::Wild(_), false) =
            (doubt, &*pat, is_extending(value, &self.unit.vars) || syntax::is_place(value) || suspends(value))
        {
            let (check, parts) = (
                "if_a_temporary_here_outlives_this_let__give_it_a_let_of_its_own",
                [template!({ _ }), syntax::take(value)],
            );
            *value = macros::generated(
                &rt,
                check,
                span,
                quote!({
                    let _ = _;
                }),
                parts.into(),
            );
            return None;
        }
        let (bound, mut watched) = (patterns::bindings(pat, &self.unit.vars), Vec::new());
        if !is_by_ref && patterns::leftovers(pat, &self.unit.vars) != Leftovers::Nothing {
            let is_reference = matches!(pat, Pat::Type(typed) if matches!(*typed.ty, Type::Reference(_)));
            if macros::kind(syntax::bare(value)) == Some(MacroKind::Foreign) && !is_reference {
                watched.push(self.match_watched(pat, init, prefix));
            } else {
                watched.extend(self.tie_doubtful_parts(value, prefix));
            }
        }
        if is_by_ref && syntax::place_base(&init.expr).is_some() && self.has_inner_temporaries(&mut init.expr) {
            let mutability = patterns::borrows_mutably(pat).then(<syn::Token![mut]>::default);
            let mut borrow = template!({ &#mutability __0 }, syntax::take(&mut init.expr));
            self.extend_in_place(&mut borrow, prefix);
            *init.expr = template!({ *__0 }, borrow);
        } else if is_by_ref {
            self.extend_place(&mut init.expr, true, prefix);
        } else if borrowed(&mut init.expr).is_some_and(|(place, _)| self.has_inner_temporaries(place)) {
            self.extend_in_place(&mut init.expr, prefix);
        } else {
            self.extend_value(&mut init.expr, prefix);
        }
        // The analysis must see the witnesses, since one may have been set before a yield.
        let witnesses: Vec<Expr> = watched.into_iter().map(|var| self.unit.vars.expr(var)).collect();
        let watched = bound.into_iter().map(|var| self.unit.vars.ident(var).into_token_stream());
        let watched = watched.chain(witnesses.iter().map(|_| quote!(_)));
        let watched = quote!(#(#watched),*);
        let check = "if_a_temporary_here_outlives_its_let__give_it_a_let_of_its_own";
        Some(syntax::statement(macros::generated(&rt, check, doubt?, watched, witnesses)))
    }

    /// Whether the root of `place` has temporaries that are not extended, and so must last through the rest of the `let`.
    fn has_inner_temporaries(&self, place: &mut Expr) -> bool {
        operands::has_temporaries(syntax::place_root_mut(place), self.unit)
    }

    /// The `else` of a `let` runs after all its temporaries are dropped, even those that it would have `extended`.
    pub fn drop_before_else(&self, extended: &Prefix, init: &mut LocalInit) {
        let Some((_, otherwise)) = &mut init.diverge else { return };
        let (rt, vars, mut held) = (&self.unit.fixed.rt, &self.unit.vars, extended.declared.clone());
        held.retain(|&var| !vars[var].kind.is_copy());
        held.sort();
        let drops = held.iter().rev().map(|&var| syntax::statement(template!({ #rt::then(__0, ()) }, vars.expr(var))));
        if let Expr::Block(otherwise) = &mut **otherwise {
            otherwise.block.stmts.splice(0..0, drops);
        }
    }

    /// What holds an extended temporary may get no variable. A witness of its type is then borrowed in its place.
    fn tie_doubtful_parts(&mut self, value: &mut Expr, prefix: &mut Prefix) -> Vec<VarId> {
        // What waits for a yield is stored, and so borrows no temporary.
        let (mut seen, mut waiting) = (Vec::new(), 0);
        point::each(value, &mut |part| {
            waiting = if Point::of(part).is_some() { seen.len() } else { waiting };
            seen.push(NodeId::of(part));
        });
        // A witness in a branch that is not taken must be set too.
        let may_skip = self.has_doubtful_branch(value);
        let (rt, mut witnesses) = (self.unit.fixed.rt.clone(), Vec::new());
        for part in self.doubtful_parts(value) {
            if !suspends(part) && seen[..waiting].contains(&NodeId::of(&*part)) {
                continue;
            }
            let witness = self.borrowing_witness();
            let name = self.unit.vars.expr(witness);
            let parts = vec![syntax::take(part), template!({ { #name = #rt::TypeOf::UNKNOWN; &mut #name } })];
            *part = macros::generated(&rt, "borrowing", Span::call_site(), quote!(_, _), parts);
            witnesses.push(witness);
        }
        if may_skip {
            let unknown = |&witness: &VarId| Step::Temporary(witness, template!({ #rt::TypeOf::UNKNOWN }));
            prefix.steps.extend(witnesses.iter().map(unknown));
        } else {
            prefix.declared.extend(&witnesses);
        }
        witnesses
    }

    fn has_doubtful_branch(&self, value: &mut Expr) -> bool {
        match syntax::bare_mut(value) {
            branch @ (Expr::If(_) | Expr::Match(_)) => !self.doubtful_parts(branch).is_empty(),
            Expr::Reference(borrow) => self.has_doubtful_branch(syntax::place_root_mut(&mut borrow.expr)),
            other => extending_parts(other).into_iter().any(|part| self.has_doubtful_branch(part)),
        }
    }

    pub fn borrowing_witness(&mut self) -> VarId {
        self.unit.vars.add(Var { kind: Kind::Copy, ..Var::temporary("type_of_value").mutable() })
    }

    /// The macros and the calls in `value` that are taken to extend nothing, and that might.
    fn doubtful_parts<'e>(&self, value: &'e mut Expr) -> Vec<&'e mut Expr> {
        let value = syntax::bare_mut(value);
        let is_call = matches!(value, Expr::Call(call) if matches!(syntax::bare(&call.func), Expr::Path(_)));
        let is_doubtful = match macros::kind(value) {
            Some(kind) => kind == MacroKind::Foreign || kind.is_std() && kind != MacroKind::Panic,
            None => {
                is_call
                    && constructor(value).is_none()
                    && point::operands_mut(value).any(|it| is_extending(it, &self.unit.vars))
            }
        };
        match value {
            _ if is_doubtful => vec![value],
            Expr::Reference(syn::ExprReference { expr, .. }) | Expr::RawAddr(syn::ExprRawAddr { expr, .. }) => {
                self.doubtful_parts(syntax::place_root_mut(expr))
            }
            _ => extending_parts(value).into_iter().flat_map(|part| self.doubtful_parts(part)).collect(),
        }
    }

    /// All that runs before `value` must be in `prefix` already.
    fn extend_value(&mut self, value: &mut Expr, prefix: &mut Prefix) {
        if !is_extending(value, &self.unit.vars) {
            return;
        }
        let value = syntax::bare_mut(value);
        if borrowed(value).is_some() {
            return self.extend_borrow(value, true, prefix);
        }
        let constructor = constructor(value).cloned();
        extending_parts(value).into_iter().for_each(|part| self.extend_in_place(part, prefix));
        if let Some(path) = constructor {
            self.confirm_constructor(&path, value, prefix);
        }
    }

    /// A function with a capital letter extends nothing. Only a constructor can be a pattern too.
    fn confirm_constructor(&mut self, path: &Expr, call: &mut Expr, prefix: &mut Prefix) {
        let (witness, rt) = (Questions::new(self.unit).witness("constructed"), &self.unit.fixed.rt);
        let check = "is_constructor";
        let span = generated_at(syntax::first_span(path));
        let owned = if let Expr::Path(syn::ExprPath { path, .. }) = path { Some(path) } else { None };
        let import = owned.filter(|path| path.segments.len() > 1).map(|path| {
            let (root, names) = (path.leading_colon, path.segments.iter().map(|segment| &segment.ident));
            quote!(, #root #(#names)::*)
        });
        prefix.run(macros::generated(rt, check, span, quote!((#path), #witness.value() #import), Vec::new()));
        *call = template!({ #rt::same!(#witness).tie(__0) }, syntax::take(call));
    }

    pub fn extend_in_place(&mut self, part: &mut Expr, outer: &mut Prefix) {
        let mut own = Prefix::default();
        self.extend_value(part, &mut own);
        for stmt in self.assignments(own, &mut outer.declared).into_iter().rev() {
            let (rt, Stmt::Expr(first, _)) = (&self.unit.fixed.rt, stmt) else { continue };
            // A block would drop the other temporaries too soon.
            *part = template!({ #rt::after(__0, __1) }, first, syntax::take(part));
        }
    }

    /// `with_parts` is whether the borrows among the parts of its operand are extended too.
    fn extend_borrow(&mut self, borrow: &mut Expr, with_parts: bool, prefix: &mut Prefix) {
        let Some((place, is_mutable)) = borrowed(borrow) else { return };
        let (root, vars) = (syntax::place_root(place), &self.unit.vars);
        let may_be_promoted = !is_mutable && is_constant(root, vars);
        if !may_be_promoted && !matches!(root, Expr::Path(_)) {
            self.extend_place(place, with_parts, prefix);
        } else if is_unnamable(root, vars) {
            self.confirm_no_temporaries(borrow);
        }
    }

    /// A field, an index or a dereference passes extension on to its base, and so to a borrow there, but to no part.
    fn extend_place(&mut self, place: &mut Expr, with_parts: bool, prefix: &mut Prefix) {
        let with_parts = with_parts && syntax::place_base(place).is_none();
        let root = syntax::place_root_mut(place);
        if matches!(root, Expr::Path(_)) {
            if is_unnamable(root, &self.unit.vars) {
                self.confirm_constant(root, prefix);
            }
            return;
        }
        if with_parts {
            self.extend_value(root, prefix);
        } else if is_extending(root, &self.unit.vars) {
            self.extend_borrow(root, false, prefix);
        }
        let holder = macros::holder_of(root, "borrowed", self.unit);
        let (var, value) = self.replace_by(holder, root);
        prefix.declared.push(var);
        let checks = self.confirm_no_place_moved(var, &value);
        prefix.run(syntax::assign(self.unit.vars.expr(var), value));
        prefix.steps.extend(checks);
    }
}

fn place_of(call: &Expr) -> Span {
    if macros::kind(call).is_some() { macros::place_of(call) } else { generated_at(syntax::first_span(call)) }
}

/// The two parts of an `after(borrowed = value, &borrowed)` that names an extended temporary.
pub fn in_turn<'e>(expr: &'e mut Expr, vars: &Vars) -> Option<(&'e mut Expr, &'e mut Expr)> {
    let Expr::Call(call) = expr else { return None };
    let is_ours = matches!(&*call.func, Expr::Path(callee) if vars.is_runtimes(&callee.path));
    let mut parts = call.args.iter_mut();
    parts.next().filter(|first| is_ours && matches!(first, Expr::Assign(_))).zip(parts.next())
}
