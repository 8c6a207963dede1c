//! The `Generator` trait. Its provided methods are the one implementation of the protocol table.

use crate::combinators::{AndThen, ConvertError, Feed, MapError, MapInput, MapReturn, MapYield, Primed, Results};
#[cfg(feature = "alloc")]
use crate::combinators::{BoxGenerator, LocalBoxGenerator};
use crate::inspect::{Code, Frame};
use crate::protocol::{CloseError, NotStarted, Signal, Status, Step};

/// The [`Step`] of the generator `G`.
pub(crate) type StepOf<G> = Step<<G as Generator>::Yield, <G as Generator>::Return, <G as Generator>::Error>;

/// A computation that can be suspended, and resumed with a value, an error or a request to stop.
///
/// [`#[generator]`](macro@crate::generator) implements it. By hand, write [`advance`](Self::advance) and
/// [`status`](Self::status):
///
/// ```
/// use gen_runtime::{Generator, NotStarted, Signal, Status, Step};
///
/// /// Yields the sum of what it has been sent.
/// struct Total(i32, Status);
///
/// impl Generator for Total {
///     type Yield = i32;
///     type Input = i32;
///     type Return = i32;
///     type Error = std::convert::Infallible;
///
///     fn advance(&mut self, signal: Signal<i32>) -> Step<i32, i32> {
///         if signal == Signal::Close {
///             self.1 = Status::Finished;
///             return Step::Returned(self.0);
///         }
///         *self = Total(self.0 + signal.sent().unwrap_or(0), Status::Suspended);
///         Step::Yielded(self.0)
///     }
///
///     fn status(&self) -> Status {
///         self.1
///     }
/// }
///
/// let mut total = Total(0, Status::Created);
/// assert_eq!(total.send(1), Err(NotStarted(1)));
/// assert_eq!(total.resume(), Step::Yielded(0));
/// assert_eq!(total.send(5), Ok(Step::Yielded(5)));
/// assert_eq!(total.close(), Ok(Some(5)));
/// ```
#[must_use = "generators are lazy and do nothing unless resumed"]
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
        self.advance(Signal::Close).after_close()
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

    /// How many values it has still to yield, if that is known: from the option `len`, or because it is finished.
    #[inline]
    fn items_left(&self) -> Option<usize> {
        (self.status() == Status::Finished).then_some(0)
    }

    /// Iterates over `Ok` of each value, and then `Err` of the error if there is one. The `Return` is discarded.
    #[inline]
    fn results(self) -> Results<Self>
    where
        Self: Sized,
    {
        Results::new(self)
    }

    /// Converts each value that it yields.
    ///
    /// ```
    /// # use gen_runtime::{Generator, from_iterable};
    /// assert!(from_iterable(1..4).map_yield(|n| n * 10).eq([10, 20, 30]));
    /// ```
    #[inline]
    fn map_yield<Y, F: FnMut(Self::Yield) -> Y>(self, convert: F) -> MapYield<Self, F>
    where
        Self: Sized,
    {
        MapYield::new(self, convert)
    }

    /// Converts each value that is sent to it. This fits a delegate to a parent with another `Input`.
    #[inline]
    fn map_input<I, F: FnMut(I) -> Self::Input>(self, convert: F) -> MapInput<Self, F, I>
    where
        Self: Sized,
    {
        MapInput::new(self, convert)
    }

    /// Converts the value that it returns, whether at its end or to [`close`](Self::close).
    #[inline]
    fn map_return<R, F: FnOnce(Self::Return) -> R>(self, convert: F) -> MapReturn<Self, F>
    where
        Self: Sized,
    {
        MapReturn::new(self, convert)
    }

    /// Converts the error that it raises.
    ///
    /// An error of the new type cannot be raised inside it. So, as with a delegate that has another `Error`, a
    /// [`throw`](Self::throw) closes it and then raises the thrown error, unless the close raised its own. To let its
    /// handlers see thrown errors, use [`convert_error`](Self::convert_error).
    #[inline]
    fn map_error<E, F: FnMut(Self::Error) -> E>(self, convert: F) -> MapError<Self, F, E>
    where
        Self: Sized,
    {
        MapError::new(self, convert)
    }

    /// Converts errors both ways: the one that it raises by `raised`, and those that are thrown to it by `thrown`.
    #[inline]
    fn convert_error<E, Out, In>(self, raised: Out, thrown: In) -> ConvertError<Self, Out, In>
    where
        Self: Sized,
        Out: FnMut(Self::Error) -> E,
        In: FnMut(E) -> Self::Error,
    {
        ConvertError::new(self, raised, thrown)
    }

    /// Runs it, and then the generator that `make_second` makes from its return value.
    ///
    /// If it raises an error or is closed, the second is never made.
    ///
    /// ```
    /// # use gen_runtime::{Generator, from_iterable};
    /// let first = from_iterable([1, 2]).map_return(|()| 7);
    /// assert!(first.and_then(|start| from_iterable(start..9)).eq([1, 2, 7, 8]));
    /// ```
    #[inline]
    fn and_then<G, F>(self, make_second: F) -> AndThen<Self, F, G>
    where
        Self: Sized,
        F: FnOnce(Self::Return) -> G,
        G: Generator<Yield = Self::Yield, Input = Self::Input, Error = Self::Error>,
    {
        AndThen::new(self, make_second)
    }

    /// Runs a new generator to its first yield now, and discards that value, so that it is ready for
    /// [`send`](Self::send). One that has started is left as it is.
    ///
    /// If it returns or raises instead of yielding, the next call gives that result.
    #[inline]
    fn primed(self) -> Primed<Self>
    where
        Self: Sized,
    {
        Primed::new(self)
    }

    /// Sends each of its values to `consumer`, and yields the consumer's answers.
    ///
    /// - A new consumer is [primed](Self::primed) at the first resume.
    /// - `send`, `throw` and `close` go to the producer. What the producer raises is thrown to the consumer.
    /// - When the producer ends, its return value is discarded and the consumer is closed. What the consumer yields
    ///   in its cleanups is passed on. When the consumer ends first, the producer is closed.
    /// - The return value is the consumer's, or `None` if it closed without one.
    ///
    /// ```
    /// # use gen_runtime::{Generator, from_iterable, generator};
    /// #[generator]
    /// fn running_total() -> impl Generator<Yield = i32, Input = i32> {
    ///     let mut total = 0;
    ///     loop {
    ///         total += yield_!(total).unwrap_or(0);
    ///     }
    /// }
    ///
    /// assert!(from_iterable([1, 2, 3]).feed(running_total()).eq([1, 3, 6]));
    /// ```
    #[inline]
    fn feed<C: Generator<Input = Self::Yield, Error = Self::Error>>(self, consumer: C) -> Feed<Self, C>
    where
        Self: Sized,
    {
        Feed::new(self, consumer)
    }

    /// Erases its type, keeping `Send`. With no `Error`, the box is still an [`Iterator`].
    #[cfg(feature = "alloc")]
    fn boxed<'a>(self) -> BoxGenerator<'a, Self::Yield, Self::Input, Self::Return, Self::Error>
    where
        Self: Sized + Send + 'a,
    {
        alloc::boxed::Box::new(self)
    }

    /// Erases its type, as [`boxed`](Self::boxed) does, for a generator that need not be `Send`.
    #[cfg(feature = "alloc")]
    fn boxed_local<'a>(self) -> LocalBoxGenerator<'a, Self::Yield, Self::Input, Self::Return, Self::Error>
    where
        Self: Sized + 'a,
    {
        alloc::boxed::Box::new(self)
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

            #[inline]
            fn items_left(&self) -> Option<usize> {
                (**self).items_left()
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
