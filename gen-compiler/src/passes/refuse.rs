//! Refuses, in plain words, two things that an enum can never hold, and for which rustc's own error would say nothing:
//! a stored `format_args!`, and a loop over a call of the generator itself.

use proc_macro2::Span;
use quote::quote;
use syn::visit_mut::{self, VisitMut};
use syn::{Block, Error, Expr, Stmt};

use crate::ir::Unit;
use crate::ir::signature::Signature;
use crate::query::point::{block_suspends, stmt_suspends};
use crate::query::questions::Questions;
use crate::query::{kinds, macros};
use crate::syntax::{self, template};

/// `body` is resolved.
pub fn refuse(body: &mut Block, unit: &mut Unit) -> syn::Result<()> {
    let mut finder = Finder { unit, error: None };
    finder.visit_block_mut(body);
    finder.error.map_or(Ok(()), Err)
}

struct Finder<'a> {
    unit: &'a mut Unit,
    error: Option<Error>,
}

impl Finder<'_> {
    fn refuse(&mut self, span: Span, message: &str) {
        self.error.get_or_insert(Error::new(span, message));
    }

    /// A method's call of itself looks like any other of that name, so the type checker is asked.
    fn method_in_head(&mut self, each: &mut syn::ExprForLoop) {
        let (Unit { signature, params, vars, fixed, .. }, Expr::MethodCall(call)) = (&*self.unit, &*each.expr) else {
            return;
        };
        let is_alike = signature.function.as_ref() == Some(&call.method) && call.args.len() + 1 == params.len();
        // On `self` it could never end, so it is an inherent method that a trait's is built on.
        let is_on_self = params.first().map(|first| first.var) == vars.of_expr(&call.receiver);
        if !is_alike || is_on_self || signature.receiver.is_none() || signature.boxed || signature.snapshot {
            return;
        }
        let (rt, span) = (fixed.rt.clone(), call.method.span());
        let own =
            syntax::call(Expr::Verbatim(signature.path_to_itself()), params.iter().map(|param| vars.expr(param.var)));
        let mut questions = Questions::new(self.unit);
        let (head, (own, tie)) = (questions.witness("head"), questions.type_of_place("generator", own));
        let is_own = questions.has(&quote!(&#rt::Replayed(#head, #own.value())), "is_own");
        questions.refuse_if(is_own, "holds_itself", &head, span);
        *each.expr = template!({ #rt::TypeOf::tie(#rt::same!(#head), __0) }, syntax::take(&mut each.expr));
        each.body.stmts.insert(0, syntax::statement(tie));
    }

    /// Looks for a call of the generator itself, whose type would then hold itself.
    fn loop_head(&mut self, head: &Expr) {
        let Signature { function: Some(function), receiver, boxed: false, .. } = &self.unit.signature else { return };
        match syntax::bare(head) {
            Expr::MethodCall(call) if kinds::is_adaptor(call) => self.loop_head(&call.receiver),
            Expr::Call(call) if call.args.len() == self.unit.params.len() => {
                let Expr::Path(callee) = &*call.func else { return };
                let is_own = match callee.path.segments.iter().map(|part| &part.ident).collect::<Vec<_>>()[..] {
                    [name] => {
                        name == function && receiver.is_none() && !self.unit.vars.declared.contains(&name.to_string())
                    }
                    [owner, name] => owner == "Self" && name == function,
                    _ => false,
                };
                if is_own && callee.qself.is_none() {
                    let message = "a generator that loops over a call of itself would have to hold itself: write `#[generator(pinned)]`, \
                                   or `yield_from!` the call. If this is another function, call it by a path";
                    self.refuse(syntax::first_span(&call.func), message);
                }
            }
            _ => {}
        }
    }
}

impl VisitMut for Finder<'_> {
    fn visit_block_mut(&mut self, block: &mut Block) {
        let last_yield = block.stmts.iter().rposition(stmt_suspends).unwrap_or(0);
        for stmt in &block.stmts[..last_yield] {
            if let Stmt::Local(syn::Local { init: Some(init), .. }) = stmt
                && let (Some(path), Expr::Call(call)) = (macros::std_path(&init.expr), &*init.expr)
                && let Some(name) = path.get_ident().filter(|name| *name == "format_args")
                && call.args.iter().any(|argument| !matches!(argument, Expr::Lit(_)))
            {
                let message = "`format_args!` borrows temporaries, which would have to live through a yield: use `format!`, \
                               or end this `let`'s block before the yield, or write `#[generator(pinned)]`";
                self.refuse(name.span(), message);
            }
        }
        visit_mut::visit_block_mut(self, block);
    }

    fn visit_expr_for_loop_mut(&mut self, each: &mut syn::ExprForLoop) {
        if block_suspends(&each.body) {
            self.loop_head(&each.expr);
            self.method_in_head(each);
        }
        visit_mut::visit_expr_for_loop_mut(self, each);
    }

    fn visit_item_mut(&mut self, _: &mut syn::Item) {}
}
