//! A first operand that Rust would have copied before a later one changes it.

use std::iter::successors;

use quote::ToTokens;
use syn::Expr;

use super::operands::Role;
use super::{Lifter, Prefix};
use crate::ir::vars::Kind;
use crate::query::point::{self, Point, suspends};
use crate::syntax::{self, template};

impl Lifter<'_> {
    /// In `self.position < yield_!(self.advance())`, reads the left side now if its type turns out to be `Copy`.
    /// It gives what is to replace that side once the right one has been lifted.
    pub fn read_compared(&mut self, expr: &Expr, prefix: &mut Prefix) -> Option<Expr> {
        let Expr::Binary(syn::ExprBinary { left, op, right, .. }) = expr else { return None };
        let (vars, rt) = (&self.unit.vars, self.unit.fixed.rt.clone());
        let var = vars.of_expr(syntax::place_root(left))?;
        let is_call = |part: &Expr| matches!(part, Expr::Call(_) | Expr::MethodCall(_));
        let may_change = |part: &Expr| is_call(part) && Point::of(part).is_none() && vars.named_in(part).contains(&var);
        let is_fixed = vars[var].mutability.is_none() && vars[var].kind == Kind::Copy;
        if !syntax::is_comparison(op) || !suspends(right) || is_fixed || vars[var].is_number {
            return None;
        }
        // The place is written twice, so it must have no effects.
        (point::contains(right, &may_change) && !point::contains(left, &is_call) && !overwrites(right, left)).then(
            || {
                let mut reading = template!({ {
                #[allow(unused_imports)]
                use #rt::{ReadLater as _, ReadNow as _};
                (&#rt::Compared(&__0)).read()
            } }, (**left).clone());
                self.spill(&mut reading, Role::Value, prefix);
                template!({ *#rt::Reading::or(&__0, &__1) }, reading, (**left).clone())
            },
        )
    }
}

/// Whether `expr` assigns to `place`, or to a place that it is a part of.
pub fn overwrites(expr: &Expr, place: &Expr) -> bool {
    let text = |place: &Expr| syntax::bare(place).to_token_stream().to_string();
    let holds_place =
        |left: &Expr| successors(Some(place), |part| syntax::place_base(part)).any(|part| text(part) == text(left));
    syntax::is_place(place) && point::contains(expr, &|part| syntax::assigned_place(part).is_some_and(holds_place))
}
