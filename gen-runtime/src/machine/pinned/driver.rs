//! The driver of `#[generator(pinned)]`. The body is boxed when it is first resumed, unless it is run to its end in
//! one call, and so can stay on the stack.

use alloc::boxed::Box;
use core::convert::Infallible;
use core::mem;
use core::pin::{Pin, pin};
use core::task::Poll;

use super::body::{Mailbox, Point};
use super::lent::WithLoan;
use super::raw::{Anchor, Lending, Port, Stage, split};
use crate::inspect::view::Visit;
use crate::inspect::{Code, Frame, Frames};
use crate::machine::{Context, Driver, DriverWith, Outer, Run, Turn, Types, drain_in_place};
use crate::{Signal, Step};

type Body<F> = Stage<Infallible, F>;
type Parts<'a, P, F> = (Pin<&'a mut Body<F>>, Pin<&'a mut Anchor<P>>);
type Boxed<P, F> = Pin<Box<(Body<F>, Anchor<P>)>>;

/// A function of its own, since a debug build keeps a copy of a large body on the stack for each move.
#[inline]
fn allocate<P: Types, F>() -> Boxed<P, F> {
    Box::pin((Stage::Finished, Anchor::new()))
}

/// Where a body that has started is pinned.
trait Home {
    type Types: Types;
    type Future: Future<Output = Run<Self::Types>>;

    fn parts(&mut self) -> Parts<'_, Self::Types, Self::Future>;
}

impl<P: Types, F: Future<Output = Run<P>>> Home for Boxed<P, F> {
    type Types = P;
    type Future = F;

    #[inline(always)]
    fn parts(&mut self) -> Parts<'_, P, F> {
        split(self.as_mut())
    }
}

impl<P: Types, F: Future<Output = Run<P>>> Home for Parts<'_, P, F> {
    type Types = P;
    type Future = F;

    #[inline(always)]
    fn parts(&mut self) -> Parts<'_, P, F> {
        (self.0.as_mut(), self.1.as_mut())
    }
}

/// A body that is pinned.
struct Started<H: Home, const CLEANS_UP: bool, const HAS_HANDLERS: bool> {
    home: H,
    /// `None` when finished.
    point: Option<Point>,
}

impl<H: Home, const CLEANS_UP: bool, const HAS_HANDLERS: bool> Started<H, CLEANS_UP, HAS_HANDLERS> {
    #[inline]
    fn new(mut home: H, make: impl FnOnce(Port<H::Types>) -> H::Future) -> Self {
        let (body, anchor) = home.parts();
        body.fill(make(anchor.port()));
        Self { home, point: Some(Point::START) }
    }

    #[inline(always)]
    fn deliver(&mut self, mut mailbox: Mailbox<'_, H::Types>) -> Outer<H::Types> {
        // Taken, so that a panic leaves the generator finished.
        let Some(point) = self.point.take() else { return Step::Exhausted };
        let (mut body, anchor) = self.home.parts();
        if mailbox.context.is_interrupt() && !point.handles {
            body.as_mut().finish();
            return H::Types::outer(mailbox.context.unhandled());
        }
        if CLEANS_UP {
            (mailbox.context.sink, mailbox.search) = (None, None);
        }
        H::Types::outer(match anchor.poll(body.as_mut(), None, mailbox) {
            (Poll::Ready(run), _) => run,
            (Poll::Pending, Mailbox { yielded: Some((point, value)), .. }) => {
                self.point = Some(point);
                Ok(Turn::suspended(value))
            }
            (Poll::Pending, _) => {
                body.as_mut().finish();
                panic!("a macro hid an `.await` in a generator's body: only an `async` generator can wait");
            }
        })
    }
}

impl<H: Home, const CLEANS_UP: bool, const HAS_HANDLERS: bool> Driver for Started<H, CLEANS_UP, HAS_HANDLERS> {
    type Types = H::Types;

    #[inline(always)]
    fn run(&mut self, context: Context<'_, H::Types>) -> Outer<H::Types> {
        self.deliver(Mailbox::new(context))
    }

    #[inline(always)]
    fn is_finished(&self) -> bool {
        self.point.is_none()
    }
}

impl<H: Home, const CLEANS_UP: bool, const HAS_HANDLERS: bool> Drop for Started<H, CLEANS_UP, HAS_HANDLERS> {
    #[inline]
    fn drop(&mut self) {
        if HAS_HANDLERS && self.point.is_some_and(|point| point.closed_by_driver) {
            drop(self.run(Context { signal: Signal::Close, sink: None }));
        }
    }
}

/// How far a generator has got. It has the shape of a `Stage`, but one `Stage` inside another would make rustc walk the
/// whole type for its debug information: see `named.rs`.
enum Life<B, S> {
    New(B),
    Running(S),
    Finished,
}

impl<B, S> Life<B, S> {
    /// Takes the closure of a new body, and leaves it finished.
    #[inline(always)]
    fn take_closure(&mut self) -> Option<B> {
        let Self::New(_) = self else { return None };
        let Self::New(make) = mem::replace(self, Self::Finished) else { return None };
        Some(make)
    }
}

/// Drives the `async` block that `B` makes. `C` gives its description. `CLEANS_UP` is as in
/// [`State`](crate::machine::State), and `HAS_HANDLERS` says whether a yield is inside a handler or after a `finally!`.
pub struct Pinned<P: Types, B, F: Future<Output = Run<P>>, C, const CLEANS_UP: bool, const HAS_HANDLERS: bool> {
    life: Life<B, Started<Boxed<P, F>, CLEANS_UP, HAS_HANDLERS>>,
    code: C,
}

