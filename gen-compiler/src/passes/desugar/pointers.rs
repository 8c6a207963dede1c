//! Refuses a raw pointer to a temporary in the tail of a block with a `finally!`. That tail waits in a `let` while the
//! cleanup runs, which changes how long the temporary lives, and the borrow checker would notice that only of a reference.

use syn::visit_mut::{self, VisitMut};
use syn::{Block, Error, Expr, Type};

use super::is_finally;
use crate::ir::vars::Vars;
use crate::query::extension::{extending_parts, is_extending};
use crate::query::operands;
use crate::syntax;

pub fn refuse_dangling(body: &mut Block, vars: &Vars) -> syn::Result<()> {
    let mut finder = Finder { vars, error: None };
    finder.visit_block_mut(body);
    finder.error.map_or(Ok(()), Err)
}

struct Finder<'a> {
    vars: &'a Vars,
    error: Option<Error>,
}

impl Finder<'_> {
    fn value(&mut self, value: &mut Expr) {
        if matches!(syntax::bare(value), Expr::Cast(cast) if !matches!(*cast.ty, Type::Reference(_)))
            && self.borrows_temporary(value)
        {
            let message =
                "a `finally!` would change how long this pointer's target lives: give the target a `let` of its own";
            self.error.get_or_insert(Error::new(syntax::first_span(value), message));
        }
        extending_parts(value).into_iter().for_each(|part| self.value(part));
    }

    /// A path is a variable or a static, or else a constant that is promoted to one.
    fn borrows_temporary(&self, value: &mut Expr) -> bool {
        match syntax::bare_mut(value) {
            Expr::Cast(cast) => self.borrows_temporary(&mut cast.expr),
            Expr::Reference(borrow) if matches!(syntax::place_root(&borrow.expr), Expr::Path(_)) => false,
            Expr::RawAddr(_) => false,
            other => is_extending(other, self.vars),
        }
    }
}

impl VisitMut for Finder<'_> {
    fn visit_block_mut(&mut self, block: &mut Block) {
        if block.stmts.iter().any(is_finally) {
            operands::tail(block).into_iter().for_each(|tail| self.value(tail));
        }
        visit_mut::visit_block_mut(self, block);
    }
}
