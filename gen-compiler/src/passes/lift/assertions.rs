//! Lifts yields out of std's macros, some of which evaluate their arguments only sometimes.

use syn::Expr;

use super::routes::Route;
use super::{Lifter, Prefix};
use crate::query::macros::{self, MacroKind};
use crate::query::operands::Role;
use crate::query::point::{self, suspends};
use crate::query::scopes::as_operand;
use crate::syntax::{self, template};

impl Lifter<'_> {
    pub fn macro_call(&mut self, kind: MacroKind, expr: &mut Expr, prefix: &mut Prefix, hold: bool) {
        macros::rely_on(expr, self.unit);
        match kind {
            MacroKind::Values | MacroKind::Write { .. } | MacroKind::Generated | MacroKind::Inline => {
                self.plain(expr, prefix, hold)
            }
            MacroKind::Matches => {
                *expr = point::take_operands(expr).pop().unwrap_or_else(syntax::unit);
                self.expr(expr, prefix, hold);
            }
            MacroKind::Assert { before } => self.assertion(expr, before, prefix, hold),
            _ => {
                // These drop their arguments' temporaries themselves.
                let mut own = Prefix::default();
                if let Expr::Call(call) = expr {
                    self.operands(
                        call.args.iter_mut().map(|argument| (argument, Role::Place)).collect(),
                        &mut own,
                        false,
                    );
                }
                let mut stmts = self.statements(own);
                stmts.push(syntax::tail(syntax::take(expr)));
                *expr = syntax::block(stmts);
            }
        }
    }

    /// `assert!(test, message)` is `if test {} else { assert!(false, message) }`. The others are then given operands
    /// that only print.
    fn assertion(&mut self, expr: &mut Expr, before: usize, outer: &mut Prefix, hold: bool) {
        let Some((_, mac)) = macros::opened(expr) else { return };
        let name = syntax::last_name(&mac.path);
        let rt = self.unit.fixed.rt.clone();
        let (mut tested, hold) = (Prefix::default(), hold && macros::is_comparison(expr));
        let Expr::Call(call) = expr else { return };
        let message_suspends = call.args.iter().skip(before).any(suspends);
        let mut operands: Vec<&mut Expr> = call.args.iter_mut().collect();
        let parts_of_message = operands.split_off(before.min(operands.len()));
        let later: Vec<&Expr> = parts_of_message.iter().map(|part| &**part).filter(|_| message_suspends).collect();
        match operands.as_mut_slice() {
            [test] if message_suspends => self.root(test),
            // Its temporaries are dropped before the message is made.
            [test] => {
                self.root(test);
                self.spill(test, Role::Value, &mut tested);
            }
            [left, right] if message_suspends || suspends(right) => {
                self.evaluate_by(Route::asserted(), left, &[&[&**right], &later[..]].concat(), &mut tested);
                match message_suspends {
                    true => self.evaluate_by(Route::asserted(), right, &later, &mut tested),
                    false => self.up_to_yield(right, Role::Place, &mut tested, hold),
                }
            }
            [left, right] => self.operands(vec![(left, Role::Place), (right, Role::Place)], &mut tested, hold),
            _ => {}
        }
        let held = match operands.as_mut_slice() {
            [left, right] if name.ends_with("_eq") => template!({ __0 == __1 }, left.clone(), right.clone()),
            [left, right] => template!({ !(__0 == __1) }, left.clone(), right.clone()),
            [test] if message_suspends => as_operand(std::mem::replace(&mut **test, template!({ false })), self.unit),
            _ => syntax::unit(),
        };
        if message_suspends && before == 2 {
            let are_equal = name.ends_with("_ne");
            for operand in &mut operands {
                **operand = template!({ #rt::Compared::<_, #are_equal>(&__0) }, syntax::take(operand));
            }
        }
        let mut message = Prefix::default();
        self.operands(
            call.args.iter_mut().skip(before).map(|argument| (argument, Role::Place)).collect(),
            &mut message,
            false,
        );

        let mut report = self.statements(message);
        report.push(syntax::statement(syntax::take(expr)));
        report.extend(message_suspends.then(|| syntax::statement(macros::unreachable(&rt))));
        if hold {
            outer.steps.append(&mut tested.steps);
            outer.declared.append(&mut tested.declared);
        }
        let mut stmts = self.statements(tested);
        let report = syntax::block(report);
        stmts.push(syntax::tail(if message_suspends {
            template!(
                {
                    if __0 {
                    } else {
                        __1
                    }
                },
                held,
                report
            )
        } else {
            report
        }));
        *expr = syntax::block(stmts);
        if name.starts_with("debug_") {
            *expr = template!({ if #rt::cfg!(debug_assertions) { __0 } }, syntax::take(expr));
        }
    }
}
