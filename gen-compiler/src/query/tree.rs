//! Questions about the lowered tree.

use syn::Stmt;

use super::macros;
use crate::ir::tree::{Block, Node};

/// Whether `block` must be written with braces.
pub fn is_scope(block: &Block) -> bool {
    let declares = |node: &Node| match node {
        Node::Leaf(stmt) => !matches!(&**stmt, Stmt::Expr(expr, _) if macros::kind(expr).is_none()),
        _ => false,
    };
    block.label.is_some()
        || block.unsafety.is_some()
        || !block.locals.is_empty()
        || !block.items.is_empty()
        || block.nodes.iter().rev().take_while(|node| matches!(node, Node::Leaf(_))).any(declares)
}
