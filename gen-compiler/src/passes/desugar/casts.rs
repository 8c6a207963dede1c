//! A literal at the end of a block takes its type from a cast of that block. It would not once the block is taken apart,
//! so it gets a cast of its own. A macro there may hide a literal, and be put in a check, so the cast moves to it:
//!
//! ```text
//! { yield_!(1); 0xFFFF_FFFF } as u64        { yield_!(1); 0xFFFF_FFFF as u64 } as u64
//! { start(); mask!() } as u64               { start(); mask!() as u64 }
//! ```

use quote::ToTokens;
use syn::{Expr, Lit, Stmt, Type, UnOp};

use crate::ir::vars::Vars;
use crate::query::branches;
use crate::query::macros::{self, MacroKind};
use crate::query::point::{self, Point};
use crate::syntax::{self, template};

pub fn bring_to_literal(expr: &mut Expr, vars: &Vars) {
    if macros::under_cast(expr).is_some() {
        return;
    }
    let Expr::Cast(cast) = expr else { return };
    let takes_apart = |part: &Expr| {
        Point::of(part).is_some()
            || macros::kind(part) == Some(MacroKind::Finally)
            || matches!(part, Expr::Block(syn::ExprBlock { label: Some(_), .. }))
    };
    let is_pointer = matches!(*cast.ty, Type::Ptr(_));
    // A reference gives a literal no type, nor does any other target with a `_`.
    let has_hole = syntax::find_ident(cast.ty.to_token_stream(), &|name| name == "_").is_some();
    if !is_pointer && has_hole || matches!(*cast.ty, Type::Reference(_)) {
        return;
    }
    let is_taken_apart = point::contains(&cast.expr, &takes_apart);
    if (Target { ty: &cast.ty, vars, is_pointer, is_taken_apart }).reach(&mut cast.expr, false) {
        *expr = syntax::take(syntax::bare_mut(&mut cast.expr));
    }
}

struct Target<'a> {
    ty: &'a Type,
    vars: &'a Vars,
    is_pointer: bool,
    is_taken_apart: bool,
}

impl Target<'_> {
    /// It says whether `value` now has the target type, and needs no cast around it.
    fn reach(&self, value: &mut Expr, is_signed: bool) -> bool {
        let (value, ty) = (syntax::bare_mut(value), self.ty);
        let is_macro = macros::kind(syntax::unsigned(value)) == Some(MacroKind::Foreign);
        let is_open = is_literal(value) && self.gives_type(value) || matches!(value, Expr::Const(_)) && !is_signed;
        if is_macro || is_open && self.is_taken_apart {
            // Under an operator a second cast must convert nothing, which rustc confirms.
            *value = match is_signed || self.is_pointer && is_literal(value) {
                true if self.is_pointer => template!({ ::core::convert::identity::<usize>(__0) }, syntax::take(value)),
                true => template!({ ::core::convert::identity::<#ty>(__0) }, syntax::take(value)),
                false => template!({ __0 as #ty }, syntax::take(value)),
            };
            return matches!(value, Expr::Cast(_)) && (is_macro || self.is_pointer);
        }
        let is_labeled = matches!(value, Expr::Block(syn::ExprBlock { label: Some(_), .. }));
        // The block's other values have the type of its tail, which a cast of a macro may change.
        let values = if is_labeled { branches::values(value) } else { Vec::new() };
        if values.len() > 1 && values.last().is_some_and(macros::is_foreign) {
            return false;
        }
        match value {
            Expr::Unary(syn::ExprUnary { op: UnOp::Neg(_) | UnOp::Not(_), expr, .. }) => self.reach(expr, true),
            Expr::Block(syn::ExprBlock { block, .. }) | Expr::Unsafe(syn::ExprUnsafe { block, .. }) => {
                let is_declared = |name: &proc_macro2::Ident| self.vars.declared.contains(&name.to_string());
                let may_hide_type = block.stmts.iter().any(|stmt| matches!(stmt, Stmt::Item(_)))
                    && syntax::find_ident(ty.to_token_stream(), &is_declared).is_some();
                let Some(Stmt::Expr(tail, None)) = block.stmts.last_mut() else { return false };
                !may_hide_type && self.reach(tail, is_signed) && !is_labeled
            }
            _ => false,
        }
    }

    /// Whether the cast may decide the type of `literal`.
    fn gives_type(&self, literal: &Expr) -> bool {
        let name = self.ty.to_token_stream().to_string();
        let is_sized_as = |letters: &[char]| {
            name.strip_prefix(letters).is_some_and(|bits| bits == "size" || bits.parse::<u8>().is_ok())
        };
        let (is_integer, is_float) = (is_sized_as(&['i', 'u']), is_sized_as(&['f']));
        let is_unknown = !is_integer && !is_float;
        point::contains(literal, &|part| match part {
            Expr::Lit(syn::ExprLit { lit: Lit::Int(number), .. }) => {
                number.suffix().is_empty() && (is_integer || is_unknown)
            }
            Expr::Lit(syn::ExprLit { lit: Lit::Float(number), .. }) => {
                number.suffix().is_empty() && (is_float || is_unknown)
            }
            _ => false,
        })
    }
}

fn is_literal(value: &Expr) -> bool {
    !point::contains(value, &|part| !matches!(part, Expr::Lit(_) | Expr::Unary(_) | Expr::Paren(_)))
}
