//! Takes the bindings of a pattern as one tuple, so that a patch can run between the match and their use.

use proc_macro2::{Ident, TokenStream};
use quote::{quote, quote_spanned};
use syn::{Expr, Pat, Stmt};

use crate::ir::Unit;
use crate::ir::vars::{VarId, Vars};
use crate::names::generated_at;
use crate::query::{macros, patterns, scopes};
use crate::syntax::{self, template};

/// If the answer to `swaps` is yes, a pattern's bindings are copied or swapped out, and leave the value whole.
pub struct Extraction {
    pub swaps: Ident,
    /// Whether every binding is a copy. It is asked of a field, which a `Deref` may lead to.
    pub only_reads: Option<Ident>,
    pub bindings: Vec<Binding>,
    /// Statements that run first.
    pub ties: TokenStream,
}

pub struct Binding {
    pub var: VarId,
    pub copies: Ident,
    pub witness: Ident,
}

pub fn names(pat: &Pat, vars: &Vars) -> Vec<Ident> {
    patterns::bindings(pat, vars).into_iter().map(|var| vars.ident(var)).collect()
}

/// The pattern that declares the bindings of `pat` from their tuple.
pub fn tuple(pat: &Pat, vars: &Vars) -> Pat {
    let declared = patterns::bindings(pat, vars).into_iter().map(|var| vars.pat(var));
    syn::parse_quote!((#(#declared,)*))
}

/// `pat`, for a match that only fills the tuple.
pub fn inner(pat: &Pat, unit: &mut Unit) -> Pat {
    let mut inner = pat.clone();
    patterns::substitute(&mut inner, &[], unit);
    inner
}

/// `taken`, if `place` matches `test`.
pub fn tested(place: Expr, test: &Pat, taken: Expr, is_refutable: bool, rt: &Ident) -> Expr {
    if is_refutable {
        template!({ match __0 { #test => #rt::Some(__1), _ => #rt::None } }, place, taken)
    } else {
        template!({ match __0 { #test => __1 } }, place, taken)
    }
}

impl Extraction {
    /// The value for a `let` of the tuple. Only a place that something moves out of is named twice.
    pub fn of_let(&self, pat: &Pat, place: &Expr, is_refutable: bool, unit: &mut Unit) -> Expr {
        let (rt, test) = (unit.fixed.rt.clone(), patterns::without_bindings(pat, &unit.vars));
        let swapped = tested(place.clone(), &test, self.swapped(pat, place, unit), is_refutable, &rt);
        self.choice(swapped, tested(place.clone(), &inner(pat, unit), self.bound(unit), is_refutable, &rt))
    }

    /// Leaves only the test of an arm's pattern, and gives the `let` that declares its bindings.
    pub fn of_arm(&self, whole: &mut Pat, place: &Expr, unit: &mut Unit) -> Stmt {
        let (pat, guard) = syntax::split_guard(std::mem::replace(whole, syntax::wildcard()));
        let (rt, mut test) = (unit.fixed.rt.clone(), patterns::without_bindings(&pat, &unit.vars));
        // A `Deref` must run once, so the test lends what it has reached.
        let seen = self.only_reads.as_ref().map(|only_reads| (only_reads, unit.names.fresh("seen")));
        if let Some((_, seen)) = &seen {
            test = if let Pat::Or(_) = test {
                syn::parse_quote!(ref #seen @ (#test))
            } else {
                syn::parse_quote!(ref #seen @ #test)
            };
        }
        let mut on_place = |code: &dyn Fn(&Expr, &mut Unit) -> Expr| match &seen {
            Some((only_reads, seen)) => {
                let again = own_fields(place, &rt).into_iter().chain([syntax::tail(code(place, unit))]).collect();
                macros::either(&rt, only_reads, code(&template!({ *#seen }), unit), syntax::block(again))
            }
            None => code(place, unit),
        };
        let guard = guard.map(|guard| {
            on_place(&|place, unit| {
                let mut guard = guard.clone();
                scopes::keep_own_scope(&mut guard, unit);
                patterns::peek(place, &pat, guard, unit)
            })
        });
        let matched = on_place(&|place, unit| {
            let inner = inner(&pat, unit);
            template!({ match __0 { #inner => __1, _ => #rt::unreachable!() } }, place.clone(), self.bound(unit))
        });
        *whole = if let Some(guard) = guard { syntax::guarded(test, guard) } else { test };
        syntax::local(tuple(&pat, &unit.vars), Some(self.choice(self.swapped(&pat, place, unit), matched)))
    }

    fn choice(&self, swapped: Expr, matched: Expr) -> Expr {
        let Self { swaps, ties, .. } = self;
        let choice = template!({ if #swaps.holds() { #swaps.yes(); __0 } else { #swaps.no(); __1 } }, swapped, matched);
        if ties.is_empty() { choice } else { template!({ { #ties __0 } }, choice) }
    }

    /// The tuple, where the pattern has bound its names.
    fn bound(&self, unit: &Unit) -> Expr {
        let rt = &unit.fixed.rt;
        let tied = self.bindings.iter().map(|Binding { var, witness, .. }| {
            let name = unit.vars.ident(*var);
            quote!(#rt::same!(#witness).tie(#name))
        });
        template!({ (#(#tied,)*) })
    }

    /// The tuple, swapped out of a `place` that is known to match.
    fn swapped(&self, pat: &Pat, place: &Expr, unit: &mut Unit) -> Expr {
        let mut behind_reference = inner(pat, unit);
        let (rt, vars, swaps) = (&unit.fixed.rt, &unit.vars, &self.swaps);
        let has_alternatives = patterns::any(pat, &|pat| matches!(pat, Pat::Or(_)));
        patterns::rewrite(&mut behind_reference, &mut |pat| {
            let is_test = matches!(pat, Pat::Lit(_) | Pat::Range(_) | Pat::Path(_))
                || matches!(pat, Pat::Ident(_)) && !patterns::is_binding(pat, vars);
            match pat {
                _ if is_test && !has_alternatives => *pat = syntax::wildcard(),
                // Before edition 2024, `mut` would make a binding a copy.
                Pat::Ident(name) => name.mutability = None,
                _ => {}
            }
            true
        });
        let swapped = self.bindings.iter().map(|Binding { var, copies, witness }| {
            let (name, span) = (vars.ident(*var), generated_at(vars[*var].spelling.span()));
            quote_spanned!(span=> #swaps.extract(#copies, #rt::same!(#witness), #name))
        });
        template!({ match &mut #place { #behind_reference => (#(#swapped,)*), _ => #rt::unreachable!() } })
    }
}

/// Has rustc confirm that naming `place` again runs none of the user's code.
fn own_fields(place: &Expr, rt: &Ident) -> Vec<Stmt> {
    let Expr::Field(syn::ExprField { base, member, .. }) = syntax::bare(place) else { return Vec::new() };
    let (check, span) =
        ("if_a_deref_that_is_not_stds_leads_to_this_field__borrow_it_in_a_let", syntax::first_span(place));
    let check = macros::types_only_at(rt, check, generated_at(span), quote!(_, #member), vec![(**base).clone()]);
    own_fields(base, rt).into_iter().chain([syntax::statement(check)]).collect()
}
