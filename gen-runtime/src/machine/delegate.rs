//! `yield_from!`: PEP 380's two-way channel, for both back ends.

use core::marker::PhantomData;

use super::{Context, ErrorMode, InputMode, ReturnMode, Turn, TurnOf, Types};
use crate::inspect::Frame;
use crate::{Generator, Signal, Status, Step};

/// How a delegation ended.
pub enum Outcome<R, F, T> {
    /// The delegate returned.
    Returned(R),
    /// The delegate raised an error of its own.
    Failed(F),
    /// An error was thrown to the parent, and the delegate did not catch it.
    Thrown(T),
    /// The delegate has closed, and the parent goes on closing.
    Closed,
}

/// What a delegate did when it was resumed.
pub enum Progress<Y, O> {
    /// It is suspended.
    Yielded(Y),
    /// It ended, with this [`Outcome`].
    Ended(O),
}

impl<Y, O> Progress<Y, O> {
    /// The same, with another value if it is suspended.
    #[inline(always)]
    pub(super) fn map<T>(self, convert: impl FnOnce(Y) -> T) -> Progress<T, O> {
        match self {
            Self::Yielded(value) => Progress::Yielded(convert(value)),
            Self::Ended(outcome) => Progress::Ended(outcome),
        }
    }
}

/// An error that a delegate raised.
pub struct Fault<E>(pub E);

/// The error of a delegate that has none.
pub enum NoFault {}

/// Converts a delegate's error to the one that its parent's handler takes.
pub trait IntoError<E> {
    /// The converted error.
    fn into_error(self) -> E;
}

impl<X, E: From<X>> IntoError<E> for Fault<X> {
    #[inline(always)]
    #[track_caller]
    fn into_error(self) -> E {
        E::from(self.0)
    }
}

impl<E> IntoError<E> for NoFault {
    fn into_error(self) -> E {
        match self {}
    }
}

/// The [`Outcome`] of the delegate `D`.
pub type OutcomeOf<D, P> = Outcome<<D as Delegate<P>>::Return, <D as Delegate<P>>::Fault, <P as Types>::Thrown>;

/// The [`Outcome`] of a recursive call.
pub type CallOutcome<P> = Outcome<<P as Types>::Return, Fault<<P as Types>::Thrown>, <P as Types>::Thrown>;

/// A delegate, as far as dropping its parent is concerned.
pub trait Close {
    /// Closes it, and discards the result.
    #[inline(always)]
    fn close(&mut self) {}
}

impl<I, C> Close for Iterate<I, C> {}

impl<G: Generator, I, E, R> Close for Forward<G, I, E, R> {
    #[inline(always)]
    fn close(&mut self) {
        drop(self.generator.close());
    }
}

/// The operand of a `yield_from!` in a generator whose types are `P`.
pub trait Delegate<P: Types>: Sized {
    /// The value of the `yield_from!`.
    type Return;
    /// Its error, as a [`Fault`] or a [`NoFault`].
    type Fault;

    /// Passes it a signal.
    fn pass(&mut self, signal: Signal<P::Input, P::Thrown>) -> Progress<P::Yield, OutcomeOf<Self, P>>;

    /// Runs it to its end as a plain loop.
    fn drain(self, sink: &mut dyn FnMut(P::Yield)) -> OutcomeOf<Self, P>;

    /// Its outcome, if it stands for a recursive call.
    fn of_call(_: CallOutcome<P>) -> OutcomeOf<Self, P> {
        unreachable!("only `SelfCall` has a callee")
    }

    /// Its frame, if it has one.
    fn frame(&self) -> Option<Frame<'_>>;
}

impl<P: Types> Context<'_, P> {
    /// Starts a delegation. With a sink it runs to its end. Otherwise the delegate comes back unstarted, to be stored
    /// and then resumed by [`forward`](Self::forward). Its `next` is thus called in one place only, which keeps nested
    /// delegates small enough to inline.
    #[inline(always)]
    pub fn enter<D: Delegate<P>>(&mut self, delegate: D) -> Result<OutcomeOf<D, P>, D> {
        match &mut self.sink {
            Some(sink) => Ok(delegate.drain(*sink)),
            None => Err(delegate),
        }
    }

    /// Passes this resume's signal to a stored delegate.
    #[inline(always)]
    pub fn forward<D: Delegate<P>>(&mut self, delegate: &mut D) -> Progress<TurnOf<P>, OutcomeOf<D, P>> {
        // A debug build would call the closure of a `map`.
        match delegate.pass(self.signal()) {
            Progress::Yielded(value) => Progress::Yielded(Turn::Yield(value)),
            Progress::Ended(outcome) => Progress::Ended(outcome),
        }
    }
}

/// The frame of a stored delegate.
pub fn delegate_frame<P: Types, D: Delegate<P>>(_: P, delegate: &D) -> Option<Frame<'_>> {
    delegate.frame()
}

/// Turns an iterable's item into the parent's. A closure can coerce, as `yield_!` does.
pub trait Coerce<From, To> {
    /// The parent's item.
    fn coerce(&self, item: From) -> To;
}

impl<From, To, F: Fn(From) -> To> Coerce<From, To> for F {
    #[inline(always)]
    fn coerce(&self, item: From) -> To {
        self(item)
    }
}

/// Leaves an item as it is. Unlike a closure, it can be made again when a snapshot is restored.
#[derive(Clone, Copy, Default)]
pub struct Unchanged;

impl<T> Coerce<T, T> for Unchanged {
    #[inline(always)]
    fn coerce(&self, item: T) -> T {
        item
    }
}

