//! Adds `move` to a closure that captures only immutable `Copy` variables. It then borrows no local, and can be stored.

use syn::visit_mut::{self, VisitMut};
use syn::{Block, Expr};

use crate::ir::Unit;
use crate::ir::vars::{Kind, VarId, Vars};
use crate::query::point::{self, stmt_suspends, suspends};
use crate::query::{kinds, macros, patterns};
use crate::syntax::{self, template};

pub fn copy_captures(body: &mut Block, unit: &Unit) {
    AddMove { vars: &unit.vars, is_inline: unit.signature.function.is_none(), yield_follows: false }
        .visit_block_mut(body);
}

struct AddMove<'a> {
    vars: &'a Vars,
    /// If so, a name that is no variable of the body may be one of the enclosing function's.
    is_inline: bool,
    /// Whether the innermost scope yields here or later. If not, it may have locals that resolution has not seen.
    yield_follows: bool,
}

/// What a closure does with variables.
struct Survey<'a> {
    vars: &'a Vars,
    is_inline: bool,
    declared: Vec<VarId>,
    used: Vec<VarId>,
    /// Those whose address it could return, which a copy's would not outlive.
    addressed: Vec<VarId>,
}

impl VisitMut for AddMove<'_> {
    fn visit_block_mut(&mut self, block: &mut Block) {
        let (outer, last_yield) = (self.yield_follows, block.stmts.iter().rposition(stmt_suspends));
        for (index, stmt) in block.stmts.iter_mut().enumerate() {
            self.yield_follows = Some(index) <= last_yield;
            self.visit_stmt_mut(stmt);
        }
        self.yield_follows = outer;
    }

    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        let outer = self.yield_follows;
        if let Expr::If(syn::ExprIf { then_branch: scope, .. }) | Expr::While(syn::ExprWhile { body: scope, .. }) = expr
        {
            self.yield_follows &= point::block_suspends(scope);
        }
        visit_mut::visit_expr_mut(self, expr);
        self.yield_follows = outer;
    }

    fn visit_arm_mut(&mut self, arm: &mut syn::Arm) {
        let outer = std::mem::replace(&mut self.yield_follows, suspends(&arm.body));
        visit_mut::visit_arm_mut(self, arm);
        self.yield_follows = outer;
    }

    fn visit_expr_closure_mut(&mut self, closure: &mut syn::ExprClosure) {
        let mut survey = Survey {
            vars: self.vars,
            is_inline: self.is_inline,
            declared: Vec::new(),
            used: Vec::new(),
            addressed: Vec::new(),
        };
        visit_mut::visit_expr_closure_mut(&mut survey, closure);
        survey.used.retain(|var| !survey.declared.contains(var));
        let is_copied = |var: &VarId| {
            self.vars[*var].is_fixed() && self.vars[*var].kind != Kind::Array && !survey.addressed.contains(var)
        };
        let may_take_more = !self.yield_follows && self.vars.may_name_unseen(&closure.body);
        if !may_take_more && !survey.used.is_empty() && survey.used.iter().all(is_copied) {
            if self.is_inline && closure.capture.is_none() {
                OnlyRead(self.vars).visit_expr_mut(&mut closure.body);
            }
            closure.capture.get_or_insert_default();
        }
    }

    fn visit_item_mut(&mut self, _: &mut syn::Item) {}
}

impl VisitMut for Survey<'_> {
    fn visit_pat_mut(&mut self, pat: &mut syn::Pat) {
        self.declared.extend(patterns::bindings(pat, self.vars));
        if self.is_inline && patterns::borrows_mutably(pat) {
            self.addressed.extend(self.vars.ids());
        }
        visit_mut::visit_pat_mut(self, pat);
    }

    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        let is_outer = |place: &Expr| matches!(place, Expr::Path(_)) && self.vars.of_expr(place).is_none();
        match &*expr {
            // It may change a variable from around an inline generator.
            _ if self.is_inline
                && syntax::assigned_place(expr).is_some_and(|place| point::contains(place, &is_outer)) =>
            {
                self.addressed.extend(self.vars.ids())
            }
            Expr::Reference(reference) if !matches!(syntax::bare(&reference.expr), Expr::Index(_)) => {
                self.addressed.extend(self.vars.of_expr(syntax::place_root(&reference.expr)));
            }
            // It may use a variable that it does not name.
            call if macros::kind(call) == Some(macros::MacroKind::Foreign) => self.addressed.extend(self.vars.ids()),
            other => self.used.extend(self.vars.of_expr(other)),
        }
        visit_mut::visit_expr_mut(self, expr);
    }
}

/// Reaches each outer name that could change through a `&`. A change to a copy would be lost, so rustc must refuse one.
struct OnlyRead<'a>(&'a Vars);

impl VisitMut for OnlyRead<'_> {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        visit_mut::visit_expr_mut(self, expr);
        let writes = macros::kind(expr) == Some(macros::MacroKind::Write { before: 1 });
        let (place, is_called) = match expr {
            Expr::Call(call) if writes && !call.args.is_empty() => (&mut call.args[0], false),
            Expr::Call(call) => (&mut *call.func, true),
            Expr::MethodCall(call) => (&mut *call.receiver, false),
            Expr::Reference(borrow) if borrow.mutability.is_some() => (&mut *borrow.expr, false),
            _ => return,
        };
        let root = syntax::place_root_mut(place);
        let Some(name) = syntax::as_ident(root).filter(|name| self.0.of_ident(name).is_none()) else { return };
        if !kinds::is_among(name, "Err Ok Some") {
            let outer = syntax::take(root);
            *root = if is_called { template!({ (&__0) }, outer) } else { template!({ (*&__0) }, outer) };
        }
    }

    fn visit_item_mut(&mut self, _: &mut syn::Item) {}
}
