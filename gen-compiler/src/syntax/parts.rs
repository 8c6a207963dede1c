//! Takes syntax trees apart.

use proc_macro2::Ident;
use syn::{BinOp, Expr, Pat, Stmt, UnOp};

pub fn guard(pat: &Pat) -> Option<&Expr> {
    if let Pat::Guard(guarded) = pat { Some(&guarded.guard) } else { None }
}

/// An arm's pattern and its guard.
pub fn split_guard(pat: Pat) -> (Pat, Option<Expr>) {
    match pat {
        Pat::Guard(guarded) => (*guarded.pat, Some(*guarded.guard)),
        pat => (pat, None),
    }
}

/// `expr` without its parentheses, visible or not.
pub fn bare(expr: &Expr) -> &Expr {
    match expr {
        Expr::Paren(syn::ExprParen { expr, .. }) | Expr::Group(syn::ExprGroup { expr, .. }) => bare(expr),
        _ => expr,
    }
}

pub fn bare_mut(expr: &mut Expr) -> &mut Expr {
    match expr {
        Expr::Paren(syn::ExprParen { expr, .. }) | Expr::Group(syn::ExprGroup { expr, .. }) => bare_mut(expr),
        _ => expr,
    }
}

pub fn as_ident(expr: &Expr) -> Option<&Ident> {
    match expr {
        Expr::Path(path) if path.qself.is_none() => path.path.get_ident(),
        _ => None,
    }
}

pub fn last_name(path: &syn::Path) -> String {
    path.segments.last().map(|segment| segment.ident.to_string()).unwrap_or_default()
}

/// What a field, index or dereference is applied to.
pub fn place_base(expr: &Expr) -> Option<&Expr> {
    match bare(expr) {
        Expr::Field(field) => Some(&field.base),
        Expr::Index(index) => Some(&index.expr),
        Expr::Unary(unary) if matches!(unary.op, UnOp::Deref(_)) => Some(&unary.expr),
        _ => None,
    }
}

/// The innermost base of a place.
pub fn place_root(expr: &Expr) -> &Expr {
    place_base(expr).map_or_else(|| bare(expr), place_root)
}

pub fn place_root_mut(expr: &mut Expr) -> &mut Expr {
    let expr = bare_mut(expr);
    if place_base(expr).is_none() {
        return expr;
    }
    match expr {
        Expr::Field(syn::ExprField { base, .. })
        | Expr::Index(syn::ExprIndex { expr: base, .. })
        | Expr::Unary(syn::ExprUnary { expr: base, .. }) => place_root_mut(base),
        other => other,
    }
}

pub fn has_macro(ty: &syn::Type) -> bool {
    quote::ToTokens::to_token_stream(ty).to_string().contains('!')
}

pub fn is_spelled_result(ty: &syn::Type) -> bool {
    match ty {
        syn::Type::Group(group) => is_spelled_result(&group.elem),
        _ => matches!(ty, syn::Type::Path(path) if last_name(&path.path) == "Result"),
    }
}

/// Where errors about `expr` should point. Unlike `Spanned`, it does not print the expression.
pub fn first_span(expr: &Expr) -> proc_macro2::Span {
    struct First(Option<proc_macro2::Span>);
    impl syn::visit::Visit<'_> for First {
        fn visit_ident(&mut self, ident: &Ident) {
            self.0.get_or_insert(ident.span());
        }

        fn visit_attribute(&mut self, _: &syn::Attribute) {}

        fn visit_expr(&mut self, expr: &Expr) {
            if self.0.is_none() {
                syn::visit::visit_expr(self, expr);
            }
        }
    }
    let mut first = First(None);
    syn::visit::Visit::visit_expr(&mut first, expr);
    first.0.unwrap_or_else(proc_macro2::Span::call_site)
}

pub fn is_place(expr: &Expr) -> bool {
    matches!(bare(expr), Expr::Path(_)) || place_base(expr).is_some()
}

pub fn is_comparison(op: &BinOp) -> bool {
    matches!(op, BinOp::Eq(_) | BinOp::Ne(_) | BinOp::Lt(_) | BinOp::Le(_) | BinOp::Gt(_) | BinOp::Ge(_))
}

