//! A body's control flow as a graph, and the search that reads a state's row from it.

use std::ops::Range;

use proc_macro2::Span;

use crate::description::{Next, Snippet, State};

/// Every row may reach every statement, and the table is compiled into the program, so a row's length is bounded.
const MAX_SNIPPETS: usize = 48;

/// A place in the body, or `None` for one that nothing reaches.
pub(super) type Point = Option<usize>;

#[derive(Default)]
struct Node {
    snippet: Option<Snippet>,
    stop: Option<Next>,
    successors: Vec<usize>,
    /// Set at the end of a `finally!` block: the only states that follow its successors, being those inside it.
    /// Any other state knows why it entered the block, and goes on from there.
    only_from: Option<Range<usize>>,
}

struct Suspension {
    span: Span,
    yield_text: String,
    resume: Point,
}

#[derive(Default)]
pub(super) struct Graph {
    nodes: Vec<Node>,
    states: Vec<Suspension>,
}

impl Graph {
    /// A point that has no predecessor yet.
    pub(super) fn root(&mut self) -> Point {
        self.nodes.push(Node::default());
        Some(self.nodes.len() - 1)
    }

    /// A new point that follows each of `points`.
    pub(super) fn after(&mut self, points: &[Point]) -> Point {
        points.iter().flatten().next()?;
        let next = self.root();
        for &point in points {
            self.link(point, next);
        }
        next
    }

    pub(super) fn link(&mut self, from: Point, to: Point) {
        if let (Some(from), Some(to)) = (from, to) {
            self.nodes[from].successors.push(to);
        }
    }

    pub(super) fn label(&mut self, point: Point, snippet: Option<Snippet>) {
        if let Some(point) = point {
            self.nodes[point].snippet = snippet;
        }
    }

    /// Records that the generator may stop at `point`.
    pub(super) fn stop(&mut self, point: Point, next: Next) {
        if let Some(end) = self.after(&[point]) {
            self.nodes[end].stop = Some(next);
        }
    }

    /// Lets only the given states go on from `point`.
    pub(super) fn restrict(&mut self, point: Point, states: Range<usize>) {
        if let Some(point) = point {
            self.nodes[point].only_from = Some(states);
        }
    }

    pub(super) fn state_count(&self) -> usize {
        self.states.len()
    }

    /// Numbers a new state.
    pub(super) fn add_state(&mut self, span: Span, yield_text: String) -> usize {
        self.states.push(Suspension { span, yield_text, resume: None });
        self.states.len() - 1
    }

    /// Makes the point at which `state` resumes.
    pub(super) fn resume(&mut self, state: usize) -> Point {
        self.states[state].resume = self.root();
        self.states[state].resume
    }

    /// Whether `to` can follow `from` with no yield between them.
    pub(super) fn leads(&self, from: Point, to: Point) -> bool {
        to.is_some_and(|to| self.reach(from, 0).contains(&to))
    }

    pub(super) fn states(&self) -> Vec<State> {
        (0..self.states.len()).map(|state| self.row(state)).collect()
    }

    fn row(&self, state: usize) -> State {
        let Suspension { span, ref yield_text, resume } = self.states[state];
        let reached = self.reach(resume, state);
        let nodes = || reached.iter().map(|&node| &self.nodes[node]);

        let mut snippets = nodes().filter_map(|node| node.snippet.as_ref());
        let mut runs: Vec<Snippet> = snippets.by_ref().take(MAX_SNIPPETS).cloned().collect();
        if let Some(first) = snippets.next() {
            runs.push(Snippet { text: format!("and {} more", snippets.count() + 1), ..*first });
        }

        let mut next: Vec<Next> = nodes().filter_map(|node| node.stop.clone()).collect();
        next.sort_by_key(|next| match next {
            Next::Yields { state, .. } => (0, *state),
            Next::Returns => (1, 0),
            Next::Raises => (2, 0),
        });
        next.dedup();
        State { span, yield_text: yield_text.clone(), runs, next, stores: None }
    }

    /// The nodes that `state` reaches from `start`, in reverse postorder, which is the order in which they run.
    fn reach(&self, start: Point, state: usize) -> Vec<usize> {
        let mut is_seen = vec![false; self.nodes.len()];
        let mut order = Vec::new();
        let mut pending: Vec<_> = start.map(|start| (start, false)).into_iter().collect();
        while let Some((index, is_finished)) = pending.pop() {
            if is_finished {
                order.push(index);
            } else if !std::mem::replace(&mut is_seen[index], true) {
                pending.push((index, true));
                let node = &self.nodes[index];
                if node.only_from.as_ref().is_none_or(|states| states.contains(&state)) {
                    pending.extend(node.successors.iter().map(|&successor| (successor, false)));
                }
            }
        }
        order.reverse();
        order
    }
}
