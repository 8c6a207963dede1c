//! A patch passes an expression through a function. These are the places where that would change its temporaries or its type.

use std::collections::HashSet;

use syn::{BinOp, Block, Expr};

use crate::edition::Edition;
use crate::ir::Unit;
use crate::ir::flow::NodeId;
use crate::ir::vars::Vars;
use crate::query::extension::{borrowed, extending_parts, is_extending};
use crate::query::macros::{self, MacroKind};
use crate::query::{operands, point, scopes};
use crate::syntax;

/// Where an expression stands.
#[derive(Clone, Copy, Default)]
pub struct Standing {
    /// See `query/scopes.rs`.
    is_own_scope: bool,
    /// Whether a `let` may extend one of its temporaries.
    extends: bool,
    /// Whether a type may be expected of it that it need not have, as under a `&`.
    pub is_uncoerced: bool,
}

impl Standing {
    /// Readies `expr` to be an argument, which it then stands as.
    pub fn shield(&mut self, expr: &mut Expr, unit: &Unit) {
        let Self { is_own_scope, extends, .. } = std::mem::take(self);
        if is_own_scope {
            scopes::keep_own_scope(expr, unit);
        }
        if extends {
            confirm_borrows_unextended(expr, unit);
            confirm_unextended(expr, unit);
        }
    }
}

/// A block or a branch drops the temporaries of its tail itself, so each borrow there has a check of its own.
fn confirm_borrows_unextended(value: &mut Expr, unit: &Unit) {
    for part in extending_parts(value) {
        if borrowed(part).is_some() && is_extending(part, &unit.vars) {
            confirm_unextended(part, unit);
        } else {
            confirm_borrows_unextended(part, unit);
        }
    }
}

fn confirm_unextended(value: &mut Expr, unit: &Unit) {
    macros::check_value(&unit.fixed.rt, "if_it_borrows_a_temporary__give_that_a_let_of_its_own", value);
}

/// The expressions and blocks in such places, each noted when its parent is visited.
#[derive(Default)]
pub struct Surroundings {
    own_scopes: HashSet<NodeId>,
    extending: HashSet<NodeId>,
    uncoerced: HashSet<NodeId>,
}

impl Surroundings {
    pub fn take(&mut self, node: NodeId) -> Standing {
        Standing {
            is_own_scope: self.own_scopes.remove(&node),
            extends: self.extending.remove(&node),
            is_uncoerced: self.uncoerced.remove(&node),
        }
    }

    pub fn note_parts(&mut self, expr: &Expr) {
        let scopes: Vec<&Expr> = match expr {
            Expr::If(syn::ExprIf { cond, .. }) | Expr::While(syn::ExprWhile { cond, .. }) => vec![cond],
            Expr::Binary(lazy) if matches!(lazy.op, BinOp::And(_) | BinOp::Or(_)) => vec![&lazy.left, &lazy.right],
            Expr::Match(matched) => matched.arms.iter().filter_map(|arm| syntax::guard(&arm.pat)).collect(),
            _ => macros::kept_as_tail(expr).into_iter().collect(),
        };
        self.own_scopes.extend(scopes.into_iter().map(|scope| NodeId::of(syntax::bare(scope))));
        let uncoerced = match expr {
            Expr::Reference(syn::ExprReference { expr, .. }) | Expr::Unary(syn::ExprUnary { expr, .. }) => {
                Some(&**expr)
            }
            Expr::Call(test) if macros::kind(expr) == Some(MacroKind::Assert { before: 1 }) => test.args.first(),
            _ => None,
        };
        self.uncoerced.extend(uncoerced.map(|operand| NodeId::of(syntax::bare(operand))));
    }

    pub fn note_tail(&mut self, block: &mut Block, edition: Edition) {
        let tail = operands::tail(block).filter(|_| edition == Edition::E2024);
        self.own_scopes.extend(tail.map(|tail| NodeId::of(syntax::bare(tail))));
    }

    /// Notes the parts of a `let`'s value that may extend a temporary, and says whether it has any.
    pub fn note_extending(&mut self, value: &mut Expr, vars: &Vars) -> bool {
        let (written, value) = (NodeId::of(&*value), syntax::bare_mut(value));
        let mut extends = matches!(macros::kind(value), Some(MacroKind::Foreign | MacroKind::Write { before: 0 }));
        // A constructor may be spelled in lower case.
        let parts: Vec<&mut Expr> = match value {
            Expr::Reference(_) | Expr::RawAddr(_) => {
                extends = is_extending(value, vars);
                borrowed(value).map(|(place, _)| syntax::place_root_mut(place)).into_iter().collect()
            }
            Expr::Call(_) if matches!(macros::kind(value), None | Some(MacroKind::Write { before: 0 })) => {
                point::operands_mut(value).collect()
            }
            _ => extending_parts(value),
        };
        for part in parts {
            extends |= self.note_extending(part, vars);
        }
        if extends {
            self.extending.extend([written, NodeId::of(&*value)]);
            if let Expr::Block(syn::ExprBlock { block, .. }) | Expr::If(syn::ExprIf { then_branch: block, .. }) = value
            {
                self.extending.insert(NodeId::of(&*block));
            }
        }
        extends
    }
}
