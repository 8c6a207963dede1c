//! What an async body awaits where a throw or a close must reach it: an `.await` under a handler, and a `yield_from!`.

use core::marker::PhantomData;
use core::pin::Pin;
use core::task::{self, Poll, ready};

use futures_core::Stream;

use super::body::Point;
use super::raw::{Key, Pair, Port};
use crate::machine::{
    Coerce, Delegate, ErrorMode, Forward, InputMode, Iterate, NoFault, Outcome, Progress, Purpose, ReturnMode, Types,
    Unchanged, conclude, interruption, translate,
};
use crate::{AsyncGenerator, Signal};

/// The [`Outbox`](super::Outbox) of an async generator. With `std` no await is needed to get it, so the value of a yield
/// is never held across one, and need not be `Send`.
#[cfg(feature = "std")]
#[doc(hidden)]
#[macro_export]
macro_rules! __outbox {
    ($port:ident) => {
        $port.outbox_now()
    };
}

/// The [`Outbox`](super::Outbox) of an async generator.
#[cfg(not(feature = "std"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __outbox {
    ($port:ident) => {
        $port.outbox().await
    };
}

pub use __outbox as outbox;

/// Awaits `future`, unless the generator is interrupted first. The error is what was thrown, or `None` for a close.
#[inline(always)]
pub fn interruptible<P: Types, F: IntoFuture>(future: F, port: &Port<P, true>) -> Pair<F::IntoFuture, Guarded<'_, P>> {
    Pair(future.into_future(), Guarded(port.key()))
}

/// The second half of what [`interruptible`] gives.
pub struct Guarded<'p, P>(Key<'p, P, true>);

impl<P: Types, F: Future> Future for Pair<F, Guarded<'_, P>> {
    type Output = Result<F::Output, Option<P::Thrown>>;

    #[inline(always)]
    fn poll(self: Pin<&mut Self>, task: &mut task::Context<'_>) -> Poll<Self::Output> {
        let (future, guarded) = self.split();
        match guarded.0.claim(task).with(|mailbox| mailbox.context.signal()) {
            Signal::Throw(error) => return Poll::Ready(Err(Some(error))),
            Signal::Close => return Poll::Ready(Err(None)),
            Signal::Resume | Signal::Send(_) => {}
        }
        let poll = future.poll(task);
        if poll.is_pending() {
            guarded.0.claim(task).with(|mailbox| mailbox.leave(Point { handles: true, ..Point::START }, None));
        }
        poll.map(Ok)
    }
}

/// The [`Outcome`] of the delegate `D`.
type OutcomeOf<D, P> = Outcome<<D as AsyncDelegate<P>>::Return, <D as AsyncDelegate<P>>::Fault, <P as Types>::Thrown>;

type Passed<D, P> = Poll<Progress<<P as Types>::Yield, OutcomeOf<D, P>>>;
type SignalOf<P> = Signal<<P as Types>::Input, <P as Types>::Thrown>;

/// The operand of a `yield_from!` in an async generator whose types are `P`. See [`Delegate`].
pub trait AsyncDelegate<P: Types> {
    /// The value of the `yield_from!`.
    type Return;
    /// Its error.
    type Fault;

    /// Passes it a signal.
    fn poll_pass(self: Pin<&mut Self>, task: &mut task::Context<'_>, signal: SignalOf<P>) -> Passed<Self, P>;
}

impl<P: Types> Port<P, true> {
    /// Runs a `yield_from!` in an async generator.
    #[inline(always)]
    pub fn delegate_async<D: AsyncDelegate<P>>(&self, point: Point, delegate: D) -> Pair<D, Delegating<'_, P>> {
        Pair(delegate, Delegating(self.key(), point))
    }
}

/// The second half of what [`Port::delegate_async`] gives.
pub struct Delegating<'p, P>(Key<'p, P, true>, Point);

impl<P: Types, D: AsyncDelegate<P>> Future for Pair<D, Delegating<'_, P>> {
    type Output = OutcomeOf<D, P>;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn poll(self: Pin<&mut Self>, task: &mut task::Context<'_>) -> Poll<Self::Output> {
        let (delegate, site) = self.split();
        site.0.claim(task).with(
            #[inline(always)]
            |mailbox| {
                let value = match delegate.poll_pass(task, mailbox.context.signal()) {
                    Poll::Ready(Progress::Ended(outcome)) => return Poll::Ready(outcome),
                    Poll::Ready(Progress::Yielded(value)) => Some(value),
                    Poll::Pending => None,
                };
                mailbox.leave(site.1, value);
                Poll::Pending
            },
        )
    }
}

