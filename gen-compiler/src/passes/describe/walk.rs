//! Walks a body in source order, and builds its graph.
//!
//! A statement with no yield is one snippet. Any other is taken apart: each yield, branch and loop in it is shown where
//! it runs and leaves a gap behind, and the rest is shown where the last gap is filled.
//!
//! ```text
//! let jump = yield_!(index);    before the yield: yield_!(index)    after it: let jump = …
//! ```

use std::mem;

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote};
use syn::spanned::Spanned;
use syn::visit_mut::{self, VisitMut};
use syn::{BinOp, Block, Expr, Label, Macro, Pat, Stmt};

use super::flow::{Exit, Flow, Target};
use super::graph::{Graph, Point};
use super::macros::{YieldCount, brace_statements, is_typed, map_arguments, runs_arguments};
use super::print;
use crate::description::Next;
use crate::query::macros::MacroKind as Kind;

pub(super) fn graph_of(mut body: Block, name_span: Span, has_error_type: bool) -> Graph {
    let mut walk = Walk { flow: Flow::default(), has_error_type, is_quiet: false, anchor: None, operands_end: 0 };
    let start = walk.flow.graph.add_state(name_span, String::new());
    walk.flow.at = walk.flow.graph.resume(start);
    walk.visit_block_mut(&mut body);
    walk.flow.exit(Exit::Return, Some(Next::Returns));
    walk.flow.graph
}

struct Walk {
    flow: Flow,
    has_error_type: bool,
    /// Whether the code being visited is shown as part of a larger snippet.
    is_quiet: bool,
    /// The point at which the snippet being visited will be shown.
    anchor: Point,
    /// The number of states there will be once the enclosing expression has been visited.
    operands_end: usize,
}

impl Walk {
    fn start_snippet(&mut self) {
        if !self.is_quiet {
            self.anchor = self.flow.step();
        }
    }

    fn end_snippet(&mut self, code: &dyn ToTokens) {
        if !self.is_quiet {
            self.flow.graph.label(self.anchor, print::snippet(code.to_token_stream()));
        }
    }

    fn show(&mut self, code: &dyn ToTokens) {
        self.start_snippet();
        self.end_snippet(code);
    }

    fn statement(&mut self, expr: &mut Expr) {
        self.start_snippet();
        self.visit_whole(expr);
        self.end_snippet(expr);
    }

    /// Visits an expression that is not an operand of the one around it.
    fn visit_whole(&mut self, expr: &mut Expr) {
        let operands_end = mem::take(&mut self.operands_end);
        self.visit_expr_mut(expr);
        self.operands_end = operands_end;
    }

    fn within(&mut self, target: Target, visit: impl FnOnce(&mut Self)) {
        let depth = self.flow.depth();
        self.flow.enter(target);
        visit(self);
        self.flow.leave_to(depth);
    }

