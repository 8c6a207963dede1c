//! Turns `?`, `return`, the handlers and delegation into labeled blocks and suspension points.
//!
//! The result is ordinary Rust but for the points, and both back ends start from it. Every path through it ends in a
//! `return` of the runtime's `Run`.

mod alias;
mod casts;
mod declarations;
mod delegation;
mod exits;
mod finally;
mod foreign;
mod pointers;
mod taken;
mod waiting;
mod walk;

use proc_macro2::Span;
use quote::{ToTokens, quote};
use syn::token::Brace;
use syn::visit_mut::{self, VisitMut};
use syn::{Block, Expr, Stmt, Type};

use crate::edition::Edition;
use crate::ir::Unit;
use crate::ir::signature::Interface;
use crate::ir::vars::{Var, VarId, Vars};
use crate::names::{Fixed, generated_at, respanned};
use crate::query::extension::{is_extending, may_be_extending};
use crate::query::macros::{self, MacroKind};
use crate::query::operands;
use crate::query::point::{self, Point};
use crate::query::questions::Questions;
use crate::syntax::{self, template};
use exits::{Exit, Frame};
pub use pointers::refuse_dangling;

pub fn desugar(mut body: Block, unit: &mut Unit) -> Block {
    waiting::expose_awaits(&mut body, unit);
    let fixed = unit.fixed.clone();
    let last_to_drop = unit.params.last().filter(|param| param.pattern.is_none()).map(|param| param.var);
    let mut desugar = Desugar { unit, fixed, frames: Vec::new(), last_to_drop, is_inside_statement: true };
    desugar.visit_block_mut(&mut body);
    desugar.confirm_return_type();
    // The user's own braces around one expression would be called needless here.
    let body = if body.stmts.len() == 1 && desugar.unit.options.pinned {
        let mut only = syntax::block(body.stmts);
        desugar.keep_edition(&mut only, body.brace_token);
        only
    } else {
        syntax::block_expr(body)
    };
    let stmts = match desugar.unit.signature.returns {
        None => vec![syntax::tail(body), syntax::statement(desugar.exit(Exit::Return, None))],
        Some(_) => vec![syntax::statement(desugar.finish(Some(body)))],
    };
    syntax::braces(stmts)
}

struct Desugar<'a> {
    unit: &'a mut Unit,
    fixed: Fixed,
    /// What encloses the current expression, innermost last.
    frames: Vec<Frame>,
    /// The variable that is dropped as soon as the current statement ends, if there is one.
    last_to_drop: Option<VarId>,
    /// Whether the block that is about to be visited is a part of a statement, and no scope for temporaries.
    is_inside_statement: bool,
}

