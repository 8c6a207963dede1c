//! `len` on an async generator.

use core::pin::Pin;
use core::task::{self, Poll, ready};

use super::raw::{AsyncMachine, AsyncName, Pair, PinnedDrop};
use super::stream::{AsyncDriver, Standing};
use crate::Step;
use crate::inspect::view::Visit;
use crate::inspect::{Code, Frame, Frames};
use crate::machine::{Context, Count, Outer};

/// An async generator whose items are counted. It is its own [`AsyncName`].
type Counted<N> = Pair<AsyncMachine<N>, Count>;

impl<N: AsyncName> AsyncMachine<N> {
    /// The same generator, which must yield `len` items.
    #[inline]
    pub fn counted(self, len: usize) -> AsyncMachine<Counted<N>> {
        AsyncMachine::new(Pair(self, Count::new(len)))
    }
}

impl<N: AsyncName> AsyncName for Counted<N> {
    type Driver = Self;
}

/// The generator inside closes itself.
impl<N: AsyncName> PinnedDrop for Counted<N> {
    fn before_drop(self: Pin<&mut Self>) {}
}

impl<N: AsyncName<Driver: AsyncDriver>> AsyncDriver for Counted<N> {
    type Types = <N::Driver as AsyncDriver>::Types;

    #[inline(always)]
    fn run(
        self: Pin<&mut Self>,
        task: &mut task::Context<'_>,
        context: Context<'_, Self::Types>,
    ) -> Poll<Outer<Self::Types>> {
        if let Standing::Finished = self.standing() {
            return Poll::Ready(Step::Exhausted);
        }
        let (mut machine, mut count) = self.split();
        count.note_signal(&context.signal);
        let step = ready!(machine.as_mut().pinned().run(task, context));
        count.note_step(&step, matches!(machine.driver().standing(), Standing::Finished));
        Poll::Ready(step)
    }

    #[inline(always)]
    fn standing(&self) -> Standing {
        if self.1.has_overrun() { Standing::Finished } else { self.0.driver().standing() }
    }

    #[inline]
    fn items_left(&self) -> Option<usize> {
        Some(if let Standing::Finished = self.standing() { 0 } else { self.1.left() })
    }
}

impl<N: AsyncName<Driver: Frames>> Frames for Counted<N> {
    fn code(&self) -> &'static Code {
        self.0.driver().code()
    }

    fn state(&self, level: usize) -> Option<u32> {
        self.0.driver().state(level).filter(|_| !self.1.has_overrun())
    }

    fn view<'a>(&'a self, level: usize, visit: Visit<'_, 'a>) -> Option<Frame<'a>> {
        self.0.driver().view(level, visit)
    }
}
