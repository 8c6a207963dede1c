//! The driver of an async generator. Its caller pins it, so it needs no box.

use core::convert::Infallible;
use core::fmt;
use core::marker::PhantomData;
use core::pin::Pin;
use core::task::{self, Poll, Waker};

use futures_core::{FusedStream, Stream};

use super::body::{Mailbox, Point};
use super::raw::{Anchor, AsyncMachine, AsyncName, Pair, PinnedDrop, Port, Stage};
use crate::inspect::view::Visit;
use crate::inspect::{Code, Frame, Frames};
use crate::machine::{Context, Outer, Run, Types, describe};
use crate::{Signal, Status, Step};

/// Runs a body that may wait.
pub trait AsyncDriver: PinnedDrop {
    /// The generator's types.
    type Types: Types;

    /// Runs to the next yield, to the end, or to an await that is not ready. A finished body answers `Exhausted`.
    fn run(
        self: Pin<&mut Self>,
        task: &mut task::Context<'_>,
        context: Context<'_, Self::Types>,
    ) -> Poll<Outer<Self::Types>>;

    /// Where the body stands.
    fn standing(&self) -> Standing;

    /// How many items are still to come, if that is known.
    #[inline]
    fn items_left(&self) -> Option<usize> {
        matches!(self.standing(), Standing::Finished).then_some(0)
    }
}

/// Where a body stands.
#[derive(Clone, Copy)]
pub enum Standing {
    /// At its start, or at a yield.
    At(Point),
    /// At an await. The state is that of the `yield_from!` which waits, or else of the latest yield.
    Waiting(Point),
    /// Past its end.
    Finished,
}

impl Standing {
    #[inline(always)]
    fn point(self) -> Option<Point> {
        match self {
            Self::At(point) | Self::Waiting(point) => Some(point),
            Self::Finished => None,
        }
    }

    #[inline(always)]
    fn status(self) -> Status {
        match self {
            Self::Waiting(_) => Status::Suspended,
            _ => Status::of_state(self.point().map(|point| point.state.into())),
        }
    }
}

/// The part of the driver that is not pinned. `C` gives the description, and `RUNS_ON_DROP` says whether the body has
/// a cleanup or a delegate.
pub struct Unpinned<C, const RUNS_ON_DROP: bool> {
    standing: Standing,
    code: C,
}

impl<C, const RUNS_ON_DROP: bool> Unpin for Unpinned<C, RUNS_ON_DROP> {}

type Streaming<P, B, F, C, const RUNS_ON_DROP: bool> = Pair<Pair<Stage<B, F>, Anchor<P>>, Unpinned<C, RUNS_ON_DROP>>;

/// The closure that makes a body.
pub trait MakeBody<P: Types>: FnOnce(Port<P, true>) -> Self::Future {
    /// The body.
    type Future: Future<Output = Run<P>>;
}

impl<P: Types, B: FnOnce(Port<P, true>) -> F, F: Future<Output = Run<P>>> MakeBody<P> for B {
    type Future = F;
}

/// Stands for a driver without naming its future, which would mention each upstream stream again.
pub struct Blueprint<P, B, C, const RUNS_ON_DROP: bool>(PhantomData<(P, B, C)>);

impl<P: Types, B: MakeBody<P>, C, const RUNS_ON_DROP: bool> AsyncName for Blueprint<P, B, C, RUNS_ON_DROP> {
    type Driver = Streaming<P, B, B::Future, C, RUNS_ON_DROP>;
}

/// An async generator whose body is the `async` block that `body` makes.
#[inline(always)]
pub fn streaming<P: Types, B, F, C, const RUNS_ON_DROP: bool>(
    _: P,
    code: C,
    body: B,
) -> AsyncMachine<Blueprint<P, B, C, RUNS_ON_DROP>>
where
    B: FnOnce(Port<P, true>) -> F,
    F: Future<Output = Run<P>>,
{
    AsyncMachine::new(Pair(
        Pair(Stage::New(body), Anchor::new()),
        Unpinned { standing: Standing::At(Point::START), code },
    ))
}

