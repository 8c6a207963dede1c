//! Rust runs a guard once for each alternative of the pattern that fits. One that yields stands once, so no value may
//! fit two.

use std::ops::RangeInclusive;

use quote::quote;
use syn::{Error, Expr, Lit, Pat, RangeLimits, Stmt};

use super::Lowerer;
use crate::names::generated_at;
use crate::query::{macros, patterns};
use crate::syntax;

impl Lowerer<'_> {
    /// Refuses a pattern whose alternatives may overlap. Two names could be one constant or one variant, and for those
    /// it gives the statement that has rustc confirm that they are not.
    pub fn confirm_disjoint(&mut self, pat: &Pat, place: &Expr) -> Option<Stmt> {
        if patterns::any(pat, &may_match_twice) {
            let message = "a guard that yields would have to run for each alternative that fits: give each its own arm, or write `#[generator(pinned)]`";
            self.error.get_or_insert(Error::new_spanned(pat, message));
        }
        if !patterns::any(pat, &|pat| matches!(pat, Pat::Or(or) if or.cases.iter().any(is_named))) {
            return None;
        }
        let mut heads = patterns::without_bindings(pat, &self.unit.vars);
        patterns::rewrite(&mut heads, &mut |pat| {
            if let Pat::Or(or) = pat {
                or.cases.iter_mut().for_each(keep_only_name);
            }
            true
        });
        let span = generated_at(syn::spanned::Spanned::span(pat));
        let check = "if_two_alternatives_are_one_value__give_each_its_own_arm";
        Some(syntax::statement(macros::generated(
            &self.unit.fixed.rt,
            check,
            span,
            quote!(_, (#heads)),
            vec![syntax::template!({ &__0 }, place.clone())],
        )))
    }
}

fn is_named(pat: &Pat) -> bool {
    matches!(pat, Pat::Ident(syn::PatIdent { subpat: None, .. }) | Pat::Path(_) | Pat::TupleStruct(_) | Pat::Struct(_))
}

fn keep_only_name(pat: &mut Pat) {
    if let Pat::TupleStruct(syn::PatTupleStruct { path, .. }) | Pat::Struct(syn::PatStruct { path, .. }) = pat {
        *pat = syn::parse_quote!(#path { .. });
    }
}

fn may_match_twice(pat: &Pat) -> bool {
    let Pat::Or(alternatives) = pat else { return matches!(pat, Pat::Macro(_)) };
    let cases = &alternatives.cases;
    if let Some(mut ranges) = cases.iter().map(numbers).collect::<Option<Vec<_>>>() {
        ranges.sort_by_key(|range| *range.start());
        return ranges.windows(2).any(|pair| pair[0].end() >= pair[1].start());
    }
    let text = |case: &Pat| match case {
        Pat::Lit(syn::ExprLit { lit: Lit::Str(text), .. }) => Some(text.value()),
        Pat::Lit(syn::ExprLit { lit: Lit::Bool(truth), .. }) => Some(truth.value.to_string()),
        Pat::Ident(syn::PatIdent { subpat: None, ident, .. }) => Some(ident.to_string()),
        Pat::Path(syn::PatPath { path, .. })
        | Pat::TupleStruct(syn::PatTupleStruct { path, .. })
        | Pat::Struct(syn::PatStruct { path, .. }) => Some(syntax::last_name(path)),
        _ => None,
    };
    let mut seen = std::collections::HashSet::new();
    !cases.iter().all(|case| text(case).is_some_and(|text| seen.insert(text)))
}

/// The integers or characters that `pat` matches, if it spells them out.
fn numbers(pat: &Pat) -> Option<RangeInclusive<i128>> {
    let number = |literal: &Lit| match literal {
        Lit::Int(int) => int.base10_parse().ok(),
        Lit::Char(char) => Some(u32::from(char.value()).into()),
        Lit::Byte(byte) => Some(byte.value().into()),
        _ => None,
    };
    let bound = |bound: &Option<Box<Expr>>, open: i128| match bound.as_deref() {
        None => Some(open),
        Some(Expr::Lit(literal)) => number(&literal.lit),
        Some(_) => None,
    };
    match pat {
        Pat::Lit(literal) => number(&literal.lit).map(|number| number..=number),
        Pat::Range(range) => {
            let excluded = i128::from(matches!(range.limits, RangeLimits::HalfOpen(_)));
            Some(bound(&range.start, i128::MIN)?..=bound(&range.end, i128::MAX)?.saturating_sub(excluded))
        }
        _ => None,
    }
}