impl Desugar<'_> {
    fn framed(&mut self, frame: Frame, visit: impl FnOnce(&mut Self)) -> Option<Frame> {
        self.frames.push(frame);
        visit(self);
        self.frames.pop()
    }

    /// A new variable, as a pattern and as an expression.
    fn temporary(&mut self, hint: &str) -> (syn::Pat, Expr) {
        let var = self.unit.vars.temporary(hint);
        (self.unit.vars.pat(var), self.unit.vars.expr(var))
    }

    /// `let name: ty = value;`, and the name.
    fn typed_temporary(&mut self, hint: &str, ty: Option<Type>, value: Expr) -> (Stmt, Expr) {
        self.bound(Var { ty, ..Var::temporary(hint) }, value)
    }

    /// The `let` extends no temporary. Lowering assigns a value that yields, so only a borrow in plain view matters there.
    fn bound(&mut self, var: Var, mut value: Expr) -> (Stmt, Expr) {
        let extends =
            if self.unit.options.pinned || !point::suspends(&value) { may_be_extending } else { is_extending };
        self.extend_nothing(&mut value, extends);
        let (ty, var) = (var.ty.clone(), self.unit.vars.add(var));
        let mut pat = self.unit.vars.pat(var);
        if let Some(ty) = ty {
            let (attrs, colon_token) = Default::default();
            pat = syn::Pat::Type(syn::PatType { attrs, pat: Box::new(pat), colon_token, ty: Box::new(ty) });
        }
        (syntax::local(pat, Some(value)), self.unit.vars.expr(var))
    }

    /// Readies `value` for a generated `let`, if it `extends` a temporary there.
    fn extend_nothing(&self, value: &mut Expr, extends: impl Fn(&mut Expr, &Vars) -> bool) {
        if extends(value, &self.unit.vars) && !self.unit.marks.are_enabled() {
            let rt = &self.fixed.rt;
            *value = template!({ #rt::then(__0, ()) }, syntax::take(value));
        }
    }

    /// A `Return` that is a `Result` under another name would make a hidden `return Err(..)` a raise.
    fn confirm_return_type(&mut self) {
        let signature = &self.unit.signature;
        let Some(ty) = signature.returns.clone().filter(|ty| !syntax::is_spelled_result(ty)) else { return };
        if self.unit.has_foreign_macros && signature.error.is_some() {
            let (rt, types) = (&self.fixed.rt, &self.fixed.types);
            let mut questions = Questions::new(self.unit);
            let witness = questions.witness("return");
            questions.unit.asked.answers.push((None, quote!(#witness.of(&#rt::returned(#types, #witness.value())))));
            let span = generated_at(syn::spanned::Spanned::span(&ty));
            questions.refuse_if(questions.has(&witness, "is_result"), "hidden_result", &witness, span);
        }
    }

    /// `return value`. A value that yields gets a typed variable, so that each of its branches is coerced.
    fn finish(&mut self, value: Option<Expr>) -> Expr {
        match value {
            Some(value) if point::suspends(&value) => {
                let (binding, name) = self.typed_temporary("returned", self.unit.signature.returns.clone(), value);
                syntax::block(vec![binding, syntax::tail(self.exit(Exit::Return, Some(name)))])
            }
            _ => self.exit(Exit::Return, value),
        }
    }

    /// The same with no variable, whose `let` would drop the temporaries of `value` ahead of all else that the jump drops.
    fn return_in_place(&mut self, value: Expr) -> Expr {
        let value = match &self.unit.signature.returns {
            Some(ty) => template!({ ::core::convert::identity::<#ty>(__0) }, value),
            None => value,
        };
        self.exit(Exit::Return, Some(value))
    }

    fn explicit_return(&mut self, value: Option<Expr>) -> Expr {
        let signature = &self.unit.signature;
        let can_raise = signature.interface == Interface::Iterator || signature.error.is_some();
        match value {
            Some(error) if signature.alias.is_some() && syntax::argument_of(&error, "Err").is_some() => {
                self.returned_err(error)
            }
            // It leaves the body as any `return` does, past every `try_!`. rustc confirms that it is std's `Err`.
            Some(error) if can_raise && signature.returns.is_none() && syntax::argument_of(&error, "Err").is_some() => {
                self.unit.may_raise = true;
                let Fixed { rt, types, .. } = &self.fixed;
                let error = template!({ #rt::returned_error(#types, __0) }, error);
                self.exit(Exit::Raise(None), Some(error))
            }
            Some(value)
                if point::suspends(&value)
                    && operands::has_temporaries(&mut value.clone(), self.unit)
                    && !self.unit.marks.are_enabled() =>
            {
                self.return_in_place(value)
            }
            value => self.finish(value),
        }
    }

    /// `operand?`, unless Rust's own does the right thing.
    fn question_mark(&mut self, question: &mut syn::ExprTry) -> Option<Expr> {
        self.unit.may_raise = true;
        let is_handled = self.is_error_handled();
        if !is_handled && self.unit.signature.is_fallible() && self.unit.signature.alias.is_none() {
            return None;
        }
        let rt = respanned(&self.fixed.rt, generated_at(question.question_token.span));
        let span = rt.span();
        let ((value_pat, value), (failure_pat, failure)) = (self.temporary("value"), self.temporary("failure"));
        let signature = &self.unit.signature;
        let none_finishes = !signature.is_fallible() && signature.returns.is_none() && self.typed_handler().is_none();
        let (failure, place) = (syntax::placed(failure.into_token_stream(), span), question.question_token.span);
        // rustc's error for the argument of the user's call must have the user's span too.
        let failure = syntax::users_call(place, &rt, quote!(then), vec![syn::parse_quote!(#failure), syntax::unit()]);
        let start = place.located_at(syntax::first_span(&question.expr));
        let convert = |path| syntax::users_call(start, &rt, path, vec![failure.clone()]);
        let on_failure = if signature.alias.is_some() && self.typed_handler().is_none() {
            self.failed(failure, start)
        } else if none_finishes {
            let (error_pat, error) = self.temporary("error");
            let decide = convert(quote!(RaiseOrFinish::raise_or_finish));
            let (raise, finish) = (self.raise(error), self.exit(Exit::Return, None));
            template!({ match __0 { #rt::Some(#error_pat) => __1, #rt::None => __2 } }, decide, raise, finish)
        } else {
            self.raise(convert(quote!(Raise::raise)))
        };
        let attempt = syntax::call_at(
            span,
            syn::parse_quote_spanned!(span=> #rt::Attempt::attempt),
            syntax::take(&mut question.expr),
        );
        Some(
            template!({ match __0 { #rt::Ok(#value_pat) => #value, #rt::Err(#failure_pat) => __1 } }, attempt, on_failure),
        )
    }

    fn raise_form(&mut self, error: Expr, span: Span) -> Expr {
        let rt = self.fixed.rt.clone();
        match syntax::bare(&error) {
            Expr::Path(name) if syntax::last_name(&name.path) == "GeneratorExit" => {
                // As a pattern, the name must be ours if it is in scope, and is a binding if it is not.
                let mention = syn::parse_quote!(#[allow(unused, non_snake_case)] let #name = #rt::GeneratorExit;);
                syntax::block(vec![mention, syntax::tail(self.close())])
            }
            _ => self.raise(syntax::users_call(span, &rt, quote!(convert), vec![error])),
        }
    }

    /// `try_!(block)` is `'try: { Ok(block) }`, and a raise in it is `break 'try Err(error)`.
    fn try_form(&mut self, error: Option<Type>, mut block: Expr, braces: Brace) -> Expr {
        self.keep_edition(&mut block, braces);
        let (rt, label) = (self.fixed.rt.clone(), self.handler_label("attempt", braces));
        self.framed(Frame::Try { label: label.clone(), error: error.clone().map(Box::new) }, |this| {
            this.visit_expr_mut(&mut block)
        });
        let success = match error {
            Some(error) => template!({ #rt::Ok::<_, #error>(__0) }, block),
            None => {
                self.unit.may_raise = true;
                let types = &self.fixed.types;
                template!({ #rt::succeeded(#types, __0) }, block)
            }
        };
        let mut handler = syntax::labeled(label, vec![syntax::tail(success)]);
        self.keep_edition(&mut handler, braces);
        handler
    }

    fn catch_exit_form(&mut self, mut block: Expr, braces: Brace) -> Expr {
        self.keep_edition(&mut block, braces);
        self.unit.cleans_up = true;
        let (rt, label) = (self.fixed.rt.clone(), self.handler_label("until_closed", braces));
        self.framed(Frame::CatchExit { label: label.clone() }, |this| this.visit_expr_mut(&mut block));
        let mut handler =
            syntax::labeled(label, vec![syntax::tail(template!({ #rt::Ok::<_, #rt::GeneratorExit>(__0) }, block))]);
        self.keep_edition(&mut handler, braces);
        handler
    }

    /// rustc takes a labeled block's edition from its label too.
    fn handler_label(&mut self, hint: &str, users: Brace) -> syn::Lifetime {
        let mut label = self.unit.names.label(hint);
        if self.unit.edition == Edition::E2021 {
            label.set_span(users.span.join());
        }
        label
    }

    /// A block's braces decide when the temporaries of its tail are dropped. Generated ones are of edition 2024.
    fn keep_edition(&mut self, block: &mut Expr, users: Brace) {
        if let (Expr::Block(block), Edition::E2021) = (block, self.unit.edition) {
            block.block.brace_token = users;
            self.unit.lints.push(syn::parse_quote!(#[allow(unused_braces, unused_labels)]));
        }
    }

    /// `value`, on a path by which the generator goes on from a point, and may have been lent a value anew.
    fn renewing(&self, value: Expr) -> Expr {
        if !self.renews() {
            return value;
        }
        let is_unit = matches!(&value, Expr::Tuple(tuple) if tuple.elems.is_empty());
        syntax::block([point::renewal()].into_iter().chain((!is_unit).then(|| syntax::tail(value))).collect())
    }

    fn renews(&self) -> bool {
        self.unit.lent.is_some() && !self.unit.marks.are_enabled()
    }

    /// A yield, and then whatever the signal that resumes it asks for.
    fn yield_form(&mut self, point: Point, suspend: Expr) -> Expr {
        let Fixed { rt, cx, .. } = self.fixed.clone();
        let has_input = self.unit.signature.input.is_some();
        let handles = self.is_interrupt_handled();
        let site = &mut self.unit.yields[point.state as usize - 1];
        (site.handles, site.is_guarded) = (handles, handles);
        if !handles && !has_input && self.renews() {
            return syntax::block(vec![syntax::statement(suspend), point::renewal()]);
        }
        if !handles && !has_input {
            return suspend;
        }
        let signal =
            if self.unit.options.pinned { template!({ #cx.signal().await }) } else { template!({ #cx.signal() }) };
        let resumed = if handles {
            let mut arms = vec![syntax::arm(syn::parse_quote!(#rt::Signal::Close), self.close())];
            if self.unit.signature.error.is_some() {
                let (pat, error) = self.temporary("error");
                let raise = self.rethrow(error);
                arms.push(syntax::arm(syn::parse_quote!(#rt::Signal::Throw(#pat)), self.renewing(raise)));
            }
            let (pat, other) = self.temporary("signal");
            arms.push(if has_input {
                syntax::arm(pat, self.renewing(self.received(template!({ #other.sent() }))))
            } else {
                syntax::arm(syntax::wildcard(), self.renewing(syntax::unit()))
            });
            syntax::match_on(signal, arms)
        } else {
            self.renewing(self.received(template!({ #rt::Signal::sent(__0) }, signal)))
        };
        syntax::block(vec![syntax::statement(suspend), syntax::tail(resumed)])
    }

    fn macro_call(&mut self, kind: MacroKind, expr: &mut Expr) {
        let Some((_, mac)) = macros::opened(expr) else { return };
        let (skeleton, span) = (mac.tokens.clone(), syn::spanned::Spanned::span(&mac.path));
        let braces = Brace { span: *mac.delimiter.span() };
        if !matches!(kind, MacroKind::Try | MacroKind::CatchExit) && !self.changed_macro(expr) {
            visit_mut::visit_expr_mut(self, expr);
        }
        let mut operand = || point::take_operands(expr).pop().unwrap_or_else(syntax::unit);
        *expr = match kind {
            MacroKind::Raise => self.raise_form(operand(), span),
            MacroKind::Try => self.try_form(syn::parse2(skeleton).ok(), operand(), braces),
            MacroKind::CatchExit => self.catch_exit_form(operand(), braces),
            _ => return self.nested_macro(kind, expr),
        };
    }
}

fn is_finally(stmt: &Stmt) -> bool {
    matches!(stmt, Stmt::Expr(form, _) if macros::kind(form) == Some(MacroKind::Finally))
}
