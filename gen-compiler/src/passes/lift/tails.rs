//! Before edition 2024 the temporaries of a block's tail outlive its locals, and so must outlive its `finally!`.
//!
//! They are given names, and declared where Rust would drop them. So are the other temporaries that are dropped there,
//! which keeps their order.

use syn::visit::{self, Visit};
use syn::visit_mut::{self, VisitMut};
use syn::{BinOp, Block, Expr, Pat, Stmt};

use super::{Lifter, Prefix, control};
use crate::edition::Edition;
use crate::ir::vars::{Origin, VarId, Vars};
use crate::query::macros::{self, MacroKind};
use crate::query::operands::Role;
use crate::query::patterns;
use crate::query::point::{self, Point, PointKind};
use crate::syntax;

impl Lifter<'_> {
    pub fn hold_through_cleanups(&mut self, body: &mut Block) {
        if self.unit.cleans_up && self.unit.edition == Edition::E2021 {
            Tails { lifter: self, declared: Vec::new() }.scope(body);
        }
    }
}

struct Tails<'a, 'b> {
    lifter: &'a mut Lifter<'b>,
    /// The temporaries so far of the innermost expression that drops its own.
    declared: Vec<VarId>,
}

impl Tails<'_, '_> {
    /// Visits an expression at whose end its temporaries are dropped.
    fn root(&mut self, expr: &mut Expr, ending: fn(Expr) -> Stmt) {
        let outer = std::mem::take(&mut self.declared);
        self.visit_expr_mut(expr);
        self.declare(outer, expr, |expr| expr, ending);
    }

    /// The same for the value of a `let`. The temporaries that it extends are declared `before` it.
    fn initial_value(&mut self, pat: &mut Pat, init: &mut syn::LocalInit, before: &mut Vec<Stmt>) {
        let outer = std::mem::take(&mut self.declared);
        self.visit_expr_mut(&mut init.expr);
        if !self.declared.is_empty() {
            let mut extended = Prefix::default();
            self.lifter.extend_in_place(&mut init.expr, &mut extended);
            self.lifter.drop_before_else(&extended, init);
            before.extend(self.lifter.statements(extended));
            if self.lifter.may_leave_behind(pat, init.diverge.is_some()) && !patterns::any(pat, &patterns::is_by_ref) {
                self.lifter.leave_to_value(pat, init);
            }
        }
        let is_enclosed = !self.declared.is_empty();
        self.declare(outer, &mut init.expr, |value| value, syntax::tail);
        if is_enclosed {
            self.lifter.set_before_drops(pat, &mut init.expr);
        }
    }

    /// Wraps `expr` in the declarations so far. `holder` gives the part that has the other temporaries.
    fn declare(
        &mut self,
        outer: Vec<VarId>,
        expr: &mut Expr,
        holder: fn(&mut Expr) -> &mut Expr,
        ending: fn(Expr) -> Stmt,
    ) {
        let mut declared = std::mem::replace(&mut self.declared, outer);
        if declared.is_empty() {
            return;
        }
        self.lifter.name_in_place(holder(expr), &mut declared);
        let vars = &self.lifter.unit.vars;
        let assigned = assigned_in(expr, vars);
        declared.sort_by_key(|var| assigned.iter().position(|other| other == var));
        let declarations = declared.into_iter().map(|var| syntax::local(vars.pat(var), None));
        *expr = syntax::block(declarations.chain([ending(syntax::take(expr))]).collect());
    }

    fn scope(&mut self, block: &mut Block) {
        let mut whole = syntax::block_expr(syntax::take_block(block));
        self.root(&mut whole, syntax::tail);
        if let Expr::Block(whole) = whole {
            block.stmts = whole.block.stmts;
        }
    }

    fn condition(&mut self, condition: &mut Expr) {
        match condition {
            Expr::Let(test) => self.visit_expr_mut(&mut test.expr),
            _ => self.root(condition, syntax::tail),
        }
    }

    /// The temporaries of a `let` in a guard last through its arm, where nothing can declare them.
    fn refuse_cleanup_in_let(&mut self, guard: &Expr) {
        if syntax::conjuncts(guard.clone()).iter().any(|test| matches!(test, Expr::Let(_)) && self.has_cleanup(test)) {
            let message =
                "before edition 2024, a `let` in a guard cannot hold a `finally!`: move the test into the arm";
            self.lifter.error.get_or_insert(syn::Error::new(syntax::first_span(guard), message));
        }
    }

    fn is_leaving(&self, pat: &Pat) -> bool {
        let vars = &self.lifter.unit.vars;
        patterns::bindings(pat, vars).iter().any(|&var| vars[var].origin == Origin::Leaving)
    }

    fn has_cleanup(&self, expr: &Expr) -> bool {
        let vars = &self.lifter.unit.vars;
        vars.named_in(expr).iter().any(|&var| vars[var].origin == Origin::Leaving)
    }
}

