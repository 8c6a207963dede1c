//! The uses of the lent value that are refused: those in code that a drop is meant to run, and assignments to its name.

use syn::visit::{self, Visit};
use syn::{Block, Error, Expr};

use crate::ir::Unit;
use crate::ir::vars::VarId;
use crate::query::macros::{self, MacroKind, Mention};
use crate::syntax;

/// Checks a resolved body.
pub fn check(body: &Block, unit: &Unit) -> syn::Result<()> {
    let Some(lent) = &unit.lent else { return Ok(()) };
    let mut check = Check { unit, var: lent.var, is_in_finally: false, is_after_catch: false, errors: Vec::new() };
    check.visit_block(body);
    syntax::all_errors(check.errors)
}

struct Check<'a> {
    unit: &'a Unit,
    var: VarId,
    is_in_finally: bool,
    is_after_catch: bool,
    errors: Vec<Error>,
}

impl Check<'_> {
    fn refuse(&mut self, name: &Expr, message: impl FnOnce(&syn::Ident) -> String) {
        if self.unit.vars.of_expr(name) == Some(self.var) {
            self.errors.push(Error::new_spanned(name, message(&self.unit.vars[self.var].spelling)));
        }
    }

    fn mention(&mut self, name: &Expr) {
        let (place, remedy) = match (self.is_in_finally, self.is_after_catch) {
            (true, _) => ("in a `finally!`", "do this where the body ends, or in the caller"),
            (_, true) => ("after a `catch_exit!`", "move this into the block, or into the caller"),
            _ => return,
        };
        self.refuse(name, |name| {
            format!("`{name}` cannot be used {place}, since a drop runs that and lends nothing: {remedy}")
        });
    }

    /// One branch does not come after another.
    fn branches<T>(&mut self, branches: impl IntoIterator<Item = T>, visit: impl Fn(&mut Self, T)) {
        let (before, mut after) = (self.is_after_catch, self.is_after_catch);
        for branch in branches {
            self.is_after_catch = before;
            visit(self, branch);
            after |= self.is_after_catch;
        }
        self.is_after_catch = after;
    }
}

impl Visit<'_> for Check<'_> {
    fn visit_expr(&mut self, expr: &Expr) {
        match (macros::kind(expr), expr) {
            (Some(MacroKind::Finally), _) => {
                let outer = (std::mem::replace(&mut self.is_in_finally, true), self.is_after_catch);
                visit::visit_expr(self, expr);
                (self.is_in_finally, self.is_after_catch) = outer;
            }
            (Some(MacroKind::CatchExit), _) => {
                visit::visit_expr(self, expr);
                self.is_after_catch = true;
            }
            (Some(MacroKind::Foreign), Expr::Call(call)) => {
                for (mention, name) in call.args.iter().map(Mention::of) {
                    if matches!(mention, Mention::Likely | Mention::InDefinition) {
                        self.mention(name);
                    }
                }
            }
            (_, Expr::Path(_)) => self.mention(expr),
            (_, Expr::Assign(assign)) => {
                self.refuse(&assign.left, |name| {
                    format!("`{name}` is lent anew after each yield: assign to `*{name}`")
                });
                visit::visit_expr(self, expr);
            }
            (_, Expr::If(branch)) => {
                self.visit_expr(&branch.cond);
                let then = syntax::block_expr(branch.then_branch.clone());
                let otherwise = branch.else_branch.iter().map(|(_, otherwise)| &**otherwise);
                self.branches([&then].into_iter().chain(otherwise), Self::visit_expr);
            }
            (_, Expr::Match(matched)) => {
                self.visit_expr(&matched.expr);
                self.branches(&matched.arms, Self::visit_arm);
            }
            _ => visit::visit_expr(self, expr),
        }
    }

    fn visit_item(&mut self, _: &syn::Item) {}
}
