//! Lifts yields out of expressions, keeping Rust's order of evaluation and its temporaries.
//!
//! ```text
//! f(a(), lock().len(), yield_!(1), b())
//!
//! { let guard; let first = a(); guard = lock(); let len = guard.len(); let sent = yield_!(1); f(first, len, sent, b()) }
//! ```
//!
//! For the enum, an expression that holds a yield is afterwards a point whose operands hold none, a block, a branch or a
//! loop. It stands as a statement, a tail, an arm, the whole value of a `let`, or an operand of a condition. And each
//! temporary that is alive at a yield has a name, since only a variable can be stored.
//!
//! A pinned body leaves all this to rustc. A statement is lifted there only if a borrow must be taken after its yield,
//! or if rustc would miscompile it.

mod assertions;
mod assignees;
mod awaits;
mod changes;
mod control;
mod early;
mod expected;
mod extension;
mod leftovers;
mod order;
mod routes;
mod scopes;
mod tails;
mod temporaries;
mod unwrapping;

use syn::{BinOp, Block, Expr, Stmt};

use crate::ir::Unit;
use crate::ir::vars::{Kind, Var, VarId};
use crate::names::respanned;
use crate::query::extension::is_extending;
use crate::query::operands::{self, Role};
use crate::query::point::{self, Point, PointKind, suspends};
use crate::query::questions::Questions;
use crate::query::scopes::{as_operand, first_late_temporary};
use crate::query::{kinds, macros, sources};
use crate::syntax::{self, template};

pub fn lift(body: &mut Block, unit: &mut Unit) -> syn::Result<()> {
    let mut lifter = Lifter { names_temporaries: !unit.options.pinned, only_names: true, unit, error: None };
    lifter.hold_through_cleanups(body);
    lifter.only_names = false;
    if lifter.unit.options.pinned {
        awaits::borrow_indexed_scrutinees(body);
    }
    lifter.scope(body);
    if lifter.unit.options.pinned {
        lifter.error = lifter.error.or_else(|| awaits::refuse_held_index(&syntax::block_expr(body.clone())));
    }
    lifter.error.map_or(Ok(()), Err)
}

struct Lifter<'a> {
    unit: &'a mut Unit,
    names_temporaries: bool,
    /// Whether `tails.rs` is at work, before any yield has been lifted.
    only_names: bool,
    error: Option<syn::Error>,
}

/// What must run before the rest of an expression.
#[derive(Default)]
struct Prefix {
    steps: Vec<Step>,
    /// Temporaries that are set where they stood.
    declared: Vec<VarId>,
    /// Whether the expression that is about to be lifted is as in `scopes.rs`.
    is_own_scope: bool,
}

enum Step {
    /// An operand that has been evaluated and waits to be used.
    Operand(VarId, Expr),
    /// A temporary. It is dropped after every waiting operand.
    Temporary(VarId, Expr),
    /// An expression whose value is `()`.
    Effect(Expr),
}

impl Prefix {
    fn run(&mut self, effect: Expr) {
        self.steps.push(Step::Effect(effect));
    }
}

