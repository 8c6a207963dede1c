//! Takes out of the planned tree what a reader does not need. Nothing here changes what runs, or when a value drops.
//!
//! ```text
//! 'turn: { let x; {                                       let x;
//!     match next() { Some(x_) => { x = x_; }              x = next_or!(iter, break 'repeat);
//!                    None => break 'repeat }
//!     if x > 0 {} else { break 'repeat; }                 let true = x > 0 else { break 'repeat };
//! } }
//! ```

use std::collections::HashSet;

use proc_macro2::{Ident, Span};
use quote::quote;
use syn::visit::{self, Visit};
use syn::visit_mut::VisitMut;
use syn::{Expr, Lifetime, Pat, Stmt, UnOp};

use super::naming::FinalNames;
use crate::ir::Unit;
use crate::ir::snapshot::Unnamed;
use crate::ir::tree::{Block, FrameStep, Node, Region};
use crate::ir::vars::{Origin, Vars};
use crate::query::macros::MacroKind;
use crate::query::tree::is_scope;
use crate::query::{macros, patterns, scopes};
use crate::syntax;

pub fn tidy(root: &mut Block, names: &FinalNames, unit: &Unit) {
    Tidier { unit, names, left: HashSet::new(), macro_follows_yield: false }.block(root);
}

struct Tidier<'a> {
    unit: &'a Unit,
    names: &'a FinalNames,
    /// The labels that a `break` has named so far.
    left: HashSet<Ident>,
    /// Whether a macro has been met since the last yield, whose label is around all the code before it.
    macro_follows_yield: bool,
}

