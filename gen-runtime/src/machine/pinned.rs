//! The driver of `#[generator(pinned)]`: a boxed `async` block, polled by hand. All of the project's `unsafe` is here.
//!
//! Each poll lends the body a [`Mailbox`] on the driver's stack, through the waker's data pointer. The body reaches it
//! only by its one [`Port`], which checks that the waker is this module's and that the mailbox is its own generator's.
#![expect(unsafe_code)]

use alloc::boxed::Box;
use core::future::Future;
use core::marker::PhantomData;
use core::pin::Pin;
use core::sync::atomic::{AtomicUsize, Ordering};
use core::task::{self, Poll, RawWaker, RawWakerVTable, Waker};
use core::{mem, ptr};

use super::{Close, Context, Delegate, Driver, Machine, OutcomeOf, Outer, Progress, Run, Types};
use crate::inspect::view::Visit;
use crate::inspect::{Code, Frame, Frames};
use crate::{Signal, Step};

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

/// `owner` is first, so that it can be read before the type `P` is known to be right.
#[repr(C)]
struct Mailbox<'s, P: Types> {
    owner: usize,
    context: Context<'s, P>,
    /// Where the body has suspended, and with what.
    point: Point,
    value: Option<P::Yield>,
}

/// A clone could outlive the poll, so it is an ordinary waker that does nothing and has no mailbox.
static MAILBOX_WAKER: RawWakerVTable =
    RawWakerVTable::new(|_| RawWaker::new(ptr::null(), Waker::noop().vtable()), |_| {}, |_| {}, |_| {});

/// A number that no other generator has had. An address would not do: a leaked port could outlive its generator.
fn new_owner() -> usize {
    static NEXT: AtomicUsize = AtomicUsize::new(0);
    NEXT.fetch_update(Ordering::Relaxed, Ordering::Relaxed, |next| next.checked_add(1))
        .expect("a program can create at most `usize::MAX` pinned generators")
}

/// The body's end of the channel. It is invariant in `P`, so that it sees exactly the driver's types.
pub struct Port<P> {
    owner: usize,
    types: PhantomData<fn(P) -> P>,
}

impl<P: Types> Port<P> {
    #[inline(always)]
    fn with_mailbox<T>(&mut self, task: &task::Context<'_>, visit: impl FnOnce(&mut Mailbox<'_, P>) -> T) -> T {
        let waker = task.waker();
        // SAFETY: only `Pinned::run` makes a waker with this table. Its data is a `Mailbox`, which starts with a
        // `usize` and outlives the waker.
        let is_ours = ptr::eq(waker.vtable(), &MAILBOX_WAKER)
            && !waker.data().is_null()
            && unsafe { *waker.data().cast::<usize>() } == self.owner;
        assert!(is_ours, "a pinned generator's yield was polled by something other than its generator");
        // SAFETY: the owner matches, so the mailbox was made by this port's driver and has the type `P`. The driver
        // leaves it alone during the poll, this port is the only one with that owner, and it is borrowed mutably.
        visit(unsafe { &mut *waker.data().cast::<Mailbox<'_, P>>().cast_mut() })
    }

    /// The place for the next value. It is ready at once, so the value need never be stored in the body.
    #[inline(always)]
    pub fn outbox(&mut self) -> impl Future<Output = Outbox<'_, P>> {
        let mut port = Some(self);
        core::future::poll_fn(move |task| {
            let port = port.take().expect("a future is not polled after it is ready");
            port.with_mailbox(task, |mailbox| {
                assert!(mailbox.value.is_none(), "a body pauses after each value that it leaves");
                Poll::Ready(Outbox { mailbox: ptr::from_mut(mailbox).cast(), port: PhantomData })
            })
        })
    }

    /// Takes the signal that resumed the body.
    #[inline(always)]
    pub fn signal(&mut self) -> impl Future<Output = Signal<P::Input, P::Thrown>> {
        core::future::poll_fn(|task| Poll::Ready(self.with_mailbox(task, |mailbox| mailbox.context.signal())))
    }

    /// Runs a `yield_from!`.
    #[inline(always)]
    pub fn delegate<D: Delegate<P> + Close>(&mut self, point: Point, delegate: D) -> Delegation<'_, P, D> {
        Delegation { port: self, point, delegate: Some(delegate), has_started: false }
    }
}

/// The future of a `yield_from!`.
pub struct Delegation<'p, P: Types, D: Delegate<P> + Close> {
    port: &'p mut Port<P>,
    point: Point,
    delegate: Option<D>,
    has_started: bool,
}

impl<P: Types, D: Delegate<P> + Close> Unpin for Delegation<'_, P, D> {}

impl<P: Types, D: Delegate<P> + Close> Future for Delegation<'_, P, D> {
    type Output = OutcomeOf<D, P>;

    #[inline(always)]
    fn poll(mut self: Pin<&mut Self>, task: &mut task::Context<'_>) -> Poll<Self::Output> {
        let Self { port, point, delegate, has_started } = &mut *self;
        port.with_mailbox(
            task,
            #[inline(always)]
            |mailbox| {
                if !mem::replace(has_started, true) {
                    // The signal that began this resume was not meant for the delegate.
                    drop(mailbox.context.signal());
                    match delegate.take().map(|new| mailbox.context.enter(new)) {
                        Some(Ok(outcome)) => return Poll::Ready(outcome),
                        stored => *delegate = stored.and_then(Result::err),
                    }
                }
                let delegate = delegate.as_mut().expect("a future is not polled after it is ready");
                match mailbox.context.forward(delegate) {
                    Progress::Yielded(value) => (mailbox.point, mailbox.value) = (*point, Some(value)),
                    Progress::Ended(outcome) => return Poll::Ready(outcome),
                }
                Poll::Pending
            },
        )
    }
}

