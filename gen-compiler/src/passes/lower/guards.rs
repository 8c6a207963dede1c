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

use syn::visit_mut::{self, VisitMut};
use syn::{Expr, Pat, Stmt};

use super::Lowerer;
use crate::ir::Unit;
use crate::ir::vars::{Origin, VarId};
use crate::query::extension::is_extending;
use crate::query::macros::MacroKind;
use crate::query::point::{self, suspends};
use crate::query::{macros, patterns};
use crate::syntax::{self, template};

impl Lowerer<'_> {
    /// Rewrites the first arm whose guard yields. The scrutinee is a place.
    pub fn retest_after_guard(&mut self, mut matched: syn::ExprMatch) -> Expr {
        let first = matched.arms.iter().position(patterns::is_retested).unwrap_or_default();
        let mut later = matched.arms.split_off(first);
        let arm = later.remove(0);
        let (mut pat, guard) = syntax::split_guard(arm.pat);
        patterns::rely_on_bindings(&patterns::bindings(&pat, &self.unit.vars), self.unit);
        let (place, mut guard) = ((*matched.expr).clone(), guard.unwrap_or_else(syntax::unit));
        let check = self.confirm_disjoint(&pat, &place);
        let bound = patterns::bindings(&pat, &self.unit.vars);
        Peek { unit: self.unit, exposed: &mut self.exposed, place: &place, pat: &pat, bound: &bound }
            .visit_expr_mut(&mut guard);

        let rt = self.unit.fixed.rt.clone();
        let impossible = || syntax::arm(syntax::wildcard(), macros::unreachable(&rt));
        let test = patterns::without_bindings(&pat, &self.unit.vars);
        let fits = template!({ match __0 { #test => true, _ => false } }, place.clone());
        let fits = syntax::unwrapped(syntax::block(check.into_iter().chain([syntax::tail(fits)]).collect()));
        let parts = syntax::conjuncts(guard);
        // The arm's bindings are dropped after those of its guard, and so are declared before them.
        // The guard may have emptied a collection, if no later pattern reads the element. So it is read only where one does.
        let (declared, taken) = if bound.is_empty() {
            (bound, *arm.body)
        } else if parts.iter().any(|part| matches!(part, Expr::Let(_))) {
            let moves = syntax::block(self.move_out(&mut pat));
            let binds = syntax::match_on(place.clone(), vec![syntax::arm(pat, moves), impossible()]);
            (bound, syntax::block(vec![syntax::statement(binds), syntax::tail(*arm.body)]))
        } else {
            (Vec::new(), syntax::match_on(place.clone(), vec![syntax::arm(pat, *arm.body), impossible()]))
        };
        let is_looked_at = later.iter().any(|arm| !matches!(syntax::split_guard(arm.pat.clone()).0, Pat::Wild(_)));
        let place = if is_looked_at { place } else { syntax::unit() };
        later.push(impossible());
        let condition = syntax::conjunction([fits].into_iter().chain(parts).collect());
        let mut rest = template!({ if __0 { __1 } else { __2 } }, condition, taken, syntax::match_on(place, later));
        if !declared.is_empty() {
            let declarations = declared.into_iter().map(|var| syntax::local(self.unit.vars.pat(var), None));
            rest = syntax::block(declarations.chain([syntax::tail(rest)]).collect());
        }
        matched.arms.push(syntax::arm(syntax::wildcard(), rest));
        Expr::Match(matched)
    }
}

struct Peek<'a> {
    unit: &'a mut Unit,
    exposed: &'a mut HashSet<VarId>,
    place: &'a Expr,
    pat: &'a Pat,
    bound: &'a [VarId],
}

impl Peek<'_> {
    fn names_binding(&self, expr: &Expr) -> bool {
        self.unit.vars.named_in(expr).iter().any(|var| self.bound.contains(var))
    }

    fn sets_temporary(&self, expr: &Expr) -> bool {
        let vars = &self.unit.vars;
        matches!(expr, Expr::Assign(assign) if vars.of_expr(&assign.left).is_some_and(|var| vars[var].origin != Origin::User))
    }

    /// Has rustc confirm that a peek at `value` drops no temporary ahead of it.
    fn confirm_no_temporaries(&self, value: &mut Expr) {
        if !syntax::is_place(value) && !suspends(value) && self.names_binding(value) {
            macros::check_value(&self.unit.fixed.rt, "if_it_hides_a_temporary__put_its_value_in_a_let_first", value);
        }
    }

    /// Takes the value off a `let name`, as an assignment. A peek around that sets the variable before it drops anything.
    fn take_assignment(&mut self, stmt: &mut Stmt) -> Option<Stmt> {
        let Stmt::Local(syn::Local { pat, init, .. }) = stmt else { return None };
        let vars = &self.unit.vars;
        let var = patterns::bindings(pat, vars).pop().filter(|&var| vars[var].origin == Origin::User)?;
        let is_peeked = |init: &mut syn::LocalInit| {
            let is_made = !matches!(syntax::bare(&init.expr), Expr::Path(_) | Expr::Closure(_) | Expr::Reference(_));
            let is_made = is_made && !is_extending(&mut init.expr, vars);
            is_made && init.diverge.is_none() && !suspends(&init.expr) && self.names_binding(&init.expr)
        };
        let init = init.take_if(|init| patterns::is_plain_name(pat) && is_peeked(init))?;
        // It may have the name of a binding that the peek declares.
        self.exposed.insert(var);
        Some(syntax::statement(syntax::assign(vars.expr(var), *init.expr)))
    }
}

