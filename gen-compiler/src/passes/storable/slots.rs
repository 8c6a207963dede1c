//! Keeps a large array in a slot beside the enum, so that it is not copied out and back at each resume.
//!
//! `let mut table = [0; 4096];` becomes `let table = slots.0.insert([0; 4096]);`, and each `table` becomes `*table`.
//! Only arrays of `Copy` elements are moved there, since nothing can tell when those are dropped.

use syn::visit_mut::{self, VisitMut};
use syn::{Block, Expr, Pat, Stmt};

use crate::ir::Unit;
use crate::ir::vars::{Kind, VarId, Vars};
use crate::query::macros::{self, MacroKind};
use crate::query::point::stmt_suspends;
use crate::syntax::{self, template};

pub fn park_arrays(body: &mut Block, unit: &mut Unit) {
    let is_large = |var: VarId| unit.vars[var].kind == Kind::Array { large: true };
    if !unit.vars.ids().any(is_large) || !unit.can_have_slots() {
        return;
    }
    let mut park = Park { unit };
    for var in park.unit.params.iter().map(|param| param.var).collect::<Vec<_>>() {
        if park.is_worth_a_slot(var, &body.stmts) {
            park.give_slot(var);
        }
    }
    park.visit_block_mut(body);
}

struct Park<'a> {
    unit: &'a mut Unit,
}

impl Park<'_> {
    /// The array that `stmt` declares, if it is worth a slot.
    fn candidate(&self, stmt: &Stmt, rest: &[Stmt]) -> Option<VarId> {
        let Stmt::Local(syn::Local { pat, init: Some(syn::LocalInit { diverge: None, .. }), .. }) = stmt else {
            return None;
        };
        let pat = if let Pat::Type(typed) = pat { &*typed.pat } else { pat };
        let Pat::Ident(syn::PatIdent { by_ref: None, subpat: None, ident, .. }) = pat else { return None };
        self.unit.vars.of_ident(ident).filter(|&var| self.is_worth_a_slot(var, rest))
    }

    /// Whether `var` is a large array that `scope` uses after a yield, and only where `*` can be put before it.
    fn is_worth_a_slot(&self, var: VarId, scope: &[Stmt]) -> bool {
        let vars = &self.unit.vars;
        if vars[var].kind != (Kind::Array { large: true }) || vars[var].in_foreign_macro || !vars.has_free_slot() {
            return false;
        }
        let Some(first_yield) = scope.iter().position(stmt_suspends) else { return false };
        let mut captures = Captures { var, vars, found: false };
        scope.iter().for_each(|stmt| syn::visit::Visit::visit_stmt(&mut captures, stmt));
        !captures.found && vars.named_in(&syntax::block(scope[first_yield..].to_vec())).contains(&var)
    }

    fn give_slot(&mut self, var: VarId) -> syn::Index {
        let vars = &mut self.unit.vars;
        (vars[var].kind, vars[var].mutability) = (Kind::MutRef, None);
        vars.give_slot(var).into()
    }
}

/// Looks for a closure that would copy the array, but would capture only the reference to it.
struct Captures<'a> {
    var: VarId,
    vars: &'a Vars,
    found: bool,
}

impl syn::visit::Visit<'_> for Captures<'_> {
    fn visit_expr(&mut self, expr: &Expr) {
        match expr {
            Expr::Closure(syn::ExprClosure { capture: Some(_), .. }) | Expr::Async(_) => {
                self.found |= self.vars.named_in(expr).contains(&self.var);
            }
            _ if macros::kind(expr) == Some(MacroKind::Inline) => {
                self.found |= self.vars.named_in(expr).contains(&self.var)
            }
            _ => syn::visit::visit_expr(self, expr),
        }
    }
}

impl VisitMut for Park<'_> {
    fn visit_block_mut(&mut self, block: &mut Block) {
        for index in 0..block.stmts.len() {
            self.visit_stmt_mut(&mut block.stmts[index]);
            let Some(var) = self.candidate(&block.stmts[index], &block.stmts[index + 1..]) else { continue };
            let Stmt::Local(local) = &mut block.stmts[index] else { continue };
            let position = self.give_slot(var);
            let (rt, slots, vars) = (&self.unit.fixed.rt, &self.unit.fixed.slots, &self.unit.vars);
            let ty = if let Pat::Type(typed) = &local.pat { Some(&typed.ty) } else { None }.into_iter();
            let Some(init) = &mut local.init else { continue };
            *init.expr = template!({ #rt::Option #(::<#ty>)* ::insert(&mut #slots.#position, __0) }, syntax::take(&mut init.expr));
            local.pat = vars.pat(var);
        }
    }

    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        // What a format string captures stays a name. A reference prints as its target does.
        let written = macros::opened(expr).filter(|(kind, _)| !matches!(kind, MacroKind::Matches) && !kind.is_form());
        let written = written.map(|(_, mac)| macros::written_arguments(mac));
        match (written, &mut *expr) {
            (Some(written), Expr::Call(call)) => {
                call.args.iter_mut().take(written).for_each(|argument| self.visit_expr_mut(argument))
            }
            (_, name @ Expr::Path(_)) => {
                if self.unit.vars.of_expr(name).is_some_and(|var| self.unit.vars[var].slot.is_some()) {
                    *name = template!({ *__0 }, syntax::take(name));
                }
            }
            _ => visit_mut::visit_expr_mut(self, expr),
        }
    }

    fn visit_item_mut(&mut self, _: &mut syn::Item) {}
}
