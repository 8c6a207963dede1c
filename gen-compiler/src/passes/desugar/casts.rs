//! A literal at the end of a block takes its type from a cast of that block. It would not once the block is taken apart,
//! so it gets a cast of its own:
//!
//! ```text
//! { yield_!(1); 0xFFFF_FFFF } as u64        { yield_!(1); 0xFFFF_FFFF as u64 } as u64
//! ```

use quote::ToTokens;
use syn::{Expr, Lit, Stmt, Type, UnOp};

use crate::ir::vars::Vars;
use crate::query::macros::{self, MacroKind};
use crate::query::point::{self, Point};
use crate::syntax::{self, template};

pub fn repeat_at_literal(cast: &mut syn::ExprCast, vars: &Vars) {
    let takes_apart = |part: &Expr| {
        Point::of(part).is_some()
            || macros::kind(part) == Some(MacroKind::Finally)
            || matches!(part, Expr::Block(syn::ExprBlock { label: Some(_), .. }))
    };
    // A target with a `_` could not be inferred twice.
    let is_inferred = syntax::find_ident(cast.ty.to_token_stream(), &|name| name == "_").is_some();
    if !is_inferred && point::contains(&cast.expr, &takes_apart) {
        Target { ty: &cast.ty, vars }.reach(&mut cast.expr, false);
    }
}

struct Target<'a> {
    ty: &'a Type,
    vars: &'a Vars,
}

impl Target<'_> {
    fn reach(&self, value: &mut Expr, is_signed: bool) {
        let value = syntax::bare_mut(value);
        match value {
            // Under an operator a second cast must convert nothing, which rustc confirms.
            _ if is_literal(value) && self.gives_type(value) => {
                let (ty, literal) = (self.ty, syntax::take(value));
                *value = match is_signed {
                    true => template!({ ::core::convert::identity::<#ty>(__0) }, literal),
                    false => template!({ __0 as #ty }, literal),
                };
            }
            // It may hide a literal, and a second cast to one type converts nothing.
            _ if !is_signed && (matches!(value, Expr::Const(_)) || macros::kind(value) == Some(MacroKind::Foreign)) => {
                let ty = self.ty;
                *value = template!({ __0 as #ty }, syntax::take(value));
            }
            Expr::Unary(syn::ExprUnary { op: UnOp::Neg(_) | UnOp::Not(_), expr, .. }) => self.reach(expr, true),
            Expr::Block(syn::ExprBlock { block, .. }) | Expr::Unsafe(syn::ExprUnsafe { block, .. }) => {
                let is_declared = |name: &proc_macro2::Ident| self.vars.declared.contains(&name.to_string());
                let may_hide_type = block.stmts.iter().any(|stmt| matches!(stmt, Stmt::Item(_)))
                    && syntax::find_ident(self.ty.to_token_stream(), &is_declared).is_some();
                if let (Some(Stmt::Expr(tail, None)), false) = (block.stmts.last_mut(), may_hide_type) {
                    self.reach(tail, is_signed);
                }
            }
            _ => {}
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
