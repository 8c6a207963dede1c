//! Suspension points. The tree spells one as a call, such as `__gen_yield_3(value)`, so that visitors see its operands.

use proc_macro2::{Ident, Span};
use syn::visit::{self, Visit};
use syn::{Expr, Stmt};

pub use crate::ir::point::{Point, PointKind};
use crate::syntax;

const PREFIXES: [(PointKind, &str); 3] = [
    (PointKind::Yield, "__gen_yield_"),
    (PointKind::Delegate, "__gen_delegate_"),
    (PointKind::Recurse, "__gen_recurse_"),
];

const RENEWAL: &str = "__gen_yield_renewal";

impl Point {
    pub fn of(expr: &Expr) -> Option<Self> {
        let Expr::Call(call) = expr else { return None };
        let name = syntax::as_ident(&call.func)?.to_string();
        PREFIXES.iter().find_map(|&(kind, prefix)| Some(Self { kind, state: name.strip_prefix(prefix)?.parse().ok()? }))
    }

    pub fn with(self, span: Span, operands: impl IntoIterator<Item = Expr>) -> Expr {
        let prefix = PREFIXES[self.kind as usize].1;
        syntax::call(syntax::path(Ident::new(&format!("{prefix}{}", self.state), span)), operands)
    }
}

/// The statement that stands where a generator goes on from a point with a new loan. See `passes/lend/`.
pub fn renewal() -> Stmt {
    syntax::statement(syntax::call(syntax::path(Ident::new(RENEWAL, Span::call_site())), []))
}

pub fn is_renewal(expr: &Expr) -> bool {
    matches!(expr, Expr::Call(call) if syntax::as_ident(&call.func).is_some_and(|name| name == RENEWAL))
}

/// Moves the operands out of a point or an opened macro.
pub fn take_operands(expr: &mut Expr) -> Vec<Expr> {
    match expr {
        Expr::Call(call) => std::mem::take(&mut call.args).into_iter().collect(),
        _ => Vec::new(),
    }
}

pub fn operands_mut(expr: &mut Expr) -> impl Iterator<Item = &mut Expr> {
    if let Expr::Call(call) = expr { Some(call.args.iter_mut()) } else { None }.into_iter().flatten()
}

/// Looks for an expression that runs as part of the generator itself: not in a closure, `async` block or item.
struct Search<'a> {
    test: &'a mut dyn FnMut(&Expr) -> bool,
    found: bool,
}

impl Visit<'_> for Search<'_> {
    fn visit_expr(&mut self, expr: &Expr) {
        self.found = self.found || (self.test)(expr);
        if !self.found && !matches!(expr, Expr::Closure(_) | Expr::Async(_) | Expr::Path(_) | Expr::Lit(_)) {
            visit::visit_expr(self, expr);
        }
    }

    fn visit_item(&mut self, _: &syn::Item) {}
    fn visit_type(&mut self, _: &syn::Type) {}
    fn visit_path(&mut self, _: &syn::Path) {}
}

pub fn contains(expr: &Expr, test: &dyn Fn(&Expr) -> bool) -> bool {
    let mut search = Search { test: &mut |part| test(part), found: false };
    search.visit_expr(expr);
    search.found
}

/// Calls `visit` on each of those expressions, outermost first and then in source order.
pub fn each(expr: &Expr, visit: &mut dyn FnMut(&Expr)) {
    let test = &mut |part: &Expr| {
        visit(part);
        false
    };
    Search { test, found: false }.visit_expr(expr);
}

pub fn suspends(expr: &Expr) -> bool {
    contains(expr, &|expr| Point::of(expr).is_some())
}

pub fn stmt_suspends(stmt: &Stmt) -> bool {
    let mut search = Search { test: &mut |expr| Point::of(expr).is_some(), found: false };
    search.visit_stmt(stmt);
    search.found
}

pub fn block_suspends(block: &syn::Block) -> bool {
    block.stmts.iter().any(stmt_suspends)
}

pub fn guard_suspends(arm: &syn::Arm) -> bool {
    matches!(&arm.pat, syn::Pat::Guard(guarded) if suspends(&guarded.guard))
}

/// Whether `expr` is plainly `()`, or never has a value.
pub fn is_unit(expr: &Expr) -> bool {
    let block_is_unit =
        |block: &syn::Block| !matches!(block.stmts.last(), Some(Stmt::Expr(tail, None)) if !is_unit(tail));
    match expr {
        Expr::Block(block) => block.label.is_none() && block_is_unit(&block.block),
        Expr::If(branch) => {
            branch.else_branch.as_ref().is_none_or(|(_, other)| block_is_unit(&branch.then_branch) && is_unit(other))
        }
        Expr::Match(matched) => matched.arms.iter().all(|arm| is_unit(&arm.body)),
        Expr::ForLoop(_) | Expr::While(_) | Expr::Assign(_) => true,
        Expr::Tuple(tuple) => tuple.elems.is_empty(),
        _ => super::macros::diverges(expr) || Point::of(expr).is_some_and(|point| point.kind == PointKind::Yield),
    }
}
