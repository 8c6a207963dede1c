//! What a resolved pattern binds, and what it leaves behind.

use syn::visit::{self, Visit};
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, Pat};

use crate::edition::Edition;
use crate::ir::Unit;
use crate::ir::flow::Leftovers;
use crate::ir::vars::{Origin, Var, VarId, Vars};
use crate::query::{kinds, macros, point};
use crate::syntax;

/// The variables that `pat` binds, each once, in the order in which rustc declares them.
pub fn bindings(pat: &Pat, vars: &Vars) -> Vec<VarId> {
    struct Collect<'a>(&'a Vars, Vec<VarId>);
    impl Visit<'_> for Collect<'_> {
        fn visit_pat_ident(&mut self, pat: &syn::PatIdent) {
            let var = self.0.of_ident(&pat.ident).filter(|var| !self.1.contains(var));
            self.1.extend(var);
            visit::visit_pat_ident(self, pat);
        }

        /// Those after the `..` come last first.
        fn visit_pat_slice(&mut self, slice: &syn::PatSlice) {
            let is_rest = |pat: &Pat| matches!(pat, Pat::Rest(_));
            let mut parts: Vec<&Pat> = slice.elems.iter().collect();
            let is_named_rest = |part: &Pat| matches!(part, Pat::Ident(_)) && children(part).into_iter().any(is_rest);
            if let Some(rest) = parts.iter().position(|part| is_rest(part) || is_named_rest(part)) {
                parts[rest + 1..].reverse();
            }
            parts.into_iter().for_each(|part| self.visit_pat(part));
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

/// Whether `pat` has a macro, or a name that is taken for a constant.
pub fn may_hide_binding(pat: &Pat, vars: &Vars) -> bool {
    any(pat, &|part| match part {
        Pat::Ident(_) => !is_binding(part, vars) && std_variant(part, vars).is_none(),
        _ => matches!(part, Pat::Macro(_)),
    })
}

/// Whether `pat` may have a name that is none of its bindings.
pub fn names_an_item(pat: &Pat, vars: &Vars) -> bool {
    let is_shape = |part: &Pat| {
        matches!(part, Pat::Paren(_) | Pat::Reference(_) | Pat::Rest(_) | Pat::Slice(_) | Pat::Tuple(_) | Pat::Wild(_))
    };
    any(pat, &|part| !is_shape(part) && !is_binding(part, vars))
}

/// Whether `pat` is `name` or `name: Type`, and so takes all of its value.
pub fn is_plain_name(pat: &Pat) -> bool {
    match pat {
        Pat::Type(typed) => is_plain_name(&typed.pat),
        _ => matches!(pat, Pat::Ident(syn::PatIdent { by_ref: None, subpat: None, .. })),
    }
}

pub fn is_by_ref(pat: &Pat) -> bool {
    matches!(pat, Pat::Ident(ident) if ident.by_ref.is_some())
}

/// Whether a `let` with this pattern keeps the temporary that it matches to the end of its block.
pub fn is_extending(pat: &Pat) -> bool {
    match pat {
        Pat::Ident(_) | Pat::Reference(_) => is_by_ref(pat),
        _ => children(pat).into_iter().any(is_extending),
    }
}

pub fn borrows_mutably(pat: &Pat) -> bool {
    any(pat, &|pat| matches!(pat, Pat::Ident(name) if name.by_ref.and(name.mutability).is_some()))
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

/// The name of `pat` if it is a variant of `Option` or `Result`. Name resolution has rustc confirm that it is std's.
pub fn std_variant<'p>(pat: &'p Pat, vars: &Vars) -> Option<&'p proc_macro2::Ident> {
    let name = match pat {
        Pat::Ident(name) => Some(&name.ident).filter(|name| *name == "None"),
        Pat::TupleStruct(variant) => variant.path.get_ident().filter(|name| kinds::is_among(name, "Some Ok Err")),
        _ => None,
    };
    name.filter(|name| !vars.declared.contains(&name.to_string()))
}

/// Whether what `pat` matches has nothing to drop.
pub fn owns_nothing(pat: &Pat, vars: &Vars) -> bool {
    match pat {
        Pat::Lit(_) | Pat::Range(_) | Pat::Reference(_) => true,
        Pat::Ident(_) => std_variant(pat, vars).is_some(),
        Pat::Or(_) | Pat::Paren(_) | Pat::Guard(_) => children(pat).into_iter().all(|child| owns_nothing(child, vars)),
        _ => false,
    }
}

/// Whether `pat` takes apart a type that cannot have a `Drop` of its own.
pub fn is_transparent(pat: &Pat, vars: &Vars) -> bool {
    match pat {
        Pat::TupleStruct(variant) => std_variant(pat, vars).is_some() || vars.is_runtimes(&variant.path),
        _ => matches!(pat, Pat::Tuple(_) | Pat::Slice(_) | Pat::Paren(_) | Pat::Type(_) | Pat::Guard(_) | Pat::Or(_)),
    }
}

pub fn leftovers(pat: &Pat, vars: &Vars) -> Leftovers {
    if is_binding(pat, vars) {
        return if is_by_ref(pat) { Leftovers::Some } else { Leftovers::Nothing };
    }
    if owns_nothing(pat, vars) {
        return Leftovers::Nothing;
    }
    let is_constructor = matches!(pat, Pat::TupleStruct(_)) || matches!(pat, Pat::Struct(s) if s.rest.is_none());
    if !is_transparent(pat, vars) && !is_constructor {
        return Leftovers::Some;
    }
    let parts = children(pat);
    let most = parts.iter().map(|part| leftovers(part, vars)).max().unwrap_or(Leftovers::Nothing);
    let moving_parts = parts.iter().filter(|part| may_move(part, vars)).count();
    match most {
        // One part could move while another, which has a `Drop`, is only copied from.
        Leftovers::NothingIfMoved if moving_parts > 1 && !matches!(pat, Pat::Or(_)) => Leftovers::Some,
        _ if is_transparent(pat, vars) => most,
        _ if moving_parts == 0 => Leftovers::Some,
        _ => most.max(Leftovers::NothingIfMoved),
    }
}

/// `pat` as a test that binds nothing.
pub fn without_bindings(pat: &Pat, vars: &Vars) -> Pat {
    let mut test = pat.clone();
    unbind(&mut test, vars, &|_| true);
    test
}

fn unbind(pat: &mut Pat, vars: &Vars, is_unwanted: &dyn Fn(VarId) -> bool) {
    rewrite(pat, &mut |pat| {
        while let Pat::Ident(ident) = pat
            && vars.of_ident(&ident.ident).is_some_and(is_unwanted)
        {
            *pat = ident.subpat.take().map_or_else(syntax::wildcard, |(_, pat)| *pat);
        }
        true
    });
}

/// Whether `pat` is `Some(name)`, so that what it does not match is `None`.
pub fn is_any_some(pat: &Pat, vars: &Vars) -> bool {
    let Pat::TupleStruct(some) = pat else { return false };
    let is_name = |pat: &Pat| is_binding(pat, vars) && !is_by_ref(pat) && children(pat).is_empty();
    is_transparent(pat, vars) && syntax::last_name(&some.path) == "Some" && some.elems.iter().all(is_name)
}

/// Has rustc confirm that the names which `pat` binds are no constants, which it would match instead.
pub fn rely_on_bindings(bound: &[VarId], unit: &mut Unit) {
    let doubtful = bound.iter().map(|&var| &unit.vars[var]).filter(|var| var.usage.may_be_constant);
    doubtful.for_each(|var| unit.guesses.bindings.add(&var.spelling));
}

/// Gives `pat` bindings of its own. Each pair is a variable that it had, and the one that stands in for it.
pub fn stand_in(pat: &mut Pat, unit: &mut Unit) -> Vec<(VarId, VarId)> {
    rely_on_bindings(&bindings(pat, &unit.vars), unit);
    let (vars, mut pairs) = (&mut unit.vars, Vec::new());
    for var in bindings(pat, vars) {
        let copy = vars.add(Var { kind: vars[var].kind, ..Var::new(vars[var].spelling.clone(), Origin::Matched(var)) });
        pairs.push((var, copy));
    }
    substitute(pat, &pairs, unit);
    pairs
}

/// Puts other variables in place of those that `pat` binds, there and in its guard.
pub fn substitute(pat: &mut Pat, pairs: &[(VarId, VarId)], unit: &mut Unit) {
    struct Substitute<'a>(&'a [(VarId, VarId)], &'a Vars);
    impl VisitMut for Substitute<'_> {
        fn visit_ident_mut(&mut self, ident: &mut proc_macro2::Ident) {
            let var = self.1.of_ident(ident);
            if let Some(&(_, new)) = self.0.iter().find(|&&(old, _)| var == Some(old)) {
                *ident = new.at(ident.span());
            }
        }
    }
    // Before edition 2024 a `mut` can make a binding a copy, and so has to stay.
    let mut keeps_mut = false;
    rewrite(pat, &mut |pat| {
        if let Pat::Ident(name @ syn::PatIdent { by_ref: None, .. }) = pat {
            name.mutability = name.mutability.filter(|_| unit.edition == Edition::E2021);
            keeps_mut |= name.mutability.is_some();
        }
        true
    });
    unit.lints.extend(keeps_mut.then(|| syn::parse_quote!(#[allow(unused_mut)])));
    Substitute(pairs, &unit.vars).visit_pat_mut(pat);
}

/// Evaluates `value` with the bindings of `pat`, which is known to match `place`, and moves nothing out of it.
/// A guard sees bindings before they move, and this one leaves before it can succeed.
pub fn peek(place: &Expr, pat: &Pat, value: Expr, unit: &mut Unit) -> Expr {
    let (label, vars) = (unit.names.label("peek"), &mut unit.vars);
    let named = vars.named_in(&value);
    let mut pat = pat.clone();
    unbind(&mut pat, vars, &|var| !named.contains(&var));
    let bound = bindings(&pat, vars);
    let copy = |var: VarId| (var, vars.add(Var::new(vars[var].spelling.clone(), Origin::Peeked)));
    let pairs: Vec<_> = bound.into_iter().map(copy).collect();
    let mut arm = syntax::guarded(pat, syntax::jump(&label, Some(value)));
    substitute(&mut arm, &pairs, unit);
    let arms = vec![syntax::arm(arm, syntax::unit()), syntax::arm(syntax::wildcard(), syntax::unit())];
    let never = macros::unreachable(&unit.fixed.rt);
    syntax::labeled(label, vec![syntax::tail(syntax::match_on(place.clone(), arms)), syntax::tail(never)])
}

/// Whether an arm's guard cannot stay a guard: it yields, or its `let` holds a value through a yield in the arm.
pub fn is_retested(arm: &syn::Arm) -> bool {
    let holds_value = |part: &Expr| matches!(part, Expr::Let(_));
    let has_let = |guard: &Expr| syntax::conjuncts(guard.clone()).iter().any(holds_value);
    syntax::guard(&arm.pat).is_some_and(|guard| point::suspends(guard) || has_let(guard) && point::suspends(&arm.body))
}

/// The variables that patterns in `expr` bind, at any depth.
pub fn declared_in(expr: &Expr, vars: &Vars) -> Vec<VarId> {
    struct Declared<'a>(&'a Vars, Vec<VarId>);
    impl Visit<'_> for Declared<'_> {
        fn visit_pat_ident(&mut self, pat: &syn::PatIdent) {
            self.1.extend(self.0.of_ident(&pat.ident));
            syn::visit::visit_pat_ident(self, pat);
        }
    }
    let mut declared = Declared(vars, Vec::new());
    declared.visit_expr(expr);
    declared.1
}

/// The variables from outside a closure that it names.
pub fn captures(closure: &syn::ExprClosure, vars: &Vars) -> Vec<VarId> {
    let mut declared = declared_in(&closure.body, vars);
    declared.extend(closure.inputs.iter().flat_map(|input| bindings(input, vars)));
    vars.named_in(&closure.body).into_iter().filter(|var| !declared.contains(var)).collect()
}
