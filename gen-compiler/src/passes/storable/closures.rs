//! Adds `move` to a closure that captures only immutable `Copy` variables. It then borrows no local, and can be stored.

use syn::visit_mut::{self, VisitMut};
use syn::{Block, Expr};

use crate::ir::vars::{Kind, VarId, Vars};
use crate::query::{macros, patterns};
use crate::syntax;

pub fn copy_captures(body: &mut Block, vars: &Vars) {
    AddMove(vars).visit_block_mut(body);
}

struct AddMove<'a>(&'a Vars);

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
        let mut survey = Survey { vars: self.0, declared: Vec::new(), used: Vec::new(), addressed: Vec::new() };
        visit_mut::visit_expr_closure_mut(&mut survey, closure);
        survey.used.retain(|var| !survey.declared.contains(var));
        let is_copied = |var: &VarId| {
            self.0[*var].is_fixed() && self.0[*var].kind != Kind::Array && !survey.addressed.contains(var)
        };
        if !survey.used.is_empty() && survey.used.iter().all(is_copied) {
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
        match &*expr {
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
