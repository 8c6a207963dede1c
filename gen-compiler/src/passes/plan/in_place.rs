//! Finds the loops that can run on their state where it lies.
//!
//! A loop with one yield has one variant. If it moves none of the variables from outside it, it stores them once, on
//! entry, and works on them through references. A resume then copies nothing, however large they are.

use std::collections::HashSet;
use std::ops::Range;

use proc_macro2::Ident;

use super::ownership::Ownership;
use crate::ir::Unit;
use crate::ir::flow::{Event, Graph, How, Vertex};
use crate::ir::vars::{Kind, VarId};

/// The loops that are still candidates.
pub struct Candidates<'a> {
    graph: &'a Graph,
    loops: Vec<&'a (Ident, Range<Vertex>)>,
}

impl<'a> Candidates<'a> {
    /// The loops with one yield, that are left only by their own `break` or by returning.
    pub fn new(graph: &'a Graph) -> Self {
        let mut furthest_jump = vec![0; graph.events.len()];
        for (vertex, predecessors) in graph.predecessors.iter().enumerate() {
            predecessors.iter().for_each(|&from| furthest_jump[from] = vertex.max(furthest_jump[from]));
        }
        let is_candidate = |(_, body): &&(Ident, Range<Vertex>)| {
            let count =
                |test: fn(&Event) -> bool| graph.events[body.clone()].iter().filter(|event| test(event)).count();
            count(|event| matches!(event, Event::Suspend(_))) == 1
                && count(|event| matches!(event, Event::Head(_))) == 1
                && furthest_jump[body.clone()].iter().all(|&target| target <= body.end)
        };
        Self { graph, loops: graph.loops.iter().filter(is_candidate).collect() }
    }

    /// Rules out each loop in the scope of `var` that needs its value.
    pub fn check(&mut self, var: VarId, facts: &Ownership<'_>, unit: &Unit) {
        let scope = facts.scope();
        self.loops.retain(|(_, body)| {
            !scope.contains(&body.start)
                || !body.clone().any(|vertex| needs_value(var, vertex, facts, self.graph, unit))
        });
    }

    pub fn into_ids(self) -> HashSet<Ident> {
        self.loops.into_iter().map(|(id, _)| id.clone()).collect()
    }
}

/// Whether `vertex` does to `var` what a reference to it would not allow.
pub fn needs_value(var: VarId, vertex: Vertex, facts: &Ownership<'_>, graph: &Graph, unit: &Unit) -> bool {
    let info = &unit.vars[var];
    match &graph.events[vertex] {
        Event::Assign { var: assigned, path, .. } if *assigned == var => match info.kind {
            Kind::Copy | Kind::Array { .. } => info.mutability.is_none(),
            Kind::MutRef => path.is_empty(),
            Kind::Inert | Kind::Unknown => true,
        },
        Event::Use(used) if used.var == var => match used.how {
            How::Opaque { .. } | How::Emptied | How::Captured(_) => true,
            _ if info.kind.is_copy() => false,
            _ if info.is_patched => true,
            How::Borrow => !facts.is_live(vertex) && info.kind == Kind::MutRef,
            _ if !facts.is_live(vertex) => true,
            // That a use follows proves no borrow, if a call or a macro between the two never returns.
            How::Method { .. } | How::Call(_) => unit.has_foreign_macros && info.kind != Kind::MutRef,
            _ => used.path.is_empty() && info.kind != Kind::MutRef,
        },
        Event::Edge(_) => info.is_patched,
        _ => false,
    }
}
