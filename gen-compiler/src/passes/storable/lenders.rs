//! Finds the locals that can only be `&mut` references, and that lend a field to a loop or a yield.

use syn::visit_mut::{self, VisitMut};
use syn::{Block, Expr, Pat, Stmt};

use crate::ir::vars::{Kind, VarId, Vars};
use crate::query::kinds::is_among;
use crate::query::patterns;
use crate::query::point::{self, Point, block_suspends};
use crate::syntax;

/// Calls `visit` with each of them and the block that is its scope.
pub fn each(body: &mut Block, vars: &mut Vars, visit: fn(VarId, &mut Block, &mut Vars)) {
    Scopes { vars, visit }.visit_block_mut(body);
}

struct Scopes<'a> {
    vars: &'a mut Vars,
    visit: fn(VarId, &mut Block, &mut Vars),
}

impl Scopes<'_> {
    fn scope(&mut self, bound: Vec<VarId>, block: &mut Block) {
        if bound.is_empty() || !block_suspends(block) {
            return;
        }
        let (mut lent, mut changed) = (Vec::new(), Vec::new());
        let whole = syntax::block_expr(syntax::take_block(block));
        point::each(&whole, &mut |expr| {
            changed.extend(changed_place(expr).and_then(|place| self.owner(place)));
            let held = match expr {
                Expr::ForLoop(each) if block_suspends(&each.body) => Some(&*each.expr),
                Expr::Call(call) if Point::of(expr).is_some() => call.args.first(),
                _ => None,
            };
            lent.extend(held.and_then(borrowed_place).and_then(|place| self.owner(place)));
        });
        if let Expr::Block(whole) = whole {
            *block = whole.block;
        }
        for var in bound.into_iter().filter(|var| lent.contains(var)) {
            // Only through a `&mut` can a variable that is not `mut` have a field changed.
            if self.vars[var].mutability.is_none() && (self.vars[var].kind == Kind::MutRef || changed.contains(&var)) {
                (self.visit)(var, block, self.vars);
            }
        }
    }

    /// The variable of which `place` is a field.
    fn owner(&self, place: &Expr) -> Option<VarId> {
        let Expr::Field(field) = syntax::bare(place) else { return None };
        self.vars.of_expr(&field.base)
    }

    fn bound_by_tests(&self, condition: &Expr) -> Vec<VarId> {
        let bound =
            |test| if let Expr::Let(test) = test { patterns::bindings(&test.pat, self.vars) } else { Vec::new() };
        syntax::conjuncts(condition.clone()).into_iter().flat_map(bound).collect()
    }
}

fn changed_place(expr: &Expr) -> Option<&Expr> {
    match expr {
        Expr::Reference(borrow) if borrow.mutability.is_some() => Some(&borrow.expr),
        Expr::MethodCall(call) if is_among(&call.method, "chunks_mut drain iter_mut values_mut") => {
            Some(&call.receiver)
        }
        _ => syntax::assigned_place(expr),
    }
}

fn borrowed_place(value: &Expr) -> Option<&Expr> {
    match syntax::bare(value) {
        Expr::Reference(borrow) => Some(&borrow.expr),
        Expr::MethodCall(call)
            if is_among(&call.method, "chars chunks_mut drain iter iter_mut keys values values_mut") =>
        {
            Some(&call.receiver)
        }
        Expr::MethodCall(call) if crate::query::kinds::is_adaptor(call) => borrowed_place(&call.receiver),
        _ => None,
    }
}

impl VisitMut for Scopes<'_> {
    fn visit_block_mut(&mut self, block: &mut Block) {
        visit_mut::visit_block_mut(self, block);
        let pat =
            |stmt| if let &Stmt::Local(syn::Local { ref pat, init: Some(_), .. }) = stmt { Some(pat) } else { None };
        let pats: Vec<&Pat> = block.stmts.iter().filter_map(pat).collect();
        let bound = pats.into_iter().flat_map(|pat| patterns::bindings(pat, self.vars)).collect();
        self.scope(bound, block);
    }

    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        visit_mut::visit_expr_mut(self, expr);
        match expr {
            Expr::ForLoop(each) => self.scope(patterns::bindings(&each.pat, self.vars), &mut each.body),
            Expr::If(syn::ExprIf { cond, then_branch: body, .. }) | Expr::While(syn::ExprWhile { cond, body, .. }) => {
                self.scope(self.bound_by_tests(cond), body);
            }
            _ => {}
        }
    }

    fn visit_arm_mut(&mut self, arm: &mut syn::Arm) {
        visit_mut::visit_arm_mut(self, arm);
        if let Expr::Block(body) = &mut *arm.body {
            self.scope(patterns::bindings(&arm.pat, self.vars), &mut body.block);
        }
    }

    fn visit_item_mut(&mut self, _: &mut syn::Item) {}
}
