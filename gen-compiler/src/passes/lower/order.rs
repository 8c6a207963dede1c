//! Which arms of a `match` are written after its test. rustc infers types in the order of the text, so an arm that
//! could learn one from an earlier arm that yields must stay behind that arm.

use syn::{Arm, Expr, Pat};

use super::Lowerer;
use super::patterns::can_bind_leftovers;
use crate::ir::flow::Leftovers;
use crate::ir::vars::{Kind, VarId};
use crate::query::patterns;
use crate::query::point::{self, suspends};
use crate::syntax;

impl Lowerer<'_> {
    /// With `is_place`, the matched value stays where it is.
    pub fn arms_after_the_test(&self, arms: &[Arm], is_place: bool) -> Vec<bool> {
        let vars = &self.unit.vars;
        let holds_nothing = is_place || arms.iter().any(|arm| patterns::is_scalar(&arm.pat));
        let mut settled: Vec<VarId> = Vec::new();
        let is_late = |arm: &Arm| {
            let mut open = vars.named_in(&arm.body);
            open.retain(|&var| vars[var].ty.is_none() && self.unit.params.iter().all(|param| param.var != var));
            let needs_a_type = |part: &Expr| matches!(part, Expr::Field(_) | Expr::MethodCall(_) | Expr::Index(_));
            let must_learn = open.iter().any(|var| settled.contains(var) && self.open_types.contains(var))
                && point::contains(&arm.body, &needs_a_type);
            // On a number of no type yet, the method of a trait is found before the number's own.
            let is_number = |var: &VarId| vars[*var].kind == Kind::Number;
            let is_settled = |var: &VarId| {
                settled.contains(var) || open.contains(var) && is_number(var) && settled.iter().any(is_number)
            };
            let calls_on_one = |part: &Expr| matches!(part, Expr::MethodCall(call) if vars.named_in(&call.receiver).iter().any(is_settled));
            let may_learn = point::contains(&arm.body, &calls_on_one) && self.is_free_to_move(&arm.pat, holds_nothing);
            let can_move = syntax::guard(&arm.pat).is_none_or(|guard| {
                holds_nothing
                    && !point::contains(guard, &|part| matches!(part, Expr::Let(_)))
                    && !patterns::any(&arm.pat, &|part| matches!(part, Pat::Or(_)))
            });
            let is_late = suspends(&arm.body) || (must_learn || may_learn) && can_move;
            settled.extend(open.into_iter().filter(|_| is_late));
            is_late
        };
        arms.iter().map(is_late).collect()
    }

    /// Whether an arm with this pattern can follow the test and change nothing in how the value is held.
    fn is_free_to_move(&self, pat: &Pat, holds_nothing: bool) -> bool {
        let vars = &self.unit.vars;
        // What it leaves gets a name, which would change the entries of a snapshot.
        let is_unseen = !self.unit.signature.snapshot || patterns::leftovers(pat, vars) == Leftovers::Nothing;
        !patterns::any(pat, &|part| matches!(part, Pat::Macro(_)))
            && (holds_nothing || is_unseen && can_bind_leftovers(pat, vars))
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
