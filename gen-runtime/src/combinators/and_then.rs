//! One generator, and then another made from its return value.

use core::mem;

use crate::generator::StepOf;
use crate::inspect::{Code, Frame};
use crate::{Generator, Signal, Status, Step};

/// The generator that [`Generator::and_then`] returns.
#[derive(Clone)]
#[must_use = "generators are lazy and do nothing unless resumed"]
pub struct AndThen<A, F, B>(Stage<A, F, B>);

#[derive(Clone)]
enum Stage<A, F, B> {
    First(A, F),
    Second(B),
    Done,
}

impl<A, F, B> AndThen<A, F, B>
where
    A: Generator,
    F: FnOnce(A::Return) -> B,
    B: Generator<Yield = A::Yield, Input = A::Input, Error = A::Error>,
{
    pub(crate) fn new(first: A, make_second: F) -> Self {
        Self(Stage::First(first, make_second))
    }

    /// Takes a step of the first generator. If that returned, `start` runs the second.
    #[inline]
    fn after_first(&mut self, step: StepOf<A>, start: impl FnOnce(&mut B) -> StepOf<B>) -> StepOf<B> {
        if let Step::Yielded(value) = step {
            return Step::Yielded(value);
        }
        match (step, mem::replace(&mut self.0, Stage::Done)) {
            (Step::Returned(value), Stage::First(first, make_second)) => {
                drop(first);
                let mut second = make_second(value);
                let step = start(&mut second);
                self.0 = Stage::Second(second);
                step
            }
            (Step::Raised(error), _) => Step::Raised(error),
            _ => Step::Exhausted,
        }
    }
}

impl<A, F, B> Generator for AndThen<A, F, B>
where
    A: Generator,
    F: FnOnce(A::Return) -> B,
    B: Generator<Yield = A::Yield, Input = A::Input, Error = A::Error>,
{
    type Yield = A::Yield;
    type Input = A::Input;
    type Return = B::Return;
    type Error = A::Error;

    #[inline]
    fn advance(&mut self, signal: Signal<A::Input, A::Error>) -> StepOf<B> {
        let closing = matches!(signal, Signal::Close);
        match &mut self.0 {
            Stage::First(first, _) => match first.advance(signal) {
                Step::Returned(_) if closing => self.after_first(Step::Exhausted, B::resume),
                step => self.after_first(step, B::resume),
            },
            Stage::Second(second) => second.advance(signal),
            Stage::Done => Step::Exhausted,
        }
    }

    #[inline]
    fn status(&self) -> Status {
        match &self.0 {
            Stage::First(first, _) => first.status(),
            Stage::Second(second) => second.status(),
            Stage::Done => Status::Finished,
        }
    }

    #[inline]
    fn run_to_end(&mut self, sink: &mut dyn FnMut(A::Yield)) -> StepOf<B> {
        match &mut self.0 {
            Stage::First(first, _) => {
                let end = first.run_to_end(sink);
                self.after_first(end, |second| second.run_to_end(sink))
            }
            Stage::Second(second) => second.run_to_end(sink),
            Stage::Done => Step::Exhausted,
        }
    }

    fn code(&self) -> Option<&'static Code> {
        match &self.0 {
            Stage::First(first, _) => first.code(),
            Stage::Second(second) => second.code(),
            Stage::Done => None,
        }
    }

    fn frame(&self) -> Option<Frame<'_>> {
        match &self.0 {
            Stage::First(first, _) => first.frame(),
            Stage::Second(second) => second.frame(),
            Stage::Done => None,
        }
    }
}

debug_and_iterator! { [A, F, B] AndThen<A, F, B>; }
