//! Builds and takes apart syntax trees without printing and parsing them again.

use proc_macro2::{Group, Ident, TokenStream, TokenTree};
use syn::visit_mut::{self, VisitMut};
use syn::{BinOp, Block, Expr, Lifetime, Pat, Stmt, UnOp};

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

pub fn conjunction(operands: Vec<Expr>) -> Expr {
    operands.into_iter().reduce(|left, right| template!({ __0 && __1 }, left, right)).unwrap_or(template!({ true }))
}

/// `group`, with other contents.
pub fn regrouped(group: &Group, contents: TokenStream) -> TokenTree {
    let mut copy = Group::new(group.delimiter(), contents);
    copy.set_span(group.span());
    copy.into()
}

/// The first name in `tokens`, at any depth, that passes `test`.
pub fn find_ident(tokens: TokenStream, test: &impl Fn(&Ident) -> bool) -> Option<Ident> {
    tokens.into_iter().find_map(|token| match token {
        TokenTree::Ident(ident) if test(&ident) => Some(ident),
        TokenTree::Group(group) => find_ident(group.stream(), test),
        _ => None,
    })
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
        Lit Loop Macro Match MethodCall Paren Path Range Reference Repeat Return Struct Try Tuple Unary Unsafe While Yield
    )
}

/// The `x` of `name(x)`, as in `Err(x)`.
pub fn argument_of<'a>(expr: &'a Expr, name: &str) -> Option<&'a Expr> {
    let Expr::Call(call) = bare(expr) else { return None };
    let is_named = matches!(&*call.func, Expr::Path(func) if last_name(&func.path) == name);
    call.args.first().filter(|_| is_named && call.args.len() == 1)
}

/// The iterator that lifting or lowering has passed through a function, as in `IntoIterator::into_iter(items)`.
pub fn passed_iterator(expr: &Expr) -> Option<&Expr> {
    argument_of(expr, "into_iter").or_else(|| argument_of(expr, "iterator"))
}

/// A value without the parentheses or braces that its old place needed, and that would be warned of in a new one.
pub fn unwrapped(mut value: Expr) -> Expr {
    let mut value = take(bare_mut(&mut value));
    match &mut value {
        Expr::Block(syn::ExprBlock { label: None, block, attrs }) if attrs.is_empty() => {
            match block.stmts.as_mut_slice() {
                [Stmt::Expr(only, None)] => unwrapped(take(only)),
                _ => value,
            }
        }
        _ => value,
    }
}