impl VisitMut for Peek<'_> {
    fn visit_block_mut(&mut self, block: &mut syn::Block) {
        for mut stmt in std::mem::take(&mut block.stmts) {
            let assignment = self.take_assignment(&mut stmt);
            block.stmts.extend([stmt].into_iter().chain(assignment));
        }
        visit_mut::visit_block_mut(self, block);
    }

    /// A peek drops its temporaries as it gives its value, so what a statement drops before those is dropped inside.
    fn visit_stmt_mut(&mut self, stmt: &mut Stmt) {
        match stmt {
            Stmt::Expr(expr, Some(_)) if !suspends(expr) && !self.sets_temporary(expr) && self.names_binding(expr) => {
                let is_macro = matches!(macros::kind(expr), Some(MacroKind::Foreign | MacroKind::Generated));
                if is_macro && point::contains(expr, &macros::is_foreign) {
                    let check = "if_this_macro_declares_a_local__write_it_out_or_use_generator_pinned";
                    macros::check_statement(&self.unit.fixed.rt, check, expr, &[]);
                } else {
                    *expr = syntax::block(vec![syntax::statement(syntax::take(expr))]);
                }
            }
            Stmt::Local(syn::Local { pat, init: Some(syn::LocalInit { expr: value, diverge, .. }), .. })
                if diverge.is_some()
                    || !patterns::is_plain_name(pat)
                    || is_extending(&mut value.clone(), &self.unit.vars) =>
            {
                self.confirm_no_temporaries(value)
            }
            _ => {}
        }
        visit_mut::visit_stmt_mut(self, stmt);
    }

    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        let is_chain = matches!(expr, Expr::Let(_) | Expr::Binary(syn::ExprBinary { op: syn::BinOp::And(_), .. }));
        // As a value, a place that the bindings only lead to would be a copy.
        let root = self.unit.vars.of_expr(syntax::place_root(expr));
        let is_other_place = syntax::place_base(expr).is_some() && !root.is_some_and(|var| self.bound.contains(&var));
        if is_other_place && syntax::place_base(expr).is_some_and(|base| syntax::place_base(base).is_none()) {
            self.confirm_no_temporaries(syntax::place_root_mut(expr));
        }
        if let Expr::Let(test) = expr {
            self.confirm_no_temporaries(&mut test.expr);
        }
        if is_chain || is_other_place || suspends(expr) || self.sets_temporary(expr) {
            visit_mut::visit_expr_mut(self, expr);
        } else if self.names_binding(expr) {
            *expr = patterns::peek(self.place, self.pat, syntax::take(expr), self.unit);
        }
    }
}
