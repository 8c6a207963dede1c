//! A guard that yields. It may not move or hold what it looks at, so each of its pieces matches the value again:
//!
//! ```text
//! match place {                         match place {
//!     A => a(),                             A => a(),
//!     B(n) if yield_!(n.len()) => b(),      _ => if let B(_) = place && yield_!(PEEK(B(n), n.len())) {
//!     C => c(),                                 match place { B(n) => b(), _ => unreachable!() }
//! }                                         } else {
//!                                               match place { C => c(), _ => unreachable!() }
//!                                           }
//!                                       }
//! ```

use std::collections::HashSet;

use quote::ToTokens;
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, Pat};

use super::Lowerer;
use crate::ir::Unit;
use crate::ir::vars::VarId;
use crate::query::patterns;
use crate::query::point::{guard_suspends, suspends};
use crate::syntax::{self, template};

impl Lowerer<'_> {
    /// Rewrites the first arm whose guard yields. The scrutinee is a place.
    pub fn retest_after_guard(&mut self, mut matched: syn::ExprMatch) -> Expr {
        let first = matched.arms.iter().position(guard_suspends).unwrap_or_default();
        let mut later = matched.arms.split_off(first);
        let arm = later.remove(0);
        let (pat, guard) = syntax::split_guard(arm.pat);
        if patterns::any(&pat, &may_match_twice) {
            let message = "a guard that yields would have to run for each alternative that fits: give each its own arm, or write `#[generator(pinned)]`";
            self.error.get_or_insert(syn::Error::new_spanned(&pat, message));
        }
        let (place, mut guard) = ((*matched.expr).clone(), guard.unwrap_or_else(syntax::unit));
        let bound = patterns::bindings(&pat, &self.unit.vars);
        Peek { unit: self.unit, place: &place, pat: &pat, bound: &bound }.visit_expr_mut(&mut guard);

        let rt = &self.unit.fixed.rt;
        let impossible = || syntax::arm(syntax::wildcard(), template!({ #rt::unreachable!() }));
        let test = patterns::without_bindings(&pat, &self.unit.vars);
        let fits = template!({ match __0 { #test => true, _ => false } }, place.clone());
        let taken = syntax::match_on(place.clone(), vec![syntax::arm(pat, *arm.body), impossible()]);
        later.push(impossible());
        let condition = syntax::conjunction([fits].into_iter().chain(syntax::conjuncts(guard)).collect());
        let rest = template!({ if __0 { __1 } else { __2 } }, condition, taken, syntax::match_on(place, later));
        matched.arms.push(syntax::arm(syntax::wildcard(), rest));
        Expr::Match(matched)
    }
}

/// Whether `pat` has alternatives that one value could both fit. Literals and variants that differ cannot.
fn may_match_twice(pat: &Pat) -> bool {
    let Pat::Or(alternatives) = pat else { return false };
    let mut heads = HashSet::new();
    !alternatives.cases.iter().all(|case| match case {
        Pat::Lit(_) | Pat::Range(_) | Pat::Ident(syn::PatIdent { subpat: None, .. }) => {
            heads.insert(case.to_token_stream().to_string())
        }
        Pat::Path(syn::PatPath { path, .. })
        | Pat::TupleStruct(syn::PatTupleStruct { path, .. })
        | Pat::Struct(syn::PatStruct { path, .. }) => heads.insert(syntax::last_name(path)),
        _ => false,
    })
}

struct Peek<'a> {
    unit: &'a mut Unit,
    place: &'a Expr,
    pat: &'a Pat,
    bound: &'a [VarId],
}

impl VisitMut for Peek<'_> {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        let is_chain = matches!(expr, Expr::Let(_) | Expr::Binary(syn::ExprBinary { op: syn::BinOp::And(_), .. }));
        if is_chain || suspends(expr) || matches!(expr, Expr::Assign(_)) {
            visit_mut::visit_expr_mut(self, expr);
        } else if self.unit.vars.named_in(expr).iter().any(|var| self.bound.contains(var)) {
            *expr = patterns::peek(self.place, self.pat, syntax::take(expr), self.unit);
        }
    }
}
