//! What a resolved pattern binds, and what it leaves behind.

use syn::visit::{self, Visit};
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, Pat};

use crate::ir::vars::{Origin, VarId, Vars};
use crate::syntax;

/// The variables that `pat` binds, each once, in source order.
pub fn bindings(pat: &Pat, vars: &Vars) -> Vec<VarId> {
    struct Collect<'a>(&'a Vars, Vec<VarId>);
    impl Visit<'_> for Collect<'_> {
        fn visit_pat_ident(&mut self, pat: &syn::PatIdent) {
            let var = self.0.of_ident(&pat.ident).filter(|var| !self.1.contains(var));
            self.1.extend(var);
            visit::visit_pat_ident(self, pat);
        }

        fn visit_expr(&mut self, _: &Expr) {}
    }
    let mut collect = Collect(vars, Vec::new());
    collect.visit_pat(pat);
    collect.1
}

pub fn children(pat: &Pat) -> Vec<&Pat> {
    match pat {
        Pat::Ident(ident) => ident.subpat.iter().map(|(_, pat)| &**pat).collect(),
        Pat::Guard(syn::PatGuard { pat, .. })
        | Pat::Paren(syn::PatParen { pat, .. })
        | Pat::Reference(syn::PatReference { pat, .. })
        | Pat::Type(syn::PatType { pat, .. }) => vec![pat],
        Pat::Or(or) => or.cases.iter().collect(),
        Pat::Slice(syn::PatSlice { elems, .. })
        | Pat::Tuple(syn::PatTuple { elems, .. })
        | Pat::TupleStruct(syn::PatTupleStruct { elems, .. }) => elems.iter().collect(),
        Pat::Struct(fields) => fields.fields.iter().map(|field| &*field.pat).collect(),
        _ => Vec::new(),
    }
}

/// Calls `visit` on each subpattern, outermost first. It descends where `visit` gives true.
pub fn rewrite(pat: &mut Pat, visit: &mut dyn FnMut(&mut Pat) -> bool) {
    struct Rewrite<'a>(&'a mut dyn FnMut(&mut Pat) -> bool);
    impl VisitMut for Rewrite<'_> {
        fn visit_pat_mut(&mut self, pat: &mut Pat) {
            if (self.0)(pat) {
                visit_mut::visit_pat_mut(self, pat);
            }
        }

        fn visit_expr_mut(&mut self, _: &mut Expr) {}
    }
    Rewrite(visit).visit_pat_mut(pat);
}

pub fn any(pat: &Pat, test: &dyn Fn(&Pat) -> bool) -> bool {
    test(pat) || children(pat).into_iter().any(|child| any(child, test))
}

pub fn is_binding(pat: &Pat, vars: &Vars) -> bool {
    matches!(pat, Pat::Ident(ident) if vars.of_ident(&ident.ident).is_some())
}

pub fn is_by_ref(pat: &Pat) -> bool {
    matches!(pat, Pat::Ident(ident) if ident.by_ref.is_some())
}

/// Whether `pat` has a binding that could move something out of the matched value.
pub fn may_move(pat: &Pat, vars: &Vars) -> bool {
    match pat {
        Pat::Reference(_) => false,
        _ if is_binding(pat, vars) && !is_by_ref(pat) => true,
        _ => children(pat).into_iter().any(|child| may_move(child, vars)),
    }
}

/// Whether `pat` can match only a number, a character or a string.
pub fn is_scalar(pat: &Pat) -> bool {
    matches!(pat, Pat::Lit(_) | Pat::Range(_))
        || matches!(pat, Pat::Or(_) | Pat::Guard(_) | Pat::Paren(_)) && children(pat).into_iter().any(is_scalar)
}

/// Whether what `pat` matches has nothing to drop.
pub fn owns_nothing(pat: &Pat) -> bool {
    match pat {
        Pat::Lit(_) | Pat::Range(_) | Pat::Reference(_) => true,
        Pat::Ident(ident) => ident.ident == "None",
        Pat::Or(_) | Pat::Paren(_) | Pat::Guard(_) => children(pat).into_iter().all(owns_nothing),
        _ => false,
    }
}

/// Whether `pat` takes apart a type that cannot have a `Drop` of its own.
pub fn is_transparent(pat: &Pat) -> bool {
    match pat {
        Pat::TupleStruct(variant) => {
            matches!(syntax::last_name(&variant.path).as_str(), "Some" | "Ok" | "Err" | "Reverse")
        }
        _ => matches!(pat, Pat::Tuple(_) | Pat::Slice(_) | Pat::Paren(_) | Pat::Type(_) | Pat::Guard(_) | Pat::Or(_)),
    }
}

/// How much of a value is left when a pattern's bindings have been taken from it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Leftovers {
    Nothing,
    /// Nothing if a binding moved. If all were copied, the whole value, which may have a `Drop`.
    NothingIfMoved,
    Some,
}