/// How `signal` ends a delegate that has no code to run for it, if it does. A value that was sent is dropped.
#[inline(always)]
pub(super) fn interruption<I, T, R, F>(signal: Signal<I, T>) -> Option<Outcome<R, F, T>> {
    match signal {
        Signal::Resume | Signal::Send(_) => None,
        Signal::Throw(error) => Some(Outcome::Thrown(error)),
        Signal::Close => Some(Outcome::Closed),
    }
}

/// An iterator as a delegate.
#[derive(Clone)]
pub struct Iterate<I, C> {
    pub(crate) iterator: I,
    pub(crate) coerce: C,
}

impl<P: Types, I: Iterator, C: Coerce<I::Item, P::Yield>> Delegate<P> for Iterate<I, C> {
    type Return = ();
    type Fault = NoFault;

    #[inline(always)]
    fn pass(&mut self, signal: Signal<P::Input, P::Thrown>) -> Progress<P::Yield, OutcomeOf<Self, P>> {
        if let Some(outcome) = interruption(signal) {
            return Progress::Ended(outcome);
        }
        match self.iterator.next() {
            Some(item) => Progress::Yielded(self.coerce.coerce(item)),
            None => Progress::Ended(Outcome::Returned(())),
        }
    }

    #[inline(always)]
    fn drain(self, sink: &mut dyn FnMut(P::Yield)) -> OutcomeOf<Self, P> {
        let Self { iterator, coerce } = self;
        iterator.fold(
            (),
            #[inline(always)]
            move |(), item| sink(coerce.coerce(item)),
        );
        Outcome::Returned(())
    }

    fn frame(&self) -> Option<Frame<'_>> {
        None
    }
}

/// A generator as a delegate. `I`, `E` and `R` are its [`InputMode`], [`ErrorMode`] and [`ReturnMode`].
#[derive(Clone)]
pub struct Forward<G, I, E, R> {
    pub(crate) generator: G,
    pub(crate) errors: E,
    pub(crate) modes: PhantomData<(I, R)>,
}

/// What a signal asked of a delegate.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    Resume,
    Throw,
    Close,
}

impl Purpose {
    #[inline(always)]
    pub(super) fn of<I, E>(signal: &Signal<I, E>) -> Self {
        match signal {
            Signal::Resume | Signal::Send(_) => Self::Resume,
            Signal::Throw(_) => Self::Throw,
            Signal::Close => Self::Close,
        }
    }
}

/// The signal for a generator whose parent was given `signal`, or the outcome if that generator has finished.
#[inline(always)]
pub(super) fn translate<I, T, ChildInput, ChildError, R, E: ErrorMode<ChildError, T>>(
    signal: Signal<I, T>,
    status: Status,
    sent: impl FnOnce(I) -> Signal<ChildInput, ChildError>,
    errors: &mut E,
    already_finished: impl FnOnce() -> R,
) -> Result<Signal<ChildInput, ChildError>, Outcome<R, E::Fault, T>> {
    if status == Status::Finished {
        return Err(interruption(signal).unwrap_or_else(|| Outcome::Returned(already_finished())));
    }
    Ok(match signal {
        Signal::Resume => Signal::Resume,
        Signal::Send(input) => sent(input),
        Signal::Throw(error) => errors.signal(error),
        Signal::Close => {
            drop(errors.take_waiting());
            Signal::Close
        }
    })
}

/// What that generator's answer means for its parent. `Exhausted` means that it has closed.
#[inline(always)]
pub(super) fn conclude<Y, R, ChildError, T, E: ErrorMode<ChildError, T>>(
    step: Step<Y, R, ChildError>,
    purpose: Purpose,
    errors: &mut E,
) -> Progress<Y, Outcome<R, E::Fault, T>> {
    let step = match step {
        Step::Yielded(value) => return Progress::Yielded(value),
        Step::Raised(error) if purpose == Purpose::Throw => return Progress::Ended(E::uncaught(error)),
        step => step,
    };
    Progress::Ended(match (step, errors.take_waiting()) {
        (Step::Raised(error), _) => Outcome::Failed(E::fault(error)),
        (_, Some(thrown)) => Outcome::Thrown(thrown),
        (Step::Returned(value), None) if purpose != Purpose::Close => Outcome::Returned(value),
        _ => Outcome::Closed,
    })
}

impl<P, G, I, E, R> Delegate<P> for Forward<G, I, E, R>
where
    P: Types,
    G: Generator<Yield = P::Yield>,
    I: InputMode<G::Input, P::Input>,
    E: ErrorMode<G::Error, P::Thrown>,
    R: ReturnMode<G::Return>,
{
    type Return = G::Return;
    type Fault = E::Fault;

    #[inline(always)]
    fn pass(&mut self, signal: Signal<P::Input, P::Thrown>) -> Progress<P::Yield, OutcomeOf<Self, P>> {
        let Self { generator, errors, .. } = self;
        match translate(signal, generator.status(), I::signal, errors, R::already_finished) {
            Ok(signal) => {
                let purpose = Purpose::of(&signal);
                conclude(generator.advance(signal), purpose, errors)
            }
            Err(outcome) => Progress::Ended(outcome),
        }
    }

    #[inline(always)]
    fn drain(mut self, sink: &mut dyn FnMut(P::Yield)) -> OutcomeOf<Self, P> {
        if self.generator.status() == Status::Finished {
            return Outcome::Returned(R::already_finished());
        }
        match conclude(self.generator.run_to_end(sink), Purpose::Resume, &mut self.errors) {
            Progress::Ended(outcome) => outcome,
            Progress::Yielded(_) => unreachable!("`run_to_end` never answers with a yield"),
        }
    }

    fn frame(&self) -> Option<Frame<'_>> {
        self.generator.frame()
    }
}
