//! The parts of a `let`'s value whose temporaries live to the end of its block.

use syn::{Expr, RangeLimits};

use super::macros::{self, MacroKind};
use super::operands::{self, Role};
use super::point;
use crate::ir::vars::Vars;
use crate::syntax;

/// Whether `value` has such a temporary.
pub fn is_extending(value: &mut Expr, vars: &Vars) -> bool {
    if let Some((place, is_mutable)) = borrowed(value) {
        return match syntax::place_root_mut(place) {
            Expr::Lit(_) => is_mutable,
            Expr::Array(array) if array.elems.is_empty() => false,
            root => vars.of_expr(root).is_none(),
        };
    }
    extending_parts(value).into_iter().any(|part| is_extending(part, vars))
}

/// Whether it may have one, which a macro or a constructor in lower case could hide.
pub fn may_be_extending(value: &mut Expr, vars: &Vars) -> bool {
    let value = syntax::bare_mut(value);
    match macros::kind(value) {
        Some(kind) => matches!(kind, MacroKind::Foreign | MacroKind::Write { before: 0 }),
        None if matches!(value, Expr::Call(_)) => point::operands_mut(value).any(|part| may_be_extending(part, vars)),
        None if borrowed(value).is_some() => is_extending(value, vars),
        None => extending_parts(value).into_iter().any(|part| may_be_extending(part, vars)),
    }
}

/// The operand of a borrow, and whether that is mutable.
pub fn borrowed(value: &mut Expr) -> Option<(&mut Expr, bool)> {
    match syntax::bare_mut(value) {
        Expr::Reference(borrow) => Some((&mut borrow.expr, borrow.mutability.is_some())),
        Expr::RawAddr(borrow) => Some((&mut borrow.expr, matches!(borrow.mutability, syn::PointerMutability::Mut(_)))),
        _ => None,
    }
}

/// The path of a call that is taken for a tuple struct or a variant.
pub fn constructor(value: &Expr) -> Option<&Expr> {
    let Expr::Call(call) = value else { return None };
    let func @ Expr::Path(callee) = syntax::bare(&call.func) else { return None };
    // A variant that is reached through a type extends nothing.
    let is_in_type =
        callee.qself.is_some() || callee.path.segments.len() > 1 && callee.path.segments[0].ident == "Self";
    (!is_in_type && syntax::last_name(&callee.path).starts_with(char::is_uppercase)).then_some(func)
}

/// The parts of `value` that are extended if it is.
pub fn extending_parts(value: &mut Expr) -> Vec<&mut Expr> {
    let value = syntax::bare_mut(value);
    // `start..=end` is a call, and each other range a struct.
    let is_call = matches!(value, Expr::Range(syn::ExprRange { start: Some(_), limits: RangeLimits::Closed(_), .. }));
    if constructor(value).is_some()
        || matches!(value, Expr::Array(_) | Expr::Tuple(_) | Expr::Struct(_) | Expr::Cast(_) | Expr::Range(_))
            && !is_call
    {
        let parts = operands::operands(value).into_iter();
        return parts.filter_map(|(part, role)| (role == Role::Value).then_some(part)).collect();
    }
    match value {
        Expr::Block(syn::ExprBlock { block, .. }) | Expr::Unsafe(syn::ExprUnsafe { block, .. }) => {
            operands::tail(block).into_iter().collect()
        }
        Expr::If(syn::ExprIf { then_branch, else_branch: Some((_, otherwise)), .. }) => {
            operands::tail(then_branch).into_iter().chain([&mut **otherwise]).collect()
        }
        Expr::Match(matched) => matched.arms.iter_mut().map(|arm| &mut *arm.body).collect(),
        _ => Vec::new(),
    }
}