pub fn leftovers(pat: &Pat, vars: &Vars) -> Leftovers {
    if is_binding(pat, vars) {
        return if is_by_ref(pat) { Leftovers::Some } else { Leftovers::Nothing };
    }
    if owns_nothing(pat) {
        return Leftovers::Nothing;
    }
    let is_constructor = matches!(pat, Pat::TupleStruct(_)) || matches!(pat, Pat::Struct(s) if s.rest.is_none());
    if !is_transparent(pat) && !is_constructor {
        return Leftovers::Some;
    }
    let parts = children(pat);
    let most = parts.iter().map(|part| leftovers(part, vars)).max().unwrap_or(Leftovers::Nothing);
    let moving_parts = parts.iter().filter(|part| may_move(part, vars)).count();
    match most {
        // One part could move while another, which has a `Drop`, is only copied from.
        Leftovers::NothingIfMoved if moving_parts > 1 && !matches!(pat, Pat::Or(_)) => Leftovers::Some,
        _ if is_transparent(pat) => most,
        _ if moving_parts == 0 => Leftovers::Some,
        _ => most.max(Leftovers::NothingIfMoved),
    }
}

/// `pat` as a test that binds nothing.
pub fn without_bindings(pat: &Pat, vars: &Vars) -> Pat {
    let mut test = pat.clone();
    rewrite(&mut test, &mut |pat| {
        while let (true, Pat::Ident(ident)) = (is_binding(pat, vars), &mut *pat) {
            *pat = ident.subpat.take().map_or_else(syntax::wildcard, |(_, pat)| *pat);
        }
        true
    });
    test
}

/// Whether `pat` is `Some(name)`, so that what it does not match is `None`.
pub fn is_any_some(pat: &Pat, vars: &Vars) -> bool {
    let Pat::TupleStruct(some) = pat else { return false };
    let is_name = |pat: &Pat| is_binding(pat, vars) && children(pat).is_empty();
    syntax::last_name(&some.path) == "Some" && some.elems.iter().all(is_name)
}

/// Gives `pat` bindings of its own. Each pair is a variable that it had, and the one that stands in for it.
pub fn stand_in(pat: &mut Pat, vars: &mut Vars) -> Vec<(VarId, VarId)> {
    let mut pairs = Vec::new();
    for var in bindings(pat, vars) {
        let copy = vars.add(vars[var].spelling.clone(), Origin::Matched(var));
        vars[copy].kind = vars[var].kind;
        pairs.push((var, copy));
    }
    substitute(pat, &pairs, vars);
    pairs
}

/// Puts other variables in place of those that `pat` binds, there and in its guard. None of them is `mut`.
pub fn substitute(pat: &mut Pat, pairs: &[(VarId, VarId)], vars: &Vars) {
    struct Substitute<'a>(&'a [(VarId, VarId)], &'a Vars);
    impl VisitMut for Substitute<'_> {
        fn visit_pat_ident_mut(&mut self, pat: &mut syn::PatIdent) {
            let is_replaced = self.0.iter().any(|&(old, _)| self.1.of_ident(&pat.ident) == Some(old));
            if is_replaced && pat.by_ref.is_none() {
                pat.mutability = None;
            }
            visit_mut::visit_pat_ident_mut(self, pat);
        }

        fn visit_ident_mut(&mut self, ident: &mut proc_macro2::Ident) {
            let var = self.1.of_ident(ident);
            if let Some(&(_, new)) = self.0.iter().find(|&&(old, _)| var == Some(old)) {
                let is_users = matches!(self.1[new].origin, Origin::Matched(_));
                *ident = if is_users { new.at(ident.span()) } else { self.1.ident(new) };
            }
        }
    }
    Substitute(pairs, vars).visit_pat_mut(pat);
}

/// Evaluates `value` with the bindings of `pat`, which is known to match `place`, and moves nothing out of it.
/// A guard sees bindings before they move, and this one leaves before it can succeed.
pub fn peek(place: &Expr, pat: &Pat, value: Expr, unit: &mut crate::ir::Unit) -> Expr {
    let (label, vars) = (unit.names.label("peek"), &mut unit.vars);
    let bound = bindings(pat, vars);
    let copy = |var: VarId| (var, vars.temporary(&syn::ext::IdentExt::unraw(&vars[var].spelling).to_string()));
    let pairs: Vec<_> = bound.into_iter().map(copy).collect();
    let mut arm = syntax::guarded(pat.clone(), syntax::jump(&label, Some(value)));
    substitute(&mut arm, &pairs, &unit.vars);
    let arms = vec![syntax::arm(arm, syntax::unit()), syntax::arm(syntax::wildcard(), syntax::unit())];
    let rt = &unit.fixed.rt;
    let never = syntax::template!({ #rt::unreachable!() });
    syntax::labeled(label, vec![syntax::tail(syntax::match_on(place.clone(), arms)), syntax::tail(never)])
}
