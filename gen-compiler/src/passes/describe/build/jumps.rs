//! Follows each jump to where it lands.

use proc_macro2::TokenStream;
use quote::quote;
use syn::visit::{self, Visit};
use syn::{Expr, Stmt};

use super::super::forms::{self, Jump, Parts};
use super::super::print;
use super::{Builder, Destination, Target};
use crate::ir::marks::{Marks, Role, Way};
use crate::ir::outline::{BlockId, End};
use crate::ir::vars::Origin;
use crate::query::macros::{self, MacroKind};
use crate::query::point;
use crate::syntax;

impl Builder<'_> {
    /// Writes `expr` if it is a jump.
    pub(super) fn jump(&mut self, expr: &Expr) -> bool {
        if let Some((Role::Form(written), desugared)) = self.marks.of(expr) {
            let parts = Parts::of(desugared, self.marks);
            let Some(&jump) = parts.jumps.first().filter(|_| is_jump(written)) else { return false };
            let operand = parts.operand.map(|operand| self.operand(operand));
            let shown = self.written(&filled(written, operand.clone()));
            self.show(shown);
            self.take(jump, carried(written, operand, jump.way).as_ref());
        } else {
            let Some(jump) = Jump::of(expr, self.marks).filter(|jump| !matches!(jump.expr, Expr::Try(_))) else {
                return false;
            };
            let value = Parts::of(expr, self.marks).value.or(match jump.expr {
                Expr::Break(jump) => jump.expr.as_deref(),
                _ => None,
            });
            let value = value.filter(|_| jump.way != Way::Close).map(|value| self.value(value));
            let is_passed_on =
                self.marks.of(expr).is_none() && value.as_ref().is_some_and(|value| self.pass_on(jump, value));
            self.leave(jump, value.as_ref().filter(|_| !is_passed_on));
        }
        true
    }

    /// Where `jump` would only move one temporary to another, gives both one name.
    fn pass_on(&mut self, jump: Jump<'_>, value: &Expr) -> bool {
        let (Some(from), Some(to)) = (self.temporary(value), self.target(jump).and_then(|target| target.destination))
        else {
            return false;
        };
        let Some(name) = self.names.get(&from).cloned() else { return false };
        let is_free = self.unit.vars[to].origin != Origin::User && !self.names.contains_key(&to);
        if is_free {
            self.names.insert(to, name);
            self.assigned.insert(to);
        }
        is_free
    }

    /// Takes a jump that the user did not write.
    pub(super) fn leave(&mut self, jump: Jump<'_>, value: Option<&Expr>) {
        match value {
            Some(value) if self.is_unit(value) => {
                self.put(value, None);
                self.land(jump, None);
            }
            Some(value) => {
                if self.marks.of(value).is_none_or(|(role, _)| !matches!(role, Role::Pending(_))) {
                    let shown = self.written(value);
                    self.show(shown);
                }
                let code = self.explained(value);
                self.may_exit(value);
                self.land(jump, Some(code));
            }
            None => self.land(jump, None),
        }
    }

    /// Takes a jump that the user wrote.
    fn take(&mut self, jump: Jump<'_>, value: Option<&Expr>) {
        let code = value.map(|value| self.explained(value));
        value.into_iter().for_each(|value| self.may_exit(value));
        self.current().starts = Some(jump.way);
        self.land(jump, code);
    }

    fn target(&self, jump: Jump<'_>) -> Option<&Target> {
        let (Expr::Break(syn::ExprBreak { label, .. }) | Expr::Continue(syn::ExprContinue { label, .. })) = jump.expr
        else {
            return None;
        };
        self.targets.iter().rfind(|target| Some(&target.label) == label.as_ref())
    }

    /// Whether `jump` ends the generator with no more of its code run.
    pub(super) fn finishes(jump: Jump<'_>) -> bool {
        matches!(jump.expr, Expr::Return(_) | Expr::Try(_))
    }

    /// Whether `jump` leaves the statement that it is in.
    pub(super) fn leaves(&self, jump: Jump<'_>) -> bool {
        Self::finishes(jump) || self.target(jump).is_some()
    }

    /// Ends the current block with `jump`.
    pub(super) fn land(&mut self, jump: Jump<'_>, value: Option<TokenStream>) {
        let Some(&Target { after, head, destination, is_handler, .. }) = self.target(jump) else {
            return self.stop(End::Finish(jump.way, print::text(value.unwrap_or_else(|| quote!(())))));
        };
        if !is_handler {
            self.name_after(jump.way, after, destination);
        }
        match (destination, value) {
            (Some(var), _) if is_handler && jump.way == Way::Close => self.assign(var, quote!(Err(GeneratorExit))),
            (Some(var), Some(error)) if is_handler => self.assign(var, quote!(Err(#error))),
            (Some(var), Some(value)) => self.assign(var, value),
            (None, Some(value)) if value.clone().into_iter().count() > 1 => self.say(quote!(#value;)),
            _ => {}
        }
        self.stop(End::Goto(head.filter(|_| matches!(jump.expr, Expr::Continue(_))).unwrap_or(after)));
    }

    /// Desugaring stops an exit at a block, to run a cleanup. That block and its value are named after the exit.
    fn name_after(&mut self, way: Way, after: BlockId, destination: Destination) {
        let (block, value) = match way {
            Way::Return => ("returning", "returned"),
            Way::Raise => ("raising", "raised"),
            Way::Close => ("closing", "closed"),
            Way::Jump => return,
        };
        self.outline.blocks[after].name = block.into();
        destination.into_iter().for_each(|var| self.unit.vars.rename(var, value));
    }

    /// A block of its own that takes `jump`. `value` is printed in it.
    pub(super) fn exit(&mut self, jump: Jump<'_>, value: impl FnOnce(&mut Self) -> Option<TokenStream>) -> BlockId {
        let (from, exit) = (self.at, self.new_block("exit"));
        self.at = exit;
        self.current().is_exit = true;
        let value = value(self);
        self.land(jump, value);
        self.at = from;
        exit
    }

    /// Whether a failure that the source does not spell out could happen here: that of a macro, or of a delegate.
    pub(super) fn may_fail(&self) -> bool {
        self.survey.can_fail || self.targets.iter().any(|target| target.is_handler)
    }

    pub(super) fn has_jumps(&self, expr: &Expr) -> bool {
        let found = Jumps::of(expr, self.marks);
        found.has_foreign_macro || found.jumps.iter().any(|&jump| self.leaves(jump))
    }

    /// Notes where `expr` may go, and ends the current block if it is sure to.
    pub(super) fn may_jump(&mut self, expr: &Expr) {
        self.may_exit(expr);
        if self.diverges(expr) {
            self.stop(End::Diverge);
        }
    }

    /// Notes where `expr`, which is not taken apart, may go.
    pub(super) fn may_exit(&mut self, expr: &Expr) {
        let Jumps { jumps, has_foreign_macro, .. } = Jumps::of(expr, self.marks);
        let from = self.at;
        let add = |this: &mut Self, exit: BlockId, way: Way| {
            this.outline.blocks[exit].starts = Some(way);
            this.outline.blocks[from].exits.push(exit);
        };
        for jump in jumps {
            if self.leaves(jump) {
                // Only where it lands matters here, and that it sets the value there.
                let has_value = matches!(jump.expr, Expr::Break(jump) if jump.expr.is_some());
                let exit = self.exit(jump, |_| has_value.then(TokenStream::new));
                add(self, exit, jump.way);
            }
        }
        if has_foreign_macro {
            for (way, end) in self.hidden_jumps() {
                let exit = self.new_block("exit");
                self.outline.blocks[exit].end = end;
                add(self, exit, way);
            }
        }
    }

    /// A macro that we cannot see into may hide a `return Err(..)`, as `bail!` does. In a pinned body it may hide any jump.
    fn hidden_jumps(&self) -> Vec<(Way, End)> {
        let finish = |way| (way, End::Finish(way, Vec::new()));
        let mut ends = vec![finish(Way::Raise)];
        if self.unit.options.pinned {
            ends.push(finish(Way::Return));
            let innermost = self.targets.iter().rev().find_map(|target| Some([target.head?, target.after]));
            ends.extend(innermost.into_iter().flatten().map(|block| (Way::Jump, End::Goto(block))));
        }
        ends
    }

    /// Whether `expr` plainly never has a value.
    fn diverges(&self, expr: &Expr) -> bool {
        let block = |block: &syn::Block| {
            block.stmts.iter().any(|stmt| matches!(stmt, Stmt::Expr(expr, _) if self.diverges(expr)))
        };
        match syntax::bare(expr) {
            Expr::Block(syn::ExprBlock { label: None, block: inner, .. }) => block(inner),
            Expr::If(syn::ExprIf { then_branch, else_branch: Some((_, otherwise)), .. }) => {
                block(then_branch) && self.diverges(otherwise)
            }
            Expr::Match(matched) => matched.arms.iter().all(|arm| self.diverges(&arm.body)),
            Expr::Loop(_) => !point::contains(expr, &|part| match Jump::of(part, self.marks) {
                Some(jump) => matches!(jump.expr, Expr::Break(_)) && !self.leaves(jump),
                None => macros::kind(part) == Some(MacroKind::Foreign),
            }),
            other => macros::diverges(other),
        }
    }
}

/// Whether a form always leaves.
pub fn is_jump(written: &Expr) -> bool {
    matches!(written, Expr::Return(_) | Expr::Break(_) | Expr::Continue(_))
        || macros::kind(written) == Some(MacroKind::Raise)
}

/// A form as it was written, with `operand` in its hole.
pub fn filled(written: &Expr, operand: Option<Expr>) -> Expr {
    let mut form = written.clone();
    if let (Some(hole), Some(operand)) = (forms::operand_of(&mut form), operand) {
        *hole = operand;
    }
    form
}

/// The value that a form which leaves takes with it.
pub fn carried(written: &Expr, operand: Option<Expr>, way: Way) -> Option<Expr> {
    match (way, written) {
        (Way::Close, _) => None,
        (Way::Return, Expr::Return(syn::ExprReturn { expr: Some(value), .. }))
            if syntax::argument_of(value, "Err").is_some() =>
        {
            Some(filled(syntax::bare(value), operand))
        }
        _ => operand,
    }
}

/// The jumps in an expression, but for those of its closures.
struct Jumps<'a, 'b> {
    marks: &'b Marks,
    jumps: Vec<Jump<'a>>,
    has_foreign_macro: bool,
}

impl<'a, 'b> Jumps<'a, 'b> {
    fn of(expr: &'a Expr, marks: &'b Marks) -> Self {
        let mut found = Self { marks, jumps: Vec::new(), has_foreign_macro: false };
        found.visit_expr(expr);
        found
    }
}

impl<'a> Visit<'a> for Jumps<'a, '_> {
    fn visit_expr(&mut self, expr: &'a Expr) {
        let jump = Jump::of(expr, self.marks);
        self.jumps.extend(jump);
        self.has_foreign_macro |= macros::kind(expr) == Some(MacroKind::Foreign);
        if !matches!(expr, Expr::Closure(_) | Expr::Async(_) | Expr::Const(_)) {
            visit::visit_expr(self, jump.map_or(expr, |jump| jump.expr));
        }
    }

    fn visit_item(&mut self, _: &syn::Item) {}
}
