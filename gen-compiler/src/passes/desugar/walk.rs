//! Visits the body, and hands each form, jump and macro to its rewrite.

use syn::visit_mut::{self, VisitMut};
use syn::{Block, Expr, Pat, Stmt, Type};

use super::exits::{Exit, Frame};
use super::foreign::Access;
use super::{Desugar, casts, declarations, is_finally};
use crate::edition::Edition;
use crate::ir::flow::Leftovers;
use crate::ir::vars::VarId;
use crate::query::extension::is_extending;
use crate::query::macros::{self, MacroKind};
use crate::query::point::{self, Point, PointKind};
use crate::query::{patterns, sources};
use crate::syntax::{self, template};

impl VisitMut for Desugar<'_> {
    fn visit_block_mut(&mut self, block: &mut Block) {
        let first_finally = block.stmts.iter().position(is_finally);
        let items = declarations::items_among(block, self.unit);
        let outer = self.last_to_drop;
        let mut last_declared = outer;
        // Before 2024 the temporaries of a tail outlive its block, which no closure around the tail would let them.
        let is_local = |stmt: &Stmt| matches!(stmt, Stmt::Local(_));
        let tail_outlives = (std::mem::take(&mut self.is_inside_statement) || block.stmts.iter().any(is_local))
            && self.unit.edition == Edition::E2021;
        for index in 0..first_finally.unwrap_or(block.stmts.len()) {
            let Some((stmt, rest)) = block.stmts[index..].split_first_mut() else { break };
            self.last_to_drop = last_declared.filter(|_| rest.is_empty() && !is_local(stmt) && !discards_value(stmt));
            if let Stmt::Local(local) = stmt {
                last_declared =
                    self.last_bound(&local.pat).filter(|_| local.init.is_some() || patterns::is_plain_name(&local.pat));
            } else if matches!(stmt, Stmt::Expr(call, _) if macros::kind(call).is_some()) && !self.intercepts_errors() {
                // It may hide a `let`.
                last_declared = None;
            }
            if let (Stmt::Expr(tail, None), [], true) = (&mut *stmt, &*rest, tail_outlives) {
                self.visit_expr_mut(tail);
            } else if let (Stmt::Expr(tail, None), [], Edition::E2024) = (&mut *stmt, &*rest, self.unit.edition) {
                self.own_scope(tail);
            } else if !self.macro_statement(stmt, rest, items) {
                self.visit_stmt_mut(stmt);
            }
        }
        self.last_to_drop = None;
        let guarded = first_finally.map(|at| block.stmts.split_off(at));
        if let Some(guarded) = guarded {
            self.finally(guarded, &mut block.stmts);
        }
        self.last_to_drop = outer;
    }

    fn visit_stmt_mut(&mut self, stmt: &mut Stmt) {
        match stmt {
            Stmt::Expr(expr, semicolon) => {
                // The value of `expr;` is dropped before its temporaries.
                let is_dropped_first = semicolon.is_some() && self.would_contain(expr);
                if is_dropped_first {
                    *expr = template!(
                        {
                            {
                                __0;
                            }
                        },
                        syntax::take(expr)
                    );
                    self.contain_whole(expr);
                } else {
                    self.whole(expr);
                }
            }
            // Any other pattern could take a place apart or extend a temporary.
            Stmt::Local(syn::Local { pat, init: Some(init), .. })
                if patterns::leftovers(pat, &self.unit.vars) == Leftovers::Nothing
                    && !has_borrow(&init.expr)
                    && !is_extending(&mut init.expr.clone(), &self.unit.vars)
                    && (patterns::is_plain_name(pat) || !syntax::is_place(&init.expr)) =>
            {
                self.whole(&mut init.expr);
                init.diverge.iter_mut().for_each(|(_, otherwise)| self.visit_expr_mut(otherwise));
            }
            _ => visit_mut::visit_stmt_mut(self, stmt),
        }
    }

    fn visit_local_mut(&mut self, local: &mut syn::Local) {
        if !self.changed_by_let(local) {
            visit_mut::visit_local_mut(self, local);
        }
    }

    fn visit_arm_mut(&mut self, arm: &mut syn::Arm) {
        let outer = self.last_to_drop.take();
        self.visit_pat_mut(&mut arm.pat);
        let guard_holds_value = syntax::guard(&arm.pat).is_some_and(has_let);
        self.last_to_drop = self.last_bound(&arm.pat).filter(|_| !guard_holds_value);
        self.whole(&mut arm.body);
        self.last_to_drop = outer;
    }

    fn visit_expr_if_mut(&mut self, branch: &mut syn::ExprIf) {
        let outer = self.last_to_drop.take();
        self.own_scope(&mut branch.cond);
        // What a `let` in the condition holds is dropped first.
        let around = outer.filter(|_| !has_let(&branch.cond));
        self.last_to_drop = match &*branch.cond {
            Expr::Let(test) => self.last_bound(&test.pat),
            _ => around,
        };
        self.visit_block_mut(&mut branch.then_branch);
        self.last_to_drop = around;
        branch.else_branch.iter_mut().for_each(|(_, otherwise)| self.whole(otherwise));
        self.last_to_drop = outer;
    }

    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        // Any other expression goes on after its parts.
        let ends_with_its_part = matches!(expr, Expr::Block(_) | Expr::Unsafe(_) | Expr::If(_))
            || matches!(macros::kind(expr), Some(MacroKind::Foreign | MacroKind::Try | MacroKind::CatchExit));
        let outer = self.last_to_drop;
        self.last_to_drop = outer.filter(|_| ends_with_its_part);
        self.rewrite(expr);
        self.last_to_drop = outer;
    }

    fn visit_item_mut(&mut self, _: &mut syn::Item) {}
    fn visit_type_mut(&mut self, _: &mut Type) {}
}