pub fn is_compound_assignment(op: &BinOp) -> bool {
    use BinOp::*;
    matches!(op, AddAssign(_) | SubAssign(_) | MulAssign(_) | DivAssign(_) | RemAssign(_))
        || matches!(op, BitXorAssign(_) | BitAndAssign(_) | BitOrAssign(_) | ShlAssign(_) | ShrAssign(_))
}

/// The left side of `=`, `+=` and the like.
pub fn assigned_place(expr: &Expr) -> Option<&Expr> {
    match expr {
        Expr::Assign(assign) => Some(&assign.left),
        Expr::Binary(update) if is_compound_assignment(&update.op) => Some(&update.left),
        _ => None,
    }
}

/// The operands of the `&&` chain that is a condition.
pub fn conjuncts(condition: Expr) -> Vec<Expr> {
    match condition {
        Expr::Binary(both) if matches!(both.op, BinOp::And(_)) => {
            let mut operands = conjuncts(*both.left);
            operands.push(*both.right);
            operands
        }
        single => vec![single],
    }
}

/// The attributes of an expression that can be a statement or an element of a list.
pub fn attributes(expr: &mut Expr) -> Option<&mut Vec<syn::Attribute>> {
    macro_rules! of_variants {
        ($($variant:ident)*) => {
            match expr {
                $(Expr::$variant(inner) => Some(&mut inner.attrs),)*
                _ => None,
            }
        };
    }
    of_variants!(
        Array Assign Async Await Binary Block Break Call Cast Closure Const Continue Field ForLoop Group If Index Let
        Lit Loop Macro Match MethodCall Paren Path Range RawAddr Reference Repeat Return Struct Try Tuple Unary Unsafe While Yield
    )
}

/// The `x` of `name(x)`, as in `Err(x)`.
pub fn argument_of<'a>(expr: &'a Expr, name: &str) -> Option<&'a Expr> {
    let Expr::Call(call) = bare(expr) else { return None };
    let is_named = matches!(&*call.func, Expr::Path(func) if last_name(&func.path) == name);
    call.args.first().filter(|_| is_named && call.args.len() == 1)
}

/// A value without the parentheses or braces that its old place needed, and that would be warned of in a new one.
pub fn unwrapped(mut value: Expr) -> Expr {
    let mut value = std::mem::replace(bare_mut(&mut value), Expr::PLACEHOLDER);
    match &mut value {
        Expr::Block(syn::ExprBlock { label: None, block, attrs }) if attrs.is_empty() => {
            match block.stmts.as_mut_slice() {
                [Stmt::Expr(only, None)] => unwrapped(std::mem::replace(only, Expr::PLACEHOLDER)),
                _ => value,
            }
        }
        _ => value,
    }
}

pub fn defined_macro(stmt: &Stmt) -> Option<&Ident> {
    if let Stmt::Item(syn::Item::Macro(definition)) = stmt { definition.ident.as_ref() } else { None }
}

/// The names that a `use` brings in, but for those of its globs.
pub fn imported(tree: &syn::UseTree) -> Vec<&Ident> {
    match tree {
        syn::UseTree::Path(path) => {
            imported(&path.tree).into_iter().map(|name| if name == "self" { &path.ident } else { name }).collect()
        }
        syn::UseTree::Name(name) => vec![&name.ident],
        syn::UseTree::Rename(renamed) => vec![&renamed.rename],
        syn::UseTree::Group(group) => group.items.iter().flat_map(imported).collect(),
        syn::UseTree::Glob(_) => Vec::new(),
    }
}

pub fn has_glob(tree: &syn::UseTree) -> bool {
    match tree {
        syn::UseTree::Path(path) => has_glob(&path.tree),
        syn::UseTree::Group(group) => group.items.iter().any(has_glob),
        other => matches!(other, syn::UseTree::Glob(_)),
    }
}

/// `value` without any `-` or `!` before it.
pub fn unsigned(value: &mut Expr) -> &mut Expr {
    let value = bare_mut(value);
    if !matches!(value, Expr::Unary(syn::ExprUnary { op: syn::UnOp::Neg(_) | syn::UnOp::Not(_), .. })) {
        return value;
    }
    if let Expr::Unary(signed) = value { unsigned(&mut signed.expr) } else { value }
}
