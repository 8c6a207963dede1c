//! Chooses the arguments that the step closure captures, so that no state holds them.

use proc_macro2::Span;
use syn::{Error, Expr};

use super::ownership::Ownership;
use crate::ir::Unit;
use crate::ir::flow::{Event, Graph};
use crate::ir::signature::Receiver;
use crate::ir::tree::{Block, Suspend};
use crate::ir::vars::{Kind, Origin, VarId};
use crate::query::point::PointKind;
use crate::syntax;

pub fn choose(root: &Block, graph: &Graph, unit: &Unit) -> syn::Result<Vec<VarId>> {
    let mut calls = Vec::new();
    root.each_suspend(&mut |suspend| calls.extend(RecursiveCall::of(suspend, unit)));
    let mut captured = Vec::new();
    for (index, var) in unit.params.iter().map(|param| param.var).enumerate() {
        let is_receiver = index == 0 && unit.signature.receiver.is_some();
        let in_macro = unit.self_in_macro.filter(|_| is_receiver);
        let (info, facts) = (&unit.vars[var], Ownership::of(var, &unit.vars[var], graph, true));
        let is_needed_at = |state: u32| {
            facts
                .scope()
                .all(|at| !matches!(graph.events[at], Event::Suspend(found) if found == state) || facts.is_live(at))
        };
        let is_passed_on =
            |call: &RecursiveCall<'_>| call.arguments.get(index).and_then(|it| unit.vars.of_expr(it)) == Some(var);
        let can_capture = !unit.signature.snapshot
            && info.origin == Origin::User
            && calls.iter().all(is_passed_on)
            && (calls.is_empty() || info.mutability.is_none());
        // What is used after a call that took it must be a `&mut` or a copy, which emission confirms.
        let is_shared = calls.iter().any(|call| is_needed_at(call.state));
        // A frame would need a second copy, which is worth it only if that spares one for each level.
        let is_cheaper = info.is_fixed() && (!unit.signature.is_inspectable() || !calls.is_empty());
        let is_harmless = info.is_fixed()
            || matches!(unit.signature.receiver, Some(Receiver::Exclusive))
                && (1..=unit.yields.len() as u32).all(is_needed_at);
        match in_macro.and_then(|named| named.may_be_quoted_at) {
            Some(span) if !can_capture || info.kind == Kind::Unknown && !calls.is_empty() && !is_shared => {
                return Err(cannot_capture_self(span));
            }
            Some(_) => captured.push(var),
            None if can_capture && (is_cheaper || is_shared || in_macro.is_some() && is_harmless) => captured.push(var),
            None => {}
        }
    }
    Ok(captured)
}

fn cannot_capture_self(span: Span) -> Error {
    let message = "a generator that recurses or is a `Snapshot` cannot pass `self` to this macro: write `let this = self;` first, and pass `this`";
    Error::new(span, message)
}

/// A call that is, or may be, of the generator itself.
struct RecursiveCall<'a> {
    state: u32,
    /// There are none if lifting has hidden them.
    arguments: Vec<&'a Expr>,
}

impl<'a> RecursiveCall<'a> {
    fn of(suspend: &'a Suspend, unit: &Unit) -> Option<Self> {
        let state = suspend.point.state;
        let arguments = match suspend.operands.first().map(syntax::bare) {
            _ if suspend.point.kind == PointKind::Recurse => suspend.operands.iter().collect(),
            _ if !unit.yield_at(state).may_recurse => return None,
            Some(Expr::Call(call)) => call.args.iter().collect(),
            Some(Expr::MethodCall(call)) => [&*call.receiver].into_iter().chain(&call.args).collect(),
            _ => Vec::new(),
        };
        Some(Self { state, arguments })
    }
}
