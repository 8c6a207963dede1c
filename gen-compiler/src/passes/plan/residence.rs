//! Chooses the locals that live in the frame, and for which statements of their blocks.
//!
//! A local in a variant is moved out and back on each resume. That is free for a number, and costly for a buffer or an
//! upstream generator. So one that a loop changes between its yields is used in place instead, as is any array. The body
//! then has only a reference to it, so nothing may consume it there. A wrong choice can cost only speed.

use std::ops::Range;

use super::ownership::Ownership;
use crate::ir::flow::{Event, Graph, How, Vertex};
use crate::ir::vars::{InMacro, Kind, Var, VarId};

/// A local's stay in the frame.
pub struct Residence {
    pub var: VarId,
    pub vertices: Range<Vertex>,
    /// Whether its first value goes straight to its slot, since a debug build keeps a copy on the stack for each move.
    pub is_born_inside: bool,
    /// If not, it moves in before the statement that holds this state's yield.
    pub first_state: u32,
    /// It moves out after the statement that holds this one's. With none, it stays to the end of its scope.
    pub last_state: Option<u32>,
}

pub fn choose(var: VarId, info: &Var, facts: &Ownership<'_>, graph: &Graph) -> Option<Residence> {
    let (is_copy, is_array) = (info.kind.is_copy(), info.kind == Kind::Array || info.usage.starts_as_array);
    // A macro that is given a reference in its place must be confirmed to be std's, which only an array is worth.
    let is_wanted = if is_array {
        info.usage.in_macro <= InMacro::Std
    } else {
        info.kind == Kind::Unknown && info.mutability.is_some() && info.usage.in_macro == InMacro::Never
    };
    if !is_wanted || info.usage.needs_ownership {
        return None;
    }
    let stay = Stay { var, facts, graph, is_array, is_new_array: info.usage.starts_as_array };
    let needed: Vec<(Vertex, u32)> = stay.yields().filter(|&(vertex, _)| facts.is_live(vertex)).collect();
    let repeated: Vec<(Vertex, u32)> =
        needed.iter().copied().filter(|&(at, _)| stay.loops_at(at).next().is_some()).collect();
    if repeated.is_empty() && !is_array {
        return None;
    }
    let longest_first = [stay.over(&needed, !is_array), stay.over(&needed, true), stay.over(&repeated, true)];
    longest_first.into_iter().flatten().find(|Residence { vertices, .. }| {
        (is_copy || stay.consumes_nothing(vertices)) && stay.assigns_in_place(vertices)
    })
}

struct Stay<'a> {
    var: VarId,
    facts: &'a Ownership<'a>,
    graph: &'a Graph,
    is_array: bool,
    is_new_array: bool,
}

impl Stay<'_> {
    fn yields(&self) -> impl Iterator<Item = (Vertex, u32)> {
        self.facts.scope().filter_map(|vertex| match self.graph.events[vertex] {
            Event::Suspend(state) if !self.graph.predecessors[vertex].is_empty() => Some((vertex, state)),
            _ => None,
        })
    }

    /// The loops within its scope that hold `vertex`.
    fn loops_at(&self, vertex: Vertex) -> impl Iterator<Item = &Range<Vertex>> {
        self.graph.loops.iter().filter(move |turn| turn.start > self.facts.scope().start && turn.contains(&vertex))
    }

    /// A stay that covers `yields`.
    fn over(&self, yields: &[(Vertex, u32)], may_move_out: bool) -> Option<Residence> {
        let statement = |vertex| self.graph.statements[&self.var].iter().find(|statement| statement.contains(&vertex));
        let (&(first, first_state), &(last, last_state)) = (yields.first()?, yields.last()?);
        let (start, end) = (statement(first)?.start, statement(last)?.end);
        let birth = self.facts.scope().find(|&vertex| self.assigned_at(vertex).is_some())?;
        let is_born_inside = self.is_new_array
            && self.graph.statements[&self.var].iter().all(|other| other.end < birth || other.start >= start);
        let moves_out = may_move_out && self.facts.is_live(end);
        let vertices =
            if is_born_inside { birth + 1 } else { start }..if moves_out { end } else { self.facts.scope().end };
        let last_state = moves_out.then_some(last_state);
        self.facts.is_live(start).then_some(Residence {
            var: self.var,
            vertices,
            is_born_inside,
            first_state,
            last_state,
        })
    }

    /// Whether each use leaves it whole. That is so if it is stored afterwards, and no part of it was put back meanwhile.
    fn consumes_nothing(&self, vertices: &Range<Vertex>) -> bool {
        let (stored, offset) = (self.facts.stored_for_use(), self.facts.scope().start);
        let assigned: Vec<_> = vertices.clone().filter_map(|vertex| self.assigned_at(vertex)).collect();
        vertices.clone().all(|vertex| {
            let Some(used) = self.facts.use_at(vertex) else { return true };
            let is_put_back = assigned
                .iter()
                .any(|path| !path.is_empty() && (path.starts_with(&used.path) || used.path.starts_with(path)));
            let may_have_moved = match used.how {
                How::Borrow | How::Inspect | How::Glance => false,
                // Only a `Copy` value could be used again, and those are mostly small.
                How::Value(_) if used.path.is_empty() => true,
                How::Value(_) | How::Method { .. } | How::Call(_) => {
                    is_put_back && !self.facts.liveness(&used.path)[vertex - offset]
                }
                How::Pattern { .. } | How::Update { .. } => is_put_back,
                _ => true,
            };
            (stored[vertex - offset] || self.is_array && matches!(used.how, How::Borrow)) && !may_have_moved
        })
    }

    /// Whether there is a value to assign over. Where it is not needed, a resume leaves its slot empty.
    fn assigns_in_place(&self, vertices: &Range<Vertex>) -> bool {
        let is_entry = |vertex: Vertex| matches!(self.graph.events[vertex], Event::Suspend(_) | Event::Head(_));
        let Some(unneeded) = vertices.clone().find(|&vertex| is_entry(vertex) && !self.facts.is_live(vertex)) else {
            return true;
        };
        let reached_from = self.loops_at(unneeded).map(|turn| turn.start).min().unwrap_or(unneeded);
        (reached_from..vertices.end).all(|vertex| self.assigned_at(vertex).is_none_or(|path| !path.is_empty()))
    }

    fn assigned_at(&self, vertex: Vertex) -> Option<&[syn::Member]> {
        match &self.graph.events[vertex] {
            Event::Assign { var, path, .. } if *var == self.var => Some(path),
            _ => None,
        }
    }
}
