//! Moves a block's items to its head, where the code on both sides of a yield can see them.
//!
//! A macro is visible only after its definition. One that would change the meaning of earlier code starts a block of its
//! own instead. One after the last yield stays where it is, since it may name the variables there.

use syn::Stmt;

use crate::ir::Unit;
use crate::query::items;
use crate::query::macros::{self, MacroKind};
use crate::query::point::stmt_suspends;
use crate::syntax;

/// Gives the statements that are left.
pub fn hoist(mut stmts: Vec<Stmt>, hoisted: &mut Vec<Stmt>, unit: &Unit) -> Vec<Stmt> {
    hoisted.extend(stmts.drain(..stmts.iter().take_while(|stmt| matches!(stmt, Stmt::Item(_))).count()));
    hoisted.extend(items::take(&mut stmts, &unit.fixed.rt));
    let last_yield = stmts.iter().rposition(stmt_suspends);
    let (mut code, mut stmts) = (Vec::new(), stmts.into_iter().enumerate());
    while let Some((index, stmt)) = stmts.next() {
        match syntax::defined_macro(&stmt).filter(|_| Some(index) < last_yield) {
            Some(name) if items::may_call(&code, name) => {
                let inner = [stmt].into_iter().chain(stmts.by_ref().map(|(_, stmt)| stmt));
                code.push(syntax::tail(syntax::block(inner.collect())));
            }
            Some(_) => hoisted.push(stmt),
            None => code.push(stmt),
        }
    }
    code
}

/// `stmts`, with a check before each macro that could declare an item. A tail could do that only if it `has_no_value`.
pub fn confirm_none_hidden(stmts: Vec<Stmt>, has_no_value: bool, unit: &mut Unit) -> Vec<Stmt> {
    let checked = |stmt: Stmt| {
        let call = match &stmt {
            Stmt::Expr(call, semicolon) if semicolon.is_some() || has_no_value => Some(call),
            _ => None,
        };
        let call = call.filter(|call| macros::kind(call) == Some(MacroKind::Foreign));
        call.map(|call| syntax::statement(items::declares_none(call, unit))).into_iter().chain([stmt])
    };
    stmts.into_iter().flat_map(checked).collect()
}
