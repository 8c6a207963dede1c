//! Rust runs a guard once for each alternative of the pattern that fits. One that yields stands once, so no value may
//! fit two.

use quote::quote;
use syn::{Error, Expr, Pat, Stmt};

use super::Lowerer;
use crate::names::generated_at;
use crate::query::{alternatives, macros, patterns};
use crate::syntax;

impl Lowerer<'_> {
    /// Refuses a pattern whose alternatives may overlap. Two names could be one constant or one variant, and for those
    /// it gives the statement that has rustc confirm that they are not.
    pub fn confirm_disjoint(&mut self, pat: &Pat, place: &Expr) -> Option<Stmt> {
        let has_names = |pat: &Pat| matches!(pat, Pat::Or(or) if or.cases.iter().any(is_named));
        // The check below keeps only the name of each alternative.
        let hides_names =
            |pat: &Pat| matches!(pat, Pat::Or(or) if or.cases.iter().any(|case| patterns::any(case, &has_names)));
        if alternatives::may_overlap(pat) || patterns::any(pat, &hides_names) {
            let message = "a guard that yields would have to run for each alternative that fits: give each its own arm, or write `#[generator(pinned)]`";
            self.error.get_or_insert(Error::new_spanned(pat, message));
        }
        if !patterns::any(pat, &has_names) {
            return None;
        }
        let mut heads = patterns::without_bindings(pat, &self.unit.vars);
        patterns::rewrite(&mut heads, &mut |pat| {
            if let Pat::Or(or) = pat {
                or.cases.iter_mut().for_each(keep_only_name);
            }
            true
        });
        // A constant is found only after the variant that it is one value of.
        let mut reversed = heads.clone();
        patterns::rewrite(&mut reversed, &mut |pat| {
            if let Pat::Or(or) = pat {
                or.cases = std::mem::take(&mut or.cases).into_iter().rev().collect();
            }
            true
        });
        let (rt, span) = (&self.unit.fixed.rt, generated_at(syn::spanned::Spanned::span(pat)));
        let check = "if_two_alternatives_are_one_value__give_each_its_own_arm";
        let value = vec![syntax::template!({ &__0 }, place.clone())];
        Some(syntax::statement(macros::generated(rt, check, span, quote!(_, (#heads), (#reversed)), value)))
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
