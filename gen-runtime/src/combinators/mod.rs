//! The generators that the methods of [`Generator`] and [`from_iterable`] return.
//!
//! Each passes on `send`, `throw` and `close`, runs as a plain loop where its parts do, and shows the frame of the
//! generator inside it. Each is an [`Iterator`] when its `Error` is [`Infallible`](core::convert::Infallible).

use core::fmt;

use crate::generator::StepOf;
use crate::{Generator, Signal, Status, Step};

/// Implements `Debug` and, where there is no error, `Iterator`. Each row is `[generics] Type;`.
macro_rules! debug_and_iterator {
    ($([$($generics:tt)*] $ty:ty;)*) => {$(
        impl<$($generics)*> core::fmt::Debug for $ty
        where
            Self: $crate::Generator,
        {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                $crate::combinators::describe(self, f)
            }
        }

        impl<$($generics)*> Iterator for $ty
        where
            Self: $crate::Generator<Error = core::convert::Infallible>,
        {
            type Item = <Self as $crate::Generator>::Yield;

            #[inline]
            fn next(&mut self) -> Option<Self::Item> {
                $crate::combinators::next_value(self)
            }

            #[inline]
            fn fold<Total, Combine>(mut self, init: Total, combine: Combine) -> Total
            where
                Combine: FnMut(Total, Self::Item) -> Total,
            {
                $crate::combinators::fold_values(&mut self, init, combine).0
            }

            #[inline]
            fn collect<Collection: FromIterator<Self::Item>>(self) -> Collection {
                $crate::combinators::collect(self)
            }

            #[inline]
            fn size_hint(&self) -> (usize, Option<usize>) {
                $crate::combinators::size_hint(self)
            }
        }

        impl<$($generics)*> core::iter::FusedIterator for $ty
        where
            Self: $crate::Generator<Error = core::convert::Infallible>,
        {
        }
    )*};
}

/// Implements `code` and `frame` as those of the field `generator`.
macro_rules! forward_inspection {
    () => {
        fn code(&self) -> Option<&'static $crate::inspect::Code> {
            self.generator.code()
        }

        fn frame(&self) -> Option<$crate::inspect::Frame<'_>> {
            self.generator.frame()
        }
    };
}

mod and_then;
mod boxed;
mod collect;
mod feed;
mod iterable;
mod map;
mod map_error;
mod primed;
mod results;

pub use and_then::AndThen;
#[cfg(feature = "alloc")]
pub use boxed::{BoxGenerator, LocalBoxGenerator};
pub(crate) use collect::collect;
pub use feed::Feed;
pub use iterable::{FromIterable, from_iterable};
pub use map::{MapInput, MapReturn, MapYield};
pub use map_error::{ConvertError, MapError};
pub use primed::Primed;
pub use results::Results;

/// Converts whichever value a step holds.
#[inline]
pub(crate) fn map_step<Y, R, E, Y2, R2, E2>(
    step: Step<Y, R, E>,
    yielded: impl FnOnce(Y) -> Y2,
    returned: impl FnOnce(R) -> R2,
    raised: impl FnOnce(E) -> E2,
) -> Step<Y2, R2, E2> {
    match step {
        Step::Yielded(value) => Step::Yielded(yielded(value)),
        Step::Returned(value) => Step::Returned(returned(value)),
        Step::Raised(error) => Step::Raised(raised(error)),
        Step::Exhausted => Step::Exhausted,
    }
}

/// Converts the value that a signal sends, and lets `thrown` say what a throw becomes.
#[inline]
fn map_signal<I, E, I2, E2>(
    signal: Signal<I, E>,
    sent: impl FnOnce(I) -> I2,
    thrown: impl FnOnce(E) -> Signal<I2, E2>,
) -> Signal<I2, E2> {
    match signal {
        Signal::Resume => Signal::Resume,
        Signal::Send(input) => Signal::Send(sent(input)),
        Signal::Throw(error) => thrown(error),
        Signal::Close => Signal::Close,
    }
}

#[inline]
pub(crate) fn next_value<G: Generator + ?Sized>(generator: &mut G) -> Option<G::Yield> {
    match generator.resume() {
        Step::Yielded(value) => Some(value),
        _ => None,
    }
}

/// Folds the remaining values through [`Generator::run_to_end`], and tells how the generator ended.
#[inline]
pub(crate) fn fold_values<G: Generator, B>(
    generator: &mut G,
    init: B,
    mut combine: impl FnMut(B, G::Yield) -> B,
) -> (B, StepOf<G>) {
    let mut total = Some(init);
    let end = generator.run_to_end(&mut |value| total = total.take().map(|total| combine(total, value)));
    (total.expect("only a panic in `combine` leaves the total empty"), end)
}

#[inline]
pub(crate) fn size_hint(generator: &(impl Generator + ?Sized)) -> (usize, Option<usize>) {
    let left = generator.items_left();
    (left.unwrap_or(0), left)
}

/// Prints the frame of a generator or, if it has none, its status.
pub(crate) fn describe(generator: &(impl Generator + ?Sized), f: &mut fmt::Formatter<'_>) -> fmt::Result {
    match (generator.frame(), generator.code(), generator.status()) {
        (Some(frame), ..) => fmt::Debug::fmt(&frame, f),
        (None, Some(code), Status::Finished) => write!(f, "{}@Done", code.name),
        (None, _, status) => write!(f, "<generator>@{status:?}"),
    }
}
