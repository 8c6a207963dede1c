//! An expression's operands in the order in which Rust evaluates them, and the temporaries among them.

use proc_macro2::Ident;
use syn::{BinOp, Expr, Pat, Stmt, UnOp};

use crate::edition::Edition;
use crate::ir::Unit;
use crate::ir::flow::Leftovers;
use crate::ir::vars::Vars;
use crate::query::kinds;
use crate::query::macros::{self, MacroKind};
use crate::query::patterns;
use crate::query::point::{self, Point, PointKind};
use crate::syntax;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// It is moved or copied.
    Value,
    /// It may be borrowed. If it is no place it becomes a temporary, which lives to the end of the statement.
    Place,
}

/// Methods that are sure to give an iterator if an adaptor can be called on their result.
const SOURCES: &str = "char_indices chars chunks_exact drain enumerate into_iter iter iter_mut keys split \
                       split_terminator split_whitespace splitn values values_mut windows";

/// The operands that are always evaluated, and whose temporaries belong to the enclosing statement.
pub fn operands(expr: &mut Expr) -> Vec<(&mut Expr, Role)> {
    use Role::{Place, Value};
    let macro_kind = macros::kind(expr);
    let (adapts_iterator, compares) = (is_adaptor_call(expr), macros::is_comparison(expr));
    match expr {
        Expr::Array(syn::ExprArray { elems, .. }) | Expr::Tuple(syn::ExprTuple { elems, .. }) => {
            elems.iter_mut().map(|element| (element, Value)).collect()
        }
        Expr::Assign(syn::ExprAssign { left, right, .. }) => {
            let place = syntax::is_place(left).then_some((&mut **left, Place));
            [(&mut **right, Value)].into_iter().chain(place).collect()
        }
        Expr::Binary(syn::ExprBinary { left, op, right, .. }) => match op {
            BinOp::And(_) | BinOp::Or(_) => Vec::new(),
            _ if syntax::is_compound_assignment(op) => vec![(right, Value), (left, Place)],
            _ if syntax::is_comparison(op) => vec![(left, Place), (right, Place)],
            _ => vec![(left, Value), (right, Value)],
        },
        Expr::Call(call) => match macro_kind {
            None => {
                [(&mut *call.func, Place)].into_iter().chain(call.args.iter_mut().map(|arg| (arg, Value))).collect()
            }
            Some(MacroKind::Values | MacroKind::Generated) => call.args.iter_mut().map(|arg| (arg, Value)).collect(),
            Some(MacroKind::Write { .. }) => call.args.iter_mut().map(|arg| (arg, Place)).collect(),
            Some(MacroKind::Inline) => call.args.iter_mut().rev().skip(1).map(|first| (first, Value)).collect(),
            Some(_) if compares => call.args.iter_mut().take(2).map(|side| (side, Place)).collect(),
            Some(_) => Vec::new(),
        },
        Expr::MethodCall(call) => {
            let receiver = (&mut *call.receiver, if adapts_iterator { Value } else { Place });
            [receiver].into_iter().chain(call.args.iter_mut().map(|arg| (arg, Value))).collect()
        }
        Expr::Field(syn::ExprField { base: expr, .. })
        | Expr::Reference(syn::ExprReference { expr, .. })
        | Expr::RawAddr(syn::ExprRawAddr { expr, .. })
        | Expr::Unary(syn::ExprUnary { op: UnOp::Deref(_), expr, .. }) => vec![(expr, Place)],
        Expr::Await(syn::ExprAwait { base: expr, .. })
        | Expr::Cast(syn::ExprCast { expr, .. })
        | Expr::Repeat(syn::ExprRepeat { expr, .. })
        | Expr::Try(syn::ExprTry { expr, .. })
        | Expr::Unary(syn::ExprUnary { expr, .. }) => vec![(expr, Value)],
        Expr::Paren(syn::ExprParen { expr, .. }) | Expr::Group(syn::ExprGroup { expr, .. }) => operands(expr),
        Expr::Index(index) => vec![(&mut index.expr, Place), (&mut index.index, Value)],
        Expr::Range(range) => range.start.iter_mut().chain(&mut range.end).map(|bound| (&mut **bound, Value)).collect(),
        Expr::Struct(literal) => {
            let fields = literal.fields.iter_mut().map(|field| (&mut field.expr, Value));
            fields.chain(literal.rest.iter_mut().map(|base| (&mut **base, Place))).collect()
        }
        Expr::Break(syn::ExprBreak { expr, .. }) | Expr::Return(syn::ExprReturn { expr, .. }) => {
            expr.iter_mut().map(|value| (&mut **value, Value)).collect()
        }
        Expr::Match(matched) => vec![scrutinee(&mut matched.expr)],
        _ => Vec::new(),
    }
}

