//! A yield or a delegation, and the exits that desugaring has put after it.

use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::Expr;

use super::super::forms::{Jump, Parts};
use super::super::print;
use super::{Builder, YieldText};
use crate::ir::marks::Way;
use crate::ir::outline::{Arm, BranchKind, End};
use crate::query::point::{Point, PointKind};
use crate::syntax;

impl Builder<'_> {
    /// Writes what a `Suspension` mark holds, and gives its value.
    pub(super) fn suspension(&mut self, desugared: &Expr, callee: Option<&Expr>, is_used: bool) -> Expr {
        let Parts { point: Some(expr @ Expr::Call(call)), jumps, .. } = Parts::of(desugared, self.marks) else {
            return syntax::unit();
        };
        let Some(Point { kind, state }) = Point::of(expr) else { return syntax::unit() };
        let operand = match (kind, callee) {
            (PointKind::Recurse, Some(callee)) => syntax::call(callee.clone(), call.args.iter().cloned()),
            _ => call.args.first().cloned().unwrap_or_else(syntax::unit),
        };
        let name =
            Ident::new(if kind == PointKind::Yield { "yield_" } else { "yield_from" }, self.unit.yield_at(state).span);
        let whole = self.written(&operand);
        let from = if kind == PointKind::Yield { "" } else { "from " };
        let value = format!("{from}{}", print::line(whole.clone()));
        self.yields[state as usize] = YieldText { whole: print::line(invocation(&name, whole)), value };

        let operand = self.operand(&operand);
        let (shown, code) = (self.written(&operand), self.explained(&operand));
        let shown = invocation(&name, shown);
        self.may_exit(&operand);
        if kind != PointKind::Yield {
            return self.delegation(state, [shown, code], &jumps, is_used);
        }
        self.show(shown);
        self.end(End::Yield { state, value: print::text(code) }, self.outline.resumes[state as usize]);
        let mut arms = self.signal_arms(state, &jumps, false);
        if !arms.is_empty() {
            let resumed = self.new_block("resumed");
            arms.push(Arm { pattern: print::text(quote!(_)), ..Arm::to(resumed) });
            self.branch_to_join(quote!(match signal), arms, resumed);
        }
        if self.unit.signature.input.is_some() { self.unit.vars.expr(self.sent) } else { syntax::unit() }
    }

    fn delegation(
        &mut self,
        state: u32,
        [shown, operand]: [TokenStream; 2],
        jumps: &[Jump<'_>],
        is_used: bool,
    ) -> Expr {
        let (delegate, returned) = (self.unit.vars.temporary("delegate"), self.unit.vars.temporary("returned"));
        let name = self.set(delegate);
        self.say(quote!(let mut #name = #operand;));
        let [head, item, after] = ["yield_from", "item", "after_yield_from"].map(|name| self.new_block(name));
        self.enter(head);
        self.read(delegate);
        self.show(shown);
        let resume = &mut self.outline.blocks[self.outline.resumes[state as usize]];
        (resume.end, resume.position) = (End::Goto(head), self.entered);
        let [item_name, error] = ["item", "error"].map(|name| self.unit.names.local(name));
        self.outline.blocks[item].end = End::Yield { state, value: print::text(quote!(#item_name)) };

        let arm = |pattern: TokenStream, to| Arm { pattern: print::text(pattern), ..Arm::to(to) };
        let mut others = Vec::new();
        for &jump in jumps.iter().filter(|jump| jump.way == Way::Raise && !jump.is_thrown) {
            if self.may_fail() {
                let exit = self.exit(jump, |_| Some(quote!(#error)));
                self.outline.blocks[exit].starts = Some(Way::Raise);
                others.push(arm(quote!(Raised(#error)), exit));
            }
        }
        others.extend(self.signal_arms(state, jumps, true));
        let step = if self.unit.signature.input.is_some() || !others.is_empty() {
            quote!(#name.advance(signal))
        } else {
            quote!(#name.resume())
        };
        if others.is_empty() && !is_used {
            let arms = vec![Arm::to(item), Arm::to(after)];
            self.branch(BranchKind::LoopHead, quote!(if let Yielded(#item_name) = #step), arms, after);
            self.end(End::Yield { state, value: print::text(quote!(#item_name)) }, after);
            return syntax::unit();
        }
        let value = if is_used { self.set(returned) } else { quote!(_) };
        let arms =
            [arm(quote!(Yielded(#item_name)), item), arm(quote!(Returned(#value)), after)].into_iter().chain(others);
        self.branch_to_join(quote!(match #step), arms.collect(), after);
        self.unit.vars.expr(returned)
    }

    /// An arm for a throw and one for a close, where they run any of the body. A delegate may start a close at any step.
    fn signal_arms(&mut self, state: u32, jumps: &[Jump<'_>], delegates: bool) -> Vec<Arm> {
        let error = self.unit.names.local("error");
        let signals = jumps.iter().filter(|&&jump| (jump.is_thrown || jump.way == Way::Close) && !Self::finishes(jump));
        let arm = |&jump: &Jump<'_>| Arm {
            pattern: print::text(if jump.is_thrown { quote!(Throw(#error)) } else { quote!(Close) }),
            to: self.exit(jump, |_| jump.is_thrown.then(|| quote!(#error))),
            signalled_at: (jump.is_thrown || !delegates).then_some(state),
        };
        signals.map(arm).collect()
    }

    /// Ends the current block with a `match` whose arms are written already, and goes on after it.
    fn branch_to_join(&mut self, head: TokenStream, arms: Vec<Arm>, join: usize) {
        let branch = crate::ir::outline::Branch { kind: BranchKind::Match, head: print::text(head), arms, join };
        self.end(End::Branch(branch), join);
    }
}

/// `name!(operand)`, which ends where its operand does.
fn invocation(name: &Ident, operand: TokenStream) -> TokenStream {
    let is_written = |&(_, end): &(Span, Span)| end.source_text().is_some();
    let end = print::extent(operand.clone()).filter(is_written).map_or(name.span(), |(_, end)| end);
    let mut arguments = Group::new(Delimiter::Parenthesis, operand);
    arguments.set_span(end);
    quote_spanned!(name.span()=> #name! #arguments)
}
