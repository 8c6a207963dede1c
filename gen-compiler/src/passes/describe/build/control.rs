//! Takes apart the blocks, branches, loops and handlers that hold a yield or a cleanup.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::ext::IdentExt;
use syn::{BinOp, Expr, Label, Pat};

use super::super::forms::Parts;
use super::super::print;
use super::{Builder, Destination, Target};
use crate::ir::marks::Role;
use crate::ir::outline::{Arm, BlockId, Branch, BranchKind, End};
use crate::query::macros::{self, MacroKind};
use crate::query::selection::Selection;
use crate::query::{alternatives, patterns};
use crate::syntax::{self, template};

impl Builder<'_> {
    /// Whether `expr` is taken apart, and may get its value in several places.
    pub(super) fn has_branches(&self, expr: &Expr) -> bool {
        let is_branching = match (self.marks.of(expr), expr) {
            (Some((Role::Form(written), _)), _) => is_handler(written),
            (_, Expr::Block(block)) => block.label.is_some() || Selection::of(expr).is_some(),
            (_, Expr::Binary(both)) => matches!(both.op, BinOp::And(_) | BinOp::Or(_)) && self.is_apart(&both.right),
            _ => matches!(expr, Expr::If(_) | Expr::Match(_) | Expr::Loop(_) | Expr::While(_) | Expr::ForLoop(_)),
        };
        is_branching && self.is_apart(expr)
    }

    /// Writes `expr` if it is of these kinds, or is a plain block.
    pub(super) fn control(&mut self, expr: &Expr, destination: Destination) -> bool {
        if let Some(selection) = Selection::of(expr) {
            return self.is_apart(expr).then(|| self.select(&selection, destination)).is_some();
        }
        match (self.marks.of(expr), expr) {
            (Some((Role::Cleanup(span), block)), _) => self.cleanup(expr, *span, block),
            (Some((Role::Resumes(_), inner)), _) => self.expr(inner, destination),
            (Some((Role::Suspension { callee }, inner)), _) if destination.is_none() => {
                self.suspension(inner, callee.as_deref(), false);
            }
            (_, Expr::Block(syn::ExprBlock { label: None, block, .. })) => self.block(&block.stmts, destination),
            (_, Expr::Unsafe(block)) if self.is_apart(expr) => self.block(&block.block.stmts, destination),
            _ if !self.has_branches(expr) => return false,
            (Some((Role::Form(written), inner)), _) => self.handler(written, inner, destination),
            (_, Expr::Block(syn::ExprBlock { label: Some(label), block, .. })) => {
                let is_users = self.survey.needed_labels.contains(&label.name.ident);
                let name =
                    if is_users { format!("after_{}", label.name.ident.unraw()) } else { super::AFTER_BLOCK.into() };
                let after = self.new_block(name);
                self.targets.push(Target {
                    label: label.name.clone(),
                    after,
                    head: None,
                    destination,
                    is_handler: false,
                });
                self.block(&block.stmts, destination);
                self.targets.pop();
                self.enter(after);
            }
            (_, Expr::Binary(both)) => {
                let syn::ExprBinary { left, right, .. } = both.clone();
                let test = match both.op {
                    BinOp::And(_) => template!({ if __0 { __1 } else { false } }, *left, *right),
                    _ => template!({ if __0 { true } else { __1 } }, *left, *right),
                };
                self.expr(&test, destination);
            }
            (_, Expr::If(branch)) => {
                let join = self.new_block("after_if");
                self.if_chain(branch, TokenStream::new(), join, destination);
            }
            (_, Expr::Match(matched)) => self.match_arms(matched, destination),
            (_, Expr::Loop(syn::ExprLoop { label, loop_token, body, .. })) => {
                let shown_label = self.label(label);
                self.repeat("loop", label, destination, body, |this, _| this.show(quote!(#shown_label #loop_token)));
            }
            (_, Expr::While(syn::ExprWhile { label, while_token, cond, body, .. })) => {
                let shown_label = self.label(label);
                self.repeat("while", label, None, body, |this, after| {
                    this.test(BranchKind::LoopHead, quote!(#shown_label #while_token), cond, after, after);
                });
            }
            (_, Expr::ForLoop(each)) => self.for_loop(each),
            _ => return false,
        }
        true
    }

    /// Ends the current block with a branch, and goes on writing in its first arm.
    pub(super) fn branch(&mut self, kind: BranchKind, head: TokenStream, arms: Vec<Arm>, join: BlockId) {
        let first = arms.first().map_or(join, |arm| arm.to);
        self.end(End::Branch(Branch { kind, head: print::text(head), arms, join }), first);
    }

    /// Writes code that runs only if `condition`, which is no code of the user's.
    pub(super) fn only_if<T>(&mut self, condition: TokenStream, write: impl FnOnce(&mut Self) -> T) -> T {
        let (then, join) = (self.new_block("then"), self.new_block("after_if"));
        self.branch(BranchKind::If, quote!(if #condition), vec![Arm::to(then), Arm::to(join)], join);
        let result = write(self);
        self.enter(join);
        result
    }

    /// Writes a condition, and goes on where it holds. Each of its conjuncts that yields starts a test of its own.
    fn test(
        &mut self,
        kind: BranchKind,
        mut keyword: TokenStream,
        condition: &Expr,
        otherwise: BlockId,
        join: BlockId,
    ) {
        let mut conjuncts = syntax::conjuncts(condition.clone()).into_iter().peekable();
        while let Some(first) = conjuncts.next() {
            let mut tests = vec![if self.is_apart(&first) { self.value(&first) } else { first }];
            while let Some(next) = conjuncts.next_if(|next| !self.is_apart(next)) {
                tests.push(next);
            }
            let test = syntax::conjunction(tests);
            let (shown, code) = (self.written(&test), self.explained(&test));
            self.show(quote!(#keyword #shown));
            self.may_exit(&test);
            let then = self.new_block("then");
            self.branch(kind, quote!(if #code), vec![Arm::to(then), Arm::to(otherwise)], join);
            keyword = print::extent(shown).map(|(_, end)| quote::quote_spanned!(end=> if)).unwrap_or_default();
        }
    }

    fn if_chain(&mut self, branch: &syn::ExprIf, else_token: TokenStream, join: BlockId, destination: Destination) {
        let syn::ExprIf { if_token, cond, then_branch, else_branch, .. } = branch;
        let otherwise = if else_branch.is_some() { self.new_block("else") } else { join };
        self.test(BranchKind::If, quote!(#else_token #if_token), cond, otherwise, join);
        self.nested(|this| this.block(&then_branch.stmts, destination));
        self.end(End::Goto(join), otherwise);
        match else_branch.as_ref().map(|(else_token, rest)| (else_token.to_token_stream(), &**rest)) {
            None => {}
            Some((else_token, Expr::If(next))) => self.if_chain(next, else_token, join, destination),
            Some((else_token, rest)) => {
                self.show(else_token);
                self.nested(|this| this.expr(rest, destination));
                self.enter(join);
            }
        }
    }

    /// A guard that yields ends one `match`. The later arms are another, to which that guard may go on.
    fn match_arms(&mut self, matched: &syn::ExprMatch, destination: Destination) {
        let arms: Vec<_> = matched.arms.iter().map(|arm| (syntax::split_guard(arm.pat.clone()), arm)).collect();
        let is_apart = |guard: &Option<Expr>| guard.as_ref().is_some_and(|guard| self.is_apart(guard));
        let runs: Vec<_> = arms.split_inclusive(|((_, guard), _)| is_apart(guard)).collect();
        let scrutinee = if runs.len() > 1 { self.settled(&matched.expr) } else { self.operand(&matched.expr) };
        let is_pending = |arm: &syn::Arm| matches!(self.marks.of(&arm.body), Some((Role::Resumes(_), _)));
        let is_users = !matched.arms.iter().any(is_pending);
        if is_users {
            let (match_token, shown) = (matched.match_token, self.written(&scrutinee));
            self.show(quote!(#match_token #shown));
        }
        self.may_exit(&scrutinee);
        let join = self.new_block("after_match");
        for (index, &run) in runs.iter().enumerate() {
            let is_last = index + 1 == runs.len();
            let later = if is_last { join } else { self.new_block("later_arms") };
            let (head, code) = (self.at, self.explained(&scrutinee));
            let mut choices = Vec::new();
            self.depth += usize::from(is_users);
            for ((pat, guard), arm) in run {
                let start = self.new_block("arm");
                self.at = head;
                let (late_guard, guard) =
                    (guard.as_ref().filter(|it| self.is_apart(it)), guard.as_ref().filter(|it| !self.is_apart(it)));
                let (shown, code) = self.arm_head(pat, guard, &arm.body, destination);
                choices.push(Arm { pattern: print::text(code), ..Arm::to(start) });
                self.end(End::Diverge, start);
                let arrow = arm.fat_arrow_token;
                match late_guard {
                    Some(guard) => {
                        let rest = self.new_block("after_guard");
                        self.outline.blocks[rest].end = End::Goto(later);
                        // Rust runs the guard again for each alternative that fits.
                        if alternatives::may_overlap(pat) {
                            let (head, arms) = (
                                print::text(quote!(if another_alternative_fits)),
                                vec![Arm::to(start), Arm::to(later)],
                            );
                            self.outline.blocks[rest].end =
                                End::Branch(Branch { kind: BranchKind::If, head, arms, join });
                        }
                        self.test(BranchKind::If, quote!(#shown if), guard, rest, join);
                    }
                    None if is_users => self.show(quote!(#shown #arrow)),
                    None => {}
                }
                self.depth += usize::from(is_users);
                self.expr(&arm.body, destination);
                self.depth -= usize::from(is_users);
                self.current().end = End::Goto(join);
            }
            self.depth -= usize::from(is_users);
            choices.extend((!is_last).then(|| Arm { pattern: print::text(quote!(_)), ..Arm::to(later) }));
            self.at = head;
            let head = print::text(quote!(match #code));
            self.end(End::Branch(Branch { kind: BranchKind::Match, head, arms: choices, join }), later);
        }
        if runs.is_empty() {
            self.end(End::Diverge, join);
        }
    }

    fn select(&mut self, Selection { mac, wait, heads, choice }: &Selection<'_>, destination: Destination) {
        let (path, bang) = (&mac.path, mac.bang_token);
        self.show(quote!(#path #bang));
        self.may_exit(wait);
        let join = self.new_block("after_select");
        let arm = |head: &TokenStream| Arm { pattern: print::text(head.clone()), ..Arm::to(self.new_block("arm")) };
        let arms: Vec<Arm> = heads.iter().map(arm).collect();
        let starts: Vec<BlockId> = arms.iter().map(|arm| arm.to).chain([join]).collect();
        self.branch(BranchKind::Match, quote!(#path #bang), arms, join);
        for ((head, arm), &next) in heads.iter().zip(&choice.arms).zip(&starts[1..]) {
            self.nested(|this| {
                let end = print::extent(head.clone()).map_or_else(Span::call_site, |(_, end)| end);
                this.show(quote::quote_spanned!(end=> #head =>));
                this.nested(|this| this.expr(&arm.body, destination));
            });
            self.end(End::Goto(join), next);
        }
    }

    /// An arm's pattern and guard, for the table and for the explanation.
    fn arm_head(
        &mut self,
        pat: &Pat,
        guard: Option<&Expr>,
        body: &Expr,
        destination: Destination,
    ) -> (TokenStream, TokenStream) {
        if let Some((Role::Resumes(exit), taken)) = self.marks.of(body) {
            let variant = variant(exit);
            let is_discarded = destination.is_none() && self.temporary(taken).is_some();
            let Some(var) = patterns::bindings(pat, &self.unit.vars).pop().filter(|_| !is_discarded) else {
                return (TokenStream::new(), quote!(#variant));
            };
            // It is used at once, so its name need not be its own.
            self.names.insert(var, self.unit.names.local("carried"));
            let value = self.set(var);
            return (TokenStream::new(), quote!(#variant(#value)));
        }
        let pat = self.pattern(pat);
        let Some(guard) = guard else { return (pat.clone(), pat) };
        let (shown, code) = (self.written(guard), self.explained(guard));
        self.may_exit(guard);
        (quote!(#pat if #shown), quote!(#pat if #code))
    }

    /// `test` writes the head of the loop, and is given the block that follows the loop.
    fn repeat(
        &mut self,
        name: &str,
        label: &Option<Label>,
        destination: Destination,
        body: &syn::Block,
        test: impl FnOnce(&mut Self, BlockId),
    ) {
        let users =
            label.as_ref().map(|label| &label.name.ident).filter(|name| self.survey.needed_labels.contains(name));
        let name = users.map_or_else(|| name.to_owned(), |label| label.unraw().to_string());
        let (head, after) = (self.new_block(&name), self.new_block(format!("after_{name}")));
        let outer = self.targets.len();
        let target = |label: &Label| Target {
            label: label.name.clone(),
            after,
            head: Some(head),
            destination,
            is_handler: false,
        };
        self.targets.extend(label.as_ref().map(target));
        self.enter(head);
        test(self, after);
        self.nested(|this| this.block(&body.stmts, None));
        self.targets.truncate(outer);
        self.outline.blocks[head].loop_end = self.entered;
        self.end(End::Goto(head), after);
    }

    fn for_loop(&mut self, each: &syn::ExprForLoop) {
        let syn::ExprForLoop { label, for_token, pat, in_token, expr, body, .. } = each;
        let bound = patterns::bindings(pat, &self.unit.vars).pop();
        let item = bound.map(|var| self.unit.vars[var].spelling.unraw().to_string().trim_matches('_').to_owned());
        let item = item.filter(|item| item.starts_with(char::is_alphabetic));
        let iterator = self.unit.vars.temporary(&item.as_ref().map_or("iter".into(), |item| format!("{item}_iter")));

        let items = self.operand(if let Expr::Paren(inner) = &**expr { &inner.expr } else { expr });
        let (shown_label, pat, shown) = (self.label(label), self.pattern(pat), self.written(&items));
        let made = if let Expr::Range(_) = items { items } else { template!({ __0.into_iter() }, items) };
        let (code, name) = (self.explained(&made), self.set(iterator));
        self.say(quote!(let mut #name = #code;));
        self.may_exit(&made);
        self.repeat(&item.map_or("for".into(), |item| format!("for_{item}")), label, None, body, |this, after| {
            this.show(quote!(#shown_label #for_token #pat #in_token #shown));
            let (name, then) = (this.read(iterator), this.new_block("body"));
            let arms = vec![Arm::to(then), Arm::to(after)];
            this.branch(BranchKind::LoopHead, quote!(if let Some(#pat) = #name.next()), arms, after);
        });
    }

    /// `try_!` or `catch_exit!`, which desugaring has made a labeled block.
    fn handler(&mut self, written: &Expr, desugared: &Expr, destination: Destination) {
        let (Some((kind, mac)), Some(block)) = (macros::opened(written), Parts::of(desugared, self.marks).operand)
        else {
            return;
        };
        let Expr::Block(syn::ExprBlock { label: Some(label), .. }) = syntax::bare(desugared) else { return };
        let (path, bang) = (&mac.path, mac.bang_token);
        self.show(quote!(#path #bang));
        let after = self.new_block(if kind == MacroKind::Try { "after_try" } else { "after_catch_exit" });
        self.targets.push(Target { label: label.name.clone(), after, head: None, destination, is_handler: true });
        self.nested(|this| match destination {
            Some(_) => {
                let value = this.value(block);
                this.hand_over(&value, destination, |value| quote!(Ok(#value)));
            }
            None => this.expr(block, None),
        });
        self.targets.pop();
        self.enter(after);
    }

    /// Gives `destination` a value that is made from `value`. The table shows `value` alone.
    fn hand_over(&mut self, value: &Expr, destination: Destination, wrap: impl FnOnce(TokenStream) -> TokenStream) {
        let Some(var) = destination else { return };
        let is_unit = self.is_unit(value);
        if is_unit {
            self.put(value, None);
        }
        let value = if is_unit { &syntax::unit() } else { value };
        if !is_unit {
            let shown = self.written(value);
            self.show(shown);
        }
        let code = self.explained(value);
        self.assign(var, wrap(code));
        self.may_jump(value);
    }
}

fn is_handler(written: &Expr) -> bool {
    matches!(macros::kind(written), Some(MacroKind::Try | MacroKind::CatchExit))
}

/// The name of an exit as that of a variant: `break 1` is `Break1`.
pub fn variant(exit: &str) -> proc_macro2::Ident {
    let (first, rest) = exit.split_at(1);
    format_ident!("{}{}", first.to_uppercase(), rest.replace(' ', ""), span = Span::call_site())
}