/// In a body with no handlers, closing the delegate is all the code that dropping the generator runs.
impl<P: Types, D: Delegate<P> + Close> Drop for Delegation<'_, P, D> {
    #[inline(always)]
    fn drop(&mut self) {
        if let (Some(delegate), false) = (&mut self.delegate, self.point.closed_by_driver) {
            delegate.close();
        }
    }
}

/// The mailbox of the current poll, for one value. It holds the port's mutable borrow.
pub struct Outbox<'p, P> {
    mailbox: *mut (),
    port: PhantomData<&'p mut Port<P>>,
}

impl<P: Types> Outbox<'_, P> {
    /// Delivers `value`, and says whether the body must now [`pause`].
    #[inline(always)]
    pub fn offer(self, point: Point, value: P::Yield) -> bool {
        // SAFETY: as in `with_mailbox`, if this is still the same poll. The body survives a poll only by leaving a value
        // in the mailbox. There was none when this was made, and this has borrowed the port ever since.
        let mailbox = unsafe { &mut *self.mailbox.cast::<Mailbox<'_, P>>() };
        let Some(value) = mailbox.context.offer(value) else { return false };
        (mailbox.point, mailbox.value) = (point, Some(value));
        true
    }
}

/// Ends the current poll.
#[inline(always)]
pub fn pause() -> impl Future<Output = ()> {
    let mut has_paused = false;
    core::future::poll_fn(move |_| if mem::replace(&mut has_paused, true) { Poll::Ready(()) } else { Poll::Pending })
}

/// Drives an `async` block. `C` gives its description. `CLEANS_UP` is as in [`State`](super::State), and `HAS_HANDLERS`
/// says whether any of its yields is inside a handler or before a `finally!`.
pub struct Pinned<P: Types, F: Future<Output = Run<P>>, C, const CLEANS_UP: bool, const HAS_HANDLERS: bool> {
    body: Pin<Box<Option<F>>>,
    owner: usize,
    /// `None` when finished.
    point: Option<Point>,
    code: C,
    types: PhantomData<fn(P) -> P>,
}

/// A pinned generator.
#[inline(always)]
pub fn pinned<P: Types, F: Future<Output = Run<P>>, C, const CLEANS_UP: bool, const HAS_HANDLERS: bool>(
    _: P,
    code: C,
    body: impl FnOnce(Port<P>) -> F,
) -> Machine<Pinned<P, F, C, CLEANS_UP, HAS_HANDLERS>> {
    let owner = new_owner();
    let body = Box::pin(Some(body(Port { owner, types: PhantomData })));
    let point = Some(Point { state: 0, handles: false, closed_by_driver: false });
    Machine(Pinned { body, owner, point, code, types: PhantomData })
}

impl<P: Types, F: Future<Output = Run<P>>, C, const CLEANS_UP: bool, const HAS_HANDLERS: bool> Driver
    for Pinned<P, F, C, CLEANS_UP, HAS_HANDLERS>
{
    type Types = P;

    #[inline(always)]
    fn run(&mut self, mut context: Context<'_, P>) -> Outer<P> {
        // Taken, so that a panic leaves the generator finished.
        let Some(point) = self.point.take() else { return Step::Exhausted };
        if context.is_interrupt() && !point.handles {
            self.body.set(None);
            return P::outer(context.unhandled());
        }
        let Some(body) = self.body.as_mut().as_pin_mut() else { return Step::Exhausted };
        if CLEANS_UP {
            context.sink = None;
        }
        let mut mailbox = Mailbox { owner: self.owner, context, point, value: None };
        // SAFETY: the table's functions never touch the data, so they keep the waker's contract for any pointer.
        let waker = mem::ManuallyDrop::new(unsafe { Waker::new((&raw mut mailbox).cast(), &MAILBOX_WAKER) });
        if let Poll::Ready(run) = body.poll(&mut task::Context::from_waker(&waker)) {
            return P::outer(run);
        }
        let Some(value) = mailbox.value else {
            self.body.set(None);
            panic!("a macro hid an `.await` in a generator's body: a generator can suspend only at a yield");
        };
        self.point = Some(mailbox.point);
        Step::Yielded(value)
    }
}

impl<P: Types, F: Future<Output = Run<P>>, C, const CLEANS_UP: bool, const HAS_HANDLERS: bool> Drop
    for Pinned<P, F, C, CLEANS_UP, HAS_HANDLERS>
{
    #[inline]
    fn drop(&mut self) {
        if HAS_HANDLERS && self.point.is_some_and(|point| point.closed_by_driver) {
            drop(self.run(Context { signal: Signal::Close, sink: None }));
        }
    }
}

impl<P: Types, F: Future<Output = Run<P>>, C: Fn() -> &'static Code, const CLEANS_UP: bool, const HAS_HANDLERS: bool>
    Frames for Pinned<P, F, C, CLEANS_UP, HAS_HANDLERS>
{
    fn code(&self) -> &'static Code {
        (self.code)()
    }

    #[inline(always)]
    fn state(&self, level: usize) -> Option<u32> {
        self.point.filter(|_| level == 0).map(|point| point.state.into())
    }

    fn view<'a>(&'a self, _: usize, _: Visit<'_, 'a>) -> Option<Frame<'a>> {
        None
    }
}
