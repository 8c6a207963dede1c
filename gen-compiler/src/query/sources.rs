//! Finds the source text of an expression, by which a snapshot names a value that waits for a yield.
//!
//! The texts are in `Unit::sources`. The passes move and rewrite an expression long before it is known to wait, and a
//! node has no identity that would last. So from parsing to lowering it is marked with the number of its text.

use quote::format_ident;
use syn::spanned::Spanned;
use syn::{Attribute, Expr, LitStr, Stmt};

use crate::ir::Unit;
use crate::ir::snapshot::{SourceId, Unnamed};
use crate::syntax;

const PREFIX: &str = "__gen_source_";

/// Whether `expr` is of a kind that could wait, and is no mere name.
pub fn may_wait(expr: &Expr) -> bool {
    use Expr::*;
    !matches!(expr, Path(_) | Lit(_) | Paren(_) | Group(_) | Let(_) | Closure(_) | ForLoop(_) | While(_))
}

pub fn put_mark(expr: &mut Expr, mark: Option<SourceId>) {
    if let Some(SourceId(number)) = mark {
        take_mark(expr);
        let name = format_ident!("{PREFIX}{number}");
        syntax::attributes(expr).into_iter().for_each(|attrs| attrs.push(syn::parse_quote!(#[#name])));
    }
}

pub fn take_mark(expr: &mut Expr) -> Option<SourceId> {
    let source = |attr: &Attribute| attr.path().get_ident()?.to_string().strip_prefix(PREFIX)?.parse().ok();
    let mark = syntax::attributes(expr)?.extract_if(.., |attr| source(attr).is_some()).last()?;
    source(&mark).map(SourceId)
}

/// Passes the mark of `expr` on to whatever `rewrite` leaves in its place.
pub fn keeping_mark(expr: &mut Expr, rewrite: impl FnOnce(&mut Expr)) {
    let mark = take_mark(syntax::bare_mut(expr));
    rewrite(expr);
    put_mark(syntax::bare_mut(expr), mark);
}

/// Names a temporary that is given the value of `expr`.
pub fn value_of(expr: &mut Expr, unit: &Unit) -> Option<Unnamed> {
    let (expr, vars) = (syntax::bare_mut(expr), &unit.vars);
    if let Some(mark) = take_mark(expr) {
        return unit.sources.get(mark).cloned().map(Unnamed::Value);
    }
    match (vars.of_expr(expr), expr) {
        (Some(var), expr) => {
            let named = || Unnamed::Value(LitStr::new(&vars[var].spelling.to_string(), expr.span()));
            vars[var].unnamed.clone().or_else(|| Some(named()))
        }
        // Lifting has put a block around it.
        (_, Expr::Block(syn::ExprBlock { block, .. })) => match block.stmts.last_mut()? {
            Stmt::Expr(tail, None) => value_of(tail, unit),
            _ => None,
        },
        _ => None,
    }
}