/// A matched value is not listed as a temporary, since lowering takes it apart or holds it as its patterns need.
pub fn scrutinee(expr: &mut Expr) -> (&mut Expr, Role) {
    let role = if syntax::is_place(expr) { Role::Place } else { Role::Value };
    (expr, role)
}

/// Whether `expr` is like `items.iter().rev()`. Its receiver is then taken to be consumed, and `Lifter` has the type
/// checker confirm that it is an iterator.
pub fn is_adaptor_call(expr: &Expr) -> bool {
    let Expr::MethodCall(call) = expr else { return false };
    let is_iterator = match syntax::bare(&call.receiver) {
        Expr::MethodCall(source) if kinds::is_among(&source.method, SOURCES) => true,
        Expr::Range(_) => true,
        receiver => is_adaptor_call(receiver),
    };
    is_iterator && kinds::is_adaptor(call)
}

/// Whether `expr` is made of literals and paths alone. Rust may promote a borrow of it to `'static`.
pub fn is_constant(expr: &Expr, vars: &Vars) -> bool {
    let all = |mut exprs: &mut dyn Iterator<Item = &Expr>| (&mut exprs).all(|expr| is_constant(expr, vars));
    match syntax::bare(expr) {
        Expr::Lit(_) | Expr::Const(_) | Expr::Infer(_) => true,
        path @ Expr::Path(_) => vars.of_expr(path).is_none(),
        Expr::Array(syn::ExprArray { elems, .. }) | Expr::Tuple(syn::ExprTuple { elems, .. }) => all(&mut elems.iter()),
        Expr::Binary(binary) => {
            all(&mut [&*binary.left, &*binary.right].into_iter()) && !syntax::is_compound_assignment(&binary.op)
        }
        Expr::Reference(reference) => reference.mutability.is_none() && is_constant(&reference.expr, vars),
        Expr::Cast(syn::ExprCast { expr, .. }) | Expr::Repeat(syn::ExprRepeat { expr, .. }) => is_constant(expr, vars),
        Expr::Unary(unary) => !matches!(unary.op, UnOp::Deref(_)) && is_constant(&unary.expr, vars),
        Expr::Range(range) => all(&mut range.start.iter().chain(&range.end).map(|bound| &**bound)),
        other => {
            macros::kind(other) == Some(MacroKind::Constant)
                || ["Some", "Ok", "Err"]
                    .iter()
                    .any(|name| syntax::argument_of(other, name).is_some_and(|it| is_constant(it, vars)))
        }
    }
}

/// Whether `expr` may have a drop, and yet could not be given a name without harm. A constant would not be promoted,
/// a static cannot move, and a closure would not learn its signature.
pub fn is_unnamable(expr: &Expr, vars: &Vars) -> bool {
    let is_item = |part: &Expr| matches!(part, Expr::Path(_) | Expr::Const(_)) || macros::kind(part).is_some();
    matches!(syntax::bare(expr), Expr::Closure(_)) || is_constant(expr, vars) && point::contains(expr, &is_item)
}

