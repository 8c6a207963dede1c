//! The driver of an enum state and its step closure.

use super::{Build, Context, Current, Driver, Machine, Named, Outer, Run, Turn, Types};
use crate::Signal;

/// A generated state enum.
pub trait State: Sized {
    /// Whether the body has a `finally!` or a `catch_exit!`. It then gets no sink, since a panic in the sink would
    /// unwind through the body, and skip the code that dropping a suspended generator runs.
    const CLEANS_UP: bool = false;
    /// Whether the body resumes a delegate where it lies, which a panic would leave in the state.
    const DELEGATES: bool = false;
    /// Whether only `finish` drops its locals in order, since some in its frame come between those in its variant.
    const DROPS_IN_TURN: bool = false;

    /// Leaves the finished state in its place, and drops what this one held.
    fn finish(&mut self);

    /// The state number, or `None` when finished.
    fn number(&self) -> Option<u32>;

    /// If it stands at a `yield_from!` outside every handler, closes the delegate and says so. That is all the code
    /// that a drop then runs, and this spares each drop a copy of the body.
    #[inline(always)]
    fn close_delegate(&mut self) -> bool {
        false
    }

    /// Whether code runs when this state is thrown to or closed. If not, dropping its fields is all that happens.
    #[inline(always)]
    fn handles(&self) -> bool {
        false
    }
}

/// Drives a body through the whole protocol, and closes it when it is dropped.
#[derive(Clone)]
pub struct Stepper<P: Types, S: State, F: FnMut(Current<'_, S>, &mut Context<'_, P>) -> Run<P>> {
    #[expect(dead_code, reason = "it carries only its type")]
    types: P,
    pub(crate) state: S,
    step: F,
}

/// A generator that does not call itself.
#[inline]
pub fn stepper<P: Types, S: State, F>(types: P, state: S, step: F) -> Stepper<P, S, F>
where
    F: FnMut(Current<'_, S>, &mut Context<'_, P>) -> Run<P>,
{
    Stepper { types, state, step }
}

/// The same, for one to which nothing is added. The last closure is as for [`Build::named`].
#[inline]
pub fn named_stepper<P: Types, S: State, F, N>(types: P, state: S, step: F, name: N) -> Machine<(), Named<N>>
where
    F: FnMut(Current<'_, S>, &mut Context<'_, P>) -> Run<P>,
    N: FnOnce() -> Stepper<P, S, F>,
{
    Stepper { types, state, step }.named(name)
}

/// Finishes the generator if a panic passes through it.
struct FinishOnPanic<'a, S: State>(&'a mut S);

impl<S: State> Drop for FinishOnPanic<'_, S> {
    #[inline(always)]
    fn drop(&mut self) {
        if S::DELEGATES {
            self.0.finish();
        }
    }
}

/// Gives a signal to one state, running the body only if the signal reaches any code.
#[inline(always)]
pub(super) fn deliver<P: Types, S: State>(
    state: &mut S,
    context: &mut Context<'_, P>,
    step: impl FnOnce(Current<'_, S>, &mut Context<'_, P>) -> Run<P>,
) -> Run<P> {
    if context.is_interrupt() && !state.handles() {
        state.finish();
        return context.unhandled();
    }
    if S::CLEANS_UP {
        context.sink = None;
    }
    let guard = FinishOnPanic(state);
    let run = step(guard.0, context);
    super::forget(guard);
    run
}

/// Runs a state to its next suspension or to its end, and starts each delegate that it stores on the way.
#[inline(always)]
pub fn resume<P: Types, S: State>(
    state: &mut S,
    context: &mut Context<'_, P>,
    mut step: impl FnMut(Current<'_, S>, &mut Context<'_, P>) -> Run<P>,
) -> Run<P> {
    loop {
        // A call through `&mut step` would not be inlined.
        match deliver(
            state,
            context,
            #[inline(always)]
            |state, context| step(state, context),
        ) {
            // The signal was not meant for the new delegate.
            Ok(Turn::Call) if S::DELEGATES => drop(context.signal()),
            run => return run,
        }
    }
}

impl<P: Types, S: State, F: FnMut(Current<'_, S>, &mut Context<'_, P>) -> Run<P>> Driver for Stepper<P, S, F> {
    type Types = P;

    #[inline(always)]
    fn run(&mut self, mut context: Context<'_, P>) -> Outer<P> {
        P::outer(resume(
            &mut self.state,
            &mut context,
            #[inline(always)]
            |state, context| (self.step)(state, context),
        ))
    }

    #[inline(always)]
    fn is_finished(&self) -> bool {
        self.state.number().is_none()
    }
}

/// Drops the locals of a generator that is being dropped, even if closing it panics.
pub(super) struct FinishInTurn<'a, S: State>(pub &'a mut S);

impl<S: State> Drop for FinishInTurn<'_, S> {
    #[inline(always)]
    fn drop(&mut self) {
        if S::DROPS_IN_TURN {
            self.0.finish();
        }
    }
}

/// What dropping a generator does to its state.
#[inline(always)]
pub(super) fn close<P: Types, S: State>(
    state: &mut S,
    step: impl FnMut(Current<'_, S>, &mut Context<'_, P>) -> Run<P>,
) {
    let state = FinishInTurn(state);
    if !state.0.close_delegate() && state.0.handles() {
        drop(resume(state.0, &mut Context { signal: Signal::Close, sink: None }, step));
    }
}

impl<P: Types, S: State, F: FnMut(Current<'_, S>, &mut Context<'_, P>) -> Run<P>> Drop for Stepper<P, S, F> {
    #[inline]
    fn drop(&mut self) {
        close(
            &mut self.state,
            #[inline(always)]
            |state, context| (self.step)(state, context),
        );
    }
}

impl<P: Types, S: State, F: FnMut(Current<'_, S>, &mut Context<'_, P>) -> Run<P>> super::Captures for Stepper<P, S, F> {
    const CAPTURED_SIZE: usize = size_of::<F>();
}

/// A driver whose frames are values of a state enum.
pub trait Levels {
    /// The state enum.
    type State: State;

    /// The state at a depth of recursion, 0 being the outermost.
    fn level(&self, level: usize) -> Option<&Self::State>;
}

impl<P: Types, S: State, F: FnMut(Current<'_, S>, &mut Context<'_, P>) -> Run<P>> Levels for Stepper<P, S, F> {
    type State = S;

    #[inline(always)]
    fn level(&self, level: usize) -> Option<&S> {
        (level == 0).then_some(&self.state)
    }
}
