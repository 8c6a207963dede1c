//! The point that a walk has reached, and the loops, handlers and cleanups that an exit from it passes.

use syn::Lifetime;

use super::graph::{Graph, Point};
use crate::description::Next;

/// A reason to leave the current point.
#[derive(Clone, Copy)]
pub(super) enum Exit<'a> {
    Break(Option<&'a Lifetime>),
    Continue(Option<&'a Lifetime>),
    Return,
    /// An error of the body's own.
    Raise,
    /// An error that is thrown in, or that a delegate raises.
    Throw,
    Close,
}

/// Something that an exit may end at.
pub(super) enum Target {
    Loop { label: Option<Lifetime>, head: Point },
    Block(Lifetime),
    Try { catches_thrown: bool },
    CatchExit,
}

impl Target {
    fn catches(&self, exit: Exit) -> bool {
        match (self, exit) {
            (Self::Loop { label, .. }, Exit::Break(wanted) | Exit::Continue(wanted)) => {
                wanted.is_none() || wanted == label.as_ref()
            }
            (Self::Block(label), Exit::Break(wanted)) => wanted == Some(label),
            (Self::Try { catches_thrown }, Exit::Throw) => *catches_thrown,
            (Self::Try { .. }, Exit::Raise) | (Self::CatchExit, Exit::Close) => true,
            _ => false,
        }
    }
}

/// A `finally!` block. It is in the graph once, and is entered like a subroutine.
#[derive(Clone, Copy)]
struct Cleanup {
    entry: Point,
    end: Point,
    can_end_without_yield: bool,
    can_yield_or_jump: bool,
}

enum Scope {
    Target(Target, Vec<Point>),
    Cleanup(Cleanup),
}

/// What [`Flow::end_cleanup`] needs to know of the block's start.
pub(super) struct CleanupStart {
    declared_at: Point,
    entry: Point,
    first_state: usize,
    exits: usize,
}

#[derive(Default)]
pub(super) struct Flow {
    pub(super) graph: Graph,
    pub(super) at: Point,
    scopes: Vec<Scope>,
    exits: usize,
}

impl Flow {
    /// Moves on to a new point, and gives it.
    pub(super) fn step(&mut self) -> Point {
        self.join(&[])
    }

    /// Moves on to a new point that `others` lead to as well.
    pub(super) fn join(&mut self, others: &[Point]) -> Point {
        self.at = self.graph.after(&[others, &[self.at]].concat());
        self.at
    }

    pub(super) fn depth(&self) -> usize {
        self.scopes.len()
    }

    pub(super) fn enter(&mut self, target: Target) {
        self.scopes.push(Scope::Target(target, Vec::new()));
    }

    /// Falls out of the scopes that were entered since there were `depth` of them.
    pub(super) fn leave_to(&mut self, depth: usize) {
        for scope in self.scopes.split_off(depth).into_iter().rev() {
            match scope {
                Scope::Target(_, arrivals) => _ = self.join(&arrivals),
                Scope::Cleanup(cleanup) => self.run_cleanup(cleanup),
            }
        }
    }

    pub(super) fn start_cleanup(&mut self) -> CleanupStart {
        let declared_at = self.at;
        self.at = declared_at.and_then(|_| self.graph.root());
        CleanupStart { declared_at, entry: self.at, first_state: self.graph.state_count(), exits: self.exits }
    }

    pub(super) fn end_cleanup(&mut self, start: CleanupStart) {
        let CleanupStart { declared_at, entry, first_state, exits } = start;
        let end = self.step();
        let states = first_state..self.graph.state_count();
        let can_yield_or_jump = !states.is_empty() || exits != self.exits;
        self.graph.restrict(end, states);
        let can_end_without_yield = self.graph.leads(entry, end);
        self.scopes.push(Scope::Cleanup(Cleanup { entry, end, can_end_without_yield, can_yield_or_jump }));
        self.at = declared_at;
    }

    fn run_cleanup(&mut self, cleanup: Cleanup) {
        let Some(caller) = self.at else { return };
        self.graph.link(Some(caller), cleanup.entry);
        self.at = self.graph.after(&[cleanup.end, Some(caller).filter(|_| cleanup.can_end_without_yield)]);
    }

    /// Leaves the current point. If nothing catches `exit`, the row gets `uncaught`.
    pub(super) fn exit(&mut self, exit: Exit, uncaught: Option<Next>) {
        self.exits += 1;
        for index in (0..self.scopes.len()).rev() {
            match &mut self.scopes[index] {
                &mut Scope::Cleanup(cleanup) => self.run_cleanup(cleanup),
                Scope::Target(target, arrivals) if target.catches(exit) => {
                    match (target, exit) {
                        (Target::Loop { head, .. }, Exit::Continue(_)) => self.graph.link(self.at.take(), *head),
                        _ => arrivals.push(self.at.take()),
                    }
                    return;
                }
                Scope::Target(..) => {}
            }
        }
        if let (from, Some(next)) = (self.at.take(), uncaught) {
            self.graph.stop(from, next);
        }
    }

    /// Either leaves the current point or goes on.
    pub(super) fn may_exit(&mut self, exit: Exit, uncaught: Option<Next>) {
        let onward = self.graph.after(&[self.at]);
        self.exit(exit, uncaught);
        self.at = onward;
    }

    /// Adds a `throw` or a `close` at a yield, unless it could only finish the generator, as it can at any yield.
    pub(super) fn may_be_signalled(&mut self, signal: Exit) {
        let is_answered = self.scopes.iter().any(|scope| match scope {
            Scope::Target(target, _) => target.catches(signal),
            Scope::Cleanup(cleanup) => cleanup.can_yield_or_jump,
        });
        if is_answered {
            self.may_exit(signal, None);
        }
    }
}
