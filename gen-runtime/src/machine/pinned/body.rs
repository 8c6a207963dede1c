//! What a pinned body awaits in order to yield, to read its signal and to delegate.

use core::mem;
use core::pin::Pin;
use core::task::{self, Poll, ready};

use super::raw::{Claim, Key, Pair, Port};
use crate::Signal;
use crate::machine::{Close, Conclude, Context, Delegate, OutcomeOf, Progress, Run, Types};

/// `core::future::poll_fn`, whose own `poll` is not inlined across codegen units.
#[inline(always)]
pub(super) fn poll_fn<T, F: FnMut(&mut task::Context<'_>) -> Poll<T> + Unpin>(poll: F) -> impl Future<Output = T> {
    struct PollFn<F>(F);

    impl<T, F: FnMut(&mut task::Context<'_>) -> Poll<T> + Unpin> Future for PollFn<F> {
        type Output = T;

        #[inline(always)]
        fn poll(self: Pin<&mut Self>, task: &mut task::Context<'_>) -> Poll<T> {
            (self.get_mut().0)(task)
        }
    }

    PollFn(poll)
}

/// A yield in the body.
#[derive(Clone, Copy)]
#[repr(C, align(4))]
pub struct Point {
    /// Its state number.
    pub state: u16,
    /// Whether code runs when it is thrown to or closed.
    pub handles: bool,
    /// Whether a drop there polls the body with a close. In a body with no handlers, a delegation closes itself instead.
    pub closed_by_driver: bool,
}

impl Point {
    /// Where a new generator stands.
    pub(super) const START: Self = Self { state: 0, handles: false, closed_by_driver: false };
}

/// What passes between a driver and its body in one poll.
pub(super) struct Mailbox<'s, P: Types> {
    pub context: Context<'s, P>,
    /// A sink that takes the values until it answers `true`. The body then suspends with no value.
    pub search: Option<&'s mut dyn FnMut(P::Yield) -> bool>,
    /// The yield at which the body has suspended, and what it gave. An async body that leaves no value is waiting
    /// where a throw or a close must reach it.
    pub yielded: Option<(Point, Option<P::Yield>)>,
    #[cfg_attr(not(feature = "alloc"), expect(dead_code, reason = "an async generator is lent nothing"))]
    pub lent: P::Lent,
}

impl<'s, P: Types> Mailbox<'s, P> {
    #[inline(always)]
    pub fn new(context: Context<'s, P>) -> Self {
        Self { context, search: None, yielded: None, lent: Default::default() }
    }

    #[inline(always)]
    pub fn leave(&mut self, point: Point, value: Option<P::Yield>) {
        // The place is empty, and its drop code would only hinder the optimizer.
        mem::forget(self.yielded.replace((point, value)));
    }
}

impl<P: Types, const WAITS: bool> Port<P, WAITS> {
    /// The place for the next value. It is ready at once, so the value need never be stored in the body.
    #[inline(always)]
    pub fn outbox(&self) -> impl Future<Output = Outbox<P, WAITS>> {
        let key = self.key();
        poll_fn(
            #[inline(always)]
            move |task| Poll::Ready(Outbox(key.claim(task))),
        )
    }

    /// Takes the signal that resumed the body.
    #[inline(always)]
    pub fn signal(&self) -> impl Future<Output = Signal<P::Input, P::Thrown>> {
        let key = self.key();
        poll_fn(
            #[inline(always)]
            move |task| Poll::Ready(key.claim(task).with(|mailbox| mailbox.context.signal())),
        )
    }
}

#[cfg(all(feature = "stream", feature = "std"))]
impl<P: Types> Port<P, true> {
    /// As [`outbox`](Self::outbox). This port finds its mailbox through a thread-local, and so any context will do.
    #[inline(always)]
    pub fn outbox_now(&self) -> Outbox<P, true> {
        Outbox(self.key().claim(&mut task::Context::from_waker(task::Waker::noop())))
    }
}

