//! Async generators: the [`AsyncGenerator`] trait, and what its methods return.
//!
//! ```
//! use futures_util::StreamExt;
//! use gen_runtime::{Stream, generator};
//!
//! #[generator]
//! async fn doubled(input: impl Stream<Item = u32> + Unpin) -> impl Stream<Item = u32> {
//!     let mut input = input;
//!     while let Some(n) = input.next().await {
//!         yield_!(n * 2);
//!     }
//! }
//!
//! # futures_util::FutureExt::now_or_never(async {
//! let items: Vec<u32> = doubled(futures_util::stream::iter([1, 2])).collect().await;
//! assert_eq!(items, [2, 4]);
//! # }).unwrap();
//! ```

mod calls;
mod results;

use core::task::{Context, Poll};

pub use calls::{Closing, Resuming, Sending, Throwing};
pub use results::Results;

use crate::{Signal, Status, Step};

/// The [`Step`] of the async generator `G`.
pub(crate) type StepOf<G> =
    Step<<G as AsyncGenerator>::Yield, <G as AsyncGenerator>::Return, <G as AsyncGenerator>::Error>;

/// A [`Generator`](crate::Generator) that may also wait. Each call is a future of what that trait's method gives.
///
/// A call that is never polled does nothing. One that is dropped while the body waits loses nothing: the next
/// [`resume`](Self::resume) goes on from there. A `throw` or a `close` then drops the future that the body awaits, and
/// unwinds from that `.await`.
///
/// [`#[generator]`](macro@crate::generator) implements it for an `async fn`.
#[must_use = "generators are lazy and do nothing unless resumed"]
pub trait AsyncGenerator: Unpin {
    /// What it gives at each yield.
    type Yield;
    /// What [`send`](Self::send) passes to a yield.
    type Input;
    /// What it gives when it finishes.
    type Return;
    /// What it raises, and what [`throw`](Self::throw) passes to a yield or an await.
    type Error;

    /// Runs to the next yield, to the end, or to an await that is not ready. Callers use the methods below.
    ///
    /// The rules of [`Generator::advance`](crate::Generator::advance) hold. The signal counts as delivered even if the
    /// answer is `Pending`, and the next poll of the same call passes [`Signal::Resume`]. A generator that is waiting
    /// is never sent a value, and a new one must close at once.
    fn poll_advance(
        &mut self,
        task: &mut Context<'_>,
        signal: Signal<Self::Input, Self::Error>,
    ) -> Poll<Step<Self::Yield, Self::Return, Self::Error>>;

    /// Whether it is new, suspended or finished. One that waits at an await is suspended.
    fn status(&self) -> Status;

    /// Whether it is suspended at an await, and not at a yield.
    fn is_waiting(&self) -> bool;

    /// Starts it, or goes on from its await, or from its yield, which gives `None`.
    #[inline]
    fn resume(&mut self) -> Resuming<'_, Self>
    where
        Self: Sized,
    {
        Resuming::new(self, ())
    }

    /// Goes on from its yield, which gives `Some(input)`. One that is new or waiting hands the input back.
    #[inline]
    fn send(&mut self, input: Self::Input) -> Sending<'_, Self>
    where
        Self: Sized,
    {
        Sending::new(self, input)
    }

    /// Raises `error` at its yield or await. A new or finished generator runs no code, and gives the error back.
    #[inline]
    fn throw(&mut self, error: Self::Error) -> Throwing<'_, Self>
    where
        Self: Sized,
    {
        Throwing::new(self, error)
    }

    /// Unwinds it from its yield or await, and waits for its cleanups, which a drop cannot do.
    #[inline]
    fn close(&mut self) -> Closing<'_, Self>
    where
        Self: Sized,
    {
        Closing::new(self, ())
    }

    /// A stream of `Ok` of each value, and then `Err` of the error if there is one. The `Return` is discarded.
    #[inline]
    fn results(self) -> Results<Self>
    where
        Self: Sized,
    {
        Results::new(self)
    }
}

macro_rules! forward_through_pointer {
    ($pointer:ty) => {
        impl<G: AsyncGenerator + ?Sized> AsyncGenerator for $pointer {
            type Yield = G::Yield;
            type Input = G::Input;
            type Return = G::Return;
            type Error = G::Error;

            #[inline]
            fn poll_advance(&mut self, task: &mut Context<'_>, signal: Signal<G::Input, G::Error>) -> Poll<StepOf<G>> {
                (**self).poll_advance(task, signal)
            }

            #[inline]
            fn status(&self) -> Status {
                (**self).status()
            }

            #[inline]
            fn is_waiting(&self) -> bool {
                (**self).is_waiting()
            }
        }
    };
}

forward_through_pointer!(&mut G);
#[cfg(feature = "alloc")]
forward_through_pointer!(alloc::boxed::Box<G>);
