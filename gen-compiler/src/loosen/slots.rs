//! Keeps a large array in a slot beside the enum, so that it is not copied out and back at each resume.
//!
//! `let mut table = [0; 4096];` becomes `let table = slots.0.insert([0; 4096]);`, and each `table` becomes `*table`.
//! Only arrays of `Copy` elements are moved there, since nothing can tell when those are dropped.

use syn::visit_mut::{self, VisitMut};
use syn::{Block, Expr, Pat, Stmt};

use crate::ir::Unit;
use crate::ir::macros::{self, MacroKind};
use crate::ir::point::stmt_suspends;
use crate::ir::vars::{Kind, VarId, Vars};
use crate::syntax::{self, template};

pub fn park_arrays(body: &mut Block, unit: &mut Unit) {
    // A recursion would need a slot for each level, and a snapshot is made of the enum alone.
    let has_arrays = unit.vars.ids().any(|var| unit.vars[var].kind == Kind::Array { large: true });
    if has_arrays && unit.recursive_callees.is_empty() && !unit.signature.snapshot {
        Park { unit }.visit_block_mut(body);
    }
}

struct Park<'a> {
    unit: &'a mut Unit,
}

impl Park<'_> {
    /// The large array that `stmt` declares, if it is used after a yield and only where `*` can be put before it.
    fn candidate(&self, stmt: &Stmt, rest: &[Stmt]) -> Option<VarId> {
        let Stmt::Local(syn::Local { pat, init: Some(syn::LocalInit { diverge: None, .. }), .. }) = stmt else {
            return None;
        };
        let pat = if let Pat::Type(typed) = pat { &*typed.pat } else { pat };
        let Pat::Ident(syn::PatIdent { by_ref: None, subpat: None, ident, .. }) = pat else { return None };
        let vars = &self.unit.vars;
        let var = vars
            .of_ident(ident)
            .filter(|&var| vars[var].kind == Kind::Array { large: true } && !vars[var].in_foreign_macro)?;
        let first_yield = rest.iter().position(stmt_suspends)?;
        let named_in = |stmts: &[Stmt]| vars.named_in(&syntax::block(stmts.to_vec())).contains(&var);
        let mut captures = Captures { var, vars, found: false };
        rest.iter().for_each(|stmt| syn::visit::Visit::visit_stmt(&mut captures, stmt));
        (named_in(&rest[first_yield..]) && !captures.found).then_some(var)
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
            let vars = &mut self.unit.vars;
            let slot = vars.ids().filter(|&var| vars[var].slot.is_some()).count();
            let (rt, slots, position) = (&self.unit.fixed.rt, &self.unit.fixed.slots, syn::Index::from(slot));
            let ty = if let Pat::Type(typed) = &local.pat { Some(&typed.ty) } else { None }.into_iter();
            let Some(init) = &mut local.init else { continue };
            *init.expr = template!({ #rt::Option #(::<#ty>)* ::insert(&mut #slots.#position, __0) }, syntax::take(&mut init.expr));
            local.pat = vars.pat(var);
            (vars[var].slot, vars[var].kind, vars[var].mutability) = (Some(slot), Kind::MutRef, None);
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
