//! A fallible async generator as a stream.

use core::pin::Pin;
use core::task::{Context, Poll};

use futures_core::{FusedStream, Stream};

use super::AsyncGenerator;
use super::calls::poll_resume;
use crate::{Status, Step};

/// The stream that [`AsyncGenerator::results`] returns.
#[derive(Debug)]
#[must_use = "streams do nothing unless polled"]
pub struct Results<G>(G);

impl<G> Results<G> {
    pub(super) fn new(generator: G) -> Self {
        Self(generator)
    }
}

impl<G: AsyncGenerator> Stream for Results<G> {
    type Item = Result<G::Yield, G::Error>;

    #[inline]
    fn poll_next(self: Pin<&mut Self>, task: &mut Context<'_>) -> Poll<Option<Self::Item>> {
        poll_resume(&mut self.get_mut().0, task).map(Step::into_result)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (0, self.is_terminated().then_some(0))
    }
}

impl<G: AsyncGenerator> FusedStream for Results<G> {
    #[inline]
    fn is_terminated(&self) -> bool {
        self.0.status() == Status::Finished
    }
}