impl<P: Types> Port<P> {
    /// Runs a `yield_from!` that [`Outbox::enter`] has handed back.
    #[inline(always)]
    pub fn delegate<D: Delegate<P> + Close>(&self, point: Point, delegate: D) -> Delegation<'_, P, D> {
        Delegation { key: self.key(), point, delegate }
    }
}

/// The mailbox of the current poll, for one value.
pub struct Outbox<P: Types, const WAITS: bool = false>(Claim<P>);

impl<P: Types, const WAITS: bool> Outbox<P, WAITS> {
    /// Delivers `value`, and says whether the body must now [`pause`].
    #[inline(always)]
    pub fn offer(mut self, point: Point, value: P::Yield) -> bool {
        self.0.with(
            #[inline(always)]
            |mailbox| {
                // An async generator has no sink, which the optimizer cannot always see.
                let Some(value) = (if WAITS { Some(value) } else { mailbox.context.offer(value) }) else {
                    return false;
                };
                let value = match &mut mailbox.search {
                    Some(accepts) if !WAITS => {
                        if !(**accepts)(value) {
                            return false;
                        }
                        None
                    }
                    _ => Some(value),
                };
                mailbox.leave(point, value);
                true
            },
        )
    }

    /// Starts a `yield_from!`, as [`Context::enter`] does.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn enter<D: Delegate<P>>(mut self, delegate: D) -> Result<OutcomeOf<D, P>, D> {
        self.0.with(
            #[inline(always)]
            |mailbox| {
                // The signal that began this resume was not meant for the delegate.
                drop(mailbox.context.signal());
                mailbox.context.enter(delegate)
            },
        )
    }
}

/// Ends the current poll.
#[inline(always)]
pub fn pause() -> impl Future<Output = ()> {
    let mut has_paused = false;
    poll_fn(
        #[inline(always)]
        move |_| if mem::replace(&mut has_paused, true) { Poll::Ready(()) } else { Poll::Pending },
    )
}

/// Turns a body that gives [`Conclude::Output`] into one that gives a [`Run`]. The caller of an iterator or a stream
/// cannot tell a close from a return.
#[inline(always)]
pub fn concluding<P: Conclude, F: Future<Output = P::Output>>(body: F, types: P) -> Pair<F, Concluding<P>> {
    Pair(body, Concluding(types))
}

/// The second half of what [`concluding`] gives.
pub struct Concluding<P>(P);

impl<P: Conclude, F: Future<Output = P::Output>> Future for Pair<F, Concluding<P>> {
    type Output = Run<P>;

    #[inline(always)]
    fn poll(self: Pin<&mut Self>, task: &mut task::Context<'_>) -> Poll<Run<P>> {
        let (body, types) = self.split();
        Poll::Ready(types.0.run(ready!(body.poll(task)), false))
    }
}

/// The future of a `yield_from!`.
pub struct Delegation<'p, P: Types, D: Delegate<P> + Close> {
    key: Key<'p, P, false>,
    point: Point,
    delegate: D,
}

impl<P: Types, D: Delegate<P> + Close> Unpin for Delegation<'_, P, D> {}

impl<P: Types, D: Delegate<P> + Close> Future for Delegation<'_, P, D> {
    type Output = OutcomeOf<D, P>;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn poll(mut self: Pin<&mut Self>, task: &mut task::Context<'_>) -> Poll<Self::Output> {
        let Self { key, point, delegate } = &mut *self;
        key.claim(task).with(
            #[inline(always)]
            |mailbox| match delegate.pass(mailbox.context.signal()) {
                Progress::Yielded(value) => {
                    mailbox.leave(*point, Some(value));
                    Poll::Pending
                }
                Progress::Ended(outcome) => Poll::Ready(outcome),
            },
        )
    }
}

/// In a body with no handlers, closing the delegate is all the code that dropping the generator runs.
impl<P: Types, D: Delegate<P> + Close> Drop for Delegation<'_, P, D> {
    #[inline(always)]
    fn drop(&mut self) {
        if !self.point.closed_by_driver {
            self.delegate.close();
        }
    }
}
