//! Which arms of a `match` are written after its test. rustc infers types in the order of the text, so an arm that
//! could learn one from an earlier arm that yields must stay behind that arm.

use syn::{Arm, Expr, Lit};

use super::Lowerer;
use crate::ir::vars::VarId;
use crate::query::patterns;
use crate::query::point::{self, suspends};
use crate::syntax;

impl Lowerer<'_> {
    /// With `is_place`, the matched value stays where it is.
    pub fn arms_after_the_test(&self, arms: &[Arm], is_place: bool) -> Vec<bool> {
        let vars = &self.unit.vars;
        // What a later arm leaves of a value gets a name, which would change the entries of a snapshot.
        let is_free = !self.unit.signature.snapshot || is_place || arms.iter().any(|arm| patterns::is_scalar(&arm.pat));
        let mut mentioned: Vec<VarId> = Vec::new();
        let mut settled: Vec<VarId> = Vec::new();
        let is_late = |arm: &Arm| {
            let mut open = self.unit.vars.named_in(&arm.body);
            open.retain(|var| self.open_types.contains(var));
            let needs_a_type = |part: &Expr| matches!(part, Expr::Field(_) | Expr::MethodCall(_) | Expr::Index(_));
            // On a number of no type yet, the method of a trait is found before the number's own.
            let is_open_number = |var: &VarId| is_free && self.open_numbers.contains(var) && mentioned.contains(var);
            let calls_on_number = |part: &Expr| matches!(part, Expr::MethodCall(call) if vars.named_in(&call.receiver).iter().any(is_open_number));
            let learns_a_type = open.iter().any(|var| settled.contains(var))
                && point::contains(&arm.body, &needs_a_type)
                || point::contains(&arm.body, &calls_on_number);
            let is_late = suspends(&arm.body) || learns_a_type && syntax::guard(&arm.pat).is_none();
            mentioned.extend(vars.named_in(&arm.body).into_iter().filter(|_| is_late));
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

/// Whether `value` may have the type of a number with no suffix in it.
pub fn is_open_number(value: &Expr) -> bool {
    let is_open = |part: &Expr| match part {
        Expr::Lit(syn::ExprLit { lit: Lit::Int(number), .. }) => number.suffix().is_empty(),
        Expr::Lit(syn::ExprLit { lit: Lit::Float(number), .. }) => number.suffix().is_empty(),
        _ => false,
    };
    point::contains(value, &is_open)
        && !point::contains(value, &|part| matches!(part, Expr::Cast(_) | Expr::MethodCall(_)))
}