    /// Follows `expr`, and says whether it showed all of its own code.
    fn follow(&mut self, expr: &mut Expr) -> bool {
        match expr {
            Expr::Block(syn::ExprBlock { label: Some(label), block, .. }) => {
                self.within(Target::Block(label.name.clone()), |walk| walk.visit_block_mut(block));
            }
            Expr::Block(syn::ExprBlock { block, .. }) | Expr::Unsafe(syn::ExprUnsafe { block, .. }) => {
                self.visit_block_mut(block);
            }
            Expr::If(branch) => self.follow_if(branch, None),
            Expr::Match(branch) => self.follow_match(branch),
            Expr::Loop(syn::ExprLoop { label, loop_token, body, .. }) => {
                let head = self.flow.step();
                self.show(&quote!(#label #loop_token));
                self.follow_loop(label, head, None, body);
            }
            Expr::While(syn::ExprWhile { label, while_token, cond, body, .. }) => {
                let head = self.flow.step();
                self.start_snippet();
                self.visit_whole(cond);
                self.end_snippet(&quote!(#label #while_token #cond));
                self.follow_loop(label, head, self.flow.at, body);
            }
            Expr::ForLoop(syn::ExprForLoop { label, for_token, pat, in_token, expr, body, .. }) => {
                self.visit_whole(expr);
                let head = self.flow.step();
                self.show(&quote!(#label #for_token #pat #in_token #expr));
                self.follow_loop(label, head, self.flow.at, body);
            }
            Expr::Yield(syn::ExprYield { yield_token, expr: operand, .. }) => {
                let state = self.flow.graph.add_state(yield_token.span, print::text(quote!(#yield_token #operand)));
                operand.iter_mut().for_each(|operand| self.visit_whole(operand));
                self.show(&quote!(#yield_token #operand));
                self.suspend(state, value_text(operand.to_token_stream()));
            }
            Expr::Macro(call) => return self.follow_macro(&mut call.mac),
            _ => {
                self.follow_operands(expr);
                return false;
            }
        }
        true
    }

    fn follow_operands(&mut self, expr: &mut Expr) {
        match expr {
            Expr::Closure(_) | Expr::Async(_) | Expr::Const(_) => {}
            Expr::Binary(syn::ExprBinary { left, op: BinOp::And(_) | BinOp::Or(_), right, .. }) => {
                self.visit_expr_mut(left);
                let skipped = self.flow.at;
                self.visit_expr_mut(right);
                self.flow.join(&[skipped]);
            }
            // The right side runs first, but its states are numbered second.
            Expr::Assign(assign) if YieldCount::of(&assign.left) > 0 => {
                let start = self.flow.at;
                let place = start.and_then(|_| self.flow.graph.root());
                self.flow.at = place;
                self.visit_expr_mut(&mut assign.left);
                let (end, anchor) = (mem::replace(&mut self.flow.at, start), self.anchor);
                self.visit_expr_mut(&mut assign.right);
                self.flow.graph.link(self.flow.at, place);
                (self.flow.at, self.anchor) = (end, anchor);
            }
            _ => visit_mut::visit_expr_mut(self, expr),
        }
        match expr {
            Expr::Break(jump) => self.flow.exit(Exit::Break(jump.label.as_ref()), None),
            Expr::Continue(jump) => self.flow.exit(Exit::Continue(jump.label.as_ref()), None),
            Expr::Return(jump) => {
                let is_error = jump.expr.as_deref().is_some_and(is_err_call);
                self.flow.exit(Exit::Return, Some(if is_error { self.failure() } else { Next::Returns }));
            }
            Expr::Try(_) => self.flow.may_exit(Exit::Raise, Some(self.failure())),
            _ => {}
        }
    }

    fn failure(&self) -> Next {
        if self.has_error_type { Next::Raises } else { Next::Returns }
    }

    fn follow_if(&mut self, branch: &mut syn::ExprIf, else_token: Option<syn::token::Else>) {
        let syn::ExprIf { if_token, cond, then_branch, else_branch, .. } = branch;
        self.start_snippet();
        self.visit_whole(cond);
        self.end_snippet(&quote!(#else_token #if_token #cond));
        let decided = self.flow.at;
        self.visit_block_mut(then_branch);
        let then_end = mem::replace(&mut self.flow.at, decided);
        if let Some((else_token, otherwise)) = else_branch {
            if let Expr::If(next) = &mut **otherwise {
                self.follow_if(next, Some(*else_token));
            } else {
                self.show(else_token);
                self.follow(otherwise);
            }
        }
        self.flow.join(&[then_end]);
    }

    fn follow_match(&mut self, branch: &mut syn::ExprMatch) {
        let syn::ExprMatch { match_token, expr, arms, .. } = branch;
        self.start_snippet();
        self.visit_whole(expr);
        self.end_snippet(&quote!(#match_token #expr));
        let mut undecided = self.flow.at;
        let mut ends = Vec::new();
        for syn::Arm { pat, fat_arrow_token, body, .. } in arms {
            self.flow.at = undecided;
            self.start_snippet();
            let mut refused = None;
            if let Pat::Guard(guarded) = pat {
                self.visit_whole(&mut guarded.guard);
                refused = self.flow.at;
            }
            self.end_snippet(&quote!(#pat #fat_arrow_token));
            self.statement(body);
            ends.push(self.flow.at.take());
            undecided = self.flow.graph.after(&[undecided, refused]);
        }
        self.flow.at = self.flow.graph.after(&ends);
    }

    /// `finished` is the point at which the loop may end without a `break`.
    fn follow_loop(&mut self, label: &Option<Label>, head: Point, finished: Point, body: &mut Block) {
        let label = label.as_ref().map(|label| label.name.clone());
        self.within(Target::Loop { label, head }, |walk| {
            walk.visit_block_mut(body);
            walk.flow.graph.link(mem::replace(&mut walk.flow.at, finished), head);
        });
    }

    /// Follows a macro call, and says whether it showed all of its own code.
    fn follow_macro(&mut self, call: &mut Macro) -> bool {
        let kind = Kind::named(&call.path);
        if matches!(kind, Kind::Try | Kind::CatchExit | Kind::Finally) {
            brace_statements(call);
        }
        match kind {
            Kind::Yield | Kind::YieldFrom => self.follow_yield(call, kind),
            Kind::Try => {
                let catches_thrown = !is_typed(call);
                self.within(Target::Try { catches_thrown }, |walk| walk.follow_arguments(call));
            }
            Kind::CatchExit => self.within(Target::CatchExit, |walk| walk.follow_arguments(call)),
            _ if !runs_arguments(kind) => {}
            _ => self.follow_arguments(call),
        }
        match kind {
            Kind::Raise if is_generator_exit(call) => self.flow.exit(Exit::Close, Some(Next::Returns)),
            Kind::Raise => self.flow.exit(Exit::Raise, Some(self.failure())),
            Kind::Panic => self.flow.at = None,
            // It may hide a `return Err(..)`, as `bail!` does.
            Kind::Foreign if self.has_error_type => self.flow.may_exit(Exit::Raise, Some(Next::Raises)),
            _ => {}
        }
        matches!(kind, Kind::Yield | Kind::YieldFrom)
    }

    fn follow_arguments(&mut self, call: &mut Macro) {
        call.tokens = map_arguments(call.tokens.clone(), &mut |argument| self.visit_expr_mut(argument));
    }

    fn follow_yield(&mut self, call: &mut Macro, kind: Kind) {
        let state = self.flow.graph.add_state(call.path.segments.last().span(), print::text(call.to_token_stream()));
        self.follow_arguments(call);
        self.show(call);
        let operand = value_text(call.tokens.clone());
        if kind == Kind::Yield {
            return self.suspend(state, operand);
        }
        let delegating = self.flow.at;
        self.suspend(state, format!("from {operand}"));
        self.flow.graph.link(mem::replace(&mut self.flow.at, delegating), delegating);
        if self.has_error_type {
            self.flow.may_exit(Exit::Throw, Some(Next::Raises));
        }
    }

    fn suspend(&mut self, state: usize, value: String) {
        self.flow.graph.stop(self.flow.at, Next::Yields { value, state: state as u32 });
        self.flow.at = self.flow.at.and_then(|_| self.flow.graph.resume(state));
        if self.has_error_type {
            self.flow.may_be_signalled(Exit::Throw);
        }
        self.flow.may_be_signalled(Exit::Close);
    }

    fn follow_let(&mut self, local: &mut syn::Local) {
        let syn::Local { let_token, pat, init, .. } = local;
        let Some(syn::LocalInit { eq_token, expr, diverge }) = init else {
            return self.show(&quote!(#let_token #pat));
        };
        self.start_snippet();
        self.visit_whole(expr);
        let (anchor, matched) = (self.anchor, self.flow.at);
        let otherwise = diverge.as_mut().map(|(else_token, block)| {
            self.visit_expr_mut(block);
            quote!(#else_token #block)
        });
        (self.anchor, self.flow.at) = (anchor, matched);
        self.end_snippet(&quote!(#let_token #pat #eq_token #expr #otherwise));
    }

    fn macro_statement(&mut self, call: &Macro) {
        let cleanup = (Kind::named(&call.path) == Kind::Finally).then(|| self.flow.start_cleanup());
        self.statement(&mut Expr::Macro(syn::ExprMacro { attrs: Vec::new(), mac: call.clone() }));
        if let Some(start) = cleanup {
            self.flow.end_cleanup(start);
        }
    }
}

impl VisitMut for Walk {
    fn visit_block_mut(&mut self, block: &mut Block) {
        let depth = self.flow.depth();
        for statement in &mut block.stmts {
            match statement {
                Stmt::Local(local) => self.follow_let(local),
                Stmt::Item(_) => {}
                Stmt::Macro(syn::StmtMacro { mac, .. }) | Stmt::Expr(Expr::Macro(syn::ExprMacro { mac, .. }), _) => {
                    self.macro_statement(mac);
                }
                Stmt::Expr(expr, _) => self.statement(expr),
            }
        }
        self.flow.leave_to(depth);
    }

    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        if self.is_quiet {
            self.follow(expr);
            return;
        }
        let yields = YieldCount::of(expr);
        let (states, outer_end) = (self.flow.graph.state_count(), self.operands_end);
        let is_call = matches!(expr, Expr::Call(_) | Expr::MethodCall(_) | Expr::Macro(_) | Expr::Try(_));
        // An operand that is evaluated before a later one yields belongs to the earlier state.
        let mut is_shown = yields == 0 && is_call && states < outer_end;
        if is_shown {
            self.show(expr);
        }
        (self.is_quiet, self.operands_end) = (yields == 0, outer_end.max(states + yields));
        is_shown |= self.follow(expr) && yields > 0;
        (self.is_quiet, self.operands_end) = (false, outer_end);
        if is_shown {
            *expr = print::gap();
            self.anchor = self.flow.step();
        }
    }

    fn visit_type_mut(&mut self, _: &mut syn::Type) {}

    fn visit_attribute_mut(&mut self, _: &mut syn::Attribute) {}
}

fn value_text(operand: TokenStream) -> String {
    if operand.is_empty() { "()".to_owned() } else { print::text(operand) }
}

fn is_err_call(expr: &Expr) -> bool {
    matches!(expr, Expr::Call(call) if ends_in(&call.func, "Err"))
}

fn is_generator_exit(raise: &Macro) -> bool {
    raise.parse_body().is_ok_and(|error| ends_in(&error, "GeneratorExit"))
}

fn ends_in(expr: &Expr, name: &str) -> bool {
    matches!(expr, Expr::Path(path) if path.path.segments.last().is_some_and(|last| last.ident == name))
}
