//! `#[generator(with = world)]`. The name is a local of type `&mut C`, which is set anew after each yield. So it is never
//! stored, and the borrow checker refuses whatever borrows from it across a yield.
//!
//! ```text
//! world.step();        let mut world: &mut World;
//! yield_!(1);          world = loan.value();  world.step();
//! world.step();        yield_!(1);
//!                      world = loan.value();  world.step();
//! ```
//!
//! `desugar/` leaves a renewal on each path by which a yield goes on normally. This pass runs after `lift/`, so that
//! the order of evaluation is settled before those become assignments.
//!
//! In a body with cleanups a drop may run code with no loan, and must get as far as the first use. There the local is
//! set just before the statements that use it, after a check that leaves the body if nothing is lent.

mod refusals;

pub use refusals::check;

use proc_macro2::Span;
use syn::visit::{self, Visit};
use syn::visit_mut::{self, VisitMut};
use syn::{Block, Expr, Stmt, parse_quote, parse_quote_spanned};

use crate::ir::Unit;
use crate::ir::signature::Lent;
use crate::names::{Fixed, generated_at, respanned};
use crate::query::macros;
use crate::query::point::{self, Point, suspends};
use crate::syntax::{self, template};

pub fn lend(body: &mut Block, unit: &Unit) {
    let (Some(lent), Some(ty)) = (&unit.lent, &unit.signature.lent) else { return };
    let may_lack_loan = unit.cleans_up || unit.yields.iter().any(|point| point.is_guarded);
    let is_used = unit.vars[lent.var].usage.mentions > 0;
    let mut lender = Lender {
        unit,
        lent,
        may_lack_loan,
        place: lent.loan.span(),
        is_set: false,
        is_needed: is_used && !may_lack_loan,
    };
    let first = if lender.is_needed { lender.renewal() } else { Vec::new() };
    lender.visit_block_mut(body);
    let pat = unit.vars.pat(lent.var);
    let declaration = is_used.then(|| parse_quote!(let #pat: &mut (#ty);));
    body.stmts.splice(0..0, declaration.into_iter().chain(first));
}

struct Lender<'a> {
    unit: &'a Unit,
    lent: &'a Lent,
    may_lack_loan: bool,
    /// The latest yield, at which errors about the loan point.
    place: Span,
    /// Whether the local has been set since the latest yield, on every path to here.
    is_set: bool,
    /// Whether it must be set straight after a yield, and cannot wait for a statement that uses it.
    is_needed: bool,
}

impl Lender<'_> {
    /// The statements that set the local.
    fn renewal(&mut self) -> Vec<Stmt> {
        self.is_set = true;
        let (Fixed { rt, cx, .. }, Lent { var, loan }) = (&self.unit.fixed, self.lent);
        let (span, loan) = (generated_at(self.place), respanned(loan, loan.span().located_at(self.place)));
        let (is_lent, value) = if self.unit.options.pinned {
            (template!({ #cx.is_lent().await }), parse_quote_spanned!(span=> #cx.value(&mut #loan).await))
        } else {
            (template!({ #loan.is_lent() }), parse_quote_spanned!(span=> #loan.value()))
        };
        let check = self.may_lack_loan.then(|| template!({ if !__0 { return #rt::Ok(#rt::Turn::Exit); } }, is_lent));
        let local = syntax::path(var.at(self.unit.vars[*var].spelling.span()));
        check.into_iter().chain([syntax::assign(local, value)]).map(syntax::statement).collect()
    }

    /// Whether code uses the local before it enters any block or arm.
    fn has_use(&self, visit: impl FnOnce(&mut Head<'_>)) -> bool {
        let mut head = Head { lender: self, found: false };
        if self.may_lack_loan {
            visit(&mut head);
        }
        head.found
    }

    /// Puts in a block of its own what runs only sometimes and uses the local, so that it can be set there.
    fn enclose(&self, branch: &mut Expr) {
        if self.has_use(|head| head.visit_expr(branch)) {
            *branch = syntax::block(vec![syntax::tail(syntax::take(branch))]);
        }
    }

    /// Visits one of several paths that start where `is_set` held, and says whether it is set at the end.
    fn path(&mut self, is_set: bool, visit: impl FnOnce(&mut Self)) -> bool {
        self.is_set = is_set;
        visit(self);
        self.is_set
    }
}

impl VisitMut for Lender<'_> {
    fn visit_block_mut(&mut self, block: &mut Block) {
        for mut stmt in std::mem::take(&mut block.stmts) {
            if matches!(&stmt, Stmt::Expr(expr, _) if point::is_renewal(expr)) {
                block.stmts.extend(if self.is_needed { self.renewal() } else { Vec::new() });
                continue;
            }
            let (is_use, was_needed) = (self.has_use(|head| head.visit_stmt(&stmt)), self.is_needed);
            if is_use && !self.is_set {
                block.stmts.extend(self.renewal());
            }
            self.is_needed |= is_use;
            self.visit_stmt_mut(&mut stmt);
            self.is_needed = was_needed;
            block.stmts.push(stmt);
        }
    }

    fn visit_local_init_mut(&mut self, init: &mut syn::LocalInit) {
        self.visit_expr_mut(&mut init.expr);
        let is_set = self.is_set;
        init.diverge.iter_mut().for_each(|(_, otherwise)| self.visit_expr_mut(otherwise));
        self.is_set = is_set;
    }

    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        // A condition runs again on each turn, where no statement stands before it.
        if let Expr::While(repeat) = expr
            && self.has_use(|head| head.visit_expr(&repeat.cond))
        {
            let (label, body) = (&repeat.label, syntax::block_expr(syntax::take_block(&mut repeat.body)));
            let name = label.iter().map(|label| &label.name);
            *expr = template!({ #label loop { if __0 { __1; } else { break #(#name)*; } } }, syntax::take(&mut repeat.cond), body);
        }
        let holds_throughout = |this: &Self, expr: &Expr| this.is_set && !suspends(expr);
        match expr {
            Expr::Closure(_) | Expr::Async(_) | Expr::Const(_) => {}
            Expr::If(branch) => {
                self.visit_expr_mut(&mut branch.cond);
                let before = self.is_set;
                let then = self.path(before, |this| this.visit_block_mut(&mut branch.then_branch));
                self.is_set = before && !suspends(&branch.cond);
                if let Some((_, otherwise)) = &mut branch.else_branch {
                    self.enclose(otherwise);
                    self.visit_expr_mut(otherwise);
                }
                self.is_set &= then;
            }
            Expr::Match(matched) => {
                self.visit_expr_mut(&mut matched.expr);
                let before = self.is_set && !matched.arms.iter().any(point::guard_suspends);
                self.is_set = matched.arms.iter_mut().fold(true, |all, arm| {
                    self.enclose(&mut arm.body);
                    self.path(before, |this| this.visit_arm_mut(arm)) && all
                });
            }
            Expr::Loop(_) | Expr::While(_) | Expr::ForLoop(_) => {
                let is_set = holds_throughout(self, expr);
                self.path(is_set, |this| visit_mut::visit_expr_mut(this, expr));
                self.is_set = is_set;
            }
            // A jump may leave it from anywhere.
            Expr::Block(syn::ExprBlock { label: Some(_), .. }) => {
                let is_set = holds_throughout(self, expr);
                visit_mut::visit_expr_mut(self, expr);
                self.is_set = is_set;
            }
            Expr::Binary(lazy) if matches!(lazy.op, syn::BinOp::And(_) | syn::BinOp::Or(_)) => {
                self.visit_expr_mut(&mut lazy.left);
                let is_set = self.is_set;
                self.visit_expr_mut(&mut lazy.right);
                self.is_set &= is_set;
            }
            _ => {
                visit_mut::visit_expr_mut(self, expr);
                // No path goes on from a jump.
                self.is_set |= matches!(expr, Expr::Break(_) | Expr::Continue(_) | Expr::Return(_));
                if let Some(point) = Point::of(expr) {
                    (self.is_set, self.place) = (false, self.unit.yield_at(point.state).span);
                }
            }
        }
    }

    fn visit_item_mut(&mut self, _: &mut syn::Item) {}
}

/// Looks for a use outside all blocks and arms. What a closure, a macro or a yield is given counts whole.
struct Head<'a> {
    lender: &'a Lender<'a>,
    found: bool,
}

impl Visit<'_> for Head<'_> {
    fn visit_expr(&mut self, expr: &Expr) {
        let is_whole = matches!(expr, Expr::Path(_) | Expr::Closure(_) | Expr::Async(_) | Expr::Verbatim(_))
            || macros::opened(expr).is_some()
            || Point::of(expr).is_some();
        match expr {
            _ if is_whole => self.found |= self.lender.unit.vars.named_in(expr).contains(&self.lender.lent.var),
            Expr::If(branch) => self.visit_expr(&branch.cond),
            Expr::While(_) => {}
            _ => visit::visit_expr(self, expr),
        }
    }

    fn visit_arm(&mut self, arm: &syn::Arm) {
        self.visit_pat(&arm.pat);
    }

    fn visit_block(&mut self, _: &Block) {}
    fn visit_item(&mut self, _: &syn::Item) {}
}