/// Whether `expr` borrows such an operand. A function that is called is none.
pub fn borrows_unnamable(expr: &mut Expr, vars: &Vars) -> bool {
    let is_closure =
        |callee: &Expr| matches!(syntax::bare(callee), Expr::Closure(closure) if !closure.inputs.is_empty());
    let calls_function = matches!(syntax::bare(expr), Expr::Call(call) if !is_closure(&call.func));
    let callee = usize::from(calls_function && macros::kind(syntax::bare(expr)).is_none());
    let mut borrowed = operands(expr).into_iter().skip(callee).filter(|(_, role)| *role == Role::Place);
    borrowed.any(|(operand, _)| is_unnamable(syntax::place_root(operand), vars))
}

/// Whether an operand is a part of such a constant, the rest of which becomes a temporary.
pub fn reads_constant(operand: &Expr, role: Role, vars: &Vars) -> bool {
    role == Role::Value && syntax::place_base(operand).is_some() && is_unnamable(syntax::place_root(operand), vars)
}

/// The name in a call within a constant, if rustc can confirm that it is std's variant.
pub fn std_variant<'e>(call: &'e Expr, vars: &Vars) -> Option<&'e Ident> {
    let Expr::Call(call) = call else { return None };
    syntax::as_ident(&call.func).filter(|name| !vars.declared.contains(&name.to_string()))
}

pub fn borrows_path(expr: &Expr) -> bool {
    matches!(expr, Expr::Reference(borrow) if matches!(syntax::bare(&borrow.expr), Expr::Path(_)))
}

/// Whether evaluating `constant` may run the user's code, by an operator, a call or a coercion, or read a `static mut`.
pub fn is_computed(constant: &Expr, unit: &Unit) -> bool {
    let has_path = |expr: &Expr| point::contains(expr, &|part| matches!(part, Expr::Path(_)));
    let is_read = |part: &Expr| match part {
        Expr::Binary(_) | Expr::Unary(_) => has_path(part),
        // A borrow among its parts may be coerced. A snapshot would need an entry for it.
        Expr::Array(_) | Expr::Call(_) | Expr::Cast(_) | Expr::Repeat(_) | Expr::Tuple(_)
            if !unit.signature.snapshot && point::contains(part, &borrows_path) =>
        {
            true
        }
        Expr::Path(_) | Expr::Reference(_) | Expr::Paren(_) | Expr::Group(_) => false,
        Expr::Call(_) if macros::kind(part).is_none() && std_variant(part, &unit.vars).is_none() => true,
        _ => unit.has_unsafe && has_path(part),
    };
    point::contains(constant, &is_read)
}

/// Whether an operand becomes a temporary that could have a drop, or be borrowed past the expression.
pub fn is_temporary(expr: &Expr, role: Role, vars: &Vars) -> bool {
    let is_number = |bound: &Option<Box<Expr>>| matches!(bound.as_deref(), Some(Expr::Lit(_)));
    role == Role::Place
        && !syntax::is_place(expr)
        && !is_constant(expr, vars)
        && match syntax::bare(expr) {
            Expr::Reference(_) => false,
            Expr::Block(syn::ExprBlock { label: None, block, .. }) => {
                !matches!(block.stmts[..], [Stmt::Expr(Expr::Assign(_), _), .., Stmt::Expr(Expr::Reference(_), None)])
            }
            Expr::Range(range) => !is_number(&range.start) && !is_number(&range.end),
            Expr::Closure(closure) => closure.inputs.is_empty() && !patterns::captures(closure, vars).is_empty(),
            _ => true,
        }
}

/// Whether the left side of an assignment is a pattern.
pub fn is_destructuring(left: &Expr) -> bool {
    use Expr::*;
    matches!(syntax::bare(left), Tuple(_) | Array(_) | Call(_) | Struct(_) | Infer(_))
        && macros::kind(syntax::bare(left)).is_none()
}

