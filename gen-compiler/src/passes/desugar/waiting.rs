//! `.await` under a handler. A throw or a close may come while the body waits there, and must unwind as from a yield:
//!
//! ```text
//! future.await        match interruptible(future, &cx).await { Ok(value) => value, Err(Some(error)) => RAISE, _ => CLOSE }
//! ```
//!
//! Anywhere else the driver drops the body, which does the same. An `.await` that a macro hides cannot be rewritten.
//! `select!` is put in an `async` block, which is then awaited in the open. Any other macro under such a handler runs
//! in a closure (see `foreign`), where rustc refuses an `.await`.

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::visit_mut::{self, VisitMut};
use syn::{Block, Expr, Stmt};

use super::{Desugar, is_finally};
use crate::ir::Unit;
use crate::ir::marks::Role;
use crate::names::{Fixed, respanned};
use crate::query::macros::{self, MacroKind};
use crate::query::point;
use crate::syntax::{self, template};

impl Desugar<'_> {
    /// Whether a throw or a close at an `.await` here would meet a handler.
    pub fn guards_awaits(&self) -> bool {
        self.unit.signature.is_async && self.is_interrupt_handled()
    }

    /// `operand.await`, unless Rust's own does the right thing.
    pub fn awaited(&mut self, awaited: &mut syn::ExprAwait) -> Option<Expr> {
        if !self.guards_awaits() {
            return None;
        }
        let Fixed { rt, cx, .. } = self.fixed.clone();
        let (pat, value) = self.temporary("value");
        let mut arms = vec![syntax::arm(syn::parse_quote!(#rt::Ok(#pat)), value)];
        if self.unit.signature.error.is_some() {
            let (pat, error) = self.temporary("error");
            arms.push(syntax::arm(syn::parse_quote!(#rt::Err(#rt::Some(#pat))), self.rethrow(error)));
        }
        arms.push(syntax::arm(syntax::wildcard(), self.close()));

        let written = Expr::Await(syn::ExprAwait { base: Box::new(syntax::unit()), ..awaited.clone() });
        let future = self.unit.marks.put(Role::Operand, syntax::take(&mut awaited.base));
        *awaited.base = template!({ #rt::interruptible(__0, &#cx) }, future);
        let unwinding = syntax::match_on(Expr::Await(awaited.clone()), arms);
        Some(self.unit.marks.put(Role::Form(written.into()), unwinding))
    }

    /// Has rustc's error for an `.await` inside one of the macros in `code` name the remedy. A description shows none.
    pub fn name_await_remedy(&self, code: &mut Expr) {
        if self.unit.signature.is_async && !self.unit.marks.are_enabled() {
            name_remedy(code, &self.fixed.rt);
        }
    }
}

fn name_remedy(code: &mut Expr, rt: &Ident) {
    struct Rename<'a>(&'a Ident);
    impl VisitMut for Rename<'_> {
        fn visit_expr_mut(&mut self, expr: &mut Expr) {
            match (macros::kind(expr), &mut *expr) {
                (Some(MacroKind::Foreign), Expr::Call(call)) => self.visit_expr_mut(&mut call.func),
                (Some(_), _) => point::operands_mut(expr).for_each(|operand| self.visit_expr_mut(operand)),
                (_, Expr::Closure(_) | Expr::Async(_)) => {}
                _ => visit_mut::visit_expr_mut(self, expr),
            }
        }

        fn visit_macro_mut(&mut self, mac: &mut syn::Macro) {
            let span = syn::spanned::Spanned::span(&mac.path);
            let rt = respanned(self.0, span);
            mac.tokens = mac.to_token_stream();
            mac.path =
                syn::parse_quote_spanned!(span=> #rt::if_it_hides_an_await__put_it_in_an_async_block_and_await_that);
        }

        fn visit_item_mut(&mut self, _: &mut syn::Item) {}
    }
    Rename(rt).visit_expr_mut(code);
}

/// Puts the macros that are known to await in `async` blocks, where they stand under a handler.
pub fn expose_awaits(body: &mut Block, unit: &Unit) {
    if unit.signature.is_async {
        Expose { unit, handlers: Handlers::None }.visit_block_mut(body);
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Handlers {
    None,
    /// Only the body's own errors can reach them.
    OfErrors,
    OfInterrupts,
}

struct Expose<'a> {
    unit: &'a Unit,
    handlers: Handlers,
}

impl Expose<'_> {
    /// What `pin!` makes could not leave a closure. So it stays where it is, and rustc confirms that it hides nothing.
    fn keep_in_place(&self, call: &mut Expr, position: TokenStream) {
        if let Some((MacroKind::Foreign, mac)) = macros::opened(call)
            && self.handlers != Handlers::None
            && ["pin", "pin_mut"].contains(&syntax::last_name(&mac.path).as_str())
        {
            if self.unit.marks.are_enabled() {
                // A description shows it as it was written.
                return *call = Expr::Macro(syn::ExprMacro { attrs: Vec::new(), mac: mac.clone() });
            }
            let check = "if_it_holds_an_await_or_a_question_mark__put_its_operand_in_a_let_first";
            let (rt, span) = (&self.unit.fixed.rt, macros::place_of(call));
            *call = macros::generated(rt, check, span, quote!(#position #mac), Vec::new());
        }
    }

    fn should_expose(&self, mac: &syn::Macro) -> bool {
        let is_known = match syntax::last_name(&mac.path).as_str() {
            "select" | "select_biased" => self.handlers != Handlers::None,
            "join" | "try_join" => self.handlers == Handlers::OfErrors,
            _ => false,
        };
        is_known && !may_jump(mac.tokens.clone())
    }
}

impl VisitMut for Expose<'_> {
    fn visit_block_mut(&mut self, block: &mut Block) {
        let outer = self.handlers;
        for stmt in &mut block.stmts {
            if let Stmt::Expr(call, Some(_)) = stmt {
                self.keep_in_place(call, quote!(statement:));
            }
            self.visit_stmt_mut(stmt);
            if is_finally(stmt) {
                self.handlers = Handlers::OfInterrupts;
            }
        }
        self.handlers = outer;
    }

    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        let outer = self.handlers;
        match (macros::opened(expr), &*expr) {
            (Some((MacroKind::Foreign, mac)), _) if self.should_expose(mac) => {
                // No `return` or `?` that the macro hides can have the type `Ran`.
                let rt = &self.unit.fixed.rt;
                return *expr = template!({ async { #rt::Ran(__0) }.await.0 }, syntax::take(expr));
            }
            (Some((MacroKind::Foreign, _)), _) => return self.keep_in_place(expr, quote!()),
            (Some((MacroKind::Try, mac)), _) if !mac.tokens.is_empty() || self.unit.signature.error.is_none() => {
                self.handlers = outer.max(Handlers::OfErrors);
            }
            (Some((MacroKind::Try | MacroKind::CatchExit, _)), _) => self.handlers = Handlers::OfInterrupts,
            (_, Expr::Closure(_) | Expr::Async(_)) => return,
            _ => {}
        }
        visit_mut::visit_expr_mut(self, expr);
        self.handlers = outer;
    }

    fn visit_item_mut(&mut self, _: &mut syn::Item) {}
}

/// Whether `tokens` spell a jump, which could not leave an `async` block. One in a nested block of that kind is fine.
fn may_jump(tokens: TokenStream) -> bool {
    let mut is_async_block = false;
    tokens.into_iter().any(|token| {
        let follows_async = std::mem::take(&mut is_async_block);
        match token {
            TokenTree::Group(group) => !follows_async && may_jump(group.stream()),
            TokenTree::Punct(punct) => punct.as_char() == '?',
            TokenTree::Ident(word) => {
                is_async_block = word == "async" || follows_async && word == "move";
                word == "return" || word == "break" || word == "continue"
            }
            TokenTree::Literal(_) => false,
        }
    })
}
