//! Adds `move` to a closure that captures only immutable `Copy` variables. It then borrows no local, and can be stored.

use proc_macro2::Ident;
use syn::visit_mut::{self, VisitMut};
use syn::{Block, Expr};

use crate::ir::Unit;
use crate::ir::vars::{Kind, VarId, Vars};
use crate::query::{macros, patterns};
use crate::syntax::{self, template};

pub fn copy_captures(body: &mut Block, unit: &Unit) {
    AddMove { vars: &unit.vars, is_inline: unit.signature.function.is_none() }.visit_block_mut(body);
}

struct AddMove<'a> {
    vars: &'a Vars,
    /// If so, a name that is no variable of the body may be one of the enclosing function's.
    is_inline: bool,
}

/// What a closure does with variables.
struct Survey<'a> {
    vars: &'a Vars,
    declared: Vec<VarId>,
    used: Vec<VarId>,
    /// Those whose address it could return, which a copy's would not outlive.
    addressed: Vec<VarId>,
}

impl VisitMut for AddMove<'_> {
    fn visit_expr_closure_mut(&mut self, closure: &mut syn::ExprClosure) {
        let mut survey = Survey { vars: self.vars, declared: Vec::new(), used: Vec::new(), addressed: Vec::new() };
        visit_mut::visit_expr_closure_mut(&mut survey, closure);
        survey.used.retain(|var| !survey.declared.contains(var));
        let is_copied = |var: &VarId| {
            self.vars[*var].is_fixed() && self.vars[*var].kind != Kind::Array && !survey.addressed.contains(var)
        };
        if !survey.used.is_empty() && survey.used.iter().all(is_copied) {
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
        visit_mut::visit_pat_mut(self, pat);
    }

    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        let is_outer = |place: &Expr| matches!(place, Expr::Path(_)) && self.vars.of_expr(place).is_none();
        match &*expr {
            _ if syntax::assigned_place(expr).is_some_and(|place| is_outer(syntax::place_root(place))) => {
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

/// Calls each outer name through a `&`. A copy of a closure with state would lose its changes, so rustc must refuse one.
struct OnlyRead<'a>(&'a Vars);

impl VisitMut for OnlyRead<'_> {
    fn visit_expr_call_mut(&mut self, call: &mut syn::ExprCall) {
        let is_outer =
            |name: &Ident| self.0.of_ident(name).is_none() && !name.to_string().starts_with(char::is_uppercase);
        if syntax::as_ident(&call.func).is_some_and(is_outer) {
            *call.func = template!({ (&__0) }, syntax::take(&mut call.func));
        }
        visit_mut::visit_expr_call_mut(self, call);
    }

    fn visit_item_mut(&mut self, _: &mut syn::Item) {}
}
