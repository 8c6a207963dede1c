//! Which arms of a `match` are written after its test. rustc infers types in the order of the text, so an arm that
//! could learn one from an earlier arm that yields must stay behind that arm.

use syn::{Arm, Expr};

use super::Lowerer;
use crate::ir::vars::VarId;
use crate::query::point::{self, suspends};
use crate::syntax;

impl Lowerer<'_> {
    pub fn arms_after_the_test(&self, arms: &[Arm]) -> Vec<bool> {
        let mut settled: Vec<VarId> = Vec::new();
        let is_late = |arm: &Arm| {
            let mut open = self.unit.vars.named_in(&arm.body);
            open.retain(|var| self.open_types.contains(var));
            let needs_a_type = |part: &Expr| matches!(part, Expr::Field(_) | Expr::MethodCall(_) | Expr::Index(_));
            let is_late = suspends(&arm.body)
                || open.iter().any(|var| settled.contains(var))
                    && syntax::guard(&arm.pat).is_none()
                    && point::contains(&arm.body, &needs_a_type);
            settled.extend(open.into_iter().filter(|_| is_late));
            is_late
        };
        arms.iter().map(is_late).collect()
    }
}

/// Whether a `let` with this value and no type may leave its type for later code to settle.
pub fn leaves_type_open(value: Option<&Expr>) -> bool {
    match value.map(syntax::bare) {
        None => true,
        Some(Expr::Call(syn::ExprCall { func, args, .. })) => {
            let names = |name: &str| matches!(&**func, Expr::Path(callee) if callee.path.segments.iter().any(|part| part.ident == name));
            !names("String") && (args.is_empty() || names("with_capacity"))
        }
        Some(other) => syntax::as_ident(other).is_some_and(|name| name == "None"),
    }
}
