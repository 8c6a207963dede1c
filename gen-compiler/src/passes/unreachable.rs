//! The "unreachable code" lint.
//!
//! Generated code often follows a jump, and the lint must then be allowed in the whole machine. That would hide the
//! user's own dead code. So for each such statement a closure outside the machine has a `return` and a dead statement,
//! with the user's spans, and rustc warns of that one instead.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use syn::punctuated::Punctuated;
use syn::visit::{self, Visit};
use syn::{Attribute, Block, Expr, Meta, Stmt, Token};

use crate::query::macros::{self, MacroKind};
use crate::query::point::{self, Point, PointKind, block_suspends, suspends};
use crate::syntax;

/// The stand-ins. `body` has its macros opened.
pub fn warnings(body: &Block) -> TokenStream {
    let mut finder = Finder(TokenStream::new());
    finder.visit_block(body);
    finder.0
}

/// Makes a function's own `forbid` of the lint a `deny`, under which the machine may allow it.
pub fn soften_forbid(attributes: &mut Vec<Attribute>) {
    *attributes = attributes.drain(..).flat_map(softened).collect();
}

fn softened(attribute: Attribute) -> Vec<Attribute> {
    let is_forbid = attribute.path().is_ident("forbid");
    let lints = attribute.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated).into_iter().flatten();
    let (own, others): (Vec<_>, Vec<_>) = lints.partition(|lint| is_forbid && lint.path().is_ident("unreachable_code"));
    if own.is_empty() {
        return vec![attribute];
    }
    let has_others = others.iter().any(|other| matches!(other, Meta::Path(_)));
    let forbidden = has_others.then(|| syn::parse_quote!(#[forbid(#(#others),*)]));
    forbidden.into_iter().chain([syn::parse_quote!(#[deny(#(#own),*)])]).collect()
}

struct Finder(TokenStream);

impl Visit<'_> for Finder {
    fn visit_block(&mut self, block: &Block) {
        let mut code = block.stmts.iter().filter(|stmt| !matches!(stmt, Stmt::Item(_)));
        let jump = code.find(|stmt| matches!(stmt, Stmt::Expr(expr, _) if never_ends(expr)));
        if let (Some(jump), Some(dead)) = (jump, code.next())
            && let Some(jump) = jump.to_token_stream().into_iter().next()
            && let dead = dead.to_token_stream().into_iter().collect::<Vec<_>>()
            && let [first, ..] = dead.as_slice()
            && first.to_string() != "#"
        {
            let (jump, dead) = (quote_spanned!(jump.span()=> return), quote_spanned!(first.span()=> let _: ();));
            self.0.extend(quote!(let _ = || { #jump; #dead };));
        }
        visit::visit_block(self, block);
    }

    fn visit_expr(&mut self, expr: &Expr) {
        if macros::kind(expr) != Some(MacroKind::Inline) {
            visit::visit_expr(self, expr);
        }
    }

    fn visit_item(&mut self, _: &syn::Item) {}
}

/// Whether nothing can run after `expr`.
fn never_ends(expr: &Expr) -> bool {
    let block_never_ends =
        |block: &Block| block.stmts.iter().any(|stmt| matches!(stmt, Stmt::Expr(expr, _) if never_ends(expr)));
    match syntax::bare(expr) {
        Expr::Loop(repeat) => !is_left(repeat),
        Expr::Block(syn::ExprBlock { label: None, block, .. }) => block_never_ends(block),
        Expr::If(syn::ExprIf { then_branch, else_branch: Some((_, otherwise)), .. }) => {
            block_never_ends(then_branch) && never_ends(otherwise)
        }
        Expr::Match(matched) => matched.arms.iter().all(|arm| never_ends(&arm.body)),
        other => macros::diverges(other) || macros::kind(other) == Some(MacroKind::Raise),
    }
}

/// Whether a `break` could end the loop. A macro may hide one.
fn is_left(repeat: &syn::ExprLoop) -> bool {
    struct Exits<'a> {
        label: Option<&'a syn::Lifetime>,
        is_nested: bool,
        found: bool,
    }
    impl Visit<'_> for Exits<'_> {
        fn visit_expr(&mut self, expr: &Expr) {
            self.found |= match expr {
                Expr::Break(jump) => jump.label.as_ref().map_or(!self.is_nested, |label| Some(label) == self.label),
                _ => macros::kind(expr) == Some(MacroKind::Foreign),
            };
            let was_nested = self.is_nested;
            self.is_nested |= matches!(expr, Expr::Loop(_) | Expr::While(_) | Expr::ForLoop(_));
            visit::visit_expr(self, expr);
            self.is_nested = was_nested;
        }
    }
    let mut exits = Exits { label: repeat.label.as_ref().map(|label| &label.name), is_nested: false, found: false };
    exits.visit_block(&repeat.body);
    exits.found
}

/// Whether the passes could put code of their own after something in `body` that never ends.
pub fn may_be_misled(body: &Block) -> bool {
    let is_doubtful = |expr: &Expr| match (macros::kind(expr), expr) {
        (Some(kind), _) => kind.is_form() || kind == MacroKind::Foreign || suspends(expr),
        (_, Expr::Return(_) | Expr::Try(_) | Expr::Await(_)) => true,
        (_, Expr::Break(jump)) => jump.expr.is_some(),
        (_, Expr::Block(syn::ExprBlock { block, .. }) | Expr::Unsafe(syn::ExprUnsafe { block, .. }))
        | (_, Expr::ForLoop(syn::ExprForLoop { body: block, .. }) | Expr::While(syn::ExprWhile { body: block, .. })) => {
            (block_suspends(block) || suspends(expr)) && block_may_not_end(block)
        }
        (_, Expr::If(_) | Expr::Match(_) | Expr::Loop(_)) => suspends(expr) && may_not_end(expr),
        _ => Point::of(expr).map_or_else(|| suspends(expr), |point| point.kind != PointKind::Yield),
    };
    let is_let_else = |stmt: &Stmt| matches!(stmt, Stmt::Local(syn::Local { init: Some(init), .. }) if init.diverge.as_ref().is_some_and(|(_, otherwise)| suspends(otherwise)));
    block_may_not_end(body)
        || body.stmts.iter().any(is_let_else)
        || point::contains(&syntax::block_expr(body.clone()), &is_doubtful)
}

fn block_may_not_end(block: &Block) -> bool {
    matches!(block.stmts.last(), Some(Stmt::Expr(last, _)) if may_not_end(last))
}

/// Whether `expr`, or any branch of it, could have the type `!`. Any function may.
fn may_not_end(expr: &Expr) -> bool {
    match syntax::bare(expr) {
        Expr::Assign(_) | Expr::Binary(_) | Expr::Lit(_) | Expr::Path(_) | Expr::Tuple(_) => false,
        Expr::ForLoop(_) | Expr::While(_) => false,
        Expr::Block(block) => block_may_not_end(&block.block),
        Expr::If(branch) => {
            let otherwise = branch.else_branch.as_ref().map(|(_, otherwise)| &**otherwise);
            (otherwise.is_some() || suspends(expr))
                && (block_may_not_end(&branch.then_branch) || otherwise.is_some_and(may_not_end))
        }
        Expr::Match(matched) => matched.arms.iter().any(|arm| may_not_end(&arm.body)),
        other => Point::of(other).is_none() && macros::kind(other) != Some(MacroKind::Format),
    }
}
