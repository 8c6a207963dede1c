//! The value that a generator function returns: `Iterator` and `Generator`, written once over any driver.

use core::{convert::Infallible, fmt, iter::FusedIterator, marker::PhantomData, mem};

use super::{Context, Outer, Types};
use crate::generator::StepOf;
use crate::inspect::{Code, Frame, Frames};
use crate::{Generator, Signal, Status, Step};

/// Runs a body.
pub trait Driver {
    /// The generator's types.
    type Types: Types;

    /// Runs to the next suspension or to the end. A finished body answers `Exhausted`.
    fn run(&mut self, context: Context<'_, Self::Types>) -> Outer<Self::Types>;

    /// Runs to the end, and passes each value to `sink`.
    #[inline(always)]
    fn drain(&mut self, sink: &mut dyn FnMut(<Self::Types as Types>::Yield)) -> Outer<Self::Types> {
        drain_in_place(self, sink)
    }

    /// Runs until `accepts` answers `true` for a value, and leaves the body suspended at that yield.
    #[inline(always)]
    fn search(&mut self, mut accepts: impl FnMut(<Self::Types as Types>::Yield) -> bool) {
        // An enum resumes so cheaply that a sink would only hinder the optimizer.
        while let Step::Yielded(value) = self.run(Context { signal: Signal::Resume, sink: None })
            && !accepts(value)
        {}
    }

    /// Whether it is finished.
    fn is_finished(&self) -> bool;

    /// How many items are still to come, if that is known.
    #[inline]
    fn items_left(&self) -> Option<usize> {
        self.is_finished().then_some(0)
    }
}

/// [`Driver::drain`], by way of [`Driver::run`].
#[inline(always)]
pub(super) fn drain_in_place<P: Types, D: Driver<Types = P> + ?Sized>(
    driver: &mut D,
    sink: &mut dyn FnMut(P::Yield),
) -> Outer<P> {
    // A body suspends in spite of the sink if it has cleanups, or if its error is an item.
    loop {
        match driver.run(Context { signal: Signal::Resume, sink: Some(sink) }) {
            Step::Yielded(value) => sink(value),
            end => return end,
        }
    }
}

/// A generator. `Tag` is `()`, but in the one that [`Named`](super::Named) holds.
#[derive(Clone)]
#[must_use = "generators are lazy and do nothing unless resumed"]
pub struct Machine<Tag, D>(pub(crate) D, pub(super) PhantomData<Tag>);

impl<P: Types<Thrown = Infallible>, D: Driver<Types = P>> Machine<(), D> {
    /// Runs the body until `test` gives an answer, and leaves it suspended at that yield.
    #[inline(always)]
    fn search<T>(&mut self, mut test: impl FnMut(P::Yield) -> Option<T>) -> Option<T> {
        let mut found = None;
        self.0.search(
            #[inline(always)]
            |value| {
                // It is empty, and its drop code would only hinder the optimizer.
                mem::forget(mem::replace(&mut found, test(value)));
                found.is_some()
            },
        );
        found
    }
}

impl<P: Types<Thrown = Infallible>, D: Driver<Types = P>> Iterator for Machine<(), D> {
    type Item = P::Yield;

    #[inline]
    fn next(&mut self) -> Option<P::Yield> {
        match self.0.run(Context { signal: Signal::Resume, sink: None }) {
            Step::Yielded(value) => Some(value),
            _ => None,
        }
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = self.0.items_left();
        (left.unwrap_or(0), left)
    }

    #[inline]
    fn fold<B, F: FnMut(B, P::Yield) -> B>(mut self, init: B, mut combine: F) -> B {
        let mut total = Some(init);
        let _ = self.0.drain(&mut |value| total = total.take().map(|total| combine(total, value)));
        total.expect("only a panic in `combine` leaves the total empty")
    }

    #[inline]
    fn collect<B: FromIterator<P::Yield>>(self) -> B {
        crate::combinators::collect(self)
    }

    #[inline]
    fn find<F: FnMut(&P::Yield) -> bool>(&mut self, mut test: F) -> Option<P::Yield> {
        self.search(|value| test(&value).then_some(value))
    }

    #[inline]
    fn find_map<B, F: FnMut(P::Yield) -> Option<B>>(&mut self, convert: F) -> Option<B> {
        self.search(convert)
    }

    #[inline]
    fn any<F: FnMut(P::Yield) -> bool>(&mut self, mut test: F) -> bool {
        self.search(|value| test(value).then_some(())).is_some()
    }

    #[inline]
    fn all<F: FnMut(P::Yield) -> bool>(&mut self, mut test: F) -> bool {
        !self.any(|value| !test(value))
    }

    #[inline]
    fn position<F: FnMut(P::Yield) -> bool>(&mut self, mut test: F) -> Option<usize> {
        let mut positions = 0..;
        self.search(|value| positions.next().filter(|_| test(value)))
    }

    #[inline]
    fn nth(&mut self, mut skipped: usize) -> Option<P::Yield> {
        self.search(|value| {
            let is_wanted = skipped == 0;
            skipped = skipped.wrapping_sub(1);
            is_wanted.then_some(value)
        })
    }
}

impl<P: Types<Thrown = Infallible>, D: Driver<Types = P>> FusedIterator for Machine<(), D> {}

impl<P: Types, D: Driver<Types = P> + Frames> Generator for Machine<(), D> {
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
        self.0.drain(sink)
    }

    #[inline]
    fn items_left(&self) -> Option<usize> {
        self.0.items_left()
    }

    fn code(&self) -> Option<&'static Code> {
        Some(self.0.code())
    }

    fn frame(&self) -> Option<Frame<'_>> {
        Frame::at(&self.0, 0)
    }
}

impl<D: Frames> fmt::Debug for Machine<(), D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        describe(&self.0, f)
    }
}

/// Prints the outermost frame.
pub(super) fn describe(frames: &dyn Frames, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    match Frame::at(frames, 0) {
        Some(frame) => fmt::Debug::fmt(&frame, f),
        None => write!(f, "{}@Done", frames.code().name),
    }
}
