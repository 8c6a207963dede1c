//! Names the temporaries that a `let` extends to the end of its block, as in `let name = &make();`.

use syn::{Expr, Pat};

use super::operands::{self, Role, is_constant};
use super::{Lifter, Prefix, Step};
use crate::ir::{patterns, snapshot};
use crate::syntax;

impl Lifter<'_> {
    pub fn extend_temporaries(&mut self, pat: &Pat, value: &mut Expr, prefix: &mut Prefix) {
        if patterns::any(pat, &patterns::is_by_ref) {
            self.extend_place(value, prefix);
        } else if self.is_extending(value) {
            self.extend_value(value, prefix);
        }
    }

    pub fn is_extending(&self, value: &mut Expr) -> bool {
        if let Expr::Reference(reference) = syntax::bare(value) {
            let root = syntax::place_root(&reference.expr);
            let is_promoted = reference.mutability.is_none() && is_constant(root, &self.unit.vars);
            return !matches!(root, Expr::Path(_)) && !is_promoted;
        }
        passes_extension_on(value) && operands::operands(value).into_iter().any(|(part, _)| self.is_extending(part))
    }

    fn extend_value(&mut self, value: &mut Expr, prefix: &mut Prefix) {
        if let Expr::Reference(reference) = syntax::bare_mut(value) {
            return self.extend_place(&mut reference.expr, prefix);
        }
        let mut parts = operands::operands(value);
        let Some(last) = parts.iter_mut().rposition(|(part, _)| self.is_extending(part)) else { return };
        for (part, _) in parts.into_iter().take(last + 1) {
            if self.is_extending(part) {
                self.extend_value(part, prefix);
            } else if !is_constant(part, &self.unit.vars) && !syntax::is_place(part) {
                self.root(part);
                self.spill(part, Role::Value, prefix);
            }
        }
    }

    fn extend_place(&mut self, place: &mut Expr, prefix: &mut Prefix) {
        match syntax::bare_mut(place) {
            Expr::Field(syn::ExprField { base, .. }) | Expr::Index(syn::ExprIndex { expr: base, .. }) => {
                self.extend_place(base, prefix)
            }
            Expr::Unary(syn::ExprUnary { op: syn::UnOp::Deref(_), expr: base, .. }) => self.extend_place(base, prefix),
            Expr::Path(_) => {}
            value => {
                if self.is_extending(value) {
                    self.extend_value(value, prefix);
                }
                self.root(value);
                let var = self.unit.vars.mutable_temporary("borrowed");
                self.unit.vars[var].unnamed = snapshot::value_of(value, &self.unit.vars);
                prefix.steps.push(Step::Operand(var, std::mem::replace(value, self.unit.vars.expr(var))));
            }
        }
    }
}

fn passes_extension_on(value: &Expr) -> bool {
    match syntax::bare(value) {
        Expr::Array(_) | Expr::Tuple(_) | Expr::Struct(_) | Expr::Cast(_) => true,
        Expr::Call(call) => {
            matches!(&*call.func, Expr::Path(func) if syntax::last_name(&func.path).starts_with(char::is_uppercase))
        }
        _ => false,
    }
}
