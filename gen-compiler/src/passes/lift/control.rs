//! Lifts yields out of the heads of blocks, branches and loops.

use syn::{Block, Expr, Pat, Stmt};

use super::routes::Route;
use super::{Lifter, Prefix, Step, awaits};
use crate::edition::Edition;
use crate::query::operands::{self, Role, has_temporaries};
use crate::query::point::{self, block_suspends, guard_suspends, stmt_suspends, suspends};
use crate::query::{macros, patterns};
use crate::syntax::{self, template};

impl Lifter<'_> {
    pub fn control(&mut self, expr: &mut Expr, prefix: &mut Prefix, hold: bool) {
        if self.unit.edition == Edition::E2021 {
            test_as_match(expr);
        }
        let named = self.names_temporaries;
        match expr {
            Expr::Block(syn::ExprBlock { block, .. }) | Expr::Unsafe(syn::ExprUnsafe { block, .. }) => {
                self.block(block, Some(prefix), hold)
            }
            Expr::If(branch) => {
                self.condition(&mut branch.cond, block_suspends(&branch.then_branch));
                self.scope(&mut branch.then_branch);
                if let Some((_, otherwise)) = &mut branch.else_branch {
                    self.root(otherwise);
                    if !matches!(**otherwise, Expr::If(_) | Expr::Block(_)) {
                        **otherwise = syntax::block(vec![syntax::tail(syntax::take(otherwise))]);
                    }
                }
            }
            Expr::Match(matched) => {
                let arms_suspend = matched.arms.iter().any(|arm| suspends(&arm.body) || guard_suspends(arm));
                let pats = matched.arms.iter().map(|arm| &arm.pat);
                let is_held = hold && operands::outlives_arms(&matched.expr, pats, &self.unit.vars);
                let is_retested = named && matched.arms.iter().any(patterns::is_retested);
                let guards: Vec<&Expr> = matched.arms.iter().filter_map(|arm| syntax::guard(&arm.pat)).collect();
                if is_retested {
                    self.confirm_no_scrutinee_copied(&matched.expr, &guards, prefix);
                }
                let (scrutinee, role) = operands::scrutinee(&mut matched.expr);
                let role = if is_held { Role::Place } else { role };
                self.head(scrutinee, role, prefix, hold || arms_suspend && named);
                // Lowering matches the value again after such a guard, so a place must stay the same one.
                if is_retested && syntax::is_place(&matched.expr) {
                    self.evaluate_by(Route::explicit(), &mut matched.expr, &guards, prefix);
                    self.confirm_one_value(syntax::place_root(&matched.expr), prefix);
                }
                for arm in &mut matched.arms {
                    if let Pat::Guard(guarded) = &mut arm.pat {
                        self.condition(&mut guarded.guard, suspends(&arm.body));
                    }
                    self.root(&mut arm.body);
                }
            }
            Expr::ForLoop(each) => {
                // It drops the temporaries of its head itself.
                let (hold, mut own) = (named && block_suspends(&each.body), Prefix::default());
                self.head(&mut each.expr, Role::Value, &mut own, hold);
                self.scope(&mut each.body);
                self.enclose(expr, own, syntax::tail);
            }
            Expr::While(repeat) => {
                self.condition(&mut repeat.cond, block_suspends(&repeat.body));
                self.scope(&mut repeat.body);
            }
            Expr::Loop(repeat) => self.scope(&mut repeat.body),
            _ => {}
        }
    }

    fn head(&mut self, head: &mut Expr, role: Role, prefix: &mut Prefix, hold: bool) {
        if self.is_lifted(head) || hold && suspends(head) {
            self.up_to_yield(head, role, prefix, hold);
        } else if hold {
            self.hold_head(head, role, prefix);
        }
    }

    /// The temporaries of a `let` in a condition live through the branch, so its prefix joins the chain as more `let`s.
    fn condition(&mut self, condition: &mut Expr, branch_suspends: bool) {
        let operands = syntax::conjuncts(syntax::take(condition));
        let has_yield = operands.iter().any(suspends);
        let mut chain = Vec::new();
        for mut operand in operands {
            if let Expr::Let(test) = &mut operand {
                if !self.names_temporaries && !point::contains(&test.expr, &awaits::holds_an_index) {
                    chain.push(operand);
                    continue;
                }
                let hold = self.names_temporaries && (branch_suspends || has_yield);
                let mut prefix = Prefix::default();
                let (scrutinee, role) = operands::scrutinee(&mut test.expr);
                self.head(scrutinee, role, &mut prefix, hold);
                chain.extend(self.as_conditions(prefix));
            } else {
                self.own_scope(&mut operand);
            }
            chain.push(operand);
        }
        *condition = syntax::conjunction(chain);
    }

    /// A prefix as conditions that cannot fail. Lowering declares the variable of each `let`.
    fn as_conditions(&mut self, prefix: Prefix) -> Vec<Expr> {
        let as_condition = |stmt| match stmt {
            Stmt::Local(local) => {
                let (attrs, let_token, eq_token) = Default::default();
                let expr = local.init.map_or_else(|| Box::new(template!({ _ })), |init| init.expr);
                Expr::Let(syn::ExprLet { attrs, let_token, pat: Box::new(local.pat), eq_token, expr })
            }
            effect => syntax::block(vec![effect, syntax::tail(template!({ true }))]),
        };
        self.statements(prefix).into_iter().map(as_condition).collect()
    }

    /// Lifts a block at whose end all its temporaries are dropped.
    pub fn scope(&mut self, block: &mut Block) {
        let mut prefix = Prefix::default();
        let may_declare = |stmt: &Stmt| match stmt {
            Stmt::Expr(call, Some(_)) => macros::kind(call).is_some() && point::contains(call, &macros::is_foreign),
            other => matches!(other, Stmt::Local(_)),
        };
        let has_locals = block.stmts.iter().any(may_declare);
        self.block(block, has_locals.then_some(&mut prefix), false);
        let mut stmts = self.statements(prefix);
        if !stmts.is_empty() {
            stmts.push(syntax::tail(syntax::block_expr(syntax::take_block(block))));
            block.stmts = stmts;
        }
    }

    /// `outer` is there if anything happens between the block's tail and the end of the enclosing statement.
    fn block(&mut self, block: &mut Block, mut outer: Option<&mut Prefix>, hold: bool) {
        let last_yield = block.stmts.iter().rposition(stmt_suspends);
        let count = block.stmts.len();
        // Before 2024 the temporaries of a tail outlive the block.
        let tail_outlives = self.unit.edition == Edition::E2021 && outer.is_some() && (last_yield.is_some() || hold);
        for (index, mut stmt) in std::mem::take(&mut block.stmts).into_iter().enumerate() {
            let mut check = None;
            match &mut stmt {
                Stmt::Local(local) if Some(index) <= last_yield => check = self.local(local, &mut block.stmts),
                Stmt::Expr(tail, None)
                    if tail_outlives
                        && index + 1 == count
                        && (self.names_temporaries || hold || self.is_lifted(tail))
                        && has_temporaries(&mut tail.clone(), self.unit) =>
                {
                    let mut prefix = Prefix::default();
                    self.expr(tail, &mut prefix, true);
                    outer.take().into_iter().for_each(|outer| {
                        block.stmts.extend(self.assignments(std::mem::take(&mut prefix), &mut outer.declared))
                    });
                }
                Stmt::Expr(tail, None) if index + 1 == count => self.tail(tail),
                Stmt::Expr(expr, Some(_)) if Some(index) <= last_yield => self.discarded(expr),
                Stmt::Expr(expr, None) if Some(index) <= last_yield => self.root(expr),
                _ => {}
            }
            block.stmts.push(stmt);
            block.stmts.extend(check);
        }
    }

    /// rustc leaks the value of a block if a drop at its end panics. So where a block has been put around the `value`
    /// of a `let`, that goes to a variable first. Lowering does this for a value that yields.
    pub fn set_before_drops(&mut self, pat: &Pat, value: &mut Expr) {
        let is_lowered = !self.unit.options.pinned && suspends(value);
        let (Expr::Block(block), false) = (&mut *value, is_lowered) else { return };
        let Some(Stmt::Expr(tail, semicolon @ None)) = block.block.stmts.last_mut() else { return };
        let var = self.unit.vars.temporary("value");
        let (mut declared, name) = (self.unit.vars.pat(var), self.unit.vars.expr(var));
        if let Pat::Type(typed) = pat {
            declared = Pat::Type(syn::PatType { pat: Box::new(declared), ..typed.clone() });
        }
        (*tail, *semicolon) = (syntax::assign(name.clone(), syntax::take(tail)), Some(Default::default()));
        *value =
            syntax::block(vec![syntax::local(declared, None), syntax::tail(syntax::take(value)), syntax::tail(name)]);
    }

    /// Lifts a `let` that holds a yield or comes before one. What must outlive the statement goes to `before`, and it
    /// gives the check that must follow.
    fn local(&mut self, local: &mut syn::Local, before: &mut Vec<Stmt>) -> Option<Stmt> {
        let init = local.init.as_mut()?;
        init.diverge.iter_mut().for_each(|(_, otherwise)| self.root(otherwise));
        if !self.names_temporaries && !self.is_lifted(&init.expr) {
            return None;
        }
        let mut prefix = Prefix::default();
        let extends = patterns::is_extending(&local.pat);
        let check = self.extend_temporaries(&mut local.pat, init, &mut prefix);
        self.drop_before_else(&prefix, init);
        // What is extended may itself yield.
        for step in &mut prefix.steps {
            if let Step::Effect(effect) = step {
                self.root(effect);
            }
        }
        // A block would turn a place into a value, and so move it.
        let is_named_place = syntax::is_place(&init.expr) && matches!(syntax::place_root(&init.expr), Expr::Path(_));
        let is_matched_in_place = is_named_place
            && !patterns::is_plain_name(&local.pat)
            && !matches!(local.pat, Pat::Ident(syn::PatIdent { by_ref: None, .. }));
        if is_matched_in_place && suspends(&init.expr) && has_temporaries(&mut init.expr, self.unit) {
            self.match_inside(&mut local.pat, init);
        } else if is_matched_in_place {
            self.expr(&mut init.expr, &mut prefix, false);
        } else if !extends && suspends(&init.expr) && self.may_leave_behind(&local.pat, init.diverge.is_some()) {
            self.match_inside(&mut local.pat, init);
        } else {
            let was_block = matches!(*init.expr, Expr::Block(_));
            self.root(&mut init.expr);
            if !was_block {
                self.set_before_drops(&local.pat, &mut init.expr);
            }
        }
        before.extend(self.statements(prefix));
        check
    }
}

/// Before 2024 a `let` is a whole condition, and `if let` drops its temporaries just as `match` does.
pub fn test_as_match(expr: &mut Expr) {
    let as_match = |test: &mut syn::ExprLet, then: &mut Block, otherwise: Expr| {
        let then = syntax::arm((*test.pat).clone(), syntax::block_expr(syntax::take_block(then)));
        syntax::match_on(syntax::take(&mut test.expr), vec![then, syntax::arm(syntax::wildcard(), otherwise)])
    };
    match expr {
        Expr::If(branch) => {
            let Expr::Let(test) = &mut *branch.cond else { return };
            let otherwise = branch.else_branch.take().map_or_else(syntax::unit, |(_, otherwise)| *otherwise);
            *expr = as_match(test, &mut branch.then_branch, otherwise);
        }
        Expr::While(repeat) => {
            let (Expr::Let(test), Some(label)) = (&mut *repeat.cond, &repeat.label) else { return };
            let turn = as_match(test, &mut repeat.body, syntax::jump(&label.name, None));
            *expr = template!({ #label loop { __0; } }, turn);
        }
        _ => {}
    }
}