/// A pinned generator.
#[inline(always)]
pub fn pinned<P: Types, B, F, C, const CLEANS_UP: bool, const HAS_HANDLERS: bool>(
    _: P,
    code: C,
    body: B,
) -> Pinned<P, B, F, C, CLEANS_UP, HAS_HANDLERS>
where
    B: FnOnce(Port<P>) -> F,
    F: Future<Output = Run<P>>,
{
    Pinned { life: Life::New(body), code }
}

/// The arguments are not pinned before the body starts.
impl<P: Types, B, F: Future<Output = Run<P>>, C, const CLEANS_UP: bool, const HAS_HANDLERS: bool> Unpin
    for Pinned<P, B, F, C, CLEANS_UP, HAS_HANDLERS>
{
}

impl<P: Types, B: FnOnce(Port<P>) -> F, F: Future<Output = Run<P>>, C, const CLEANS_UP: bool, const HAS_HANDLERS: bool>
    Pinned<P, B, F, C, CLEANS_UP, HAS_HANDLERS>
{
    #[inline(always)]
    fn deliver(&mut self, mut mailbox: Mailbox<'_, P>) -> Outer<P> {
        if let Life::New(_) = self.life {
            if mailbox.context.is_interrupt() {
                drop(self.life.take_closure());
                return P::outer(mailbox.context.unhandled());
            }
            // Allocating comes first. Keeping the arguments across that call would take registers, which every resume
            // would then have to save.
            let home = allocate();
            if let Some(make) = self.life.take_closure() {
                mem::forget(mem::replace(&mut self.life, Life::Running(Started::new(home, make))));
            }
        }
        let Life::Running(started) = &mut self.life else { return Step::Exhausted };
        started.deliver(mailbox)
    }

    #[inline(always)]
    fn drain_on_stack(make: B, sink: &mut dyn FnMut(P::Yield)) -> Outer<P> {
        let anchor = pin!(Anchor::new());
        let body = pin!(Stage::Finished);
        drain_in_place(&mut Started::<_, CLEANS_UP, HAS_HANDLERS>::new((body, anchor), make), sink)
    }
}

impl<P: Types, B: FnOnce(Port<P>) -> F, F: Future<Output = Run<P>>, C, const CLEANS_UP: bool, const HAS_HANDLERS: bool>
    Driver for Pinned<P, B, F, C, CLEANS_UP, HAS_HANDLERS>
{
    type Types = P;

    #[inline(always)]
    fn run(&mut self, context: Context<'_, P>) -> Outer<P> {
        self.deliver(Mailbox::new(context))
    }

    #[inline(always)]
    fn drain(&mut self, sink: &mut dyn FnMut(P::Yield)) -> Outer<P> {
        let Some(make) = self.life.take_closure() else {
            let Life::Running(started) = &mut self.life else { return Step::Exhausted };
            loop {
                match resume(started) {
                    Step::Yielded(value) => sink(value),
                    end => return end,
                }
            }
        };
        Self::drain_on_stack(make, sink)
    }

    /// A poll costs more than a test, so the search runs inside the body. A delegate's values still come out.
    #[inline(always)]
    fn search(&mut self, mut accepts: impl FnMut(P::Yield) -> bool) {
        while let Step::Yielded(value) = self.deliver(Mailbox {
            search: Some(&mut accepts),
            ..Mailbox::new(Context { signal: Signal::Resume, sink: None })
        }) && !accepts(value)
        {}
    }

    #[inline(always)]
    fn is_finished(&self) -> bool {
        matches!(self.life, Life::Finished | Life::Running(Started { point: None, .. }))
    }
}

impl<
    P: Types,
    L: ?Sized,
    B: FnOnce(Port<WithLoan<P, L>>) -> F,
    F: Future<Output = Run<WithLoan<P, L>>>,
    C,
    const CLEANS_UP: bool,
    const HAS_HANDLERS: bool,
> DriverWith<L> for Pinned<WithLoan<P, L>, B, F, C, CLEANS_UP, HAS_HANDLERS>
{
    #[inline(always)]
    fn run_with(&mut self, lent: &mut L, context: Context<'_, WithLoan<P, L>>) -> Outer<P> {
        Lending::during(
            lent,
            #[inline(always)]
            |lent| self.deliver(Mailbox { lent, ..Mailbox::new(context) }),
        )
    }
}

/// One step of `drain` for a body that has already started. It passes no sink: that would put a second copy of the body's
/// loop in `drain`, each level of delegation would double the copies, and the optimizer would inline none of them.
#[inline]
fn resume<D: Driver>(started: &mut D) -> Outer<D::Types> {
    started.run(Context { signal: Signal::Resume, sink: None })
}

impl<P: Types, B, F: Future<Output = Run<P>>, C, const CLEANS_UP: bool, const HAS_HANDLERS: bool> Frames
    for Pinned<P, B, F, C, CLEANS_UP, HAS_HANDLERS>
where
    C: Fn() -> &'static Code,
{
    fn code(&self) -> &'static Code {
        (self.code)()
    }

    #[inline(always)]
    fn state(&self, level: usize) -> Option<u32> {
        let point = match &self.life {
            Life::New(_) => Some(Point::START),
            Life::Running(started) => started.point,
            Life::Finished => None,
        };
        point.filter(|_| level == 0).map(|point| point.state.into())
    }

    fn view<'a>(&'a self, _: usize, _: Visit<'_, 'a>) -> Option<Frame<'a>> {
        None
    }
}
