//! What one variable holds at each vertex of its scope: whether it is used again, and if not, whether it has moved.

use std::ops::Range;

use syn::Member;

use crate::ir::flow::{Event, Graph, How, Leftovers, Use, Vertex};
use crate::ir::vars::{Var, VarId};

/// What a variable that is not used again still has to drop.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Holding {
    /// No path leads here.
    Unreached,
    Nothing,
    Value,
    /// Its value, unless the use at this vertex consumed it. Only the types can tell.
    ValueUnless(Vertex),
    /// It depends on the path. Each path has put what was left in an `Option`.
    Either,
}

/// The facts about one variable, for the vertices of its scope.
pub struct Ownership<'a> {
    graph: &'a Graph,
    pub var: VarId,
    scope: Range<Vertex>,
    /// Whether a use follows each vertex with no assignment between.
    live: Vec<bool>,
    /// Whether a yield in the scope does, so that the value may have to be stored.
    owed: Vec<bool>,
    holding: Vec<Holding>,
    /// The uses that may be none, and that are counted since the variable is surely set there.
    counted: Vec<Vertex>,
    /// Whether any use that may be none follows each vertex. It can be one if the variable is `Copy`.
    doubted: Vec<bool>,
}

impl<'a> Ownership<'a> {
    /// With `trusts_moves`, a use by value is known to leave nothing that matters. Otherwise a copy would matter too.
    pub fn of(var: VarId, info: &Var, graph: &'a Graph, trusts_moves: bool) -> Self {
        let scope = graph.scopes.get(&var).map_or(0..0, |&(start, end)| start..end);
        let mut facts = Self {
            graph,
            var,
            holding: vec![Holding::Unreached; scope.len()],
            scope,
            live: Vec::new(),
            owed: Vec::new(),
            counted: Vec::new(),
            doubted: Vec::new(),
        };
        facts.owed = facts.leads_to(&[], &|_, event| matches!(event, Event::Suspend(_)));
        facts.solve(trusts_moves);
        let is_set = |vertex: Vertex| {
            facts.holding(vertex) == Holding::Value
                || info.kind.is_copy() && facts.holding(vertex) != Holding::Unreached
        };
        let is_doubtful = |vertex: Vertex| matches!(&graph.events[vertex], Event::Use(Use { var: used, how: How::Perhaps, .. }) if *used == var);
        // No macro would drop a value that has been set aside, so the variable must then stay in its place.
        let meets_rest = |vertex: Vertex| {
            matches!(graph.events[vertex], Event::MayAssign(assigned) if assigned == var)
                && graph.predecessors[vertex].iter().any(|&before| facts.holding(before) == Holding::Either)
        };
        facts.counted =
            facts.scope().filter(|&vertex| is_doubtful(vertex) && is_set(vertex) || meets_rest(vertex)).collect();
        if !facts.counted.is_empty() {
            facts.solve(trusts_moves);
        }
        facts.doubted = facts.leads_to(&[], &|vertex, _| is_doubtful(vertex));
        facts
    }

    fn solve(&mut self, trusts_moves: bool) {
        self.live = self.liveness(&[]);
        self.holding.fill(Holding::Unreached);
        while self.propagate(trusts_moves) {}
    }

