//! Marks the user's forms before they are desugared, and finds their parts afterwards.

use std::collections::HashSet;
use std::rc::Rc;

use proc_macro2::{Ident, Span};
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::visit_mut::{self, VisitMut};
use syn::{Block, Expr, Lifetime};

use crate::ir::Unit;
use crate::ir::marks::{Marks, Role, Way};
use crate::ir::signature::Interface;
use crate::query::macros::{self, MacroKind};
use crate::query::point::{Point, PointKind};
use crate::syntax;

/// What only the body as it was written tells.
#[derive(Default)]
pub struct Survey {
    /// The labels that a jump could not do without. Resolving has added others.
    pub needed_labels: HashSet<Ident>,
    /// Whether an error can leave the body. An iterator's item may be a `Result` under another name.
    pub can_fail: bool,
}

pub fn mark(body: &mut Block, unit: &mut Unit) -> Survey {
    let (marks, survey) = (&mut unit.marks, Survey::default());
    let mut marker = Marker { marks, survey, innermost_loop: None };
    marker.visit_block_mut(body);
    let is_iterator = unit.signature.interface == Interface::Iterator;
    Survey { can_fail: unit.signature.is_fallible() || is_iterator && marker.survey.can_fail, ..marker.survey }
}

struct Marker<'a> {
    marks: &'a mut Marks,
    survey: Survey,
    /// The label of the loop that a bare `break` would leave.
    innermost_loop: Option<Lifetime>,
}

impl Marker<'_> {
    fn role(&mut self, expr: &mut Expr) -> Option<Role> {
        if let (Some(point), Expr::Call(call)) = (Point::of(expr), &*expr) {
            let operand = call.args.first()?;
            let is_result = ["Ok", "Err"].iter().any(|name| syntax::argument_of(operand, name).is_some());
            self.survey.can_fail |= is_result && point.kind == PointKind::Yield;
            let callee = if let Expr::Call(call) = syntax::bare(operand) { Some(&*call.func) } else { None };
            let callee = callee.filter(|callee| matches!(callee, Expr::Path(_)));
            return Some(Role::Suspension { callee: callee.cloned().map(Rc::new) });
        }
        let form = macros::opened(expr).map(|(kind, mac)| (kind, mac.path.span()));
        match (form, &mut *expr) {
            (Some((MacroKind::Finally, span)), Expr::Call(call)) => {
                let block = call.args.first_mut()?;
                *block = self.marks.put(Role::Cleanup(span), syntax::take(block));
                return None;
            }
            (Some((MacroKind::Raise, _)), _) => self.survey.can_fail = true,
            (Some((MacroKind::Try | MacroKind::CatchExit, _)), _) | (_, Expr::Try(_)) => {}
            (_, Expr::Return(exit)) => {
                self.survey.can_fail |=
                    exit.expr.as_ref().is_some_and(|value| syntax::argument_of(value, "Err").is_some());
            }
            (_, Expr::Break(syn::ExprBreak { label, .. }) | Expr::Continue(syn::ExprContinue { label, .. })) => {
                let needed = label.as_ref().filter(|&label| Some(label) != self.innermost_loop.as_ref());
                self.survey.needed_labels.extend(needed.map(|label| label.ident.clone()));
            }
            _ => return None,
        }
        let operand = operand_of(expr).map(syntax::take);
        let written = Rc::new(expr.clone());
        if let (Some(place), Some(operand)) = (operand_of(expr), operand) {
            *place = self.marks.put(Role::Operand, operand);
        }
        Some(Role::Form(written))
    }
}

