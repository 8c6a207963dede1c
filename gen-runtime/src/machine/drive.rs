//! The value that a generator function returns: `Iterator` and `Generator`, written once over any driver.

use core::{convert::Infallible, fmt, iter::FusedIterator};

use super::{Context, Outer, Sink, Types};
use crate::generator::StepOf;
use crate::inspect::{Code, Frame, Frames};
use crate::{Generator, Signal, Status, Step};

/// Runs a body.
pub trait Driver {
    /// The generator's types.
    type Types: Types;

    /// Runs to the next suspension or to the end. A finished body answers `Exhausted`.
    fn run(&mut self, context: Context<'_, Self::Types>) -> Outer<Self::Types>;
}

/// A generator.
#[derive(Clone)]
#[must_use = "generators are lazy and do nothing unless resumed"]
pub struct Machine<D>(pub D);

impl<P: Types, D: Driver<Types = P>> Machine<D> {
    #[inline(always)]
    fn drain(&mut self, sink: &mut dyn FnMut(P::Yield)) -> Outer<P> {
        // A body suspends in spite of the sink if it has cleanups, or if its error is an item.
        loop {
            let lent: Sink<'_, P> = Some(&mut *sink);
            match self.0.run(Context { signal: Signal::Resume, sink: lent }) {
                Step::Yielded(value) => sink(value),
                end => return end,
            }
        }
    }
}

impl<P: Types<Thrown = Infallible>, D: Driver<Types = P>> Iterator for Machine<D> {
    type Item = P::Yield;

    #[inline]
    fn next(&mut self) -> Option<P::Yield> {
        match self.0.run(Context { signal: Signal::Resume, sink: None }) {
            Step::Yielded(value) => Some(value),
            _ => None,
        }
    }

    #[inline]
    fn fold<B, F: FnMut(B, P::Yield) -> B>(mut self, init: B, mut combine: F) -> B {
        let mut total = Some(init);
        self.drain(&mut |value| total = total.take().map(|total| combine(total, value)));
        total.expect("only a panic in `combine` leaves the total empty")
    }
}

impl<P: Types<Thrown = Infallible>, D: Driver<Types = P>> FusedIterator for Machine<D> {}

impl<P: Types, D: Driver<Types = P> + Frames> Generator for Machine<D> {
    type Yield = P::Yield;
    type Input = P::Input;
    type Return = P::Return;
    type Error = P::Thrown;

    #[inline]
    fn advance(&mut self, signal: Signal<P::Input, P::Thrown>) -> StepOf<Self> {
        self.0.run(Context { signal, sink: None })
    }

    #[inline]
    fn status(&self) -> Status {
        Status::of_state(self.0.state(0))
    }

    #[inline]
    fn run_to_end(&mut self, sink: &mut dyn FnMut(P::Yield)) -> StepOf<Self> {
        self.drain(sink)
    }

    fn code(&self) -> Option<&'static Code> {
        Some(self.0.code())
    }

    fn frame(&self) -> Option<Frame<'_>> {
        Frame::at(&self.0, 0)
    }
}

impl<D: Frames> fmt::Debug for Machine<D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match Frame::at(&self.0, 0) {
            Some(frame) => frame.fmt(f),
            None => write!(f, "{}@Done", self.0.code().name),
        }
    }
}
