//! `with` on the pinned back end. The loan travels in the mailbox, so its type is one of the generator's types.

use core::marker::PhantomData;
use core::mem;
use core::task::Poll;

use super::body::{Point, poll_fn};
use super::raw::{Lease, Lending, Port};
use crate::machine::{Borrower, Conclude, DelegateWith, OutcomeWith, Outer, Progress, Run, Types};

/// The types `P`, for a pinned body that is lent a `C`.
pub struct WithLoan<P, C: ?Sized>(P, PhantomData<fn(&mut C)>);

impl<P: Copy, C: ?Sized> Clone for WithLoan<P, C> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P: Copy, C: ?Sized> Copy for WithLoan<P, C> {}

impl<P, C: ?Sized> WithLoan<P, C> {
    /// Adds the loan to `types`.
    #[inline(always)]
    pub fn new(types: P) -> Self {
        Self(types, PhantomData)
    }

    /// The question whether `operand` takes this loan.
    #[inline(always)]
    pub fn probe<T>(&self, _: &T) -> Borrower<T, C> {
        Borrower(PhantomData)
    }
}

impl<P: Types, C: ?Sized> Types for WithLoan<P, C> {
    type Yield = P::Yield;
    type Input = P::Input;
    type Return = P::Return;
    type Error = P::Error;
    type Thrown = P::Thrown;
    type Lent = Lending<C>;

    const AFTER_ERROR: Option<P::Return> = P::AFTER_ERROR;

    #[inline(always)]
    fn escape(error: P::Error) -> Outer<P> {
        P::escape(error)
    }

    #[inline(always)]
    fn inject(error: P::Thrown) -> P::Error {
        P::inject(error)
    }
}

impl<P: Conclude, C: ?Sized> Conclude for WithLoan<P, C> {
    type Output = P::Output;

    #[inline(always)]
    fn output(self, run: Run<P>, closed: &mut bool) -> P::Output {
        self.0.output(run, closed)
    }

    #[inline(always)]
    fn run(self, output: P::Output, closed: bool) -> Run<P> {
        self.0.run(output, closed)
    }
}

impl<P: Types, C: ?Sized> Port<WithLoan<P, C>> {
    /// Whether there is a loan. A drop gives none.
    #[inline(always)]
    pub fn is_lent(&self) -> impl Future<Output = bool> {
        let key = self.key();
        poll_fn(
            #[inline(always)]
            move |task| Poll::Ready(key.claim(task).with(|mailbox| mailbox.lent.is_lent())),
        )
    }

    /// The lent value, until the lease ends at the next yield.
    #[inline(always)]
    pub fn value<'a>(&self, lease: &'a mut Lease) -> impl Future<Output = &'a mut C>
    where
        C: 'a,
    {
        let (key, mut lease) = (self.key(), Some(lease));
        poll_fn(
            #[inline(always)]
            move |task| {
                let value = key.claim(task).with(|mailbox| mailbox.lent.lease(lease.take()?));
                Poll::Ready(value.expect("generated code checks for the loan wherever a drop can run it"))
            },
        )
    }

    /// Runs a `yield_from!`. The body's own lease must have ended.
    #[inline(always)]
    pub fn delegate_with<D: DelegateWith<WithLoan<P, C>, C>>(
        &self,
        point: Point,
        delegate: D,
    ) -> impl Future<Output = OutcomeWith<D, WithLoan<P, C>, C>> {
        let (key, mut delegate, mut is_new) = (self.key(), Movable(Some(delegate)), true);
        poll_fn(move |task| {
            key.claim(task).with(|mailbox| {
                let (mut lease, delegate) = (Lease::default(), delegate.get());
                let mut lent = mailbox.lent.lease(&mut lease);
                if mem::take(&mut is_new) {
                    // The signal that began this resume was not meant for the delegate.
                    drop(mailbox.context.signal());
                    if let (Some(lent), Some(sink)) = (&mut lent, &mut mailbox.context.sink)
                        && let Some(delegate) = delegate.take()
                    {
                        return Poll::Ready(delegate.drain_with(lent, *sink));
                    }
                }
                let delegate = delegate.as_mut().expect("a delegation is not polled after its end");
                match delegate.pass_with(lent, mailbox.context.signal()) {
                    Progress::Yielded(value) => {
                        mailbox.leave(point, value);
                        Poll::Pending
                    }
                    Progress::Ended(outcome) => Poll::Ready(outcome),
                }
            })
        })
    }
}

/// Makes a closure that holds a delegate `Unpin`, which is sound because a delegate is never pinned.
struct Movable<D>(D);

impl<D> Unpin for Movable<D> {}

impl<D> Movable<D> {
    /// The delegate. A closure that named the field would capture that alone, without this wrapper.
    #[inline(always)]
    fn get(&mut self) -> &mut D {
        &mut self.0
    }
}