/// Whether `expr` assigns to a macro, which is none of its operands and may hide a temporary.
pub fn assigns_to_macro(expr: &Expr) -> bool {
    matches!(expr, Expr::Assign(assign) if macros::is_foreign(syntax::bare(&assign.left)))
}

/// Whether `expr` is a block, a branch or a loop.
pub fn is_control(expr: &Expr) -> bool {
    use Expr::*;
    matches!(syntax::bare(expr), Block(_) | Unsafe(_) | If(_) | Match(_) | Loop(_) | While(_) | ForLoop(_))
}

/// Whether `path` is one of the runtime's.
pub fn is_generated(path: &Expr, unit: &Unit) -> bool {
    let Expr::Path(syn::ExprPath { path, .. }) = path else { return false };
    unit.vars.is_runtimes(path)
}

pub fn tail(block: &mut syn::Block) -> Option<&mut Expr> {
    if let Some(Stmt::Expr(tail, None)) = block.stmts.last_mut() { Some(tail) } else { None }
}

/// Whether the arms may leave some of a matched value, which is then a temporary like any other.
pub fn outlives_arms<'a>(scrutinee: &Expr, pats: impl IntoIterator<Item = &'a Pat>, vars: &Vars) -> bool {
    let pats: Vec<&Pat> = pats.into_iter().collect();
    let is_made = is_constant(scrutinee, vars) && is_unnamable(scrutinee, vars) && !syntax::is_place(scrutinee);
    (is_made || is_temporary(scrutinee, Role::Place, vars))
        && !pats.first().is_some_and(|pat| patterns::is_any_some(pat, vars))
        && !pats.iter().any(|pat| patterns::is_scalar(pat))
        && pats.iter().any(|pat| patterns::leftovers(pat, vars) != Leftovers::Nothing)
}

/// Whether `expr` may have temporaries that live to the end of the enclosing statement.
pub fn has_temporaries(expr: &mut Expr, unit: &Unit) -> bool {
    if let Expr::Block(syn::ExprBlock { block, .. }) | Expr::Unsafe(syn::ExprUnsafe { block, .. }) =
        syntax::bare_mut(expr)
    {
        // Before 2024 those of a tail outlive its block.
        return unit.edition == Edition::E2021 && tail(block).is_some_and(|tail| has_temporaries(tail, unit));
    }
    // The operand of a yield is a statement of its own.
    if Point::of(syntax::bare(expr)).is_some_and(|point| point.kind == PointKind::Yield) {
        return false;
    }
    match macros::kind(syntax::bare(expr)) {
        // Its own check has dealt with them.
        Some(MacroKind::Generated | MacroKind::TypesOnly | MacroKind::Unreachable | MacroKind::Either) => return false,
        Some(MacroKind::Inline) | None => {}
        Some(_) => return true,
    }
    match syntax::bare_mut(expr) {
        Expr::Match(matched) if outlives_arms(&matched.expr, matched.arms.iter().map(|arm| &arm.pat), &unit.vars) => {
            return true;
        }
        whole if assigns_to_macro(whole) => return true,
        // A destructuring assignment is a block.
        Expr::Assign(assign) if is_destructuring(&assign.left) => return false,
        // Before 2024 an `if let` is a `match`.
        Expr::If(branch) if unit.edition == Edition::E2021 => {
            let Expr::Let(test) = &mut *branch.cond else { return false };
            return outlives_arms(&test.expr, [&*test.pat, &syntax::wildcard()], &unit.vars)
                || has_temporaries(&mut test.expr, unit);
        }
        _ => {}
    }
    let is_held =
        |(operand, role): (&mut Expr, Role)| is_temporary(operand, role, &unit.vars) || has_temporaries(operand, unit);
    borrows_unnamable(expr, &unit.vars)
        || is_adaptor_call(syntax::bare(expr))
        || operands(expr).into_iter().any(is_held)
}
