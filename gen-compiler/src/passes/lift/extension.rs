//! Names the temporaries that a `let` extends to the end of its block, as in `let name = &make();`.

use syn::{Block, Expr, Pat, Stmt};

use super::operands::{self, Role, is_constant};
use super::{Lifter, Prefix, Step};
use crate::ir::snapshot;
use crate::query::{macros, patterns};
use crate::syntax;

impl Lifter<'_> {
    pub fn extend_temporaries(&mut self, pat: &Pat, value: &mut Expr, prefix: &mut Prefix) {
        if let Expr::Reference(_) = syntax::bare(value) {
            self.refuse_unit_guard(value, prefix);
        }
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
        if tails(value).into_iter().any(|tail| self.is_extending(tail)) {
            return true;
        }
        passes_extension_on(value) && operands::operands(value).into_iter().any(|(part, _)| self.is_extending(part))
    }

    fn extend_value(&mut self, value: &mut Expr, prefix: &mut Prefix) {
        if let Expr::Reference(reference) = syntax::bare_mut(value) {
            return self.extend_place(&mut reference.expr, prefix);
        }
        if !passes_extension_on(value) {
            return tails(value).into_iter().for_each(|tail| self.extend_tail(tail, prefix));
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

    /// The temporaries of a block's or a branch's value are declared outside it, and set where they stood.
    fn extend_tail(&mut self, tail: &mut Expr, prefix: &mut Prefix) {
        if !self.is_extending(tail) {
            return;
        }
        let mut own = Prefix::default();
        self.extend_value(tail, &mut own);
        let mut stmts = self.statements(own, Some(prefix));
        if !stmts.is_empty() {
            stmts.push(syntax::tail(syntax::take(tail)));
            *tail = syntax::block(stmts);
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
                let var = macros::holder_of(value, "borrowed", &mut self.unit.vars);
                self.unit.vars[var].unnamed = snapshot::value_of(value, &self.unit.vars);
                prefix.steps.push(Step::Temporary(var, std::mem::replace(value, self.unit.vars.expr(var))));
            }
        }
    }
}

/// The expressions that give a block or a branch its value.
fn tails(value: &mut Expr) -> Vec<&mut Expr> {
    fn tail(block: &mut Block) -> Option<&mut Expr> {
        if let Some(Stmt::Expr(tail, None)) = block.stmts.last_mut() { Some(tail) } else { None }
    }
    match syntax::bare_mut(value) {
        Expr::Block(syn::ExprBlock { block, .. }) | Expr::Unsafe(syn::ExprUnsafe { block, .. }) => {
            tail(block).into_iter().collect()
        }
        Expr::If(syn::ExprIf { then_branch, else_branch: Some((_, otherwise)), .. }) => {
            tail(then_branch).into_iter().chain([&mut **otherwise]).collect()
        }
        Expr::Match(matched) => matched.arms.iter_mut().map(|arm| &mut *arm.body).collect(),
        _ => Vec::new(),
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