macro_rules! never_waits {
    ($name:ident<$($param:ident),*>) => {
        impl<$($param),*> Unpin for $name<$($param),*> {}

        impl<P: Types, $($param),*> AsyncDelegate<P> for $name<$($param),*>
        where
            Self: Delegate<P>,
        {
            type Return = <Self as Delegate<P>>::Return;
            type Fault = <Self as Delegate<P>>::Fault;

            #[inline(always)]
            fn poll_pass(self: Pin<&mut Self>, _: &mut task::Context<'_>, signal: SignalOf<P>) -> Passed<Self, P> {
                Poll::Ready(self.get_mut().pass(signal))
            }
        }
    };
}

never_waits!(Iterate<I, C>);
never_waits!(Forward<G, I, E, R>);

/// A generator that calls itself cannot hold itself, and so boxes the call.
#[cfg(feature = "alloc")]
impl<P: Types, D: AsyncDelegate<P>> AsyncDelegate<P> for Pin<alloc::boxed::Box<D>> {
    type Return = D::Return;
    type Fault = D::Fault;

    #[inline]
    fn poll_pass(self: Pin<&mut Self>, task: &mut task::Context<'_>, signal: SignalOf<P>) -> Passed<D, P> {
        self.get_mut().as_mut().poll_pass(task, signal)
    }
}

/// A `Pair` of a stream and this is a delegate. `C` is its [`Coerce`].
pub struct Items<C>(C);

impl<P: Types, S: Stream, C: Coerce<S::Item, P::Yield>> AsyncDelegate<P> for Pair<S, Items<C>> {
    type Return = ();
    type Fault = NoFault;

    #[inline(always)]
    fn poll_pass(self: Pin<&mut Self>, task: &mut task::Context<'_>, signal: SignalOf<P>) -> Passed<Self, P> {
        let (stream, items) = self.split();
        Poll::Ready(match interruption(signal) {
            Some(outcome) => Progress::Ended(outcome),
            None => match ready!(stream.poll_next(task)) {
                Some(item) => Progress::Yielded(items.0.coerce(item)),
                None => Progress::Ended(Outcome::Returned(())),
            },
        })
    }
}

/// An async generator as a delegate. See [`Forward`].
pub struct AsyncForward<G, I, E, R> {
    generator: G,
    errors: E,
    /// What the latest signal asked of it, which still holds after it has waited.
    purpose: Purpose,
    modes: PhantomData<(I, R)>,
}

impl<G, I, E, R> Unpin for AsyncForward<G, I, E, R> {}

impl<P, G, I, E, R> AsyncDelegate<P> for AsyncForward<G, I, E, R>
where
    P: Types,
    G: AsyncGenerator<Yield = P::Yield>,
    I: InputMode<G::Input, P::Input>,
    E: ErrorMode<G::Error, P::Thrown>,
    R: ReturnMode<G::Return>,
{
    type Return = G::Return;
    type Fault = E::Fault;

    #[inline(always)]
    fn poll_pass(self: Pin<&mut Self>, task: &mut task::Context<'_>, signal: SignalOf<P>) -> Passed<Self, P> {
        let Self { generator, errors, purpose, .. } = self.get_mut();
        let signal = match translate(signal, generator.status(), I::signal, errors, R::already_finished) {
            Ok(signal) => signal,
            Err(outcome) => return Poll::Ready(Progress::Ended(outcome)),
        };
        if !(generator.is_waiting() && matches!(signal, Signal::Resume)) {
            *purpose = Purpose::of(&signal);
        }
        let step = ready!(generator.poll_advance(task, signal));
        Poll::Ready(conclude(step, *purpose, errors))
    }
}

/// The operand is an async generator.
pub struct AsAsyncGenerator;

/// The operand is any other stream.
pub struct AsStream;

impl AsAsyncGenerator {
    /// The delegate.
    #[inline(always)]
    pub fn adapt<G, I, E, R>(self, generator: G, _: I, errors: E, _: R) -> AsyncForward<G, I, E, R> {
        AsyncForward { generator, errors, purpose: Purpose::Resume, modes: PhantomData }
    }
}

impl AsStream {
    /// The delegate.
    #[inline(always)]
    pub fn adapt<S, I, E, R>(self, stream: S, _: I, _: E, _: R) -> Pair<S, Items<Unchanged>> {
        Pair(stream, Items(Unchanged))
    }
}

impl<G: AsyncGenerator, I, E, R> AsyncForward<G, I, E, R> {
    /// A generator's values are passed on as they are.
    #[inline(always)]
    pub fn coercing<P>(self, _: P, _: impl Fn(G::Yield) -> G::Yield) -> Self {
        self
    }
}

impl<S: Stream> Pair<S, Items<Unchanged>> {
    /// Lets the items coerce to the parent's. `coerce` is `|item| item`.
    #[inline(always)]
    pub fn coercing<P: Types, C: Fn(S::Item) -> P::Yield>(self, _: P, coerce: C) -> Pair<S, Items<C>> {
        Pair(self.0, Items(coerce))
    }
}
