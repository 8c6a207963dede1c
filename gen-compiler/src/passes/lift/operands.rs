//! An expression's operands in the order in which Rust evaluates them, and the temporaries among them.

use syn::{BinOp, Expr, Pat, Stmt, UnOp};

use crate::edition::Edition;
use crate::ir::Unit;
use crate::ir::vars::Vars;
use crate::query::kinds;
use crate::query::macros::{self, MacroKind};
use crate::query::patterns::{self, Leftovers};
use crate::syntax;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// It is moved or copied.
    Value,
    /// It may be borrowed. If it is no place it becomes a temporary, which lives to the end of the statement.
    Place,
}

/// Methods that are sure to give an iterator if an adaptor can be called on their result.
const SOURCES: [&str; 16] = [
    "iter",
    "iter_mut",
    "into_iter",
    "chars",
    "char_indices",
    "split",
    "splitn",
    "split_whitespace",
    "split_terminator",
    "windows",
    "chunks_exact",
    "drain",
    "keys",
    "values",
    "values_mut",
    "enumerate",
];

/// The operands that are always evaluated, and whose temporaries belong to the enclosing statement.
pub fn operands(expr: &mut Expr) -> Vec<(&mut Expr, Role)> {
    use Role::{Place, Value};
    let macro_kind = macros::kind(expr);
    let adapts_iterator = is_adaptor_call(expr);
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
            Some(MacroKind::Values) => call.args.iter_mut().map(|arg| (arg, Value)).collect(),
            // `write!` is a method call, which leaves its temporaries to the statement.
            Some(MacroKind::Format { before: 1 }) => call.args.iter_mut().map(|arg| (arg, Place)).collect(),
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
        Expr::Cast(syn::ExprCast { expr, .. })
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
        Expr::MethodCall(source) if SOURCES.iter().any(|name| source.method == name) => true,
        Expr::Range(_) => true,
        receiver => is_adaptor_call(receiver),
    };
    is_iterator && kinds::is_adaptor(call)
}

/// Whether evaluating `expr` has no effect and reads no variable. Rust may promote a borrow of it to `'static`.
pub fn is_constant(expr: &Expr, vars: &Vars) -> bool {
    let all = |mut exprs: &mut dyn Iterator<Item = &Expr>| (&mut exprs).all(|expr| is_constant(expr, vars));
    match syntax::bare(expr) {
        Expr::Lit(_) | Expr::Const(_) => true,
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

/// Whether an operand becomes a temporary that could have a drop, or be borrowed past the expression.
pub fn is_temporary(expr: &Expr, role: Role, vars: &Vars) -> bool {
    role == Role::Place
        && !syntax::is_place(expr)
        && !is_constant(expr, vars)
        && !matches!(syntax::bare(expr), Expr::Reference(_) | Expr::Range(_) | Expr::Closure(_))
}

/// Whether the arms may leave some of a matched value, which is then a temporary like any other.
pub fn outlives_arms<'a>(scrutinee: &Expr, pats: impl IntoIterator<Item = &'a Pat>, vars: &Vars) -> bool {
    let pats: Vec<&Pat> = pats.into_iter().collect();
    is_temporary(scrutinee, Role::Place, vars)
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
        let Some(Stmt::Expr(tail, None)) = block.stmts.last_mut() else { return false };
        return unit.edition == Edition::E2021 && has_temporaries(tail, unit);
    }
    if macros::kind(syntax::bare(expr)) == Some(MacroKind::Foreign) {
        return true;
    }
    let is_test = macros::kind(syntax::bare(expr)) == Some(MacroKind::Matches);
    match syntax::bare_mut(expr) {
        Expr::Call(call) if is_test => return call.args.iter_mut().any(|test| has_temporaries(test, unit)),
        Expr::Match(matched) if outlives_arms(&matched.expr, matched.arms.iter().map(|arm| &arm.pat), &unit.vars) => {
            return true;
        }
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
    borrowed_unit_struct(expr).is_some()
        || is_adaptor_call(syntax::bare(expr))
        || operands(expr).into_iter().any(is_held)
}

/// The `Name` of `&Name` or `Name.method()`. It cannot be put in a variable, since Rust makes the borrow `'static` if
/// it has no drop.
pub fn borrowed_unit_struct(expr: &Expr) -> Option<&Expr> {
    let (Expr::Reference(syn::ExprReference { expr: name, .. })
    | Expr::MethodCall(syn::ExprMethodCall { receiver: name, .. })) = syntax::bare(expr)
    else {
        return None;
    };
    let spelling = syntax::as_ident(syntax::bare(name))?.to_string();
    (spelling.starts_with(char::is_uppercase) && spelling.contains(char::is_lowercase) && spelling != "None")
        .then_some(name)
}
