//! The futures of the calls. Each poll is the same call on a [`Generator`], so the protocol table is written once.

use core::convert::identity;
use core::fmt;
use core::pin::Pin;
use core::task::{Context, Poll};

use super::{AsyncGenerator, StepOf};
use crate::combinators::map_step;
use crate::{CloseError, Generator, NotStarted, Signal, Status, Step};

/// An async generator, for the length of one poll, as a plain generator that yields `Pending` when it waits.
struct Polled<'a, 'b, G> {
    generator: &'a mut G,
    task: &'a mut Context<'b>,
    /// The status that it shows while it waits.
    while_waiting: Status,
}

impl<'a, 'b, G: AsyncGenerator> Polled<'a, 'b, G> {
    #[inline]
    fn new(generator: &'a mut G, task: &'a mut Context<'b>) -> Self {
        Self { generator, task, while_waiting: Status::Suspended }
    }
}

impl<G: AsyncGenerator> Generator for Polled<'_, '_, G> {
    type Yield = Poll<G::Yield>;
    type Input = G::Input;
    type Return = G::Return;
    type Error = G::Error;

    #[inline]
    fn advance(&mut self, signal: Signal<G::Input, G::Error>) -> Step<Poll<G::Yield>, G::Return, G::Error> {
        match self.generator.poll_advance(self.task, signal) {
            Poll::Ready(step) => map_step(step, Poll::Ready, identity, identity),
            Poll::Pending => Step::Yielded(Poll::Pending),
        }
    }

    #[inline]
    fn status(&self) -> Status {
        if self.generator.is_waiting() { self.while_waiting } else { self.generator.status() }
    }
}

/// The way back from a step of [`Polled`].
#[inline]
fn transpose<Y, R, E>(step: Step<Poll<Y>, R, E>) -> Poll<Step<Y, R, E>> {
    match step {
        Step::Yielded(value) => value.map(Step::Yielded),
        Step::Returned(value) => Poll::Ready(Step::Returned(value)),
        Step::Raised(error) => Poll::Ready(Step::Raised(error)),
        Step::Exhausted => Poll::Ready(Step::Exhausted),
    }
}

#[inline]
pub(super) fn poll_resume<G: AsyncGenerator>(generator: &mut G, task: &mut Context<'_>) -> Poll<StepOf<G>> {
    transpose(Polled::new(generator, task).resume())
}

/// Defines the future of a call. `$first` is its first poll. Any later one resumes the generator, and gives `$later`
/// of that step.
macro_rules! call {
    ($name:ident, $method:literal, $argument:ty => $output:ty, $first:expr, $later:expr) => {
        #[doc = concat!("The future that [`AsyncGenerator::", $method, "`] returns.")]
        #[must_use = "futures do nothing unless awaited"]
        pub struct $name<'a, G: AsyncGenerator> {
            generator: &'a mut G,
            argument: Option<$argument>,
        }

        impl<'a, G: AsyncGenerator> $name<'a, G> {
            #[inline]
            pub(super) fn new(generator: &'a mut G, argument: $argument) -> Self {
                Self { generator, argument: Some(argument) }
            }
        }

        impl<G: AsyncGenerator> Future for $name<'_, G> {
            type Output = $output;

            #[inline]
            fn poll(self: Pin<&mut Self>, task: &mut Context<'_>) -> Poll<$output> {
                let Self { generator, argument } = self.get_mut();
                match argument.take() {
                    Some(argument) => $first(Polled::new(*generator, task), argument),
                    None => poll_resume(*generator, task).map($later),
                }
            }
        }

        impl<G: AsyncGenerator> Unpin for $name<'_, G> {}

        impl<G: AsyncGenerator> fmt::Debug for $name<'_, G> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_struct(stringify!($name)).finish_non_exhaustive()
            }
        }
    };
}

type SendResult<G> = Result<StepOf<G>, NotStarted<<G as AsyncGenerator>::Input>>;
type CloseResult<G> = Result<
    Option<<G as AsyncGenerator>::Return>,
    CloseError<<G as AsyncGenerator>::Yield, <G as AsyncGenerator>::Error>,
>;

call!(Resuming, "resume", () => StepOf<G>, resume, identity);
call!(Sending, "send", G::Input => SendResult<G>, send, Ok);
call!(Throwing, "throw", G::Error => StepOf<G>, throw, identity);
call!(Closing, "close", () => CloseResult<G>, close, Step::after_close);

#[inline]
fn resume<G: AsyncGenerator>(mut polled: Polled<'_, '_, G>, (): ()) -> Poll<StepOf<G>> {
    transpose(polled.resume())
}

#[inline]
fn send<G: AsyncGenerator>(polled: Polled<'_, '_, G>, input: G::Input) -> Poll<SendResult<G>> {
    // Like a new generator, one that waits stands at no yield.
    match (Polled { while_waiting: Status::Created, ..polled }).send(input) {
        Ok(step) => transpose(step).map(Ok),
        Err(input) => Poll::Ready(Err(input)),
    }
}

#[inline]
fn throw<G: AsyncGenerator>(mut polled: Polled<'_, '_, G>, error: G::Error) -> Poll<StepOf<G>> {
    transpose(polled.throw(error))
}

#[inline]
fn close<G: AsyncGenerator>(mut polled: Polled<'_, '_, G>, (): ()) -> Poll<CloseResult<G>> {
    match polled.close() {
        Ok(returned) => Poll::Ready(Ok(returned)),
        Err(CloseError::Raised(error)) => Poll::Ready(Err(CloseError::Raised(error))),
        Err(CloseError::Ignored(value)) => value.map(|value| Err(CloseError::Ignored(value))),
    }
}
