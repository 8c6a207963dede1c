//! Whether one value may fit a pattern in two ways. Rust then runs its guard once for each.

use std::ops::RangeInclusive;

use syn::{Expr, Lit, Pat, RangeLimits};

use super::patterns;
use crate::syntax;

/// Different names are taken for different variants or constants.
pub fn may_overlap(pat: &Pat) -> bool {
    patterns::any(pat, &may_match_twice)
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