impl VisitMut for Tails<'_, '_> {
    fn visit_block_mut(&mut self, block: &mut Block) {
        let count = block.stmts.len();
        for (index, mut stmt) in std::mem::take(&mut block.stmts).into_iter().enumerate() {
            match &mut stmt {
                Stmt::Local(syn::Local { pat, init: Some(init), .. }) => {
                    if self.is_leaving(pat) {
                        self.visit_expr_mut(&mut init.expr);
                        self.lifter.name_in_place(&mut init.expr, &mut self.declared);
                    } else {
                        self.initial_value(pat, init, &mut block.stmts);
                    }
                    init.diverge.iter_mut().for_each(|(_, otherwise)| self.root(otherwise, syntax::tail));
                }
                Stmt::Expr(tail, None) if index + 1 == count => self.visit_expr_mut(tail),
                Stmt::Expr(expr, _) => self.root(expr, syntax::statement),
                _ => {}
            }
            block.stmts.push(stmt);
        }
    }

    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        // An `if let` whose last brace is a generated one would be of edition 2024.
        if matches!(expr, Expr::While(repeat) if self.has_cleanup(&repeat.cond))
            || matches!(expr, Expr::If(syn::ExprIf { else_branch: Some((_, otherwise)), .. }) if self.has_cleanup(otherwise))
        {
            control::test_as_match(expr);
        }
        if matches!(expr, Expr::Assign(assign) if self.has_cleanup(&assign.right)) {
            self.lifter.expand_destructuring(expr);
        }
        let is_yield = Point::of(expr).is_some_and(|point| point.kind == PointKind::Yield);
        let has_message =
            matches!(macros::kind(expr), Some(MacroKind::Format | MacroKind::Panic | MacroKind::Assert { .. }));
        match expr {
            Expr::Closure(_) | Expr::Async(_) => {}
            _ if is_yield => point::operands_mut(expr).for_each(|operand| self.root(operand, syntax::tail)),
            _ if has_message => {
                let outer = std::mem::take(&mut self.declared);
                let tests = usize::from(macros::kind(expr) == Some(MacroKind::Assert { before: 1 }));
                point::operands_mut(expr).take(tests).for_each(|test| self.root(test, syntax::tail));
                point::operands_mut(expr).skip(tests).for_each(|argument| self.visit_expr_mut(argument));
                if !self.declared.is_empty() {
                    macros::rely_on(expr, self.lifter.unit);
                    for argument in point::operands_mut(expr).skip(tests) {
                        self.lifter.hold_in_place(argument, Role::Place, false, &mut self.declared);
                    }
                }
                if macros::is_comparison(expr) {
                    self.declared.splice(0..0, outer);
                } else {
                    self.declare(outer, expr, |call| call, syntax::tail);
                }
            }
            Expr::Binary(lazy) if matches!(lazy.op, BinOp::And(_) | BinOp::Or(_)) => {
                self.root(&mut lazy.left, syntax::tail);
                self.root(&mut lazy.right, syntax::tail);
            }
            Expr::If(branch) => {
                self.condition(&mut branch.cond);
                self.scope(&mut branch.then_branch);
                branch.else_branch.iter_mut().for_each(|(_, otherwise)| self.root(otherwise, syntax::tail));
            }
            Expr::Match(matched) => {
                self.visit_expr_mut(&mut matched.expr);
                for arm in &mut matched.arms {
                    if let Pat::Guard(guarded) = &mut arm.pat {
                        self.refuse_cleanup_in_let(&guarded.guard);
                        self.condition(&mut guarded.guard);
                    }
                    self.root(&mut arm.body, syntax::tail);
                }
            }
            Expr::Loop(repeat) => self.scope(&mut repeat.body),
            Expr::While(repeat) => {
                self.condition(&mut repeat.cond);
                self.scope(&mut repeat.body);
            }
            Expr::ForLoop(each) => {
                let outer = std::mem::take(&mut self.declared);
                self.visit_expr_mut(&mut each.expr);
                self.scope(&mut each.body);
                self.declare(outer, expr, iterable, syntax::tail);
            }
            _ => visit_mut::visit_expr_mut(self, expr),
        }
    }

    fn visit_item_mut(&mut self, _: &mut syn::Item) {}
}

fn iterable(expr: &mut Expr) -> &mut Expr {
    if let Expr::ForLoop(each) = expr { &mut each.expr } else { expr }
}

/// The variables that `expr` assigns to, in the order in which they get their values.
pub fn assigned_in(expr: &Expr, vars: &Vars) -> Vec<VarId> {
    struct Assigned<'a>(&'a Vars, Vec<VarId>);
    impl Visit<'_> for Assigned<'_> {
        fn visit_expr_assign(&mut self, assign: &syn::ExprAssign) {
            self.visit_expr(&assign.right);
            visit::visit_expr(self, &assign.left);
            self.1.extend(self.0.of_expr(&assign.left));
        }
    }
    let mut assigned = Assigned(vars, Vec::new());
    assigned.visit_expr(expr);
    assigned.1
}
