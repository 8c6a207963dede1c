//! The `Generator` trait. Its provided methods are the one implementation of the protocol table.

use crate::inspect::{Code, Frame};
use crate::protocol::{CloseError, NotStarted, Signal, Status, Step};
use crate::results::Results;

/// The [`Step`] of the generator `G`.
pub(crate) type StepOf<G> = Step<<G as Generator>::Yield, <G as Generator>::Return, <G as Generator>::Error>;

/// A computation that can be suspended, and resumed with a value, an error or a request to stop.
///
/// [`#[generator]`](macro@crate::generator) implements it. By hand, write [`advance`](Self::advance) and
/// [`status`](Self::status).
pub trait Generator {
    /// What it gives at each yield.
    type Yield;
    /// What [`send`](Self::send) passes to a yield.
    type Input;
    /// What it gives when it finishes.
    type Return;
    /// What it raises, and what [`throw`](Self::throw) passes to a yield.
    type Error;

    /// Runs to the next yield or to the end. Callers use the methods below, which keep this one's preconditions.
    ///
    /// It is never called on a finished generator, and on a new one only with [`Signal::Resume`] or
    /// [`Signal::Close`]. A generator that has closed answers [`Step::Exhausted`]. After any answer but
    /// [`Step::Yielded`], its status must be [`Status::Finished`].
    fn advance(&mut self, signal: Signal<Self::Input, Self::Error>) -> Step<Self::Yield, Self::Return, Self::Error>;

    /// Whether it is new, suspended or finished.
    fn status(&self) -> Status;

    /// Starts it, or goes on from its yield, which gives `None`.
    #[inline]
    fn resume(&mut self) -> Step<Self::Yield, Self::Return, Self::Error> {
        match self.status() {
            Status::Finished => Step::Exhausted,
            _ => self.advance(Signal::Resume),
        }
    }

    /// Goes on from its yield, which gives `Some(input)`.
    ///
    /// # Errors
    ///
    /// A new generator stands at no yield. It hands the input back and stays new.
    #[inline]
    #[expect(clippy::type_complexity, reason = "an alias would hide the types in the documentation")]
    fn send(
        &mut self,
        input: Self::Input,
    ) -> Result<Step<Self::Yield, Self::Return, Self::Error>, NotStarted<Self::Input>> {
        match self.status() {
            Status::Created => Err(NotStarted(input)),
            Status::Suspended => Ok(self.advance(Signal::Send(input))),
            Status::Finished => Ok(Step::Exhausted),
        }
    }

    /// Raises `error` at its yield. A new or finished generator runs no code, and gives the error back as
    /// [`Step::Raised`].
    #[inline]
    fn throw(&mut self, error: Self::Error) -> Step<Self::Yield, Self::Return, Self::Error> {
        match self.status() {
            Status::Suspended => return self.advance(Signal::Throw(error)),
            Status::Created => drop(self.advance(Signal::Close)),
            Status::Finished => {}
        }
        Step::Raised(error)
    }

    /// Unwinds it from its yield. The value is there if the body returned instead.
    ///
    /// # Errors
    ///
    /// The body raised an error, or it yielded and is still suspended.
    #[inline]
    #[expect(clippy::type_complexity, reason = "an alias would hide the types in the documentation")]
    fn close(&mut self) -> Result<Option<Self::Return>, CloseError<Self::Yield, Self::Error>> {
        if self.status() == Status::Finished {
            return Ok(None);
        }
        match self.advance(Signal::Close) {
            Step::Yielded(value) => Err(CloseError::Ignored(value)),
            Step::Returned(value) => Ok(Some(value)),
            Step::Raised(error) => Err(CloseError::Raised(error)),
            Step::Exhausted => Ok(None),
        }
    }

    /// Resumes it until it finishes, passing each value to `sink`. The answer is never [`Step::Yielded`].
    ///
    /// A `#[generator]` runs as a plain loop here, without suspending.
    #[inline]
    fn run_to_end(&mut self, sink: &mut dyn FnMut(Self::Yield)) -> Step<Self::Yield, Self::Return, Self::Error> {
        loop {
            match self.resume() {
                Step::Yielded(value) => sink(value),
                end => return end,
            }
        }
    }

    /// Iterates over `Ok` of each value, and then `Err` of the error if there is one. The `Return` is discarded.
    #[inline]
    fn results(self) -> Results<Self>
    where
        Self: Sized,
    {
        Results::new(self)
    }

    /// The description that all the instances of its function share. A hand-written generator has none.
    fn code(&self) -> Option<&'static Code> {
        None
    }

    /// Where it stands and what it holds, or `None` once it is finished. A hand-written generator has none.
    fn frame(&self) -> Option<Frame<'_>> {
        None
    }
}

macro_rules! forward_through_pointer {
    ($pointer:ty) => {
        impl<G: Generator + ?Sized> Generator for $pointer {
            type Yield = G::Yield;
            type Input = G::Input;
            type Return = G::Return;
            type Error = G::Error;

            #[inline]
            fn advance(&mut self, signal: Signal<G::Input, G::Error>) -> StepOf<G> {
                (**self).advance(signal)
            }

            #[inline]
            fn status(&self) -> Status {
                (**self).status()
            }

            // `resume` and `send` are forwarded whole so that they are one virtual call through `dyn`, not two.
            #[inline]
            fn resume(&mut self) -> StepOf<G> {
                (**self).resume()
            }

            #[inline]
            fn send(&mut self, input: G::Input) -> Result<StepOf<G>, NotStarted<G::Input>> {
                (**self).send(input)
            }

            #[inline]
            fn run_to_end(&mut self, sink: &mut dyn FnMut(G::Yield)) -> StepOf<G> {
                (**self).run_to_end(sink)
            }

            fn code(&self) -> Option<&'static Code> {
                (**self).code()
            }

            fn frame(&self) -> Option<Frame<'_>> {
                (**self).frame()
            }
        }
    };
}

forward_through_pointer!(&mut G);
#[cfg(feature = "alloc")]
forward_through_pointer!(alloc::boxed::Box<G>);
