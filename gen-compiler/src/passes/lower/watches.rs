//! A macro from outside an inline generator may name one of its variables. If that is `Copy`, the step closure then
//! captures a second one. Where the closure may capture other things, rustc confirms that the first never changes.

use proc_macro2::Ident;
use quote::quote;
use syn::{Expr, Stmt};

use super::Lowerer;
use crate::ir::Captured;
use crate::ir::vars::VarId;
use crate::names::{generated_at, respanned};
use crate::query::macros;
use crate::query::questions::Questions;
use crate::syntax::{self, template};

impl Lowerer<'_> {
    /// `stmt`, between statements that hold a borrow of each such variable in it.
    pub fn watched(&mut self, stmt: Stmt) -> Vec<Stmt> {
        let (watches, mut stmts) = self.watches(std::slice::from_ref(&stmt));
        stmts.push(stmt);
        stmts.extend(watches.iter().map(|watch| syntax::statement(self.end_of(watch))));
        stmts
    }

    /// The same for the operand of a yield.
    pub fn watch_operand(&mut self, operand: &mut Expr) {
        if self.unit.captured == Captured::Unchanged {
            let ((watches, mut stmts), rt) = (self.watches(&[syntax::tail(operand.clone())]), &self.unit.fixed.rt);
            let ended = |value, watch| template!({ #rt::then(__0, __1) }, value, self.end_of(watch));
            stmts.push(syntax::tail(watches.iter().fold(syntax::take(operand), ended)));
            *operand = syntax::unwrapped(syntax::block(stmts));
        }
    }

    fn end_of(&self, watch: &Ident) -> Expr {
        macros::generated(&self.unit.fixed.rt, "is_unchanged", watch.span(), quote!(until #watch), Vec::new())
    }

    fn watches(&mut self, code: &[Stmt]) -> (Vec<Ident>, Vec<Stmt>) {
        if self.unit.captured != Captured::Unchanged {
            return Default::default();
        }
        let named = self.unit.vars.named_in_statements(code);
        // For those that plainly change, `emit` confirms instead that the closure has captured nothing.
        let is_kept = |&var: &VarId| !self.unit.changed_captures.contains(&self.unit.vars[var].spelling);
        let taken: Vec<VarId> = self.unit.params.iter().map(|param| param.var).filter(is_kept).collect();
        taken.into_iter().filter(|var| named.contains(var)).map(|var| self.watch(var)).unzip()
    }

    fn watch(&mut self, var: VarId) -> (Ident, Stmt) {
        let mut questions = Questions::new(self.unit);
        let is_copy = questions.is_copy(var);
        let is_copy = questions.ask("watches", var, is_copy);
        self.exposed.insert(var);
        // rustc quotes the remedy only for a name that the user seems to have written.
        let name = self.unit.vars.ident(var);
        let watch = respanned(&self.unit.names.fresh("watch"), name.span());
        let (rt, span) = (&self.unit.fixed.rt, generated_at(name.span()));
        let borrow = macros::generated(rt, "is_unchanged", span, quote!(#watch, #is_copy, #name), Vec::new());
        (watch, syntax::statement(borrow))
    }
}
