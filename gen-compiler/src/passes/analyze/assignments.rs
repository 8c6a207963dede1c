//! The two sides of an assignment. The left one may take the right one apart, as a pattern does.

use syn::Expr;

use super::graph::Builder;
use crate::ir::flow::{Event, How, NodeId, Vertex};
use crate::ir::vars::VarId;
use crate::query::macros;
use crate::syntax;

impl Builder<'_> {
    pub fn assigned_value(&mut self, assign: &syn::ExprAssign, node: NodeId) {
        let takes_each_field = match syntax::bare(&assign.left) {
            left @ Expr::Call(call) => macros::kind(left).is_none() && call.args.iter().all(|it| self.takes_all(it)),
            Expr::Struct(left) => left.dot2_token.is_none() && left.fields.iter().all(|it| self.takes_all(&it.expr)),
            _ => false,
        };
        match self.path(&assign.right) {
            _ if self.takes_all(&assign.left) => self.value(&assign.right),
            Some(path) if takes_each_field => self.used(path, How::Update { literal: node, left: Vec::new() }),
            _ => self.inspect(&assign.right, []),
        }
    }

    /// The events since `start` may come in another order. Those `among` the variables that they assign are taken to stay
    /// set, which the borrow checker confirms.
    pub fn doubt_order(&mut self, start: Vertex, among: &[VarId]) {
        let events = &self.graph.events[start..];
        let assigned = |event: &Event| if let Event::Assign { var, .. } = event { Some(*var) } else { None };
        let assigned: Vec<VarId> = events.iter().filter_map(assigned).filter(|var| among.contains(var)).collect();
        self.doubt_moves(start, |var| assigned.contains(&var));
    }

    /// No use since `start` is trusted to have moved a variable that `is_doubted`.
    pub fn doubt_moves(&mut self, start: Vertex, is_doubted: impl Fn(VarId) -> bool) {
        for event in &mut self.graph.events[start..] {
            if let Event::Use(used) = event
                && is_doubted(used.var)
                && !matches!(used.how, How::Borrow)
            {
                used.how = How::Opaque;
            }
        }
    }

    /// Whether `left` leaves nothing of its value. A struct does if it has a `Drop`.
    fn takes_all(&self, left: &Expr) -> bool {
        match syntax::bare(left) {
            Expr::Tuple(syn::ExprTuple { elems, .. }) | Expr::Array(syn::ExprArray { elems, .. }) => {
                !elems.is_empty() && elems.iter().all(|part| self.takes_all(part))
            }
            // Any other name may be a unit struct.
            name @ Expr::Path(_) => self.vars.of_expr(name).is_some(),
            other => syntax::is_place(other),
        }
    }

    pub fn assign(&mut self, left: &Expr, node: NodeId, among_others: Option<proc_macro2::Span>) {
        let parts: Vec<&Expr> = match (self.path(left), syntax::bare(left)) {
            (Some((var, path)), _) => {
                let early = self.early_operands.iter().find(|early| early.is_whole && early.value == Some(var));
                if let Some(owner) =
                    early.and_then(|early| early.root).filter(|owner| self.graph.scopes.contains_key(owner))
                {
                    self.used((owner, Vec::new()), How::TakenEarly(var));
                }
                self.event(Event::Assign { var, path, node, among_others });
                return;
            }
            (_, call) if macros::kind(call).is_some() => return self.place(call),
            (_, Expr::Tuple(syn::ExprTuple { elems, .. }) | Expr::Array(syn::ExprArray { elems, .. }))
            | (_, Expr::Call(syn::ExprCall { args: elems, .. })) => elems.iter().collect(),
            (_, Expr::Struct(parts)) => parts.fields.iter().map(|part| &part.expr).collect(),
            (_, other) => return self.place(other),
        };
        let is_assignee = |part: &&&Expr| !matches!(part, Expr::Infer(_) | Expr::Range(_));
        let has_others = parts.iter().filter(is_assignee).count() > 1;
        let among_others = among_others.or_else(|| has_others.then(|| syntax::first_span(left)));
        parts.into_iter().for_each(|part| self.assign(part, node, among_others));
    }
}