impl Desugar<'_> {
    /// The variable of `pat` that is dropped first, if that is sure.
    fn last_bound(&self, pat: &Pat) -> Option<VarId> {
        let vars = &self.unit.vars;
        patterns::bindings(pat, vars).pop().filter(|_| !patterns::may_hide_binding(pat, vars))
    }

    fn rewrite(&mut self, expr: &mut Expr) {
        let mark = sources::take_mark(expr);
        if let Some(kind) = macros::kind(expr) {
            self.macro_call(kind, expr);
            return sources::put_mark(expr, mark);
        }
        casts::bring_to_literal(expr, &self.unit.vars);
        if macros::under_cast(expr).is_some() && self.intercepts_errors() {
            self.contain_nested(expr, Access::Read);
            return sources::put_mark(expr, mark);
        }
        self.is_inside_statement = matches!(expr, Expr::Block(_) | Expr::Unsafe(_));
        let label = match expr {
            Expr::Closure(_) | Expr::Async(_) | Expr::Const(_) => {
                declarations::confirm_captured(expr, self.unit);
                return sources::put_mark(expr, mark);
            }
            Expr::Block(syn::ExprBlock { label, .. })
            | Expr::Loop(syn::ExprLoop { label, .. })
            | Expr::While(syn::ExprWhile { label, .. })
            | Expr::ForLoop(syn::ExprForLoop { label, .. }) => label.clone(),
            _ => None,
        };
        match label {
            _ if self.changed_macro(expr) => {}
            // The operand of a yield is a statement of its own.
            _ if Point::of(expr).is_some_and(|point| point.kind == PointKind::Yield) => {
                for operand in point::operands_mut(expr) {
                    self.whole(operand);
                    self.extend_nothing(operand, is_extending);
                }
            }
            Some(label) => _ = self.framed(Frame::Label(label.name), |this| visit_mut::visit_expr_mut(this, expr)),
            None => visit_mut::visit_expr_mut(self, expr),
        }
        let replacement = match (Point::of(expr), &mut *expr) {
            (Some(point), _) if point.kind == PointKind::Yield => Some(self.yield_form(point, syntax::take(expr))),
            (Some(point), _) => point::take_operands(expr).pop().map(|operand| self.delegation(point, operand)),
            (_, Expr::Await(awaited)) => self.awaited(awaited),
            (_, Expr::Try(question)) => self.question_mark(question),
            (_, Expr::Return(exit)) => Some(self.explicit_return(exit.expr.take().map(|value| *value))),
            (_, Expr::Break(syn::ExprBreak { label: Some(label), expr: value, .. })) => {
                let exit = Exit::Break(label.clone());
                self.crosses_finally(&exit).then(|| self.exit(exit, value.take().map(|value| *value)))
            }
            (_, Expr::Continue(syn::ExprContinue { label: Some(label), .. })) => {
                let exit = Exit::Continue(label.clone());
                self.crosses_finally(&exit).then(|| self.exit(exit, None))
            }
            _ => None,
        };
        if let Some(replacement) = replacement {
            *expr = replacement;
        }
        sources::put_mark(expr, mark);
    }
}

/// Whether `value` has a borrow that its `let` may extend or coerce, which it could not do through a closure.
fn has_borrow(value: &Expr) -> bool {
    match syntax::bare(value) {
        Expr::Reference(_) => true,
        Expr::Array(syn::ExprArray { elems, .. }) | Expr::Tuple(syn::ExprTuple { elems, .. }) => {
            elems.iter().any(has_borrow)
        }
        Expr::Struct(literal) => literal.fields.iter().any(|field| has_borrow(&field.expr)),
        other => syntax::argument_of(other, "Some").is_some_and(has_borrow),
    }
}

fn has_let(condition: &Expr) -> bool {
    point::contains(condition, &|part| matches!(part, Expr::Let(_)))
}

/// Whether `stmt` may drop a value after the statements inside it have ended.
fn discards_value(stmt: &Stmt) -> bool {
    let Stmt::Expr(expr, Some(_)) = stmt else { return false };
    let is_handler = matches!(macros::kind(expr), Some(MacroKind::Try | MacroKind::CatchExit));
    is_handler || matches!(expr, Expr::Block(_) | Expr::Unsafe(_) | Expr::If(_)) && !point::is_unit(expr)
}
