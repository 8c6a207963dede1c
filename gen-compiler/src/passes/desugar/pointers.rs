//! Refuses a borrow of a temporary in the tail of a block with a `finally!`, if a `let` around the block extends it. That
//! tail waits in a variable while the cleanup runs, and extends nothing. The borrow checker would notice that only of a
//! reference that is used again.

use syn::visit_mut::{self, VisitMut};
use syn::{Block, Error, Expr};

use super::is_finally;
use crate::ir::vars::Vars;
use crate::query::extension::{borrowed, extending_parts, is_extending};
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
    /// Visits a part of a `let`'s value whose temporaries it extends.
    fn extended(&mut self, value: &mut Expr, mut is_cleaned_up: bool) {
        is_cleaned_up |= match syntax::bare(value) {
            Expr::Block(syn::ExprBlock { block, .. }) | Expr::Unsafe(syn::ExprUnsafe { block, .. }) => {
                has_finally(block)
            }
            Expr::If(branch) => has_finally(&branch.then_branch),
            _ => false,
        };
        // A path is a variable or a static, or else a constant that is promoted to one.
        let is_borrow = matches!(syntax::bare(value), Expr::Reference(borrow) if !matches!(syntax::place_root(&borrow.expr), Expr::Path(_)));
        if is_cleaned_up && is_borrow && !operands::is_constant(value, self.vars) && is_extending(value, self.vars) {
            self.refuse(value);
        }
        if let Some((place, _)) = borrowed(value) {
            self.extended(syntax::place_root_mut(place), is_cleaned_up);
        }
        extending_parts(value).into_iter().for_each(|part| self.extended(part, is_cleaned_up));
    }

    fn refuse(&mut self, pointer: &Expr) {
        let message =
            "a `finally!` would change how long this pointer's target lives: give the target a `let` of its own";
        self.error.get_or_insert(Error::new(syntax::first_span(pointer), message));
    }
}

fn has_finally(block: &Block) -> bool {
    block.stmts.iter().any(is_finally)
}

impl VisitMut for Finder<'_> {
    fn visit_local_init_mut(&mut self, init: &mut syn::LocalInit) {
        self.extended(&mut init.expr, false);
        visit_mut::visit_local_init_mut(self, init);
    }
}
