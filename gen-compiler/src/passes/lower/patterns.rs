//! Patterns whose bindings must outlive a label. Each is matched as written, and its bindings are then moved to
//! variables that were declared ahead:
//!
//! ```text
//! let (a, _) = pair();          let a;  { let (a_, _) = pair(); a = a_; }
//! ```

use syn::{Expr, Pat, Stmt};

use super::{Dest, Lowerer};
use crate::ir::flow::Leftovers;
use crate::ir::snapshot::Unnamed;
use crate::ir::tree::{Block, Node};
use crate::ir::vars::{Kind, Var, VarId, Vars};
use crate::names::generated_at;
use crate::query::patterns::{self, is_binding, is_by_ref, is_scalar, is_transparent, owns_nothing};
use crate::query::point::suspends;
use crate::query::sources;
use crate::query::{kinds, macros};
use crate::syntax::{self, template};

impl Lowerer<'_> {
    /// Declares the variables of `pat` in `scope`, and gives the statements that move its bindings to them.
    /// With `owns`, what the pattern would leave behind is bound too, to be dropped after them.
    pub fn bind_ahead(&mut self, pat: &mut Pat, owns: bool, scope: &mut Block) -> Vec<Stmt> {
        let (mut declared, constants) = (patterns::bindings(pat, &self.unit.vars), self.confirm_constants(pat));
        let leftovers = if owns { name_leftovers(pat, &mut self.unit.vars) } else { Vec::new() };
        declared.splice(0..0, leftovers.iter().rev().map(|&(var, _)| var));
        let mut stmts = self.move_out(pat);
        stmts.extend(constants);
        for (holder, mut inner) in leftovers.into_iter().filter_map(|(var, inner)| Some((var, inner?))) {
            let (moves, rt) = (syntax::block(self.move_out(&mut inner)), &self.unit.fixed.rt);
            let arms = vec![syntax::arm(inner, moves), syntax::arm(syntax::wildcard(), macros::unreachable(rt))];
            stmts.push(syntax::tail(syntax::match_on(self.unit.vars.expr(holder), arms)));
        }
        scope.locals.extend(&declared);
        stmts.into_iter().chain(declared.into_iter().filter_map(|var| self.unused_warning(var))).collect()
    }

    /// What a macro in `pat` moves out of a local would be dropped before the yield.
    pub fn confirm_unmoved(&self, pat: &Pat, matched: &Expr) -> Option<Stmt> {
        let vars = &self.unit.vars;
        let is_hidden =
            patterns::any(pat, &|part| matches!(part, Pat::Macro(_))) && patterns::bindings(pat, vars).is_empty();
        (is_hidden && vars.field_path(matched).is_some()).then(|| {
            syntax::tail(template!(
                {
                    if false {
                        _ = &__0;
                    }
                },
                matched.clone()
            ))
        })
    }

    /// A name that is taken for a constant would, if it were a binding, be dropped before the yield.
    fn confirm_constants(&self, pat: &Pat) -> Vec<Stmt> {
        let own = match pat {
            Pat::Ident(name) if !is_binding(pat, &self.unit.vars) && name.ident != "None" => {
                let (check, name) = ("is_constant", &name.ident);
                Some(macros::generated(
                    &self.unit.fixed.rt,
                    check,
                    generated_at(name.span()),
                    quote::quote!(#name),
                    Vec::new(),
                ))
            }
            _ => None,
        };
        let inner = patterns::children(pat).into_iter().flat_map(|child| self.confirm_constants(child));
        own.map(syntax::statement).into_iter().chain(inner).collect()
    }

    /// Gives `pat` bindings of its own, and gives the statements that move those to the variables that it had.
    pub fn move_out(&mut self, pat: &mut Pat) -> Vec<Stmt> {
        let (pairs, vars) = (patterns::stand_in(pat, self.unit), &self.unit.vars);
        pairs.iter().map(|&(var, copy)| syntax::statement(syntax::assign(vars.expr(var), vars.expr(copy)))).collect()
    }

    /// Prepares a matched value whose leftovers must live through a yield. It says whether the patterns are to bind
    /// those. If they cannot, the value gets a variable in `scope`, which is then dealt with like any other.
    pub fn hold_scrutinee(
        &mut self,
        scrutinee: &mut Expr,
        pats: &[&Pat],
        needs_place: bool,
        scope: &mut Block,
    ) -> bool {
        let is_plain = kinds::of_expr(scrutinee, self.unit).is_copy()
            || matches!(syntax::bare(scrutinee), Expr::Reference(_))
            || pats.iter().any(|pat| is_scalar(pat));
        if syntax::is_place(scrutinee) || is_plain && !needs_place {
            return false;
        }
        if !needs_place && pats.iter().all(|pat| can_bind_leftovers(pat, &self.unit.vars)) {
            return true;
        }
        let holder = Var {
            unnamed: sources::value_of(scrutinee, self.unit),
            ..macros::holder_of(scrutinee, "matched", self.unit)
        };
        let holder = self.unit.vars.add(holder);
        scope.locals.push(holder);
        let value = std::mem::replace(scrutinee, self.unit.vars.expr(holder));
        self.deliver(value, &Dest::Var(holder), scope);
        false
    }

    pub fn take_apart_argument(&mut self, mut pat: Pat, argument: VarId, out: &mut Block) {
        let owns = can_bind_leftovers(&pat, &self.unit.vars);
        let mut stmts = self.bind_ahead(&mut pat, owns, out);
        stmts.insert(0, syntax::local(pat, Some(self.unit.vars.expr(argument))));
        self.leaf(syntax::tail(syntax::block(stmts)), out);
    }

    /// A `let` with a pattern and no value. Its variables get their types in code that never runs.
    fn declare_unset(&mut self, mut pat: Pat, out: &mut Block) {
        // With no value to match, rustc declares them as they are written.
        let mut declared = patterns::bindings(&pat, &self.unit.vars);
        declared.sort();
        out.locals.extend(declared);
        if !matches!(&pat, Pat::Tuple(names) if names.elems.iter().all(|name| matches!(name, Pat::Ident(_)))) {
            self.unit.has_dead_ends = true;
            let mut stmts = self.move_out(&mut pat);
            stmts.insert(0, syntax::local(pat, Some(macros::unreachable(&self.unit.fixed.rt))));
            self.leaf(
                syntax::tail(template!(
                    {
                        if false {
                            __0
                        }
                    },
                    syntax::block(stmts)
                )),
                out,
            );
        }
    }

    /// A `let` with a pattern, an `else`, or both.
    pub fn destructure(&mut self, mut local: syn::Local, out: &mut Block) {
        let Some(mut init) = local.init.take() else {
            return self.declare_unset(local.pat, out);
        };
        if patterns::any(&local.pat, &|part| matches!(part, Pat::Macro(_))) {
            let message = "what a macro binds here would be dropped before the yield: write the pattern out, or write `#[generator(pinned)]`";
            self.error.get_or_insert(syn::Error::new_spanned(&local.pat, message));
        }
        let moves = self.bind_ahead(&mut local.pat, false, out);
        let mut statement = Block::default();
        if suspends(&init.expr) {
            let ty = if let Pat::Type(typed) = &local.pat { Some((*typed.ty).clone()) } else { None };
            let value = self.unit.vars.add(Var { ty, ..Var::temporary("value") });
            statement.locals.push(value);
            let computed = std::mem::replace(&mut *init.expr, self.unit.vars.expr(value));
            self.expr(computed, &Dest::Var(value), &mut statement);
        }
        let otherwise = init.diverge.as_mut().filter(|(_, otherwise)| suspends(otherwise)).map(|(_, otherwise)| {
            let refuted = self.unit.names.label("refuted");
            (std::mem::replace(&mut **otherwise, template!({ { break #refuted } })), refuted)
        });
        let stmts = [Stmt::Local(syn::Local { init: Some(init), ..local })].into_iter().chain(moves).collect();
        self.leaf(syntax::tail(syntax::block(stmts)), &mut statement);
        let Some((otherwise, refuted)) = otherwise else { return out.nodes.push(Node::Block(statement)) };

        let bound = self.unit.names.label("bound");
        statement.label = Some(refuted);
        self.leaf(syntax::statement(syntax::jump(&bound, None)), &mut statement);
        let mut both = Block { nodes: vec![Node::Block(statement)], ..Block::labeled(bound) };
        let ty = Some(syn::parse_quote!(::core::convert::Infallible));
        let never = self.unit.vars.add(Var { ty, kind: Kind::Copy, ..Var::temporary("never") });
        both.locals.push(never);
        self.expr(otherwise, &Dest::Var(never), &mut both);
        let rt = &self.unit.fixed.rt;
        self.leaf(syntax::statement(macros::unreachable(rt)), &mut both);
        out.nodes.push(Node::Block(both));
    }
}

/// Whether each part that `pat` leaves behind can be given a binding, without moving out of a type with a `Drop`.
pub fn can_bind_leftovers(pat: &Pat, vars: &Vars) -> bool {
    // A part with bindings inside it is bound whole and matched again, which a guard could not wait for.
    let can_match_again = !matches!(pat, Pat::Guard(_)) && is_transparent(pat, vars);
    !patterns::any(pat, &is_by_ref) && can_bind_parts(pat, can_match_again, vars)
}

fn can_bind_parts(pat: &Pat, can_match_again: bool, vars: &Vars) -> bool {
    match pat {
        _ if is_binding(pat, vars) || owns_nothing(pat, vars) => true,
        Pat::Rest(_) => false,
        _ if patterns::bindings(pat, vars).is_empty() => true,
        // rustc drops what is left of an array in an order of its own.
        Pat::Slice(array)
            if array.elems.iter().filter(|part| patterns::leftovers(part, vars) != Leftovers::Nothing).count() > 1 =>
        {
            false
        }
        Pat::Or(_) => patterns::leftovers(pat, vars) == Leftovers::Nothing,
        _ if is_transparent(pat, vars) => {
            patterns::children(pat).into_iter().all(|child| can_bind_parts(child, can_match_again, vars))
        }
        _ => can_match_again,
    }
}

/// Binds each part that `pat` would leave behind. It gives the new variables in the order of the parts, each with the
/// pattern that is still to be matched against it, if that has bindings.
fn name_leftovers(pat: &mut Pat, vars: &mut Vars) -> Vec<(VarId, Option<Pat>)> {
    let mut leftovers = Vec::new();
    patterns::rewrite(pat, &mut |pat| {
        let has_nothing_left = patterns::leftovers(pat, vars) == Leftovers::Nothing;
        let has_bindings = !patterns::bindings(pat, vars).is_empty();
        if has_nothing_left || matches!(pat, Pat::Guard(_)) || has_bindings && is_transparent(pat, vars) {
            return !has_nothing_left;
        }
        let unnamed = Some(Unnamed::Unbound(syn::spanned::Spanned::span(pat)));
        let var = vars.add(Var { unnamed, ..Var::temporary("unmatched") });
        let (name, test) = (vars.ident(var), patterns::without_bindings(pat, vars));
        let whole = if matches!(test, Pat::Wild(_)) { vars.pat(var) } else { syn::parse_quote!(#name @ (#test)) };
        leftovers.push((var, Some(std::mem::replace(pat, whole)).filter(|_| has_bindings)));
        false
    });
    leftovers
}