impl Tidier<'_> {
    fn block(&mut self, block: &mut Block) {
        for mut node in std::mem::take(&mut block.nodes) {
            match &mut node {
                Node::Leaf(stmt) => {
                    self.visit_stmt(stmt);
                    if let Some(stmts) = self.as_let_else(stmt).or_else(|| self.unbraced_let(stmt)) {
                        block.nodes.extend(stmts.into_iter().map(Node::leaf));
                        continue;
                    }
                }
                Node::Suspend(suspend) => {
                    suspend.operands.iter().for_each(|operand| self.visit_expr(operand));
                    self.macro_follows_yield = false;
                }
                Node::Frame(FrameStep::MoveIn(_, value)) => self.visit_expr(value),
                Node::Frame(_) => {}
                Node::Block(inner) => {
                    let was_scope = is_scope(inner);
                    self.block(inner);
                    // What tidying has left bare there is only a stand-in.
                    if !was_scope && !inner.nodes.iter().any(Node::suspends) {
                        block.nodes.append(&mut inner.nodes);
                        continue;
                    }
                }
                Node::Region(region) => {
                    self.block(&mut region.body);
                    // The label of a turn is also what makes rustc refuse a jump that a macro hides.
                    if region.is_loop && !self.unit.has_foreign_macros && !self.macro_follows_yield {
                        region.body.label.take_if(|turn| !self.left.contains(&turn.ident));
                    }
                }
            }
            block.nodes.push(node);
        }
        self.absorb_last_block(block);
        self.share_last_label(block);
    }

    /// A branch or a turn that ends with a yield is left by that yield's label, and needs none of its own.
    fn share_last_label(&self, block: &mut Block) {
        let is_spare =
            |label: &mut Lifetime| ["join", "turn"].iter().any(|hint| label.ident.to_string().starts_with(hint));
        if let Some(Node::Suspend(last)) = block.nodes.last()
            && block.locals.is_empty()
            && !self.unit.has_foreign_macros
            && let Some(from) = block.label.take_if(is_spare)
        {
            Retarget { from, to: self.unit.names.state_label(last.point.state) }.block(block);
        }
    }

    /// A block that ends where its parent does needs no braces of its own.
    fn absorb_last_block(&self, block: &mut Block) {
        let is_exit = |node: &Node| matches!(node, Node::Leaf(stmt) if self.only_leaves(stmt));
        let Some(last) = block.nodes.iter().rposition(|node| !is_exit(node)) else { return };
        let suspends = block.nodes[last].suspends();
        if let Node::Block(Block { label: None, unsafety: None, items, locals, nodes, .. }) = &mut block.nodes[last]
            && items.is_empty()
            && suspends
        {
            block.locals.append(locals);
            let nodes = std::mem::take(nodes);
            block.nodes.splice(last..=last, nodes);
        }
    }

    /// Whether `stmt` is a jump that evaluates none of the user's code.
    fn only_leaves(&self, stmt: &Stmt) -> bool {
        match stmt {
            Stmt::Expr(Expr::Break(jump), _) => jump.expr.is_none(),
            Stmt::Expr(Expr::Return(exit), _) => exit.expr.as_deref().is_some_and(|value| self.is_wrapped_unit(value)),
            _ => false,
        }
    }

    /// Whether `value` is like `gen_rt::Ok(gen_rt::Turn::Return(()))`.
    fn is_wrapped_unit(&self, value: &Expr) -> bool {
        match value {
            Expr::Tuple(tuple) => tuple.elems.is_empty(),
            Expr::Call(call) => {
                matches!(&*call.func, Expr::Path(callee) if callee.path.segments[0].ident == self.unit.fixed.rt)
                    && call.args.len() == 1
                    && self.is_wrapped_unit(&call.args[0])
            }
            _ => false,
        }
    }

    /// A test that goes on or jumps, as a `let` with an `else`.
    fn as_let_else(&self, stmt: &mut Stmt) -> Option<Vec<Stmt>> {
        let (pat, value, jump, rest): (Pat, _, _, _) = match stmt {
            Stmt::Expr(Expr::If(test), None) if test.then_branch.stmts.is_empty() && test.attrs.is_empty() => {
                if scopes::may_differ(&mut test.cond, self.unit) {
                    return None;
                }
                let Expr::Block(otherwise) = &*test.else_branch.as_ref()?.1 else { return None };
                let [Stmt::Expr(jump @ Expr::Break(_), _)] = &otherwise.block.stmts[..] else { return None };
                let pat = match &*test.cond {
                    Expr::Binary(compared) if syntax::is_comparison(&compared.op) && ends_simply(&compared.right) => {
                        syn::parse_quote!(true)
                    }
                    // With the type, a condition that is no `bool` is refused as it is in an `if`.
                    condition if is_simple(condition) => Pat::Type(syn::parse_quote!(true: bool)),
                    _ => return None,
                };
                (pat, syntax::take(&mut test.cond), jump.clone(), Vec::new())
            }
            Stmt::Expr(Expr::Match(test), None) if test.attrs.is_empty() => {
                let [fits, other] = &mut test.arms[..] else { return None };
                let (Expr::Block(moves), jump @ Expr::Break(_)) = (&mut *fits.body, &*other.body) else { return None };
                if !matches!(&fits.pat, Pat::TupleStruct(variant) if syntax::last_name(&variant.path) == "Some")
                    || !self.only_hands_over(&fits.pat, &moves.block.stmts)
                {
                    return None;
                }
                match (&other.pat, &fits.pat, self.iterator_of(&test.expr)) {
                    (Pat::Wild(_), ..) if matches!(*test.expr, Expr::MethodCall(_)) => {}
                    (Pat::Path(_), Pat::TupleStruct(item), Some(iterator)) => {
                        return Some(self.next_item(item.elems.first()?, iterator, jump, &moves.block.stmts));
                    }
                    _ => return None,
                }
                (fits.pat.clone(), syntax::take(&mut test.expr), jump.clone(), std::mem::take(&mut moves.block.stmts))
            }
            _ => return None,
        };
        let mut test = syntax::local(pat, Some(value));
        if let Stmt::Local(syn::Local { init: Some(init), .. }) = &mut test {
            init.diverge = Some((Default::default(), Box::new(syntax::block(vec![syntax::tail(jump)]))));
        }
        Some([test].into_iter().chain(rest).collect())
    }

    /// The iterator, if `expr` is the call with which a turn of a `for` starts.
    fn iterator_of<'e>(&self, expr: &'e Expr) -> Option<&'e Expr> {
        let Expr::Call(call) = expr else { return None };
        let Expr::Reference(iterator) = call.args.first()? else { return None };
        let var = self.unit.vars.of_expr(&iterator.expr)?;
        matches!(self.unit.vars[var].unnamed, Some(Unnamed::Loop(_))).then_some(&iterator.expr)
    }

    /// The statements that start a turn of a `for`. Its pattern must still be one that cannot fail.
    fn next_item(&self, pat: &Pat, iterator: &Expr, jump: &Expr, moves: &[Stmt]) -> Vec<Stmt> {
        let arguments = vec![iterator.clone(), jump.clone()];
        let next = macros::generated(&self.unit.fixed.rt, "next_or", Span::call_site(), quote!(_, _), arguments);
        match (pat, moves) {
            (Pat::Ident(syn::PatIdent { subpat: None, .. }), [Stmt::Expr(Expr::Assign(only), _)]) => {
                vec![syntax::statement(syntax::assign((*only.left).clone(), next))]
            }
            _ => [syntax::local(pat.clone(), Some(next))].into_iter().chain(moves.iter().cloned()).collect(),
        }
    }

    /// The statements of `{ let (a_, b_) = pair.split(); a = a_; b = b_; }`, if the block holds no temporary.
    fn unbraced_let(&self, stmt: &mut Stmt) -> Option<Vec<Stmt>> {
        let Stmt::Expr(Expr::Block(syn::ExprBlock { label: None, attrs, block }), None) = stmt else { return None };
        let [Stmt::Local(syn::Local { pat, init: Some(init), .. }), moves @ ..] = &block.stmts[..] else { return None };
        (attrs.is_empty() && extends_nothing(&init.expr, &self.unit.vars) && self.only_hands_over(pat, moves))
            .then(|| std::mem::take(&mut block.stmts))
    }

    /// Whether `pat` binds only stand-ins that `moves` pass on at once, and could hide nothing in the code after it.
    fn only_hands_over(&self, pat: &Pat, moves: &[Stmt]) -> bool {
        let (vars, bound) = (&self.unit.vars, patterns::bindings(pat, &self.unit.vars));
        moves.iter().all(|stmt| matches!(stmt, Stmt::Expr(Expr::Assign(_), Some(_))))
            && !patterns::any(pat, &patterns::is_by_ref)
            && !bound.is_empty()
            && bound
                .iter()
                .all(|var| matches!(vars[*var].origin, Origin::Matched(of) if self.names[var] != vars[of].spelling))
    }
}

