//! Pass 4: lifts yields out of expressions, keeping Rust's order of evaluation and its temporaries.
//!
//! ```text
//! f(a(), lock().len(), yield_!(1), b())
//!
//! { let guard; let first = a(); guard = lock(); let len = guard.len(); let sent = yield_!(1); f(first, len, sent, b()) }
//! ```
//!
//! Afterwards an expression that holds a yield is a point whose operands hold none, a block, a branch or a loop. It
//! stands as a statement, a tail, an arm, the whole value of a `let`, or an operand of a condition.
//!
//! For the enum back end, each temporary that is alive at a yield also gets a name, since only a variable can be stored.

mod assertions;
mod changes;
mod control;
mod extension;
mod leftovers;
mod operands;

use syn::{BinOp, Block, Expr, Stmt};

use crate::ir::Unit;
use crate::ir::snapshot;
use crate::ir::vars::{Kind, VarId};
use crate::names::respanned;
use crate::query::kinds;
use crate::query::macros::{self, MacroKind};
use crate::query::point::{self, Point, PointKind, suspends};
use crate::syntax::{self, template};
use operands::{Role, has_temporaries, is_constant, is_temporary};

pub fn lift(body: &mut Block, unit: &mut Unit) {
    Lifter { names_temporaries: !unit.options.pinned, unit }.scope(body);
}

struct Lifter<'a> {
    unit: &'a mut Unit,
    names_temporaries: bool,
}

/// What must run before the rest of an expression.
#[derive(Default)]
struct Prefix {
    steps: Vec<Step>,
    /// Temporaries that an inner block sets.
    declared: Vec<VarId>,
}

enum Step {
    /// An operand that has been evaluated and waits to be used.
    Operand(VarId, Expr),
    /// A temporary. It is dropped after every waiting operand.
    Temporary(VarId, Expr),
}

