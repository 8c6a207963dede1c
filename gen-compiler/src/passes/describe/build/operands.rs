//! Takes apart an expression that has a yield among its operands. What runs before the yield gets a variable.
//!
//! ```text
//! f(g(), yield_!(1), h())        let operand = g(); yield 1; f(operand, sent, h())
//! ```

use quote::quote;
use syn::visit::{self, Visit};
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, UnOp};

use super::Builder;
use crate::ir::marks::{Marks, Role};
use crate::ir::outline::{Arm, BranchKind, End};
use crate::query::macros::{self, MacroKind};
use crate::query::selection::Selection;
use crate::syntax;

impl Builder<'_> {
    /// Writes the parts of `expr` that must be taken apart, and gives an expression for the rest. A block is opened.
    pub(super) fn value(&mut self, expr: &Expr) -> Expr {
        if let Expr::Block(syn::ExprBlock { label: None, block, .. }) = expr
            && Selection::of(expr).is_none()
        {
            return self.statements(&block.stmts).map_or_else(syntax::unit, |tail| self.value(tail));
        }
        if self.jump(expr) {
            return syntax::unit();
        }
        if !self.is_apart(expr) {
            return expr.clone();
        }
        match (self.marks.of(expr), expr) {
            (Some((Role::Suspension { callee }, inner)), _) => self.suspension(inner, callee.as_deref(), true),
            (Some((Role::Form(_), _)), _) if !self.has_branches(expr) => {
                let mut form = expr.clone();
                let marks = self.marks;
                Operand { marks, rewrite: &mut |operand| self.value(operand) }.visit_expr_mut(&mut form);
                form
            }
            (role, _) if role.is_some() || self.has_branches(expr) || matches!(expr, Expr::Unsafe(_)) => {
                let var = self.unit.vars.temporary(if role.is_some() { "result" } else { "value" });
                self.control(expr, Some(var));
                if self.assigned.contains(&var) { self.unit.vars.expr(var) } else { syntax::unit() }
            }
            (_, Expr::Paren(syn::ExprParen { expr: inner, .. }) | Expr::Group(syn::ExprGroup { expr: inner, .. })) => {
                self.value(inner)
            }
            (_, Expr::Assign(assign)) => {
                let right =
                    if self.is_apart(&assign.left) { self.settled(&assign.right) } else { self.value(&assign.right) };
                let (left, right) = (Box::new(self.operand(&assign.left)), Box::new(right));
                Expr::Assign(syn::ExprAssign { left, right, attrs: Vec::new(), eq_token: assign.eq_token })
            }
            (_, Expr::Binary(update)) if syntax::is_compound_assignment(&update.op) => self.update(update),
            (_, Expr::Call(call)) => match macros::opened(expr) {
                Some((MacroKind::Matches, _)) => self.value(&call.args[0]),
                Some((MacroKind::Assert { before }, mac)) if syntax::last_name(&mac.path).starts_with("debug_") => {
                    self.only_if(quote!(cfg!(debug_assertions)), |this| {
                        let rest = this.assertion(call, before);
                        this.put(&rest, None);
                    });
                    syntax::unit()
                }
                Some((MacroKind::Assert { before }, _)) => self.assertion(call, before),
                _ => self.in_order(expr),
            },
            _ => self.in_order(expr),
        }
    }

    /// As `value`, but a block with no yield stays whole.
    pub(super) fn operand(&mut self, expr: &Expr) -> Expr {
        if self.is_apart(expr) { self.value(expr) } else { expr.clone() }
    }

    /// Writes all that `expr` runs, and gives a name, a literal or a place.
    pub(super) fn settled(&mut self, expr: &Expr) -> Expr {
        let mut value = self.operand(expr);
        let is_place = matches!(value, Expr::Field(_) | Expr::Index(_) | Expr::Reference(_) | Expr::Paren(_))
            || matches!(&value, Expr::Unary(unary) if matches!(unary.op, UnOp::Deref(_)));
        if is_place {
            each_operand(&mut value, |operand| *operand = self.settled(operand));
            return value;
        }
        let is_name = matches!(value, Expr::Path(_)) && self.temporary(&value) != Some(self.sent);
        if is_name || matches!(value, Expr::Lit(_) | Expr::Macro(_) | Expr::Closure(_)) || super::is_empty_tuple(&value)
        {
            return value;
        }
        let var = self.unit.vars.temporary("operand");
        let (shown, code, name) = (self.written(&value), self.explained(&value), self.set(var));
        self.show(shown);
        self.say(quote!(let #name = #code;));
        self.may_jump(&value);
        self.unit.vars.expr(var)
    }

    /// Most expressions evaluate their operands from left to right.
    fn in_order(&mut self, expr: &Expr) -> Expr {
        let mut apart = Apart { builder: self, operands: Vec::new() };
        visit::visit_expr(&mut apart, expr);
        let last = apart.operands.iter().rposition(|&is_apart| is_apart).unwrap_or(0);
        let (mut rest, mut index) = (expr.clone(), 0);
        each_operand(&mut rest, |operand| {
            if index <= last {
                *operand = if index < last { self.settled(operand) } else { self.value(operand) };
            }
            index += 1;
        });
        rest
    }

    /// `place += value` evaluates the value first if both are primitives, and the place first otherwise.
    fn update(&mut self, update: &syn::ExprBinary) -> Expr {
        let syn::ExprBinary { left, right, .. } = update;
        let acts = |expr: &Expr| self.is_apart(expr) || self.has_jumps(expr);
        let (left, right) = if acts(left) && acts(right) {
            let [value, place, after] = ["value", "place", "update"].map(|name| self.new_block(name));
            let choose = |this: &mut Self, [primitive, other]: [usize; 2]| {
                let arms = vec![Arm::to(primitive), Arm::to(other)];
                this.branch(BranchKind::If, quote!(if operands_are_primitives), arms, other);
            };
            choose(self, [value, place]);
            let right = self.settled(right);
            choose(self, [place, after]);
            let left = self.settled(left);
            choose(self, [after, value]);
            (left, right)
        } else {
            (self.operand(left), self.operand(right))
        };
        Expr::Binary(syn::ExprBinary { attrs: Vec::new(), left: Box::new(left), op: update.op, right: Box::new(right) })
    }

    /// The message of an assertion is evaluated only if it fails.
    fn assertion(&mut self, call: &syn::ExprCall, before: usize) -> Expr {
        if !call.args.iter().skip(before).any(|argument| self.is_apart(argument)) {
            return self.in_order(&Expr::Call(call.clone()));
        }
        let mut rest = call.clone();
        rest.args.iter_mut().take(before).for_each(|argument| *argument = self.settled(argument));
        self.only_if(quote!(the_assertion_fails), |this| {
            let rest = this.in_order(&Expr::Call(rest));
            this.put(&rest, None);
            this.stop(End::Diverge);
        });
        syntax::unit()
    }
}

/// Passes each expression that is directly inside `expr` to `rewrite`, in source order.
fn each_operand(expr: &mut Expr, rewrite: impl FnMut(&mut Expr)) {
    struct Each<F>(F);
    impl<F: FnMut(&mut Expr)> VisitMut for Each<F> {
        fn visit_expr_mut(&mut self, operand: &mut Expr) {
            (self.0)(operand);
        }
    }
    visit_mut::visit_expr_mut(&mut Each(rewrite), expr);
}

/// Notes of each such expression whether it must be taken apart.
struct Apart<'a, 'b> {
    builder: &'a Builder<'b>,
    operands: Vec<bool>,
}

impl Visit<'_> for Apart<'_, '_> {
    fn visit_expr(&mut self, operand: &Expr) {
        self.operands.push(self.builder.is_apart(operand));
    }
}

/// Rewrites the operand of a form.
struct Operand<'a> {
    marks: &'a Marks,
    rewrite: &'a mut dyn FnMut(&Expr) -> Expr,
}

impl VisitMut for Operand<'_> {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        match (matches!(self.marks.of(expr), Some((Role::Operand, _))), expr) {
            (true, Expr::Group(mark)) => *mark.expr = (self.rewrite)(&mark.expr),
            (_, expr) => visit_mut::visit_expr_mut(self, expr),
        }
    }
}
