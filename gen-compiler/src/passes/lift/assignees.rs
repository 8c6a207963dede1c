//! A destructuring assignment drops the temporaries of its value, and what it leaves of that, before it assigns. Once
//! those have names, that takes Rust's own expansion:
//!
//! ```text
//! (a, _) = f(lock().len(), yield_!(1))        { let (part, _) = f(lock().len(), yield_!(1)); a = part; }
//! ```

use quote::ToTokens;
use syn::parse::Parser;
use syn::{Expr, Pat, Stmt};

use super::Lifter;
use crate::names::generated_at;
use crate::query::macros;
use crate::query::operands::is_destructuring;
use crate::query::point::suspends;
use crate::syntax;

impl Lifter<'_> {
    pub fn expand_destructuring(&mut self, expr: &mut Expr) {
        let Expr::Assign(assign) = expr else { return };
        if !is_destructuring(&assign.left) || suspends(&assign.left) {
            return;
        }
        let (mut shape, mut stmts) = ((*assign.left).clone(), Vec::new());
        self.name_assignees(&mut shape, &mut stmts);
        if let Ok(pat) = Pat::parse_single.parse2(shape.into_token_stream()) {
            stmts.insert(0, syntax::local(pat, Some(syntax::take(&mut assign.right))));
            *expr = syntax::block(stmts);
        }
    }

    fn name_assignees(&mut self, left: &mut Expr, assignments: &mut Vec<Stmt>) {
        syntax::attributes(left).into_iter().for_each(Vec::clear);
        let has_parts = is_destructuring(left);
        let parts: Vec<&mut Expr> = match left {
            Expr::Infer(_) | Expr::Range(_) => return,
            _ if !has_parts => {
                let part = self.unit.vars.temporary("part");
                let place = std::mem::replace(left, self.unit.vars.expr(part));
                if matches!(place, Expr::Path(_)) && self.unit.vars.of_expr(&place).is_none() {
                    let (check, span) =
                        ("if_this_is_a_unit_struct__write_an_underscore", generated_at(syntax::first_span(&place)));
                    assignments.push(syntax::statement(macros::types_only_at(
                        &self.unit.fixed.rt,
                        check,
                        span,
                        quote::quote!(_),
                        vec![place.clone()],
                    )));
                }
                return assignments.push(syntax::statement(syntax::assign(place, self.unit.vars.expr(part))));
            }
            Expr::Tuple(syn::ExprTuple { elems, .. })
            | Expr::Array(syn::ExprArray { elems, .. })
            | Expr::Call(syn::ExprCall { args: elems, .. }) => elems.iter_mut().collect(),
            Expr::Struct(literal) => literal.fields.iter_mut().map(|field| &mut field.expr).collect(),
            Expr::Paren(inner) => vec![&mut inner.expr],
            _ => Vec::new(),
        };
        parts.into_iter().for_each(|part| self.name_assignees(part, assignments));
    }
}
