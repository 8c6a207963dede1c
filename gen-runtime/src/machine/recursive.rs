//! The driver of a body that delegates to itself. The callers' states wait in a `Vec`, so that an item costs the same
//! at any depth, and so that nothing here recurses.

use alloc::vec::Vec;
use core::mem;

use super::stepper::deliver;
use super::{
    CallOutcome, Context, Current, Delegate, Driver, Fault, Levels, Outcome, OutcomeOf, Outer, Progress, Run, State,
    Turn, Types,
};
use crate::{Signal, Step};

/// How a body calls itself, and learns how the call ended.
pub struct Calls<'c, P: Types, S> {
    callers: &'c mut Vec<S>,
    pub(super) outcome: Option<CallOutcome<P>>,
}

impl<P: Types, S> Calls<'_, P, S> {
    /// Gives the callee's state its type, so that its arguments are coerced as in a call.
    #[inline(always)]
    pub fn callee(&self, state: S) -> S {
        state
    }

    /// Sets the caller's `state` aside, and makes `callee` the one that runs next.
    #[inline(always)]
    pub fn call(&mut self, state: &mut S, callee: S) -> Run<P> {
        self.callers.push(mem::replace(state, callee));
        Ok(Turn::Call)
    }

    /// Resumes a stored delegate, or gives the outcome of the call for which it stands.
    #[inline(always)]
    pub fn forward<D: Delegate<P>>(
        &mut self,
        context: &mut Context<'_, P>,
        delegate: &mut D,
    ) -> Progress<super::TurnOf<P>, OutcomeOf<D, P>> {
        match self.outcome.take() {
            Some(outcome) => Progress::Ended(D::of_call(outcome)),
            None => context.forward(delegate),
        }
    }

    /// How the call ended.
    #[inline(always)]
    pub fn outcome(&mut self) -> CallOutcome<P> {
        self.outcome.take().expect("a caller is resumed only when its callee has ended")
    }
}

/// Confirms that an argument which all the levels share is a copy.
#[inline(always)]
pub fn is_used_after_the_call_that_took_it<T: Copy>(_: &T) {}