impl Lifter<'_> {
    /// Lifts an expression at whose end its temporaries are dropped.
    fn root(&mut self, expr: &mut Expr) {
        let mut prefix = Prefix::default();
        self.expr(expr, &mut prefix, false);
        self.enclose(expr, prefix, syntax::tail);
    }

    /// Lifts `expr;`. Its value is dropped after what its branches bind, and before its temporaries.
    fn discarded(&mut self, expr: &mut Expr) {
        let mut prefix = Prefix::default();
        if is_branch(expr) && suspends(expr) && !point::is_unit(expr) {
            self.expr(expr, &mut prefix, true);
            self.spill(expr, Role::Value, &mut prefix);
        } else {
            self.expr(expr, &mut prefix, false);
        }
        self.enclose(expr, prefix, syntax::statement);
    }

    fn enclose(&self, expr: &mut Expr, prefix: Prefix, ending: fn(Expr) -> Stmt) {
        let mut stmts = self.statements(prefix, None);
        if !stmts.is_empty() {
            stmts.push(ending(syntax::take(expr)));
            *expr = syntax::block(stmts);
        }
    }

    /// A prefix as statements. Its temporaries are declared in `outer`, if that is given.
    fn statements(&self, mut prefix: Prefix, outer: Option<&mut Prefix>) -> Vec<Stmt> {
        let vars = &self.unit.vars;
        let after_operand = prefix.steps.iter().skip_while(|step| matches!(step, Step::Temporary(..)));
        let declares_ahead = outer.is_some()
            || !prefix.declared.is_empty()
            || after_operand.into_iter().any(|step| matches!(step, Step::Temporary(..)));
        let mut steps = Vec::new();
        for step in prefix.steps {
            steps.push(match step {
                Step::Temporary(var, value) if declares_ahead => {
                    prefix.declared.push(var);
                    syntax::statement(syntax::assign(vars.expr(var), value))
                }
                Step::Temporary(var, value) | Step::Operand(var, value) => syntax::local(vars.pat(var), Some(value)),
            });
        }
        prefix.declared.sort();
        outer.into_iter().for_each(|outer| outer.declared.append(&mut prefix.declared));
        prefix.declared.into_iter().map(|var| syntax::local(vars.pat(var), None)).chain(steps).collect()
    }

    /// Moves into `prefix` all that must run before the last yield in `expr`, and that yield too unless it is the
    /// whole of `expr`. With `hold`, a later yield sees the temporaries of `expr`, so they are moved there as well.
    fn expr(&mut self, expr: &mut Expr, prefix: &mut Prefix, hold: bool) {
        snapshot::keeping_mark(expr, |expr| self.rewrite(expr, prefix, hold));
    }

    fn rewrite(&mut self, expr: &mut Expr, prefix: &mut Prefix, hold: bool) {
        if !suspends(expr) {
            if hold && has_temporaries(expr, self.unit) {
                match syntax::bare_mut(expr) {
                    branch @ (Expr::Block(_) | Expr::Unsafe(_) | Expr::If(_) | Expr::Match(_)) => {
                        self.control(branch, prefix, hold)
                    }
                    test if macros::kind(test) == Some(MacroKind::Matches) => {
                        self.macro_call(MacroKind::Matches, test, prefix, hold)
                    }
                    call if macros::kind(call) == Some(MacroKind::Foreign) => {
                        let check = "if_it_hides_a_temporary__put_its_value_in_a_let_first";
                        macros::call_through(call, &self.unit.fixed.rt, check)
                    }
                    other => self.plain(other, prefix, hold),
                }
            }
            return;
        }
        if let Expr::Paren(_) | Expr::Group(_) = expr {
            *expr = syntax::take(syntax::bare_mut(expr));
        }
        if let Some(kind) = macros::kind(expr) {
            return self.macro_call(kind, expr, prefix, hold);
        }
        match (Point::of(expr), &mut *expr) {
            // The operand of a yield is a statement of its own.
            (Some(Point { kind: PointKind::Yield, .. }), Expr::Call(call)) => {
                for operand in call.args.iter_mut().filter(|operand| suspends(operand)) {
                    self.root(operand);
                    self.spill(operand, Role::Value, prefix);
                    if let Some(Step::Operand(var, _)) = prefix.steps.last() {
                        self.unit.vars[*var].ty = Some(self.unit.signature.yields.clone());
                    }
                }
            }
            (Some(_), _) => self.plain(expr, prefix, self.names_temporaries),
            (_, Expr::Binary(lazy)) if matches!(lazy.op, BinOp::And(_) | BinOp::Or(_)) => {
                let (left, right) = (syntax::take(&mut lazy.left), syntax::take(&mut lazy.right));
                *expr = match lazy.op {
                    BinOp::And(_) => template!({ if __0 { __1 } else { false } }, left, right),
                    _ => template!({ if __0 { true } else { __1 } }, left, right),
                };
                self.control(expr, prefix, hold);
            }
            (_, Expr::Binary(update)) if syntax::is_compound_assignment(&update.op) => {
                let has_effects =
                    |expr: &Expr| point::contains(expr, &|expr| matches!(expr, Expr::Call(_) | Expr::MethodCall(_)));
                let depends_on_type = has_effects(&update.left) && has_effects(&update.right);
                self.plain(expr, prefix, hold);
                if let (true, Expr::Binary(update)) = (depends_on_type, expr) {
                    let span = crate::names::generated_at(syn::spanned::Spanned::span(&update.op));
                    let rt = respanned(&self.unit.fixed.rt, span);
                    let place = syn::ExprReference {
                        attrs: Vec::new(),
                        and_token: syn::Token![&](span),
                        mutability: Some(syn::Token![mut](span)),
                        expr: Box::new(syntax::take(&mut update.left)),
                    };
                    let check =
                        syntax::call_at(span, syn::parse_quote_spanned!(span=> #rt::primitive), Expr::Reference(place));
                    *update.left = template!({ *__0 }, check);
                }
            }
            (
                _,
                Expr::Block(_)
                | Expr::Unsafe(_)
                | Expr::If(_)
                | Expr::Match(_)
                | Expr::Loop(_)
                | Expr::While(_)
                | Expr::ForLoop(_),
            ) => {
                self.control(expr, prefix, hold);
            }
            _ => self.plain(expr, prefix, hold),
        }
    }

    /// Lifts an expression that evaluates all its operands and then does its own work.
    fn plain(&mut self, expr: &mut Expr, prefix: &mut Prefix, hold: bool) {
        if hold && self.names_temporaries {
            self.refuse_unit_guard(expr, prefix);
        }
        let confirms_iterator = operands::is_adaptor_call(expr);
        let compared = self.read_compared(expr, prefix);
        let is_indexing = matches!(syntax::bare(expr), Expr::Index(_));
        let mut parts = operands::operands(expr);
        // Rust refuses an assignment to what is borrowed, so a receiver or a compared value that meets one was copied.
        if let [(first, role), later @ ..] = parts.as_mut_slice()
            && !is_indexing
            && later.iter().any(|(later, _)| changes::overwrites(later, first))
        {
            *role = Role::Value;
        }
        self.operands(parts, prefix, hold);
        if let (Some(compared), Expr::Binary(comparison)) = (compared, &mut *expr) {
            *comparison.left = compared;
        }
        if let (true, Expr::MethodCall(call)) = (confirms_iterator, expr)
            && !matches!(syntax::bare(&call.receiver), Expr::Range(_))
            && !matches!(syntax::bare(&call.receiver), Expr::MethodCall(inner) if kinds::is_adaptor(inner))
        {
            let rt = &self.unit.fixed.rt;
            *call.receiver = template!({ #rt::iterator(__0) }, syntax::take(&mut call.receiver));
        }
    }

    fn operands(&mut self, mut operands: Vec<(&mut Expr, Role)>, prefix: &mut Prefix, hold: bool) {
        let last_yield = operands.iter().rposition(|(operand, _)| suspends(operand));
        let vars = &self.unit.vars;
        let mut holds = |(operand, role): &mut (&mut Expr, Role)| {
            is_temporary(operand, *role, vars) || has_temporaries(operand, self.unit)
        };
        let last_held = if hold { operands.iter_mut().rposition(&mut holds) } else { None };
        let Some(last) = last_yield.max(last_held) else { return };
        for index in 0..=last {
            let later: Vec<VarId> =
                operands[index + 1..=last].iter().flat_map(|(later, _)| self.unit.vars.named_in(later)).collect();
            let (operand, role) = &mut operands[index];
            if index < last {
                self.evaluate(operand, *role, &later, Some(index) < last_yield, prefix);
                continue;
            }
            // A `match` in the midst of an expression leaves the rest of its scrutinee to the end of the statement.
            self.expr(operand, prefix, hold || is_branch(operand));
            if suspends(operand) || hold && is_temporary(operand, *role, &self.unit.vars) {
                self.spill(operand, *role, prefix);
            }
        }
    }

    /// Evaluates an operand now, since a later one moves to the prefix. `later` lists the variables that those name.
    /// A borrow is left to be taken when it is used.
    fn evaluate(&mut self, operand: &mut Expr, role: Role, later: &[VarId], before_yield: bool, prefix: &mut Prefix) {
        let vars = &self.unit.vars;
        // A closure stays where its signature is inferred, unless it copies a variable that may change first.
        if let Expr::Closure(closure) = syntax::bare(operand) {
            let may_change = |var: &VarId| later.contains(var) && vars[*var].mutability.is_some();
            if closure.capture.is_some() && vars.named_in(operand).iter().any(may_change) {
                self.spill(operand, role, prefix);
            }
            return;
        }
        if is_constant(operand, vars) {
            return;
        }
        if let Some(var) = vars.of_expr(operand) {
            let may_change = later.contains(&var) && vars[var].mutability.is_some();
            let is_read = role == Role::Value || vars[var].kind.is_copy() && vars[var].is_number;
            let owns = vars[var].kind == Kind::Unknown && role == Role::Value && before_yield;
            if vars[var].kind != Kind::MutRef && (is_read && may_change || owns) {
                self.spill(operand, Role::Value, prefix);
            }
        } else if self.borrows_through_reassigned(operand, later) {
            self.spill(operand, Role::Value, prefix);
        } else if role == Role::Place && syntax::is_place(operand)
            || matches!(syntax::bare(operand), Expr::Reference(_))
        {
            for (part, role) in operands::operands(operand) {
                let is_base = role == Role::Place && self.unit.vars.of_expr(part).is_some();
                if !is_base {
                    self.evaluate(part, role, later, before_yield, prefix);
                }
            }
        } else {
            self.expr(operand, prefix, true);
            self.spill(operand, role, prefix);
        }
    }

    /// Whether `operand` is like `&*cursor`, and a later operand could point `cursor` elsewhere.
    fn borrows_through_reassigned(&self, operand: &Expr, later: &[VarId]) -> bool {
        let (Expr::Reference(borrow), vars) = (syntax::bare(operand), &self.unit.vars) else { return false };
        let root = vars.of_expr(syntax::place_root(&borrow.expr)).filter(|_| vars.of_expr(&borrow.expr).is_none());
        root.is_some_and(|var| later.contains(&var) && vars[var].mutability.is_some() && vars[var].kind == Kind::Copy)
            && !suspends(operand)
    }

    /// Has rustc confirm that a unit struct which `expr` borrows through a yield has no drop.
    fn refuse_unit_guard(&mut self, expr: &Expr, prefix: &mut Prefix) {
        if let Some(name) = operands::borrowed_unit_struct(expr) {
            let (rt, var) = (&self.unit.fixed.rt, self.unit.vars.temporary("_checked"));
            self.unit.vars[var].kind = Kind::Copy;
            let span = crate::names::generated_at(syn::spanned::Spanned::span(name));
            prefix.steps.push(Step::Operand(var, syn::parse_quote_spanned!(span=> #rt::has_no_drop(|| #name))));
        }
    }

    /// Puts `expr` in a new variable.
    fn spill(&mut self, expr: &mut Expr, role: Role, prefix: &mut Prefix) {
        let kind = kinds::of_expr(expr, &self.unit.vars);
        let vars = &mut self.unit.vars;
        let var =
            if role == Role::Place { macros::holder_of(expr, "temporary", vars) } else { vars.temporary("operand") };
        self.unit.vars[var].kind = kind;
        self.unit.vars[var].unnamed = snapshot::value_of(expr, &self.unit.vars);
        let value = std::mem::replace(expr, self.unit.vars.expr(var));
        prefix.steps.push(if role == Role::Place { Step::Temporary(var, value) } else { Step::Operand(var, value) });
    }
}

fn is_branch(expr: &Expr) -> bool {
    let expr = syntax::bare(expr);
    matches!(expr, Expr::Match(_) | Expr::If(_)) || macros::kind(expr) == Some(MacroKind::Matches)
}
