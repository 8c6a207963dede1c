//! A producer's values, sent to a consumer.

use crate::generator::StepOf;
use crate::inspect::{Code, Frame};
use crate::{CloseError, Generator, Signal, Status, Step};

/// The generator that [`Generator::feed`] returns.
#[derive(Clone)]
#[must_use = "generators are lazy and do nothing unless resumed"]
pub struct Feed<P, C> {
    producer: P,
    consumer: C,
    status: Status,
    /// Whether the caller has asked it to close.
    closing: bool,
    /// Whether the consumer has been closed, and is only being run through the yields of its cleanups.
    flushing: bool,
}

impl<P: Generator, C: Generator<Input = P::Yield, Error = P::Error>> Feed<P, C> {
    pub(crate) fn new(producer: P, consumer: C) -> Self {
        let status = if producer.status() == Status::Suspended { Status::Suspended } else { Status::Created };
        Self { producer, consumer, status, closing: false, flushing: false }
    }

    /// Passes a signal to the producer, and gives the one that the consumer is owed.
    #[inline]
    fn produce(&mut self, signal: Signal<P::Input, P::Error>) -> Signal<P::Yield, P::Error> {
        let step = match signal {
            Signal::Throw(error) => self.producer.throw(error),
            Signal::Resume | Signal::Send(_) if self.flushing => return Signal::Resume,
            _ if self.producer.status() == Status::Finished => Step::Exhausted,
            signal => self.producer.advance(signal),
        };
        match step {
            Step::Yielded(value) => Signal::Send(value),
            Step::Raised(error) => Signal::Throw(error),
            Step::Returned(_) | Step::Exhausted => {
                self.flushing = true;
                Signal::Close
            }
        }
    }

    /// Runs the consumer, having primed it if it is new.
    #[inline]
    fn consume(&mut self, signal: Signal<P::Input, P::Error>) -> StepOf<C> {
        if self.closing && self.consumer.status() == Status::Created {
            return self.consumer.advance(Signal::Close);
        }
        if self.consumer.status() != Status::Suspended {
            match self.consumer.resume() {
                Step::Yielded(_) => {}
                end => return end,
            }
        }
        let signal = self.produce(signal);
        self.consumer.advance(signal)
    }
}

impl<P: Generator, C: Generator<Input = P::Yield, Error = P::Error>> Generator for Feed<P, C> {
    type Yield = C::Yield;
    type Input = P::Input;
    type Return = Option<C::Return>;
    type Error = P::Error;

    #[inline]
    fn advance(&mut self, signal: Signal<P::Input, P::Error>) -> StepOf<Self> {
        // Set first, so that a panic in either part leaves the whole finished.
        self.status = Status::Finished;
        self.closing |= matches!(signal, Signal::Close);
        let end = match self.consume(signal) {
            Step::Yielded(value) => {
                self.status = Status::Suspended;
                return Step::Yielded(value);
            }
            Step::Returned(value) => Step::Returned(Some(value)),
            Step::Raised(error) => Step::Raised(error),
            Step::Exhausted if self.closing => Step::Exhausted,
            Step::Exhausted => Step::Returned(None),
        };
        match self.producer.close() {
            Err(CloseError::Raised(error)) => Step::Raised(error),
            _ => end,
        }
    }

    #[inline]
    fn status(&self) -> Status {
        self.status
    }

    fn code(&self) -> Option<&'static Code> {
        self.frame().map(|frame| frame.code()).or_else(|| self.consumer.code())
    }

    fn frame(&self) -> Option<Frame<'_>> {
        self.producer.frame().or_else(|| self.consumer.frame()).filter(|_| self.status != Status::Finished)
    }
}

debug_and_iterator! { [P, C] Feed<P, C>; }
