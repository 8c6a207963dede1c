//! Moves a block's items to its head, where the code on both sides of a yield can see them.
//!
//! A macro is visible only after its definition. One that would change the meaning of earlier code starts a block of its
//! own instead. One after the last yield stays where it is, since it may name the variables there.

use proc_macro2::Ident;
use syn::{Expr, Stmt};

use crate::query::macros::{self, MacroKind};
use crate::query::point::{self, stmt_suspends};
use crate::syntax;

/// Gives the statements that are left.
pub fn hoist(stmts: Vec<Stmt>, hoisted: &mut Vec<Stmt>) -> Vec<Stmt> {
    let last_yield = stmts.iter().rposition(stmt_suspends);
    let (mut code, mut left_behind, mut cut) = (Vec::new(), Vec::<Ident>::new(), None);
    for (index, stmt) in stmts.into_iter().enumerate() {
        let stays = match syntax::defined_macro(&stmt) {
            Some(name) => {
                let precedes_yield = Some(index) < last_yield;
                cut = cut.or_else(|| (precedes_yield && may_call(&code, name)).then_some(code.len()));
                let stays = cut.is_some() || !precedes_yield;
                left_behind.extend(stays.then(|| name.clone()));
                stays
            }
            None => !matches!(stmt, Stmt::Item(_)) || syntax::mentions(&stmt, &left_behind),
        };
        if stays { code.push(stmt) } else { hoisted.push(stmt) }
    }
    let inner = cut.map(|at| code.split_off(at));
    code.extend(inner.map(|inner| syntax::tail(syntax::block(inner))));
    code
}

/// Whether `code` may call a macro of this name, as any macro that we cannot see into may.
fn may_call(code: &[Stmt], name: &Ident) -> bool {
    let code = syntax::block(code.to_vec());
    syntax::mentions(&code, std::slice::from_ref(name))
        || point::contains(&code, &|part: &Expr| macros::kind(part) == Some(MacroKind::Foreign))
}
