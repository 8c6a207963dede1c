//! Builds syntax trees without printing and parsing them again.

use proc_macro2::Ident;
use syn::visit_mut::{self, VisitMut};
use syn::{Block, Expr, Lifetime, Pat, Stmt};

use super::parts::as_ident;

/// Parses a template, and puts the given expressions in place of its `__0`, `__1` and so on.
macro_rules! template {
    ({ $($template:tt)* } $(, $part:expr)* $(,)?) => {
        $crate::syntax::fill(syn::parse_quote!($($template)*), vec![$(Some($part)),*])
    };
}
pub(crate) use template;

pub fn fill(mut template: Expr, parts: Vec<Option<Expr>>) -> Expr {
    struct Fill(Vec<Option<Expr>>);
    impl VisitMut for Fill {
        fn visit_expr_mut(&mut self, expr: &mut Expr) {
            let hole = as_ident(expr).and_then(|ident| ident.to_string().strip_prefix("__")?.parse::<usize>().ok());
            match hole.and_then(|index| self.0.get_mut(index)?.take()) {
                Some(part) => *expr = part,
                None => visit_mut::visit_expr_mut(self, expr),
            }
        }
    }
    Fill(parts).visit_expr_mut(&mut template);
    template
}

/// Fails with all of `errors` at once, if there are any.
pub fn all_errors(errors: Vec<syn::Error>) -> syn::Result<()> {
    let mut errors = errors.into_iter();
    let Some(mut first) = errors.next() else { return Ok(()) };
    first.extend(errors);
    Err(first)
}

/// Moves an expression out, leaving `()`.
pub fn take(expr: &mut Expr) -> Expr {
    std::mem::replace(expr, unit())
}

pub fn take_block(block: &mut Block) -> Block {
    Block { brace_token: block.brace_token, stmts: std::mem::take(&mut block.stmts) }
}

pub fn unit() -> Expr {
    Expr::Tuple(syn::ExprTuple { attrs: Vec::new(), paren_token: Default::default(), elems: Default::default() })
}

pub fn path(ident: Ident) -> Expr {
    Expr::Path(syn::ExprPath { attrs: Vec::new(), qself: None, path: ident.into() })
}

pub fn call(func: Expr, args: impl IntoIterator<Item = Expr>) -> Expr {
    let args = args.into_iter().collect();
    Expr::Call(syn::ExprCall { attrs: Vec::new(), func: Box::new(func), paren_token: Default::default(), args })
}

/// A call of generated code, whose errors should point at `span`.
pub fn call_at(span: proc_macro2::Span, func: Expr, argument: Expr) -> Expr {
    let (func, paren_token) = (Box::new(func), syn::token::Paren(span));
    Expr::Call(syn::ExprCall { attrs: Vec::new(), func, paren_token, args: [argument].into_iter().collect() })
}

/// A call of the runtime's `path`, which `#[track_caller]` takes for the user's own at `span`.
pub fn users_call(
    span: proc_macro2::Span,
    rt: &proc_macro2::Ident,
    path: proc_macro2::TokenStream,
    arguments: Vec<Expr>,
) -> Expr {
    let (rt, args) = (crate::names::respanned(rt, span), arguments.into_iter().collect());
    let path = super::placed(path, span);
    let func = Box::new(syn::parse_quote_spanned!(span=> #rt::#path));
    Expr::Call(syn::ExprCall { attrs: Vec::new(), func, paren_token: syn::token::Paren(span), args })
}

pub fn assign(left: Expr, right: Expr) -> Expr {
    let (left, right) = (Box::new(left), Box::new(right));
    Expr::Assign(syn::ExprAssign { attrs: Vec::new(), left, eq_token: Default::default(), right })
}

pub fn jump(label: &Lifetime, value: Option<Expr>) -> Expr {
    let (label, expr) = (Some(label.clone()), value.map(Box::new));
    Expr::Break(syn::ExprBreak { attrs: Vec::new(), break_token: Default::default(), label, expr })
}

pub fn braces(stmts: Vec<Stmt>) -> Block {
    Block { brace_token: Default::default(), stmts }
}

pub fn block(stmts: Vec<Stmt>) -> Expr {
    block_expr(braces(stmts))
}

pub fn block_expr(block: Block) -> Expr {
    Expr::Block(syn::ExprBlock { attrs: Vec::new(), label: None, block })
}

pub fn labeled(name: Lifetime, stmts: Vec<Stmt>) -> Expr {
    Expr::Block(syn::ExprBlock { attrs: Vec::new(), label: Some(label(name)), block: braces(stmts) })
}

pub fn label(name: Lifetime) -> syn::Label {
    syn::Label { name, colon_token: Default::default() }
}

/// `expr;`
pub fn statement(expr: Expr) -> Stmt {
    Stmt::Expr(expr, Some(Default::default()))
}

/// `expr` as the value of its block.
pub fn tail(expr: Expr) -> Stmt {
    Stmt::Expr(expr, None)
}

pub fn local(pat: Pat, init: Option<Expr>) -> Stmt {
    let init = init.map(|expr| syn::LocalInit { eq_token: Default::default(), expr: Box::new(expr), diverge: None });
    let (let_token, modifiers, semi_token) = Default::default();
    Stmt::Local(syn::Local { attrs: Vec::new(), let_token, modifiers, pat, init, semi_token })
}

pub fn binding(ident: Ident) -> Pat {
    Pat::Ident(syn::PatIdent { attrs: Vec::new(), by_ref: None, mutability: None, ident, subpat: None })
}

pub fn wildcard() -> Pat {
    Pat::Wild(syn::PatWild { attrs: Vec::new(), underscore_token: Default::default() })
}

pub fn arm(pat: Pat, body: Expr) -> syn::Arm {
    let (fat_arrow_token, comma) = (Default::default(), Some(Default::default()));
    syn::Arm { attrs: Vec::new(), pat, fat_arrow_token, body: Box::new(body), comma }
}

pub fn guarded(pat: Pat, guard: Expr) -> Pat {
    let (pat, guard) = (Box::new(pat), Box::new(guard));
    Pat::Guard(syn::PatGuard { attrs: Vec::new(), pat, if_token: Default::default(), guard })
}

pub fn match_on(scrutinee: Expr, arms: Vec<syn::Arm>) -> Expr {
    let (match_token, brace_token) = Default::default();
    Expr::Match(syn::ExprMatch { attrs: Vec::new(), match_token, expr: Box::new(scrutinee), brace_token, arms })
}

pub fn conjunction(operands: Vec<Expr>) -> Expr {
    operands.into_iter().reduce(|left, right| template!({ __0 && __1 }, left, right)).unwrap_or(template!({ true }))
}
