//! The source text of expressions, by which a snapshot names the values that wait for a yield.
//!
//! The passes rewrite an expression long before it is known to wait. So in a generator that can be saved, it carries
//! its text as an attribute from parsing to lowering.

use proc_macro2::Span;
use syn::spanned::Spanned;
use syn::{Attribute, Expr, LitStr, Stmt};

use crate::ir::snapshot::Unnamed;
use crate::ir::vars::Vars;
use crate::syntax;

const MARK: &str = "__gen_source";

/// The mark for `expr`, if it is of a kind that could wait, and is no mere name.
pub fn mark_for(expr: &Expr, text: impl FnOnce() -> String) -> Option<Attribute> {
    use Expr::*;
    if matches!(expr, Path(_) | Lit(_) | Paren(_) | Group(_) | Let(_) | Closure(_) | ForLoop(_) | While(_)) {
        return None;
    }
    let (mark, text) = (syn::Ident::new(MARK, Span::call_site()), LitStr::new(&text(), expr.span()));
    Some(syn::parse_quote!(#[#mark(#text)]))
}

pub fn put_mark(expr: &mut Expr, mark: Option<Attribute>) {
    if mark.is_some() {
        take_mark(expr);
        syntax::attributes(expr).into_iter().for_each(|attrs| attrs.extend(mark.clone()));
    }
}

pub fn take_mark(expr: &mut Expr) -> Option<Attribute> {
    syntax::attributes(expr)?.extract_if(.., |attr| attr.path().is_ident(MARK)).last()
}

/// Passes the mark of `expr` on to whatever `rewrite` leaves in its place.
pub fn keeping_mark(expr: &mut Expr, rewrite: impl FnOnce(&mut Expr)) {
    let mark = take_mark(syntax::bare_mut(expr));
    rewrite(expr);
    put_mark(syntax::bare_mut(expr), mark);
}

/// Names a temporary that is given the value of `expr`.
pub fn value_of(expr: &mut Expr, vars: &Vars) -> Option<Unnamed> {
    let expr = syntax::bare_mut(expr);
    if let Some(mark) = take_mark(expr) {
        return mark.parse_args().ok().map(Unnamed::Value);
    }
    match (vars.of_expr(expr), expr) {
        (Some(var), expr) => {
            let named = || Unnamed::Value(LitStr::new(&vars[var].spelling.to_string(), expr.span()));
            vars[var].unnamed.clone().or_else(|| Some(named()))
        }
        // Lifting has put a block around it.
        (_, Expr::Block(syn::ExprBlock { block, .. })) => match block.stmts.last_mut()? {
            Stmt::Expr(tail, None) => value_of(tail, vars),
            _ => None,
        },
        _ => None,
    }
}
