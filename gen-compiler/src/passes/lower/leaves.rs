//! Statements with no yield: where their values go, and their jumps to what has been lowered.

use proc_macro2::Span;
use quote::quote;
use syn::visit_mut::{self, VisitMut};
use syn::{Error, Expr, Stmt};

use super::{Dest, Lowerer, Target};
use crate::ir::Unit;
use crate::ir::tree::{Block, Node};
use crate::ir::vars::{Origin, VarId, Vars};
use crate::query::macros::{self, MacroKind};
use crate::query::point::{self, Point};
use crate::query::scopes::{as_operand, unbraced};
use crate::query::sources;
use crate::syntax::{self, template};

impl Lowerer<'_> {
    pub fn leaf(&mut self, mut stmt: Stmt, out: &mut Block) {
        if point::stmt_suspends(&stmt) {
            return self.refuse_misplaced_yield(&syntax::block(vec![stmt]));
        }
        Jumps { targets: &self.targets, unit: self.unit }.visit_stmt_mut(&mut stmt);
        self.has_code = true;
        out.nodes.extend(self.watched(stmt).into_iter().map(Node::leaf));
    }

    pub fn rewrite_jumps(&self, expr: &mut Expr) {
        Jumps { targets: &self.targets, unit: self.unit }.visit_expr_mut(expr);
    }

    /// Sends the value of `expr` to `dest`.
    pub fn deliver(&mut self, expr: Expr, dest: &Dest, out: &mut Block) {
        delivery(expr, dest, self.unit).into_iter().for_each(|stmt| self.leaf(stmt, out));
    }

    /// Lifting leaves a yield inside an expression only where it cannot be given a meaning.
    pub fn refuse_misplaced_yield(&mut self, expr: &Expr) {
        let state = std::cell::Cell::new(None);
        point::contains(expr, &|expr| Point::of(expr).inspect(|point| state.set(Some(point.state))).is_some());
        let span = state.get().map_or_else(Span::call_site, |state| self.unit.yield_at(state).span);
        self.error.get_or_insert(Error::new(
            span,
            "a generator cannot yield here: yield first, as in `let sent = yield_!(..);`",
        ));
    }

    /// Storing a variable counts as a use, so one that the user never names is declared once more, for the warning.
    pub fn unused_warning(&self, var: VarId) -> Option<Stmt> {
        let (info, rt) = (&self.unit.vars[var], &self.unit.fixed.rt);
        let name = &info.spelling;
        let is_unused = info.origin == Origin::User
            && info.usage.mentions == 0
            && !name.to_string().starts_with('_')
            && name != "self";
        is_unused
            .then(|| syntax::statement(macros::generated(rt, "unused", Span::call_site(), quote!(#name), Vec::new())))
    }
}

/// The statement that sends the value of `expr` to `dest`.
pub fn delivery(mut expr: Expr, dest: &Dest, unit: &Unit) -> Option<Stmt> {
    // Parentheses that its old place needed would be warned of in the new one.
    let expr = syntax::take(syntax::bare_mut(&mut expr));
    Some(match dest {
        _ if macros::diverges(&expr) => syntax::statement(expr),
        Dest::Var(var) | Dest::Joined(var) => {
            syntax::statement(syntax::assign(unit.vars.expr(*var), unbraced(expr, unit)))
        }
        Dest::Labeled(number) => {
            syntax::statement(syntax::jump(&unit.names.value_label(*number), Some(unbraced(expr, unit))))
        }
        _ if matches!(&expr, Expr::Tuple(tuple) if tuple.elems.is_empty()) => return None,
        Dest::Discard => syntax::statement(expr),
        // Without a semicolon, a block must be `()`.
        Dest::Unit => syntax::tail(match as_operand(expr, unit) {
            block @ (Expr::Block(_) | Expr::If(_) | Expr::Match(_)) => block,
            other => syntax::block(vec![syntax::tail(other)]),
        }),
    })
}

/// Whether Rust sees that `expr` never has a value, so that a block that ends with it may have any type.
pub fn never_ends(expr: &Expr, unit: &Unit) -> bool {
    let never_ends = |part: &Expr| never_ends(part, unit);
    // Only in a loop that is not lowered can a jump have no label.
    let is_plain_loop = matches!(expr, Expr::Loop(_)) && !point::suspends(expr);
    let is_in_macro = |label: &syn::Lifetime| unit.labels_in_macros.contains(label);
    let is_left = |label: &Option<syn::Label>| {
        let name = label.as_ref().map(|label| &label.name);
        let leaves = |part: &Expr| match part {
            Expr::Break(jump) => jump.label.as_ref().map_or(is_plain_loop, |label| Some(label) == name),
            _ if macros::kind(part) == Some(MacroKind::Foreign) => is_plain_loop || name.is_some_and(is_in_macro),
            // One with the name of std's may be another.
            _ => is_plain_loop && macros::kind(part).is_some_and(MacroKind::is_std),
        };
        point::contains(expr, &leaves)
    };
    let block_never_ends =
        |block: &syn::Block| block.stmts.iter().any(|stmt| matches!(stmt, Stmt::Expr(expr, _) if never_ends(expr)));
    match expr {
        Expr::Loop(repeat) => !is_left(&repeat.label),
        Expr::Block(block) => block_never_ends(&block.block) && !is_left(&block.label),
        Expr::If(branch) => {
            block_never_ends(&branch.then_branch)
                && branch.else_branch.as_ref().is_some_and(|(_, other)| never_ends(other))
        }
        Expr::Match(matched) => matched.arms.iter().all(|arm| never_ends(&arm.body)),
        _ => macros::diverges(expr),
    }
}

/// Whether `value` is a macro, or has a part that makes a value or may be a constant.
fn may_have_temporaries(value: &Expr, vars: &Vars) -> bool {
    let makes_value = |part: &Expr| match part {
        Expr::Lit(_) | Expr::Field(_) | Expr::Paren(_) => false,
        Expr::Path(_) => vars.of_expr(part).is_none(),
        _ => true,
    };
    let whole = syntax::bare(value);
    let callee = if let Expr::Call(call) = whole { Some(&*call.func) } else { None };
    let is_part = |part: &Expr| !std::ptr::eq(part, whole) && !callee.is_some_and(|callee| std::ptr::eq(part, callee));
    macros::kind(whole).is_some() || point::contains(whole, &|part| is_part(part) && makes_value(part))
}

struct Jumps<'a> {
    targets: &'a [Target],
    unit: &'a Unit,
}

impl VisitMut for Jumps<'_> {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        sources::take_mark(expr);
        if let Expr::Closure(_) | Expr::Async(_) = expr {
            return;
        }
        visit_mut::visit_expr_mut(self, expr);
        let target = |label: &Option<syn::Lifetime>| {
            self.targets.iter().rev().find(|target| Some(&target.label) == label.as_ref())
        };
        match expr {
            Expr::Break(jump) => {
                let Some(target) = target(&jump.label) else { return };
                let value = jump.expr.take().map_or_else(syntax::unit, |value| *value);
                let has_temporaries = may_have_temporaries(&value, &self.unit.vars);
                let is_unit = matches!(target.dest, Dest::Unit) && has_temporaries;
                let delivery =
                    if is_unit { Some(syntax::statement(value)) } else { delivery(value, &target.dest, self.unit) };
                match delivery {
                    // The temporaries of a scrutinee are dropped by the jump, in their turn among the others.
                    Some(Stmt::Expr(delivery, _)) if has_temporaries && !matches!(target.dest, Dest::Discard) => {
                        *expr = template!(
                            {
                                match __0 {
                                    () => __1,
                                }
                            },
                            delivery,
                            syntax::take(expr)
                        );
                    }
                    Some(delivery) => *expr = syntax::block(vec![delivery, syntax::tail(syntax::take(expr))]),
                    None => {}
                }
            }
            Expr::Continue(jump) => {
                if let Some(Target { next_turn: Some(body), .. }) = target(&jump.label) {
                    *expr = template!({ break #body });
                }
            }
            // The blocks of a lowered loop have labels, so rustc refuses a bare jump that a macro hides in it.
            _ if self.targets.iter().any(|target| target.next_turn.is_some()) => {
                macros::name_jump_remedy(expr, &self.unit.fixed.rt)
            }
            _ => {}
        }
    }

    fn visit_item_mut(&mut self, _: &mut syn::Item) {}
}
