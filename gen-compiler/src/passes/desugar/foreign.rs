//! Macros that we cannot see into. What one may hide must keep its meaning, or fail to build.
//!
//! A hidden `?` or `return Err(..)` leaves the step function, which is right unless a handler stands in the way. There
//! the code runs in a closure, which the error leaves instead. A closure drops its temporaries and what it has taken at
//! its own end, so it holds the whole statement where it can, and rustc confirms the rest.

use proc_macro2::{Ident, Span};
use quote::quote;
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, Pat, Stmt};

use super::declarations::{self, Items};
use super::{Desugar, taken};
use crate::ir::marks::Role;
use crate::ir::signature::Interface;
use crate::ir::vars::{Kind, VarId};
use crate::query::extension::is_extending;
use crate::query::macros::{self, MacroKind};
use crate::query::point::{self, Point, stmt_suspends};
use crate::query::questions::Questions;
use crate::query::{items, operands, patterns, scopes, sources};
use crate::syntax::{self, template};

/// What is done with the value of a macro.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Read,
    /// It is assigned to, so it must be a place.
    Change,
    /// It is a receiver or is borrowed mutably, and may be a place or a value.
    MayChange,
}

impl Desugar<'_> {
    /// Whether an error that a macro returns must be stopped before it leaves the body.
    pub fn intercepts_errors(&self) -> bool {
        let signature = &self.unit.signature;
        let may_fail =
            signature.error.is_some() || signature.interface == Interface::Iterator || self.typed_handler().is_some();
        may_fail && self.is_error_handled() || self.is_error_ambiguous() || self.guards_awaits()
    }

    /// Whether `return Err(..)` would return a value where `?` raises, so that a hidden one could mean either.
    fn is_error_ambiguous(&self) -> bool {
        let signature = &self.unit.signature;
        signature.error.is_some() && signature.returns.as_ref().is_some_and(syntax::is_spelled_result)
    }

    /// Desugars an expression at whose end its temporaries are dropped.
    pub fn whole(&mut self, expr: &mut Expr) {
        // A closure could not give a variable its first value. A later one must be set before the temporaries are dropped.
        if let Expr::Assign(assign) = expr
            && let Some(var) = self.unit.vars.of_expr(&assign.left).map(|var| &self.unit.vars[var])
            && var.usage.starts_unset
            && (var.mutability.is_none() || var.kind != Kind::Unknown)
        {
            return self.whole(&mut assign.right);
        }
        if self.would_contain(expr) {
            self.contain_whole(expr);
        } else if let Expr::Block(syn::ExprBlock { label: None, block, .. }) = expr {
            self.visit_block_mut(block);
        } else {
            self.visit_expr_mut(expr);
        }
    }

    /// The same for one that is itself the scope of its temporaries.
    pub fn own_scope(&mut self, expr: &mut Expr) {
        if self.would_contain(expr) && !self.unit.marks.are_enabled() {
            scopes::keep_own_scope(expr, self.unit);
        }
        self.whole(expr);
    }

    pub fn would_contain(&self, expr: &Expr) -> bool {
        self.intercepts_errors() && point::contains(expr, &macros::is_foreign) && self.can_stand_in_closure(expr)
            // A `let` around it extends nothing through a closure.
            && !is_extending(&mut expr.clone(), &self.unit.vars)
    }

    pub fn contain_whole(&mut self, expr: &mut Expr) {
        point::each(expr, &mut |part| macros::rely_on(part, self.unit));
        sources::keeping_mark(expr, |expr| {
            let code = syntax::take(expr);
            let has_type = !point::is_unit(&code) && !self.unit.marks.are_enabled();
            let expected = has_type.then(|| Questions::new(self.unit).witness("expected"));
            *expr = self.contained(code, expected);
        });
    }

    fn can_stand_in_closure(&self, expr: &Expr) -> bool {
        let is_bound_to_body = |part: &Expr| {
            use Expr::*;
            let is_assignment = matches!(part, Assign(assign) if self.may_fill(assign));
            matches!(part, Return(_) | Break(_) | Continue(_) | Await(_) | Try(_) | Let(_))
                || matches!(part, Block(_) | Unsafe(_) | If(_) | Match(_) | Loop(_) | While(_) | ForLoop(_))
                || is_assignment
                || Point::of(part).is_some()
                || macros::kind(part).is_some_and(|kind| kind.is_form() || kind == MacroKind::Panic)
        };
        !point::contains(expr, &is_bound_to_body)
    }

    /// Whether `assign` may set what has no value. A closure could not, or would set a variable that it has moved in.
    fn may_fill(&self, assign: &syn::ExprAssign) -> bool {
        let vars = &self.unit.vars;
        let mut mentions = vars.named_in(&assign.right);
        point::each(&assign.right, &mut |part| {
            // What a macro is given is confirmed to be still there.
            let given = if macros::kind(part) == Some(MacroKind::Foreign) { vars.named_in(part) } else { Vec::new() };
            for var in given {
                mentions.iter().position(|&other| other == var).map(|at| mentions.swap_remove(at));
            }
        });
        let may_be_empty =
            |var: VarId| vars[var].usage.starts_unset || vars[var].kind == Kind::Unknown && mentions.contains(&var);
        vars.named_in(&assign.left).into_iter().any(may_be_empty)
    }

    /// A macro in the midst of an expression. Those among its operands that it changes have been dealt with.
    pub fn nested_macro(&mut self, kind: MacroKind, expr: &mut Expr) {
        match kind {
            MacroKind::Foreign if self.intercepts_errors() => self.contain_nested(expr, Access::Read),
            MacroKind::Foreign => self.unit.may_raise = true,
            // std has two macros called `panic`, so only what it does can be confirmed.
            MacroKind::Panic
                if self.intercepts_errors()
                    && macros::std_path(expr).is_some_and(|path| syntax::last_name(path) == "panic") =>
            {
                let Expr::Call(call) = &*expr else { return };
                if call.args.iter().all(|argument| self.can_stand_in_closure(argument)) {
                    let rt = &self.fixed.rt;
                    let (span, call) = (macros::place_of(expr), self.unit.marks.put(Role::Operand, syntax::take(expr)));
                    *expr = self.unit.marks.put(Role::Wrapper, macros::diverging(rt, "hides_no_return", span, call));
                }
            }
            _ if self.intercepts_errors() => macros::rely_on(expr, self.unit),
            _ => {}
        }
    }

    /// Deals with the macros at the roots of the places that `expr` may change, and says whether there was one.
    pub fn changed_macro(&mut self, expr: &mut Expr) -> bool {
        let roots = if self.intercepts_errors() { changed_roots(expr, self.unit.has_unsafe) } else { Vec::new() };
        let set_aside =
            |(root, _): (&mut Expr, _)| macros::is_foreign(root).then(|| std::mem::replace(root, template!({ _ })));
        let calls: Vec<_> = roots.into_iter().map(set_aside).collect();
        if calls.iter().all(Option::is_none) {
            return false;
        }
        visit_mut::visit_expr_mut(self, expr);
        for ((root, access), call) in changed_roots(expr, self.unit.has_unsafe).into_iter().zip(calls) {
            if let Some(call) = call {
                *root = call;
                self.contain_nested(root, access);
            }
        }
        true
    }

    /// The same for the value of a `let`.
    pub fn changed_by_let(&mut self, local: &mut syn::Local) -> bool {
        let Some(init) = local.init.as_mut().filter(|_| self.intercepts_errors() && may_change(&local.pat)) else {
            return false;
        };
        let root = syntax::place_root_mut(&mut init.expr);
        if macros::kind(root) != Some(MacroKind::Foreign) {
            return false;
        }
        let mut call = syntax::take(root);
        self.visit_local_init_mut(init);
        self.contain_nested(&mut call, Access::MayChange);
        *syntax::place_root_mut(&mut init.expr) = call;
        true
    }

    /// `call` is a macro, or a cast of one.
    pub fn contain_nested(&mut self, call: &mut Expr, access: Access) {
        let span =
            macros::under_cast(call).map(|inner| macros::place_of(inner)).unwrap_or_else(|| macros::place_of(call));
        let rt = self.fixed.rt.clone();
        let may_be_copied = access == Access::MayChange && macros::may_be_mutable_place(call, self.unit);
        let mut value = self.unit.marks.put(Role::Operand, syntax::take(call));
        if access == Access::Change {
            value = template!({ &mut __0 }, value);
        }
        value = macros::through(&rt, "if_it_hides_a_temporary__put_its_value_in_a_let_first", span, value);
        if may_be_copied {
            let mut questions = Questions::new(self.unit);
            let witness = questions.witness("macro");
            questions.refuse_if(questions.has(&witness, "is_copy"), "copied_place", &witness, span);
            value = template!({ #rt::same!(#witness).tie(__0) }, value);
        }
        let value = self.unit.marks.put(Role::Wrapper, value);
        let value = self.contained(value, None);
        *call = if access == Access::Change { template!({ (*__0) }, value) } else { value };
    }

    /// Runs `code` in a closure, and raises the error that it returns. A witness takes the `expected` type into the closure,
    /// so that the value is coerced before its temporaries are dropped.
    fn contained(&mut self, mut code: Expr, expected: Option<Ident>) -> Expr {
        let rt = self.fixed.rt.clone();
        let mut span = None;
        point::each(&code, &mut |part| {
            span = span.or((macros::kind(part) == Some(MacroKind::Foreign)).then(|| macros::place_of(part)));
        });
        let span = span.unwrap_or_else(Span::call_site);
        let mut on_error = taken::confirm_still_there(&code, self.last_to_drop, span, self.unit);
        let ((value_pat, value), (error_pat, error)) = (self.temporary("value"), self.temporary("error"));
        on_error.push(syntax::tail(if self.is_error_ambiguous() {
            let refuse = syn::parse_quote_spanned!(span=> #rt::no_hidden_error);
            let error =
                syntax::as_ident(&error).map(|name| syntax::path(crate::names::respanned(name, span))).unwrap_or(error);
            syntax::match_on(syntax::call_at(span, refuse, error), Vec::new())
        } else {
            self.raise(error)
        }));
        self.name_await_remedy(&mut code);
        let mention = taken::keep_whole(&code, self.last_to_drop, &self.unit.vars);
        let tied = |value: Expr| match &expected {
            Some(expected) => template!({ #rt::TypeOf::tie(#rt::same!(#expected), __0) }, value),
            None => value,
        };
        let ran = template!({ #rt::Ok(#rt::Ran(__0)) }, tied(self.unit.marks.put(Role::Operand, code)));
        let body = syntax::unwrapped(syntax::block(mention.into_iter().chain([syntax::tail(ran)]).collect()));
        let run = template!({ #rt::contain(|| __0) }, body);
        let on_error = syntax::unwrapped(syntax::block(on_error));
        let run = template!({ match __0 { #rt::Ok(#rt::Ran(#value_pat)) => #value, #rt::Err(#error_pat) => __1 } }, run, on_error);
        self.unit.marks.put(Role::Wrapper, tied(run))
    }

    /// Desugars `stmt` if it is a macro that could declare something for the `rest` of its block.
    pub fn macro_statement(&mut self, stmt: &mut Stmt, rest: &[Stmt], items: Items) -> bool {
        let Stmt::Expr(call, Some(_)) = stmt else { return false };
        let Some(kind) = macros::kind(call).filter(|&kind| kind == MacroKind::Foreign || kind.is_std()) else {
            return false;
        };
        let is_contained = kind == MacroKind::Foreign && self.intercepts_errors();
        let is_cut_off = is_contained || !self.unit.options.pinned && rest.iter().any(stmt_suspends);
        if kind != MacroKind::Foreign && (!is_cut_off || kind == MacroKind::Panic || point::suspends(call)) {
            return false;
        }
        let (rt, span) = (self.fixed.rt.clone(), macros::place_of(call));
        let shadowed = declarations::locals(call, rest, self.unit);
        let may_shadow = !shadowed.is_empty() && !self.unit.options.pinned;
        // Lowering checks a macro that is left bare.
        let is_split = is_cut_off || self.is_error_handled() || may_shadow && items == Items::CutOff;
        let may_lose_items = kind == MacroKind::Foreign && (is_split || items == Items::MayHideLocal);
        if !is_cut_off && !may_shadow && !may_lose_items {
            return false;
        }
        if !is_contained {
            self.visit_expr_mut(call);
        }
        let no_items = may_lose_items.then(|| items::declares_none(call, self.unit));
        let mut names = declarations::named_at(&shadowed, span, self.unit);
        let mut functions = Vec::from_iter(declarations::functions(call, rest, self.unit));
        functions.retain(|name| is_cut_off && !self.unit.vars.declared.contains(&name.to_string()));
        // An import cannot name a local from around an inline generator.
        if self.unit.signature.function.is_none() {
            names.append(&mut functions);
        }
        let code = self.unit.marks.put(Role::Operand, syntax::take(call));
        let statement = if rest.is_empty() {
            syntax::block(no_items.into_iter().chain([code]).map(syntax::statement).collect())
        } else {
            let check = match (is_cut_off, kind) {
                (true, MacroKind::Foreign) => "if_this_macro_declares_a_local__write_it_out_or_use_generator_pinned",
                (true, _) => "declares_nothing",
                _ => "shadows_nothing",
            };
            let code: Vec<Expr> = no_items.into_iter().chain([code]).collect();
            let holes = code.iter().map(|_| quote!(_;));
            let skeleton = quote!({ #(#holes)* #(#rt::is_outer_item!(#functions);)* } #(#names),*);
            macros::generated(&rt, check, span, skeleton, code)
        };
        let statement = self.unit.marks.put(Role::Wrapper, statement);
        // As a tail, a macro that diverges still makes its block diverge.
        *stmt = if is_contained { syntax::tail(self.contained(statement, None)) } else { syntax::statement(statement) };
        true
    }
}

/// The roots of the places that `expr` may change. Rust has no other way to borrow one mutably, but for a `let`.
fn changed_roots(expr: &mut Expr, has_unsafe: bool) -> Vec<(&mut Expr, Access)> {
    let kind = macros::kind(expr);
    let (places, access): (Vec<&mut Expr>, _) = match expr {
        Expr::Assign(assign) => (assignees(&mut assign.left), Access::Change),
        Expr::Binary(update) if syntax::is_compound_assignment(&update.op) => (vec![&mut update.left], Access::Change),
        Expr::Reference(syn::ExprReference { mutability: Some(_), expr: place, .. })
        | Expr::RawAddr(syn::ExprRawAddr { mutability: syn::PointerMutability::Mut(_), expr: place, .. })
        | Expr::MethodCall(syn::ExprMethodCall { receiver: place, .. }) => (vec![place], Access::MayChange),
        // A raw pointer could outlive a copy.
        Expr::Reference(syn::ExprReference { expr: place, .. })
        | Expr::RawAddr(syn::ExprRawAddr { expr: place, .. })
            if has_unsafe =>
        {
            (vec![place], Access::MayChange)
        }
        Expr::Match(matched) if matched.arms.iter().any(|arm| may_change(&arm.pat)) => {
            (vec![&mut matched.expr], Access::MayChange)
        }
        Expr::Let(test) if may_change(&test.pat) => (vec![&mut test.expr], Access::MayChange),
        Expr::Call(call) => match kind {
            None => (vec![&mut call.func], Access::MayChange),
            Some(MacroKind::Write { before: 1 }) => (call.args.first_mut().into_iter().collect(), Access::MayChange),
            Some(_) => return Vec::new(),
        },
        _ => return Vec::new(),
    };
    places.into_iter().map(|place| (syntax::place_root_mut(place), access)).collect()
}

fn may_change(pat: &Pat) -> bool {
    patterns::borrows_mutably(pat) || patterns::any(pat, &|part| matches!(part, Pat::Macro(_)))
}

/// The places on the left of an assignment, with each `..`.
fn assignees(left: &mut Expr) -> Vec<&mut Expr> {
    let left = syntax::bare_mut(left);
    if !operands::is_destructuring(left) {
        return vec![left];
    }
    let values = operands::operands(left).into_iter().filter(|(_, role)| *role == operands::Role::Value);
    values.flat_map(|(part, _)| assignees(part)).collect()
}