impl VisitMut for Marker<'_> {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        let outer = self.innermost_loop.clone();
        match expr {
            Expr::Closure(_) | Expr::Async(_) | Expr::Const(_) => return,
            Expr::Loop(syn::ExprLoop { label, .. })
            | Expr::While(syn::ExprWhile { label, .. })
            | Expr::ForLoop(syn::ExprForLoop { label, .. }) => {
                self.innermost_loop = label.as_ref().map(|label| label.name.clone());
            }
            Expr::Block(syn::ExprBlock { label: Some(_), .. }) => self.innermost_loop = None,
            _ => {}
        }
        visit_mut::visit_expr_mut(self, expr);
        self.innermost_loop = outer;
        if let Some(role) = self.role(expr) {
            *expr = self.marks.put(role, syntax::take(expr));
        }
    }

    fn visit_item_mut(&mut self, _: &mut syn::Item) {}
    fn visit_type_mut(&mut self, _: &mut syn::Type) {}
}

/// The place of a form's operand. In `return Err(e)` it is the `e`, so that desugaring still sees the `Err`.
pub fn operand_of(form: &mut Expr) -> Option<&mut Expr> {
    match form {
        Expr::Try(question) => Some(&mut question.expr),
        Expr::Await(awaited) => Some(&mut awaited.base),
        Expr::Break(jump) => jump.expr.as_deref_mut(),
        Expr::Return(syn::ExprReturn { expr: Some(value), .. }) => match syntax::argument_of(value, "Err") {
            Some(_) => operand_of(syntax::bare_mut(value)),
            None => Some(value),
        },
        Expr::Call(call) => call.args.first_mut(),
        _ => None,
    }
}

/// A way out of the code, as desugaring left it.
#[derive(Clone, Copy)]
pub struct Jump<'a> {
    pub way: Way,
    pub is_thrown: bool,
    /// The `return`, `break` or `continue`, or a `?` that was left to Rust.
    pub expr: &'a Expr,
}

impl<'a> Jump<'a> {
    pub fn of(expr: &'a Expr, marks: &Marks) -> Option<Self> {
        let plain = |way| Some(Self { way, is_thrown: false, expr });
        match (marks.of(expr), expr) {
            (Some((Role::Exit(way), inner)), _) => Some(Self { way: *way, is_thrown: false, expr: inner }),
            (Some((Role::Thrown, inner)), _) => Some(Self { is_thrown: true, ..Self::of(inner, marks)? }),
            (_, Expr::Break(_) | Expr::Continue(_)) => plain(Way::Jump),
            (_, Expr::Return(_)) => plain(Way::Return),
            (_, Expr::Try(_)) => plain(Way::Raise),
            _ => None,
        }
    }
}

/// What a marked expression is made of, leaving out the user's code inside it.
#[derive(Default)]
pub struct Parts<'a> {
    pub operand: Option<&'a Expr>,
    /// The first expression that is marked as a `Value`, or as a `Pending`.
    pub value: Option<&'a Expr>,
    pub point: Option<&'a Expr>,
    pub jumps: Vec<Jump<'a>>,
}

impl<'a> Parts<'a> {
    pub fn of(expr: &'a Expr, marks: &Marks) -> Self {
        let mut search = Search { marks, parts: Self::default() };
        search.visit_expr(expr);
        search.parts
    }
}

struct Search<'a, 'b> {
    marks: &'b Marks,
    parts: Parts<'a>,
}

impl<'a> Visit<'a> for Search<'a, '_> {
    fn visit_expr(&mut self, expr: &'a Expr) {
        if let Some(jump) = Jump::of(expr, self.marks) {
            self.parts.jumps.push(jump);
            return visit::visit_expr(self, jump.expr);
        }
        match self.marks.of(expr) {
            Some((Role::Operand, operand)) => return self.parts.operand = Some(operand),
            Some((Role::Form(_) | Role::Suspension { .. } | Role::Cleanup(_), _)) => return,
            Some((Role::Value, value)) => _ = self.parts.value.get_or_insert(value),
            Some((Role::Pending(_), _)) => _ = self.parts.value.get_or_insert(expr),
            _ if Point::of(expr).is_some() => return self.parts.point = Some(expr),
            _ => {}
        }
        visit::visit_expr(self, expr);
    }

    fn visit_item(&mut self, _: &syn::Item) {}
}

/// A name that stands for code which the table shows elsewhere.
pub fn gap() -> Ident {
    Ident::new(super::print::GAP_NAME, Span::call_site())
}
