//! `finally!`. Each exit that crosses it is intercepted by a labeled block, and taken again after the cleanup:
//!
//! ```text
//! finally!(CLEANUP);              'done: {
//! if bad { return 1; }                let value = 'leave: {
//! REST                                    let value = { if bad { break 'leave 1; } REST };
//!                                         CLEANUP;
//!                                         break 'done value;
//!                                     };
//!                                     CLEANUP;
//!                                     return value;
//!                                 }
//! ```
//!
//! A copy for each exit lets the borrow checker see what is set and what has moved on each. A cleanup must stand once if it
//! yields, which is one state, or could hold a `static`. There the exits are gathered in a `Pending` value, and matched afterwards.

use proc_macro2::Span;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::visit_mut::VisitMut;
use syn::{Expr, Item, Lifetime, Pat, Stmt};

use super::exits::{Crossing, Exit, Frame};
use super::{Desugar, is_finally};
use crate::ir::marks::Role;
use crate::ir::snapshot::Unnamed;
use crate::ir::vars::{Kind, Origin, Var};
use crate::names::{generated_at, respanned};
use crate::query::macros::{self, MacroKind};
use crate::query::questions::Questions;
use crate::query::{items, point};
use crate::syntax::{self, template};

impl Desugar<'_> {
    /// `stmts` starts with a `finally!`, and runs to the end of its block.
    pub fn finally(&mut self, mut stmts: Vec<Stmt>, out: &mut Vec<Stmt>) {
        self.unit.cleans_up = true;
        out.extend(items::take(&mut stmts, &self.fixed.rt));
        let Stmt::Expr(mut form, _) = stmts.remove(0) else { return };
        let mut cleanup = point::take_operands(&mut form).pop().unwrap_or_else(syntax::unit);
        if let Some((_, mac)) = macros::opened(&form) {
            self.keep_edition(&mut cleanup, syn::token::Brace { span: *mac.delimiter.span() });
        }
        let stands_once = point::suspends(&cleanup) || may_declare_item(&cleanup);
        self.visit_expr_mut(&mut cleanup);

        let coerced_tail = stmts.last().and_then(may_be_coerced);
        let mut rest = syntax::block(stmts);
        let frame = self.framed(Frame::Finally { crossings: Vec::new() }, |this| this.visit_expr_mut(&mut rest));
        let Some(Frame::Finally { crossings }) = frame else { return };

        let done = self.unit.names.label("done");
        if stands_once {
            out.extend(self.single_cleanup(rest, cleanup, crossings, done, form.span(), coerced_tail));
        } else {
            let allowed: Stmt = syn::parse_quote!(
                #[allow(unreachable_code)] {};
            );
            let run = |this: &mut Self, exit: Option<Exit>, value: Option<Expr>| {
                let value = value.map(|value| this.carried(value, exit.as_ref(), coerced_tail));
                let leave = match exit {
                    Some(exit) => this.exit(exit, value),
                    None => syntax::jump(&done, value),
                };
                let mut copy = allowed.clone();
                if let Stmt::Expr(Expr::Block(copy), _) = &mut copy {
                    copy.block.stmts = vec![syntax::tail(cleanup.clone()), syntax::statement(leave)];
                }
                copy
            };
            let intercepted = self.intercept(rest, &crossings, run);
            out.push(syntax::tail(syntax::labeled(done.clone(), intercepted)));
        }
    }

    /// The variable that has carried a value through the cleanup. The value of a jump or of the tail is coerced only now.
    fn carried(&mut self, value: Expr, exit: Option<&Exit>, coerced_tail: Option<Span>) -> Expr {
        let place = match exit {
            Some(Exit::Break(label)) => Some(label.span()),
            Some(_) => None,
            None => coerced_tail,
        };
        let (Some(place), Some(name), false) = (place, syntax::as_ident(&value), self.unit.marks.are_enabled()) else {
            return value;
        };
        let mut value = syntax::path(respanned(name, generated_at(place)));
        Questions::new(self.unit).confirm_coercion(&mut value, "coerced_late");
        value
    }

    /// Runs `rest`, and then the statement that `after` gives for the way in which it ended: `None` for its end.
    fn intercept(
        &mut self,
        rest: Expr,
        crossings: &[Crossing],
        mut after: impl FnMut(&mut Self, Option<Exit>, Option<Expr>) -> Stmt,
    ) -> Vec<Stmt> {
        // A cleanup that jumps away leaves these unread.
        let (binding, value) = self.bound(waiting("_value"), rest);
        let mut stmts = vec![binding, after(self, None, Some(value))];
        for Crossing { exit, label, has_value } in crossings {
            let inner = syntax::labeled(label.clone(), stmts);
            let ty = self.unit.signature.returns.clone().filter(|_| *exit == Exit::Return);
            let (first, value) = if *has_value {
                let (binding, value) = self.bound(Var { ty, ..waiting("_value") }, inner);
                (binding, Some(value))
            } else {
                (self.bound(Var { kind: Kind::Copy, ..waiting("_left") }, inner).0, None)
            };
            stmts = vec![first, after(self, Some(exit.clone()), value)];
        }
        stmts
    }

    fn single_cleanup(
        &mut self,
        rest: Expr,
        cleanup: Expr,
        crossings: Vec<Crossing>,
        done: Lifetime,
        span: Span,
        coerced_tail: Option<Span>,
    ) -> [Stmt; 3] {
        let rt = self.fixed.rt.clone();
        let last = crossings.len();
        let pending = |index: usize, value: proc_macro2::TokenStream| {
            let value = if index < last { quote::quote!(#rt::Pending::This(#value)) } else { value };
            (0..index).fold(value, |inner, _| quote::quote!(#rt::Pending::Other(#inner)))
        };
        let mut arms = Vec::new();
        let intercepted = self.intercept(rest, &crossings, |this, exit, value| {
            let (pat, name) = this.temporary("value");
            let (pat, name) = if value.is_some() { (pat, Some(name)) } else { (syn::parse_quote!(()), None) };
            let pat = pending(arms.len(), quote::quote!(#pat));
            let pat: Pat = syn::parse_quote!(#pat);
            let way = exit.as_ref().map_or("end".to_owned(), |exit| this.name_of(exit));
            let name = name.map(|name| this.carried(name, exit.as_ref(), coerced_tail));
            let resumed = match exit {
                Some(exit) => this.exit(exit, name),
                None => name.unwrap_or_else(syntax::unit),
            };
            let stored = pending(arms.len(), quote::quote!(__0));
            arms.push(syntax::arm(pat, this.unit.marks.put(Role::Resumes(way.clone()), resumed)));
            let value = value.map_or_else(syntax::unit, |value| this.unit.marks.put(Role::Value, value));
            let stored = this.unit.marks.put(Role::Pending(way), template!({ #stored }, value));
            syntax::statement(syntax::jump(&done, Some(stored)))
        });
        let exits = ["end".to_owned()].into_iter().chain(crossings.iter().map(|crossing| self.name_of(&crossing.exit)));
        let pending = Var {
            unnamed: point::suspends(&cleanup).then(|| Unnamed::Exit(exits.collect(), span)),
            ..waiting("_pending")
        };
        let (binding, pending) = self.bound(pending, syntax::labeled(done, intercepted));
        [binding, syntax::tail(cleanup), syntax::tail(syntax::match_on(pending, arms))]
    }
}

/// Where `last` is, if it is a tail whose value could be a reference.
fn may_be_coerced(last: &Stmt) -> Option<Span> {
    let Stmt::Expr(tail, None) = last else { return None };
    let is_plain = matches!(tail, Expr::Array(_) | Expr::Lit(_) | Expr::Struct(_) | Expr::Tuple(_))
        || point::is_unit(tail)
        || is_finally(last)
        || macros::kind(tail) == Some(MacroKind::Raise);
    (!is_plain).then(|| syntax::first_span(tail))
}

/// Whether `code` has an item, or a macro that could hide one, at any depth.
fn may_declare_item(code: &Expr) -> bool {
    struct Search(bool);
    impl Visit<'_> for Search {
        fn visit_item(&mut self, item: &Item) {
            self.0 |= !matches!(item, Item::Use(_));
        }

        fn visit_expr(&mut self, expr: &Expr) {
            self.0 |= matches!(expr, Expr::Const(_)) || macros::kind(expr) == Some(MacroKind::Foreign);
            visit::visit_expr(self, expr);
        }
    }
    let mut search = Search(false);
    search.visit_expr(code);
    search.0
}

fn waiting(hint: &str) -> Var {
    Var { origin: Origin::Leaving, ..Var::temporary(hint) }
}
