//! `yield_from!`: PEP 380's two-way channel, for both back ends.

use core::marker::PhantomData;

use super::{Context, ErrorMode, InputMode, Parcel, ReturnMode, Sink, Types};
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
    /// Starts a delegation. With a sink that takes everything it runs to its end. Otherwise the delegate comes back, to
    /// be stored and then resumed where it lies. That is the one call of its `next`, so that nested delegates stay
    /// small enough to inline.
    #[inline(always)]
    pub fn enter<D: Delegate<P>>(&mut self, delegate: D) -> Result<OutcomeOf<D, P>, D> {
        match &mut self.sink {
            Some(Sink::All(sink)) => Ok(delegate.drain(*sink)),
            _ => Err(delegate),
        }
    }

    /// Passes this resume's signal to a stored delegate.
    #[inline(always)]
    pub fn forward<D: Delegate<P>>(&mut self, delegate: &mut D) -> Progress<Parcel<P>, OutcomeOf<D, P>> {
        match delegate.pass(self.signal()) {
            Progress::Yielded(value) => Progress::Yielded(Some(value)),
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
        match signal {
            Signal::Resume => {}
            Signal::Send(ignored) => drop(ignored),
            Signal::Throw(error) => return Progress::Ended(Outcome::Thrown(error)),
            Signal::Close => return Progress::Ended(Outcome::Closed),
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

impl<G: Generator, I, E, R: ReturnMode<G::Return>> Forward<G, I, E, R> {
    /// The outcome of a step that was no yield. `Exhausted` means that the delegate has closed.
    #[inline(always)]
    fn ended<T>(&mut self, step: Step<G::Yield, G::Return, G::Error>, closing: bool) -> Outcome<G::Return, E::Fault, T>
    where
        E: ErrorMode<G::Error, T>,
    {
        match (step, self.errors.take_waiting()) {
            (Step::Raised(error), _) => Outcome::Failed(E::fault(error)),
            (_, Some(thrown)) => Outcome::Thrown(thrown),
            (Step::Returned(value), None) if !closing => Outcome::Returned(value),
            _ => Outcome::Closed,
        }
    }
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
        if self.generator.status() == Status::Finished {
            return Progress::Ended(match signal {
                Signal::Resume | Signal::Send(_) => Outcome::Returned(R::already_finished()),
                Signal::Throw(error) => Outcome::Thrown(error),
                Signal::Close => Outcome::Closed,
            });
        }
        let signal = match signal {
            Signal::Resume => Signal::Resume,
            Signal::Send(input) => I::signal(input),
            Signal::Throw(error) => self.errors.signal(error),
            Signal::Close => {
                drop(self.errors.take_waiting());
                Signal::Close
            }
        };
        let (closing, throwing) = (matches!(signal, Signal::Close), matches!(signal, Signal::Throw(_)));
        match self.generator.advance(signal) {
            Step::Yielded(value) => Progress::Yielded(value),
            Step::Raised(error) if throwing => Progress::Ended(E::uncaught(error)),
            step => Progress::Ended(self.ended(step, closing)),
        }
    }

    #[inline(always)]
    fn drain(mut self, sink: &mut dyn FnMut(P::Yield)) -> OutcomeOf<Self, P> {
        if self.generator.status() == Status::Finished {
            return Outcome::Returned(R::already_finished());
        }
        let step = self.generator.run_to_end(sink);
        self.ended(step, false)
    }

    fn frame(&self) -> Option<Frame<'_>> {
        self.generator.frame()
    }
}