impl Visit<'_> for Tidier<'_> {
    fn visit_expr(&mut self, expr: &Expr) {
        self.macro_follows_yield |= macros::kind(expr).is_some_and(MacroKind::is_std);
        visit::visit_expr(self, expr);
    }

    fn visit_expr_break(&mut self, jump: &syn::ExprBreak) {
        self.left.extend(jump.label.as_ref().map(|label| label.ident.clone()));
        visit::visit_expr_break(self, jump);
    }
}

struct Retarget {
    from: Lifetime,
    to: Lifetime,
}

impl Retarget {
    fn block(&mut self, block: &mut Block) {
        for node in &mut block.nodes {
            match node {
                Node::Leaf(stmt) => self.visit_stmt_mut(stmt),
                Node::Suspend(suspend) => suspend.operands.iter_mut().for_each(|operand| self.visit_expr_mut(operand)),
                Node::Frame(FrameStep::MoveIn(_, value)) => self.visit_expr_mut(value),
                Node::Frame(_) => {}
                Node::Block(inner) | Node::Region(Region { body: inner, .. }) => self.block(inner),
            }
        }
    }
}

impl VisitMut for Retarget {
    fn visit_expr_break_mut(&mut self, jump: &mut syn::ExprBreak) {
        if jump.label.as_ref() == Some(&self.from) {
            jump.label = Some(self.to.clone());
        }
        syn::visit_mut::visit_expr_break_mut(self, jump);
    }
}

/// Whether a `let` with this value, and with no `ref` in its pattern, keeps no temporary to the end of its block.
fn extends_nothing(value: &Expr, vars: &Vars) -> bool {
    match value {
        Expr::Lit(_) | Expr::MethodCall(_) | Expr::Path(_) | Expr::Try(_) => true,
        Expr::Tuple(tuple) => tuple.elems.iter().all(|part| extends_nothing(part, vars)),
        // A path could be a constant, whose value is a temporary.
        Expr::Reference(borrow) => {
            syntax::as_ident(syntax::place_root(&borrow.expr)).is_some_and(|root| vars.of_ident(root).is_some())
        }
        _ => false,
    }
}

/// Whether an operand ends in no brace, so that an `else` may follow it.
fn ends_simply(operand: &Expr) -> bool {
    match operand {
        Expr::Binary(syn::ExprBinary { right: last, .. }) | Expr::Unary(syn::ExprUnary { expr: last, .. }) => {
            ends_simply(last)
        }
        _ => is_simple(operand) || matches!(operand, Expr::Index(_) | Expr::Paren(_)),
    }
}

/// Whether `expr` may stand before an `else`, extends no temporary there, and has no branches for an `if` to follow.
fn is_simple(expr: &Expr) -> bool {
    match expr {
        Expr::Unary(syn::ExprUnary { op: UnOp::Not(_), expr, .. }) => is_simple(expr),
        Expr::Field(field) => is_simple(&field.base),
        Expr::Call(_) => macros::kind(expr).is_none(),
        _ => matches!(expr, Expr::Lit(_) | Expr::Path(_) | Expr::MethodCall(_)),
    }
}