    /// The use of the variable at `vertex`, if there is one.
    pub fn use_at(&self, vertex: Vertex) -> Option<&'a Use> {
        let Event::Use(used) = &self.graph.events[vertex] else { return None };
        (used.var == self.var && (!matches!(used.how, How::Perhaps) || self.counted.contains(&vertex))).then_some(used)
    }

    pub fn scope(&self) -> Range<Vertex> {
        self.scope.clone()
    }

    pub fn is_live(&self, vertex: Vertex) -> bool {
        self.live[vertex - self.scope.start]
    }

    pub fn is_doubted(&self, vertex: Vertex) -> bool {
        self.doubted[vertex - self.scope.start]
    }

    pub fn is_owed(&self, vertex: Vertex) -> bool {
        self.owed[vertex - self.scope.start]
    }

    pub fn holding(&self, vertex: Vertex) -> Holding {
        self.holding.get(vertex.wrapping_sub(self.scope.start)).copied().unwrap_or(Holding::Unreached)
    }

    /// For each vertex, whether a use of something that overlaps `path` follows it.
    pub fn liveness(&self, path: &[Member]) -> Vec<bool> {
        self.leads_to(path, &|vertex, event| match event {
            Event::Use(used) => {
                self.use_at(vertex).is_some() && (used.path.starts_with(path) || path.starts_with(&used.path))
            }
            Event::MayAssign(_) => self.counted.contains(&vertex),
            // Assigning to a field needs the value around it.
            Event::Assign { var, path: assigned, .. } => {
                *var == self.var && assigned.len() > path.len() && assigned.starts_with(path)
            }
            _ => false,
        })
    }

    /// For each vertex, whether a yield follows it at which the variable is still used.
    pub fn stored_for_use(&self) -> Vec<bool> {
        self.leads_to(&[], &|vertex, event| matches!(event, Event::Suspend(_)) && self.is_live(vertex))
    }

    /// For each vertex, whether a goal follows it before `path` is assigned.
    fn leads_to(&self, path: &[Member], is_goal: &dyn Fn(Vertex, &Event) -> bool) -> Vec<bool> {
        let mut follows = vec![false; self.scope.len()];
        let mut pending: Vec<Vertex> =
            self.scope().filter(|&vertex| is_goal(vertex, &self.graph.events[vertex])).collect();
        while let Some(vertex) = pending.pop() {
            for &before in self.graph.predecessors[vertex].iter().filter(|before| self.scope.contains(before)) {
                let is_overwritten = matches!(&self.graph.events[before],
                    Event::Assign { var, path: assigned, .. } if *var == self.var && path.starts_with(assigned));
                if !std::mem::replace(&mut follows[before - self.scope.start], true) && !is_overwritten {
                    pending.push(before);
                }
            }
        }
        follows
    }

    /// One sweep over the scope. It says whether anything changed.
    fn propagate(&mut self, trusts_moves: bool) -> bool {
        let mut changed = false;
        for vertex in self.scope() {
            let before = self.merged(vertex);
            let is_reached = !self.graph.predecessors[vertex].is_empty();
            let after = match &self.graph.events[vertex] {
                Event::Declare(var) if *var == self.var && is_reached => Holding::Nothing,
                _ if before == Holding::Unreached => before,
                Event::Assign { var, .. } | Event::MayAssign(var) if *var == self.var => Holding::Value,
                Event::Use(used) if self.use_at(vertex).is_some() => self.after_use(vertex, used, trusts_moves),
                _ => before,
            };
            changed |= std::mem::replace(&mut self.holding[vertex - self.scope.start], after) != after;
        }
        changed
    }

    /// A use proves that there was a value. If another follows, this one only borrowed or copied it.
    fn after_use(&self, vertex: Vertex, used: &Use, trusts_moves: bool) -> Holding {
        match used.how {
            How::TakenEarly(_) => Holding::ValueUnless(vertex),
            How::Captured { .. } if !self.is_live(vertex) => Holding::ValueUnless(vertex),
            _ if self.is_live(vertex) || !used.path.is_empty() => Holding::Value,
            How::Value(_) | How::Emptied | How::Pattern { leftovers: Leftovers::Nothing, .. } if trusts_moves => {
                Holding::Nothing
            }
            How::Pattern { listing: Some(_), .. } => Holding::ValueUnless(vertex),
            How::Borrow
            | How::Inspect
            | How::Glance
            | How::Opaque
            | How::Perhaps
            | How::Pattern { leftovers: Leftovers::Some, .. } => Holding::Value,
            _ => Holding::ValueUnless(vertex),
        }
    }

    fn merged(&self, vertex: Vertex) -> Holding {
        let predecessors = &self.graph.predecessors[vertex];
        let mut paths =
            predecessors.iter().map(|&before| self.holding(before)).filter(|&holding| holding != Holding::Unreached);
        let Some(first) = paths.next() else { return Holding::Unreached };
        if predecessors.len() > 1 && self.holding(vertex) == Holding::Either {
            return Holding::Either;
        }
        if paths.all(|other| other == first) {
            return first;
        }
        // Where no code can be added the value is taken to be there, which the borrow checker confirms or refutes.
        let can_settle = |&before: &Vertex| {
            matches!(self.graph.events[before], Event::Edge(_))
                || !matches!(self.holding(before), Holding::Value | Holding::ValueUnless(_))
        };
        if !self.is_live(vertex) && self.is_owed(vertex) && predecessors.iter().all(can_settle) {
            Holding::Either
        } else {
            Holding::Value
        }
    }
}
