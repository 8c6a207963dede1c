//! What the syntax alone tells of a type.

use proc_macro2::Ident;
use syn::{Expr, Lit, Type, UnOp};

use crate::ir::Unit;
use crate::ir::vars::{Kind, Vars};
use crate::syntax;

const PRIMITIVES: &str = "bool char f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize";

/// The methods of `Iterator` that take it by value and give another.
const ADAPTORS: &str = "chain cloned copied cycle enumerate filter filter_map flat_map flatten inspect map map_while \
                        peekable rev scan skip skip_while step_by take take_while zip";

pub fn is_among(name: &Ident, words: &str) -> bool {
    let name = name.to_string();
    words.split(' ').any(|word| word == name)
}

pub fn is_spelled_primitive(ty: &Type) -> bool {
    matches!(ty, Type::Path(ty) if ty.path.get_ident().is_some_and(|name| is_among(name, PRIMITIVES)))
}

pub fn is_adaptor(call: &syn::ExprMethodCall) -> bool {
    is_among(&call.method, ADAPTORS)
}

/// Whether `call` is taken for std's `into` or `try_into`.
pub fn is_conversion(call: &syn::ExprMethodCall) -> bool {
    call.args.is_empty() && is_among(&call.method, "into try_into")
}

/// The iterator that a pass has put through one of the runtime's functions, which give back what they are given.
pub fn passed_iterator<'a>(expr: &'a Expr, vars: &Vars) -> Option<&'a Expr> {
    let Expr::Call(call) = syntax::bare(expr) else { return None };
    let Expr::Path(callee) = &*call.func else { return None };
    call.args.first().filter(|_| {
        vars.is_runtimes(&callee.path)
            && callee.path.segments.last().is_some_and(|last| is_among(&last.ident, "into_iter iterator"))
    })
}

pub fn of_type(ty: &Type, unit: &mut Unit) -> Kind {
    match ty {
        Type::Group(syn::TypeGroup { elem, .. }) | Type::Paren(syn::TypeParen { elem, .. }) => of_type(elem, unit),
        Type::Reference(reference) if reference.mutability.is_some() => Kind::MutRef,
        Type::Reference(_) | Type::Ptr(_) | Type::FnPtr(_) => Kind::Copy,
        // A pinned body stores nothing, so the guess would gain nothing there.
        Type::Path(path) if !unit.options.pinned => {
            match path.path.get_ident().filter(|name| is_among(name, PRIMITIVES)) {
                Some(name) if !unit.vars.declared.contains(&name.to_string()) => {
                    unit.guesses.primitives.add(name);
                    Kind::Number
                }
                _ => Kind::Unknown,
            }
        }
        Type::Tuple(tuple) => if_copy(tuple.elems.iter().map(|part| of_type(part, unit)), Kind::Copy),
        Type::Array(array) => if_copy([of_type(&array.elem, unit)], Kind::Array),
        _ => Kind::Unknown,
    }
}

pub fn of_expr(expr: &Expr, unit: &mut Unit) -> Kind {
    let mut of = |expr: &Expr| of_expr(expr, unit);
    match syntax::bare(expr) {
        Expr::Lit(literal) if matches!(literal.lit, Lit::Str(_) | Lit::ByteStr(_) | Lit::CStr(_)) => Kind::Copy,
        Expr::Lit(_) => Kind::Number,
        Expr::Reference(reference) if reference.mutability.is_some() => Kind::MutRef,
        Expr::Reference(_) | Expr::RawAddr(_) => Kind::Copy,
        Expr::Binary(binary) if syntax::is_comparison(&binary.op) => Kind::Number,
        // A reference is `Copy` too, but its operators can give anything.
        Expr::Binary(binary) if of(&binary.left) == Kind::Number && of(&binary.right) == Kind::Number => Kind::Number,
        Expr::Unary(unary) if !matches!(unary.op, UnOp::Deref(_)) && of(&unary.expr) == Kind::Number => Kind::Number,
        Expr::Tuple(tuple) => if_copy(tuple.elems.iter().map(of), Kind::Copy),
        Expr::Array(array) => if_copy(array.elems.iter().map(of), Kind::Array),
        Expr::Repeat(repeat) if is_copied_many_times(repeat) => Kind::Array,
        Expr::Repeat(repeat) => if_copy([of(&repeat.expr)], Kind::Array),
        Expr::Cast(cast) => of_type(&cast.ty, unit),
        other => unit.vars.of_expr(other).map_or(Kind::Unknown, |var| unit.vars[var].kind),
    }
}

/// Whether `expr` is built of literals and constants alone. A name could be a `static mut` only in an `unsafe` body.
pub fn is_constant(expr: &Expr, unit: &Unit) -> bool {
    match syntax::bare(expr) {
        Expr::Lit(_) => true,
        Expr::Path(_) => unit.vars.of_expr(expr).is_none() && !unit.has_unsafe && unit.signature.function.is_some(),
        Expr::Unary(syn::ExprUnary { op: UnOp::Neg(_), expr, .. }) => matches!(**expr, Expr::Lit(_)),
        Expr::Repeat(repeat) => is_constant(&repeat.expr, unit),
        Expr::Tuple(tuple) => tuple.elems.iter().all(|part| is_constant(part, unit)),
        _ => false,
    }
}

fn if_copy(parts: impl IntoIterator<Item = Kind>, kind: Kind) -> Kind {
    if parts.into_iter().all(Kind::is_copy) { kind } else { Kind::Unknown }
}

/// Only a constant or a `Copy` value can be repeated, and a constant must be a path or a `const` block.
fn is_copied_many_times(repeat: &syn::ExprRepeat) -> bool {
    let element = syntax::bare(&repeat.expr);
    let is_computed = matches!(element, Expr::Binary(_) | Expr::Call(_) | Expr::MethodCall(_) | Expr::Struct(_));
    let is_many = matches!(&repeat.len.as_ref(), Expr::Lit(syn::ExprLit { lit: Lit::Int(length), .. })
        if length.base10_parse::<u64>().is_ok_and(|length| length > 1));
    is_computed && is_many && super::macros::kind(element).is_none()
}
