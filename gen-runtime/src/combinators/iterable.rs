//! Any iterable as a generator.

use core::convert::Infallible;

use crate::{Generator, Signal, Status, Step};

/// A generator of the items of `iterable`. It drops the iterator as soon as that ends or is closed.
///
/// ```
/// use gen_runtime::{Generator, Step, from_iterable};
///
/// let mut letters = from_iterable("ab".chars());
/// assert_eq!(letters.resume(), Step::Yielded('a'));
/// assert_eq!(letters.close(), Ok(None));
/// assert_eq!(letters.resume(), Step::Exhausted);
/// ```
///
/// To join it to a generator that has an `Input` or an `Error`, give it those types with
/// `.map_input(drop)` and `.map_error(|never| match never {})`.
pub fn from_iterable<I: IntoIterator>(iterable: I) -> FromIterable<I::IntoIter> {
    FromIterable { iterator: Some(iterable.into_iter()), status: Status::Created }
}

/// The generator that [`from_iterable`] returns.
#[derive(Clone)]
#[must_use = "generators are lazy and do nothing unless resumed"]
pub struct FromIterable<I> {
    iterator: Option<I>,
    status: Status,
}

impl<I: Iterator> Generator for FromIterable<I> {
    type Yield = I::Item;
    type Input = ();
    type Return = ();
    type Error = Infallible;

    #[inline]
    fn advance(&mut self, signal: Signal) -> Step<I::Item> {
        // First, so that a panic in the iterator leaves the generator finished.
        self.status = Status::Finished;
        let end = if signal == Signal::Close {
            Step::Exhausted
        } else if let Some(item) = self.iterator.as_mut().and_then(I::next) {
            self.status = Status::Suspended;
            return Step::Yielded(item);
        } else {
            Step::Returned(())
        };
        self.iterator = None;
        end
    }

    #[inline]
    fn status(&self) -> Status {
        self.status
    }

    #[inline]
    fn run_to_end(&mut self, sink: &mut dyn FnMut(I::Item)) -> Step<I::Item> {
        let Some(iterator) = self.iterator.take().filter(|_| self.status != Status::Finished) else {
            return Step::Exhausted;
        };
        self.status = Status::Finished;
        iterator.for_each(sink);
        Step::Returned(())
    }
}

debug_and_iterator! { [I] FromIterable<I>; }
