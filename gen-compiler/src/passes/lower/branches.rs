//! `if` and `match`. The test stays as it was written, and jumps forward to the branch that yields:
//!
//! ```text
//! match item {                        'join: {
//!     Some(x) => yield_!(x),              let x;
//!     None => done(),                     'arm: { match item { Some(x_) => { x = x_; break 'arm; }
//! }                                                            None => { done(); break 'join; } } }
//!                                         yield_!(x);
//!                                     }
//! ```

use syn::{Expr, Lifetime, Pat};

use super::leaves::delivery;
use super::{Dest, Lowerer};
use crate::ir::tree::{Block, Node};
use crate::ir::vars::{Kind, Origin, Var};
use crate::query::patterns;
use crate::query::point::{block_suspends, suspends};
use crate::syntax::{self, template};

impl Lowerer<'_> {
    pub fn branch(&mut self, mut branch: syn::ExprIf, dest: &Dest, out: &mut Block) {
        let mut whole = Block::labeled(self.unit.names.label("join"));
        let Some(join) = whole.label.clone() else { return };
        // An `else if` chain is lowered flat, so that its length is no depth.
        loop {
            let otherwise = branch.else_branch.take().map_or_else(syntax::unit, |(_, otherwise)| *otherwise);
            let has_else = delivery(otherwise.clone(), dest, self.unit).is_some();
            if !suspends(&branch.cond) && !block_suspends(&branch.then_branch) {
                let then = syntax::block_expr(syntax::take_block(&mut branch.then_branch));
                branch.then_branch.stmts = self.then_join(then, dest, &join);
                self.leaf(syntax::tail(Expr::If(branch)), &mut whole);
            } else if has_else {
                let refuted = self.unit.names.label("otherwise");
                let mut then = Block::labeled(refuted.clone());
                self.condition(*branch.cond, &refuted, &mut then);
                self.scope(branch.then_branch, dest, &mut then);
                then.nodes.push(Node::leaf(syntax::statement(syntax::jump(&join, None))));
                whole.nodes.push(Node::Block(then));
            } else {
                let mut then = Block::default();
                self.condition(*branch.cond, &join, &mut then);
                self.scope(branch.then_branch, dest, &mut then);
                whole.nodes.push(Node::Block(then));
            }
            let rest_suspends = suspends(&otherwise);
            match otherwise {
                Expr::If(next) if rest_suspends => branch = next,
                last => break self.expr(last, dest, &mut whole),
            }
        }
        out.nodes.push(Node::Block(whole));
    }

    /// A branch with no yield, which runs inside the test and then leaves.
    fn then_join(&self, body: Expr, dest: &Dest, join: &Lifetime) -> Vec<syn::Stmt> {
        let leave =
            (!matches!(body, Expr::Break(_) | Expr::Continue(_))).then(|| syntax::statement(syntax::jump(join, None)));
        delivery(body, dest, self.unit).into_iter().chain(leave).collect()
    }

    /// Goes on if `condition` holds, with its bindings declared in `scope`, and leaves `refuted` if not.
    pub fn condition(&mut self, condition: Expr, refuted: &Lifetime, scope: &mut Block) {
        for operand in syntax::conjuncts(condition) {
            match operand {
                Expr::Let(test) => self.test(*test.pat, *test.expr, syntax::wildcard(), refuted, scope),
                mut operand => {
                    let mut operand = syntax::take(syntax::bare_mut(&mut operand));
                    if suspends(&operand) {
                        let holds = self.unit.vars.add(Var { kind: Kind::Number, ..Var::temporary("holds") });
                        scope.locals.push(holds);
                        self.expr(
                            std::mem::replace(&mut operand, self.unit.vars.expr(holds)),
                            &Dest::Var(holds),
                            scope,
                        );
                    }
                    self.leaf(syntax::tail(template!({ if __0 {} else { break #refuted; } }, operand)), scope);
                }
            }
        }
    }

    /// Goes on if `pat` matches, and leaves `refuted` if `other` does.
    pub fn test(&mut self, mut pat: Pat, mut scrutinee: Expr, other: Pat, refuted: &Lifetime, scope: &mut Block) {
        // Lifting puts its own variables in a condition as `let`s that cannot fail. One that is set later has `_`.
        if let Pat::Ident(name) = &pat
            && let Some(var) =
                self.unit.vars.of_ident(&name.ident).filter(|&var| self.unit.vars[var].origin != Origin::User)
        {
            scope.locals.push(var);
            if !matches!(&scrutinee, Expr::Infer(_)) {
                self.expr(scrutinee, &Dest::Var(var), scope);
            }
            return;
        }
        let owns = self.hold_scrutinee(&mut scrutinee, &[&pat], false, scope);
        let mut moves = Vec::from_iter(self.confirm_unmoved(&pat, &scrutinee));
        moves.extend(self.bind_ahead(&mut pat, owns, scope));
        let arms = vec![syntax::arm(pat, syntax::block(moves)), syntax::arm(other, syntax::jump(refuted, None))];
        self.leaf(syntax::tail(syntax::match_on(scrutinee, arms)), scope);
    }

    pub fn matched(&mut self, mut matched: syn::ExprMatch, dest: &Dest, out: &mut Block) {
        let join = self.unit.names.label("join");
        let mut whole = Block::labeled(join.clone());
        let has_yielding_guard = matched.arms.iter().any(patterns::is_retested);
        let late = self.arms_after_the_test(&matched.arms, syntax::is_place(&matched.expr));
        let yielding: Vec<&Pat> =
            matched.arms.iter().zip(&late).filter(|(_, late)| **late).map(|(arm, _)| &arm.pat).collect();
        let is_scalar = matched.arms.iter().any(|arm| patterns::is_scalar(&arm.pat)) && !has_yielding_guard;
        let owns = !is_scalar && self.hold_scrutinee(&mut matched.expr, &yielding, has_yielding_guard, &mut whole);
        if has_yielding_guard {
            let retested = self.retest_after_guard(matched);
            self.expr(retested, dest, &mut whole);
            return out.nodes.push(Node::Block(whole));
        }

        let mut bodies = Vec::new();
        for (arm, is_late) in matched.arms.iter_mut().zip(late) {
            let body = syntax::take(&mut arm.body);
            *arm.body = syntax::block(if is_late {
                let (label, mut scope) = (self.unit.names.label("arm"), Block::default());
                let mut moves = Vec::from_iter(self.confirm_unmoved(&arm.pat, &matched.expr));
                moves.extend(self.bind_ahead(&mut arm.pat, owns, &mut scope));
                moves.push(syntax::statement(syntax::jump(&label, None)));
                bodies.push((label, scope, body));
                moves
            } else {
                self.then_join(body, dest, &join)
            });
        }
        let mut earlier = Block::default();
        self.leaf(syntax::tail(Expr::Match(matched)), &mut earlier);
        for (label, mut scope, body) in bodies {
            earlier.label = Some(label);
            scope.nodes.push(Node::Block(earlier));
            self.expr(body, dest, &mut scope);
            scope.nodes.push(Node::leaf(syntax::statement(syntax::jump(&join, None))));
            earlier = scope;
        }
        earlier
            .nodes
            .pop_if(|node| matches!(node, Node::Leaf(stmt) if matches!(**stmt, syn::Stmt::Expr(Expr::Break(_), _))));
        whole.nodes.push(Node::Block(earlier));
        out.nodes.push(Node::Block(whole));
    }
}
