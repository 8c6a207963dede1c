//! A `let` whose value yields, and whose pattern may leave something behind. What is left must be dropped before the
//! value's temporaries and before the `else`, so the pattern is matched where those temporaries are:
//!
//! ```text
//! let Ok((a, _)) = f(yield_!(1)) else { .. };
//!
//! let Some((a,)) = 'test: {
//!     let sent = yield_!(1);
//!     let Ok((a_, _)) = f(sent) else { break 'test None };
//!     Some((a_,))
//! } else { .. };
//! ```

use syn::{Expr, Pat, Stmt, Type};

use super::{Lifter, Prefix, Step};
use crate::ir::flow::Leftovers;
use crate::ir::vars::VarId;
use crate::query::operands::Role;
use crate::query::point::suspends;
use crate::query::{macros, patterns};
use crate::syntax::{self, template};

impl Lifter<'_> {
    pub fn may_leave_behind(&self, pat: &Pat, is_refutable: bool) -> bool {
        let vars = &self.unit.vars;
        if is_refutable {
            !patterns::is_any_some(pat, vars)
        } else {
            patterns::leftovers(pat, vars) != Leftovers::Nothing
        }
    }

    pub fn match_inside(&mut self, pat: &mut Pat, init: &mut syn::LocalInit) {
        let mut prefix = Prefix::default();
        let hold = matches!(syntax::bare(&init.expr), Expr::Match(_) | Expr::If(_));
        self.expr(&mut init.expr, &mut prefix, hold);
        if init.diverge.is_none() && prefix.steps.is_empty() && prefix.declared.is_empty() {
            return;
        }
        if suspends(&init.expr) {
            self.spill(&mut init.expr, Role::Value, &mut prefix);
        }
        let has_temporaries =
            !prefix.declared.is_empty() || prefix.steps.iter().any(|step| matches!(step, Step::Temporary(..)));
        let (label, rt) = (self.unit.names.label("test"), self.unit.fixed.rt.clone());
        let (outer, bound) = self.as_tuple(pat);
        let (value, refuted) = (syntax::take(&mut init.expr), template!({ { break #label #rt::None } }));
        let refuted = init.diverge.is_some().then_some(refuted);
        let mut stmts = Vec::new();
        let test = if has_temporaries {
            self.match_into_declared(pat.clone(), value, refuted, &mut stmts)
        } else {
            let_else(pat.clone(), value, refuted)
        };
        let steps = self.statements(prefix).into_iter().chain([test]).collect();
        // rustc leaks the value of a block if a drop at its end panics.
        stmts.extend(if has_temporaries { vec![syntax::statement(syntax::block(steps))] } else { steps });
        if init.diverge.is_some() {
            stmts.push(syntax::tail(template!({ #rt::Some(__0) }, bound)));
            (*pat, *init.expr) = (syn::parse_quote!(#rt::Some(#outer)), syntax::labeled(label, stmts));
        } else {
            stmts.push(syntax::tail(bound));
            (*pat, *init.expr) = (outer, syntax::block(stmts));
        }
    }

    /// If the drop of a leftover panics, the temporaries are dropped before the bindings. So those are `declared` first.
    fn match_into_declared(&mut self, pat: Pat, value: Expr, refuted: Option<Expr>, declared: &mut Vec<Stmt>) -> Stmt {
        let (mut pat, value) = match pat {
            Pat::Type(syn::PatType { pat, ty, .. }) if !syntax::is_place(&value) => {
                (*pat, template!({ ::core::convert::identity::<#ty>(__0) }, value))
            }
            pat => (pat, value),
        };
        let (pairs, vars) = (patterns::stand_in(&mut pat, self.unit), &self.unit.vars);
        declared.extend(pairs.iter().map(|&(var, _)| syntax::local(vars.pat(var), None)));
        let moves = pairs.iter().map(|&(var, copy)| syntax::statement(syntax::assign(vars.expr(var), vars.expr(copy))));
        // Only a `let` can give a place a type.
        if let Pat::Type(_) = pat {
            return syntax::statement(syntax::block(
                [let_else(pat, value, refuted)].into_iter().chain(moves).collect(),
            ));
        }
        let mut arms = vec![syntax::arm(pat, syntax::block(moves.collect()))];
        arms.extend(refuted.map(|refuted| syntax::arm(syntax::wildcard(), refuted)));
        syntax::statement(syntax::match_on(value, arms))
    }

    /// Matches a macro that may stand for a place, and so cannot be passed through a function. It gives a witness, a
    /// later use of which counts as a use of all that the macro's value borrows.
    pub fn match_watched(&mut self, pat: &mut Pat, init: &mut syn::LocalInit, prefix: &mut Prefix) -> VarId {
        let (rt, witness, whole) =
            (self.unit.fixed.rt.clone(), self.borrowing_witness(), self.unit.names.local("whole"));
        prefix.steps.push(Step::Temporary(witness, template!({ #rt::TypeOf::UNKNOWN })));
        let ty = take_type(pat);
        let guard = template!({ #rt::lends_to::<#ty>(#whole, &mut __0) }, self.unit.vars.expr(witness));
        let watch = syntax::arm(syntax::guarded(syn::parse_quote!(ref #whole), guard), macros::unreachable(&rt));
        self.as_match(pat, init, vec![watch]);
        witness
    }

    /// Makes what `pat` leaves a temporary of the value, like any other.
    pub fn leave_to_value(&mut self, pat: &mut Pat, init: &mut syn::LocalInit) {
        if matches!(pat, Pat::Type(_)) {
            let (rt, ty) = (&self.unit.fixed.rt, take_type(pat));
            *init.expr = template!({ #rt::then::<#ty>(__0, ()) }, syntax::take(&mut init.expr));
        }
        self.as_match(pat, init, Vec::new());
    }

    /// Matches `pat` after the given `arms`, and leaves the `let` to bind its variables.
    fn as_match(&mut self, pat: &mut Pat, init: &mut syn::LocalInit, mut arms: Vec<syn::Arm>) {
        let (rt, mut inner) = (self.unit.fixed.rt.clone(), pat.clone());
        let (outer, bound) = self.as_tuple(&mut inner);
        if init.diverge.is_some() {
            arms.push(syntax::arm(inner, template!({ #rt::Some(__0) }, bound)));
            arms.push(syntax::arm(syntax::wildcard(), template!({ #rt::None })));
            *pat = syn::parse_quote!(#rt::Some(#outer));
        } else {
            arms.push(syntax::arm(inner, bound));
            *pat = outer;
        }
        *init.expr = syntax::match_on(syntax::take(&mut init.expr), arms);
    }

    /// Gives `pat` bindings of its own. It gives the variables that it had as a pattern, and the new ones as a value.
    fn as_tuple(&mut self, pat: &mut Pat) -> (Pat, Expr) {
        let pairs = patterns::stand_in(pat, self.unit);
        let vars = &self.unit.vars;
        let names = pairs.iter().map(|&(var, _)| vars.ident(var));
        let mutability = pairs.iter().map(|&(var, _)| vars[var].mutability);
        let copies = pairs.iter().map(|&(_, copy)| vars.ident(copy));
        (syn::parse_quote!((#(#mutability #names,)*)), template!({ (#(#copies,)*) }))
    }
}

fn let_else(pat: Pat, value: Expr, otherwise: Option<Expr>) -> Stmt {
    let mut test = syntax::local(pat, Some(value));
    if let Stmt::Local(syn::Local { init: Some(init), .. }) = &mut test {
        init.diverge = otherwise.map(|otherwise| (Default::default(), Box::new(otherwise)));
    }
    test
}

/// Takes the type off a pattern. Where it has none, that is `_`.
fn take_type(pat: &mut Pat) -> Type {
    let Pat::Type(typed) = pat.clone() else { return syn::parse_quote!(_) };
    *pat = *typed.pat;
    *typed.ty
}