/// A step closure that may call itself.
pub trait RecursiveStep<P: Types, S>: FnMut(Current<'_, S>, &mut Context<'_, P>, Calls<'_, P, S>) -> Run<P> {}

impl<P: Types, S, F: FnMut(Current<'_, S>, &mut Context<'_, P>, Calls<'_, P, S>) -> Run<P>> RecursiveStep<P, S> for F {}

/// The states of a recursion.
#[derive(Clone)]
pub(crate) struct Stack<S: State> {
    /// The innermost call. It is finished while it has callers only if its error has just been given as an item.
    pub(crate) top: S,
    pub(crate) callers: Vec<S>,
}

impl<S: State> Stack<S> {
    #[inline(always)]
    pub(super) fn new(top: S) -> Self {
        Self { top, callers: Vec::new() }
    }

    #[inline(always)]
    pub(super) fn run<P: Types>(
        &mut self,
        context: Context<'_, P>,
        step: &mut impl FnMut(Current<'_, S>, &mut Context<'_, P>, Calls<'_, P, S>) -> Run<P>,
    ) -> Outer<P> {
        let guard = ClearOnPanic(self);
        let step = run_levels(guard.0, step, context, 0);
        super::forget(guard);
        step
    }

    /// Closes every level, as a drop does.
    pub(super) fn close<P: Types>(
        &mut self,
        step: &mut impl FnMut(Current<'_, S>, &mut Context<'_, P>, Calls<'_, P, S>) -> Run<P>,
    ) {
        // A yield during this close is a yield of the outermost level, which then runs only its destructors. Those drop
        // the call that it waits for, and dropping a generator closes it. So each further turn closes one level deeper.
        for outermost in 0.. {
            let close = Context { signal: Signal::Close, sink: None };
            drop(run_levels(self, step, close, outermost));
            if self.callers.len() == outermost {
                break;
            }
        }
    }

    #[inline(always)]
    pub(super) fn is_finished(&self) -> bool {
        self.top.number().is_none() && self.callers.is_empty()
    }

    #[inline(always)]
    pub(super) fn level(&self, level: usize) -> Option<&S> {
        let Stack { top, callers } = self;
        callers.get(level).or((level == callers.len()).then_some(top))
    }

    fn clear(&mut self) {
        self.top.finish();
        while let Some(mut caller) = self.callers.pop() {
            caller.finish();
        }
    }
}

impl<S: State> Drop for Stack<S> {
    fn drop(&mut self) {
        self.clear();
    }
}

/// Finishes every level if a panic passes through the generator.
struct ClearOnPanic<'a, S: State>(&'a mut Stack<S>);

impl<S: State> Drop for ClearOnPanic<'_, S> {
    fn drop(&mut self) {
        self.0.clear();
    }
}

/// Drives a body that calls itself.
#[derive(Clone)]
pub struct Recursive<P: Types, S: State, F: RecursiveStep<P, S>> {
    #[expect(dead_code, reason = "it carries only its type")]
    types: P,
    pub(crate) stack: Stack<S>,
    step: F,
}

/// A generator that calls itself.
#[inline]
pub fn recursive<P: Types, S: State, F>(types: P, state: S, step: F) -> Recursive<P, S, F>
where
    F: FnMut(Current<'_, S>, &mut Context<'_, P>, Calls<'_, P, S>) -> Run<P>,
{
    Recursive { types, stack: Stack::new(state), step }
}

/// Runs to the next yield, or until the level `outermost` ends.
#[inline(always)]
fn run_levels<P: Types, S: State>(
    stack: &mut Stack<S>,
    step: &mut impl RecursiveStep<P, S>,
    mut context: Context<'_, P>,
    outermost: usize,
) -> Outer<P> {
    let closing = matches!(context.signal, Signal::Close);
    // A throw or a close passes through the levels that exist now, and not through calls that their handlers make.
    let mut interrupted_levels = if context.is_interrupt() { stack.callers.len() + 1 } else { 0 };
    let mut outcome = None;
    loop {
        let after_error = P::AFTER_ERROR.filter(|_| stack.top.number().is_none() && !stack.callers.is_empty());
        let calls = Calls { callers: &mut stack.callers, outcome: outcome.take() };
        let run = match after_error {
            Some(value) => Ok(Turn::Return(value)),
            None => deliver(
                &mut stack.top,
                &mut context,
                #[inline(always)]
                |state, context| step(state, context, calls),
            ),
        };
        // Only the first level that runs gets the signal.
        drop(context.signal());
        match run {
            Ok(Turn::Call) => continue,
            Ok(Turn::Yield(_) | Turn::Pause) => return P::outer(run),
            _ if stack.callers.len() == outermost => return P::outer(run),
            _ => {}
        }
        let interrupted = stack.callers.len() < interrupted_levels;
        interrupted_levels = interrupted_levels.min(stack.callers.len());
        outcome = Some(match P::outer(run) {
            Step::Raised(error) if interrupted && !closing => Outcome::Thrown(error),
            Step::Raised(error) => Outcome::Failed(Fault(error)),
            _ if interrupted && closing => Outcome::Closed,
            Step::Yielded(last_item) => return Step::Yielded(last_item),
            Step::Returned(value) => Outcome::Returned(value),
            Step::Exhausted => Outcome::Closed,
        });
        if let Some(caller) = stack.callers.pop() {
            // The top is `Done`, which holds nothing, so its drop code would be wasted.
            mem::forget(mem::replace(&mut stack.top, caller));
        }
    }
}

impl<P: Types, S: State, F: RecursiveStep<P, S>> Driver for Recursive<P, S, F> {
    type Types = P;

    #[inline(always)]
    fn run(&mut self, context: Context<'_, P>) -> Outer<P> {
        self.stack.run(context, &mut self.step)
    }

    #[inline(always)]
    fn is_finished(&self) -> bool {
        self.stack.is_finished()
    }
}

impl<P: Types, S: State, F: RecursiveStep<P, S>> Drop for Recursive<P, S, F> {
    fn drop(&mut self) {
        self.stack.close(&mut self.step);
    }
}

impl<P: Types, S: State, F: RecursiveStep<P, S>> Levels for Recursive<P, S, F> {
    type State = S;

    #[inline(always)]
    fn level(&self, level: usize) -> Option<&S> {
        self.stack.level(level)
    }
}
