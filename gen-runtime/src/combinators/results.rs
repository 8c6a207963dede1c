//! A fallible generator as an iterator.

use core::iter::FusedIterator;

use super::{collect, fold_values, size_hint};
use crate::{Generator, Step};

/// The iterator that [`Generator::results`] returns.
#[derive(Debug, Clone)]
#[must_use = "iterators are lazy and do nothing unless consumed"]
pub struct Results<G>(G);

impl<G> Results<G> {
    pub(crate) fn new(generator: G) -> Self {
        Self(generator)
    }
}

impl<G: Generator> Iterator for Results<G> {
    type Item = Result<G::Yield, G::Error>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        self.0.resume().into_result()
    }

    #[inline]
    fn fold<B, F: FnMut(B, Self::Item) -> B>(mut self, init: B, mut combine: F) -> B {
        match fold_values(&mut self.0, init, |total, value| combine(total, Ok(value))) {
            (total, Step::Raised(error)) => combine(total, Err(error)),
            (total, _) => total,
        }
    }

    #[inline]
    fn collect<B: FromIterator<Self::Item>>(self) -> B {
        collect(self)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        size_hint(&self.0)
    }
}

impl<G: Generator> FusedIterator for Results<G> {}
