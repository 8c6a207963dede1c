//! The expressions that give a block, a branch or a loop its value.

use syn::{Block, Expr, Stmt};

use super::{macros, point};
use crate::syntax;

/// Each value that `expr` may have.
pub fn values(expr: &Expr) -> Vec<Expr> {
    let mut found = Vec::new();
    add_values(expr, &mut found);
    found
}

fn add_values(expr: &Expr, found: &mut Vec<Expr>) {
    if let Expr::Loop(syn::ExprLoop { label: Some(label), .. })
    | Expr::Block(syn::ExprBlock { label: Some(label), .. }) = syntax::bare(expr)
    {
        point::each(expr, &mut |part| match part {
            Expr::Break(syn::ExprBreak { label: Some(left), expr: Some(value), .. }) if *left == label.name => {
                add_values(value, found)
            }
            _ => {}
        });
    }
    match syntax::bare(expr) {
        Expr::Block(syn::ExprBlock { block, .. }) | Expr::Unsafe(syn::ExprUnsafe { block, .. }) => {
            add_tail(block, found)
        }
        Expr::If(branch) => {
            add_tail(&branch.then_branch, found);
            branch.else_branch.iter().for_each(|(_, otherwise)| add_values(otherwise, found));
        }
        Expr::Match(matched) => matched.arms.iter().for_each(|arm| add_values(&arm.body, found)),
        Expr::Loop(_) => {}
        jump if macros::diverges(jump) => {}
        value => found.push(value.clone()),
    }
}

fn add_tail(block: &Block, found: &mut Vec<Expr>) {
    if let Some(Stmt::Expr(tail, None)) = block.stmts.last() {
        add_values(tail, found);
    }
}
