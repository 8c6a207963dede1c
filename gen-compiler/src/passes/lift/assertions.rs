//! Lifts yields out of std's macros, some of which evaluate their arguments only sometimes.

use proc_macro2::Ident;
use quote::quote;
use syn::Expr;

use super::routes::Route;
use super::{Lifter, Prefix};
use crate::ir::checks::CallTypes;
use crate::ir::flow::MethodCall;
use crate::names::generated_at;
use crate::query::macros::{self, MacroKind};
use crate::query::operands::Role;
use crate::query::point::{self, suspends};
use crate::query::questions::Questions;
use crate::query::scopes::as_operand;
use crate::syntax::{self, template};

impl Lifter<'_> {
    pub fn macro_call(&mut self, kind: MacroKind, expr: &mut Expr, prefix: &mut Prefix, hold: bool) {
        macros::rely_on(expr, self.unit);
        if let (Some((MacroKind::Values, mac)), Expr::Call(call)) = (macros::opened(expr), &*expr)
            && syntax::last_name(&mac.path) == "dbg"
            && call.args.iter().skip(1).any(|argument| self.is_lifted(argument))
        {
            let message =
                "`dbg!` would print its earlier arguments after this yield: give each argument its own `dbg!`";
            self.error.get_or_insert(syn::Error::new_spanned(&mac.path, message));
        }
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

    /// The writer of a `write!` is borrowed after the yields among its arguments, so it must not be taken by value.
    pub fn confirm_borrowed_writer(&mut self, writer: &Expr, name: Ident, prefix: &mut Prefix) {
        let (ty, span) = (self.type_of(writer, "writer", prefix), generated_at(syntax::first_span(writer)));
        let mut questions = Questions::new(self.unit);
        let call = MethodCall { is_dereferenced: false, name, generics: Vec::new(), arguments: 1 };
        let is_owner = questions.has(&ty, "is_shared_ref").or(questions.has(&ty, "is_mut_ref")).not();
        let (receiver, matters) = questions.if_sized(&ty, is_owner);
        let (by_value, types) = questions.method_consumes(&receiver, &call, matters);
        questions.refuse_if(by_value, "changed_before_use", &ty, span);
        let Some(CallTypes { result, arguments }) = types else { return };
        let call = template!({ __0.write_fmt(#(#arguments.value())*) }, writer.clone());
        prefix.run(macros::types_only(&self.unit.fixed.rt, "tie", quote!(#result = _), vec![call]));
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
                let root = syntax::place_root(operand);
                if matches!(root, Expr::Path(name) if !name.path.is_ident("None")) {
                    self.confirm_one_value(root, &mut tested);
                }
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