impl<P: Types, B, F, C, const RUNS_ON_DROP: bool> AsyncDriver for Streaming<P, B, F, C, RUNS_ON_DROP>
where
    B: FnOnce(Port<P, true>) -> F,
    F: Future<Output = Run<P>>,
{
    type Types = P;

    #[inline(always)]
    fn run(self: Pin<&mut Self>, task: &mut task::Context<'_>, mut context: Context<'_, P>) -> Poll<Outer<P>> {
        let (pinned, unpinned) = self.split();
        let ((mut body, mut anchor), standing) = (pinned.split(), &mut unpinned.get_mut().standing);
        // Taken, so that a panic leaves the generator finished.
        let Some(point) = core::mem::replace(standing, Standing::Finished).point() else {
            return Poll::Ready(Step::Exhausted);
        };
        if context.is_interrupt() && !point.handles {
            body.as_mut().finish();
            return Poll::Ready(P::outer(context.unhandled()));
        }
        if let Some(make) = body.as_mut().take_new() {
            body.as_mut().fill(make(anchor.as_mut().port()));
        }
        let (poll, mailbox) = anchor.poll(body.as_mut(), Some(task), Mailbox::new(context));
        if let Poll::Ready(run) = poll {
            return Poll::Ready(P::outer(run));
        }
        *standing = match mailbox.yielded {
            Some((point, Some(value))) => {
                *standing = Standing::At(point);
                return Poll::Ready(Step::Yielded(value));
            }
            // An `.await` under a handler has no state number of its own, so it keeps that of the latest yield.
            Some((Point { state: 0, handles, .. }, None)) => Standing::Waiting(Point { handles, ..point }),
            // A `yield_from!` whose delegate waits.
            Some((point, None)) => Standing::Waiting(point),
            // Any other `.await`.
            None => {
                assert!(body.running().is_some(), "a macro hid an `.await` in the operand of a yield");
                Standing::Waiting(Point { handles: false, ..point })
            }
        };
        Poll::Pending
    }

    #[inline(always)]
    fn standing(&self) -> Standing {
        self.1.standing
    }
}

/// A drop is one poll of a close. It cannot wait, so whatever is left after that runs only destructors.
impl<P: Types, B, F, C, const RUNS_ON_DROP: bool> PinnedDrop for Streaming<P, B, F, C, RUNS_ON_DROP>
where
    B: FnOnce(Port<P, true>) -> F,
    F: Future<Output = Run<P>>,
{
    #[inline]
    fn before_drop(self: Pin<&mut Self>) {
        if RUNS_ON_DROP && self.standing().point().is_some_and(|point| point.handles) {
            drop(
                self.run(&mut task::Context::from_waker(Waker::noop()), Context { signal: Signal::Close, sink: None }),
            );
        }
    }
}

impl<P, B, F, C: Fn() -> &'static Code, const RUNS_ON_DROP: bool> Frames for Streaming<P, B, F, C, RUNS_ON_DROP> {
    fn code(&self) -> &'static Code {
        (self.1.code)()
    }

    fn state(&self, level: usize) -> Option<u32> {
        self.1.standing.point().filter(|_| level == 0).map(|point| point.state.into())
    }

    fn view<'a>(&'a self, _: usize, _: Visit<'_, 'a>) -> Option<Frame<'a>> {
        None
    }
}

impl<P: Types<Thrown = Infallible>, N: AsyncName<Driver: AsyncDriver<Types = P>>> Stream for AsyncMachine<N> {
    type Item = P::Yield;

    #[inline]
    fn poll_next(self: Pin<&mut Self>, task: &mut task::Context<'_>) -> Poll<Option<P::Yield>> {
        match self.pinned().run(task, Context { signal: Signal::Resume, sink: None }) {
            Poll::Ready(Step::Yielded(value)) => Poll::Ready(Some(value)),
            Poll::Ready(_) => Poll::Ready(None),
            Poll::Pending => Poll::Pending,
        }
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = self.driver().items_left();
        (left.unwrap_or(0), left)
    }
}

impl<P: Types<Thrown = Infallible>, N: AsyncName<Driver: AsyncDriver<Types = P>>> FusedStream for AsyncMachine<N> {
    #[inline]
    fn is_terminated(&self) -> bool {
        self.driver().standing().status() == Status::Finished
    }
}

#[cfg(feature = "alloc")]
impl<P: Types, N: AsyncName<Driver: AsyncDriver<Types = P>>> crate::AsyncGenerator
    for Pin<alloc::boxed::Box<AsyncMachine<N>>>
{
    type Yield = P::Yield;
    type Input = P::Input;
    type Return = P::Return;
    type Error = P::Thrown;

    #[inline]
    fn poll_advance(&mut self, task: &mut task::Context<'_>, signal: Signal<P::Input, P::Thrown>) -> Poll<Outer<P>> {
        self.as_mut().pinned().run(task, Context { signal, sink: None })
    }

    #[inline]
    fn status(&self) -> Status {
        self.driver().standing().status()
    }

    #[inline]
    fn is_waiting(&self) -> bool {
        matches!(self.driver().standing(), Standing::Waiting(_))
    }
}

impl<N: AsyncName<Driver: Frames>> fmt::Debug for AsyncMachine<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        describe(self.driver(), f)
    }
}