impl Lifter<'_> {
    /// Lifts an expression at whose end its temporaries are dropped.
    fn root(&mut self, expr: &mut Expr) {
        if self.is_lifted(expr) {
            let mut prefix = Prefix::default();
            self.expr(expr, &mut prefix, false);
            if self.unit.options.pinned && !prefix.steps.is_empty() {
                *expr = as_operand(syntax::take(expr), self.unit);
            }
            self.enclose(expr, prefix, syntax::tail);
        }
    }

    /// Lifts `expr;`. Its value is dropped after what its blocks and branches declare, and before its temporaries.
    fn discarded(&mut self, expr: &mut Expr) {
        if !self.is_lifted(expr) {
            return;
        }
        let mut prefix = Prefix::default();
        if operands::is_control(expr) && !point::is_unit(expr) {
            self.expr(expr, &mut prefix, true);
            self.spill(expr, Role::Value, &mut prefix);
        } else {
            self.expr(expr, &mut prefix, false);
        }
        self.enclose(expr, prefix, syntax::statement);
    }

    fn is_lifted(&self, expr: &Expr) -> bool {
        if self.unit.options.pinned {
            point::contains(expr, &|part| awaits::cannot_await(part, self.unit))
        } else {
            suspends(expr)
        }
    }

    fn enclose(&self, expr: &mut Expr, prefix: Prefix, ending: fn(Expr) -> Stmt) {
        let mut stmts = self.statements(prefix);
        if !stmts.is_empty() {
            stmts.push(ending(syntax::take(expr)));
            *expr = syntax::block(stmts);
        }
    }

    /// A prefix as statements.
    fn statements(&self, prefix: Prefix) -> Vec<Stmt> {
        let (vars, is_temporary) = (&self.unit.vars, |step: &Step| matches!(step, Step::Temporary(..)));
        let after_operand = prefix.steps.iter().skip_while(|step| !matches!(step, Step::Operand(..)));
        if prefix.declared.is_empty() && !after_operand.into_iter().any(is_temporary) {
            return prefix.steps.into_iter().map(|step| self.statement(step)).collect();
        }
        // Declared first, they are dropped after the operands.
        let mut declared = Vec::new();
        let steps = self.assignments(prefix, &mut declared);
        declared.sort();
        declared.into_iter().map(|var| syntax::local(vars.pat(var), None)).chain(steps).collect()
    }

    /// A prefix as statements that leave its temporaries to be `declared` elsewhere.
    fn assignments(&self, prefix: Prefix, declared: &mut Vec<VarId>) -> Vec<Stmt> {
        declared.extend(prefix.declared);
        let statement = |step| match step {
            Step::Temporary(var, value) => {
                declared.push(var);
                syntax::statement(syntax::assign(self.unit.vars.expr(var), value))
            }
            other => self.statement(other),
        };
        prefix.steps.into_iter().map(statement).collect()
    }

    fn statement(&self, step: Step) -> Stmt {
        match step {
            Step::Temporary(var, value) | Step::Operand(var, value) => {
                syntax::local(self.unit.vars.pat(var), Some(value))
            }
            Step::Effect(effect) => syntax::statement(effect),
        }
    }

    /// Moves into `prefix` all that must run before the last yield in `expr`, and that yield too unless it is the
    /// whole of `expr`. With `hold`, the temporaries of `expr` must outlive it, so they are given names.
    fn expr(&mut self, expr: &mut Expr, prefix: &mut Prefix, hold: bool) {
        // As a whole, a place that yields would be a copy.
        if self.is_lifted(expr) || syntax::is_place(expr) && suspends(expr) {
            sources::keeping_mark(expr, |expr| self.rewrite(expr, prefix, hold));
        } else if hold {
            self.name_temporaries(expr, prefix);
        }
    }

    fn rewrite(&mut self, expr: &mut Expr, prefix: &mut Prefix, hold: bool) {
        if let Expr::Paren(_) | Expr::Group(_) = expr {
            *expr = syntax::take(syntax::bare_mut(expr));
        }
        self.expand_destructuring(expr);
        if let Some(kind) = macros::kind(expr) {
            return self.macro_call(kind, expr, prefix, hold);
        }
        if operands::is_control(expr) {
            return self.control(expr, prefix, hold);
        }
        if Point::of(expr).is_some()
            || matches!(expr, Expr::Binary(lazy) if matches!(lazy.op, BinOp::And(_) | BinOp::Or(_)))
        {
            return self.point_or_lazy(expr, prefix, hold);
        }
        let may_stay = self.unit.options.pinned && !syntax::is_place(expr) && !prefix.is_own_scope;
        if may_stay && !awaits::cannot_await(expr, self.unit) {
            // Only some of its operands are lifted, each where it stands.
            return self.name_parts(expr, prefix);
        }
        self.with_expected_type(expr, prefix, |this, expr, prefix| this.plain(expr, prefix, hold));
    }

    /// Apart from `rewrite`, whose stack frame a long chain of operators repeats for each link.
    fn point_or_lazy(&mut self, expr: &mut Expr, prefix: &mut Prefix, hold: bool) {
        match (Point::of(expr), &mut *expr) {
            // The operand of a yield is a statement of its own.
            (Some(Point { kind: PointKind::Yield, .. }), Expr::Call(call)) => {
                for operand in call.args.iter_mut().filter(|operand| suspends(operand)) {
                    self.root(operand);
                    let ty = (!self.unit.may_hide_item_type).then(|| self.unit.signature.yields.clone());
                    let typed = Var { ty, ..Var::temporary("operand") };
                    let (var, value) = self.replace_by(typed, operand);
                    prefix.steps.push(Step::Operand(var, value));
                }
            }
            (Some(_), Expr::Call(call)) => {
                // Those of a recursive call are coerced to its parameters. A `&mut` must stay in plain view.
                let (vars, waiting) = (&self.unit.vars, call.args.iter().rposition(suspends).unwrap_or(0));
                let is_coerced =
                    |&at: &usize| vars.of_expr(&call.args[at]).is_none_or(|var| vars[var].kind != Kind::MutRef);
                let coerced: Vec<usize> = (0..waiting).filter(is_coerced).collect();
                let operands = call.args.iter_mut().map(|operand| (operand, Role::Value)).collect();
                self.operands(operands, prefix, true);
                for at in coerced {
                    Questions::new(self.unit).confirm_coercion(&mut call.args[at], "reached_late");
                }
            }
            (_, Expr::Binary(lazy)) => {
                let [left, mut right] =
                    [&mut lazy.left, &mut lazy.right].map(|side| syntax::take(syntax::bare_mut(side)));
                if first_late_temporary(&mut right, self.unit).is_some() {
                    right = template!({ if __0 { true } else { false } }, right);
                }
                *expr = match lazy.op {
                    BinOp::And(_) => template!({ if __0 { __1 } else { false } }, left, right),
                    _ => template!({ if __0 { true } else { __1 } }, left, right),
                };
                self.control(expr, prefix, hold);
            }
            _ => {}
        }
    }

    /// Puts `expr` in a new variable.
    fn spill(&mut self, expr: &mut Expr, role: Role, prefix: &mut Prefix) {
        let var = if role == Role::Place {
            macros::holder_of(expr, "temporary", self.unit)
        } else {
            Var::temporary("operand")
        };
        let var = Var { kind: kinds::of_expr(expr, self.unit), ..var };
        let (var, mut value) = self.replace_by(var, expr);
        // A `let` would extend what the tail of a block or a branch borrows. Lowering assigns a value that yields.
        let stays_a_let = self.unit.options.pinned || !suspends(&value);
        if stays_a_let && point::contains(&value, &operands::is_control) && is_extending(&mut value, &self.unit.vars) {
            let rt = &self.unit.fixed.rt;
            value = template!({ #rt::then(__0, ()) }, value);
        }
        if role == Role::Place {
            let checks = self.confirm_no_place_moved(var, &value);
            prefix.steps.extend([Step::Temporary(var, value)].into_iter().chain(checks));
        } else {
            prefix.steps.push(Step::Operand(var, value));
        }
    }

    /// Leaves a new variable in the place of `expr`, and gives both.
    fn replace_by(&mut self, var: Var, expr: &mut Expr) -> (VarId, Expr) {
        let unnamed = sources::value_of(expr, self.unit);
        // An error about it then points at its value.
        let spelling = respanned(&var.spelling, var.spelling.span().located_at(syntax::first_span(expr)));
        let var = self.unit.vars.add(Var { unnamed, spelling, ..var });
        (var, std::mem::replace(expr, self.unit.vars.expr(var)))
    }
}
