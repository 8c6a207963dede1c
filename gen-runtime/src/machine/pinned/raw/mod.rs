//! All of the project's `unsafe`: how a pinned body reaches its driver, and how pinned fields are reached.
//!
//! For each poll the driver puts a [`Mailbox`] on its stack, and offers it through the generator's [`Anchor`]. The body
//! holds that anchor's [`Port`]. Any safe code can write a body, so nothing here trusts one. Three checks make it sound:
//!
//! 1. A port finds only a mailbox that its own anchor has offered, so that mailbox has the port's types.
//! 2. It finds one only during the poll, and only on the thread of that poll.
//! 3. A [`Claim`] on the mailbox must be gone before the poll ends, or the process aborts.
//!
//! The first two are made in `hosted.rs` where there are thread-locals, and in `bare.rs` where there are none.
#![expect(unsafe_code)]

#[cfg(feature = "alloc")]
mod lease;
#[cfg_attr(feature = "std", path = "hosted.rs")]
#[cfg_attr(not(feature = "std"), path = "bare.rs")]
mod link;
mod pins;

use core::marker::PhantomData;
use core::pin::Pin;
use core::task::{self, Poll};

use super::body::Mailbox;
use crate::machine::Types;
#[cfg(feature = "alloc")]
pub use lease::*;
pub use pins::*;

/// Both ends are invariant in `P`, so that they see exactly the same types.
type Invariant<P> = PhantomData<fn(P) -> P>;

/// Unwinding would free memory that is still pointed to. A panic cannot leave an `extern "C"` function.
#[cold]
extern "C" fn abort() -> ! {
    panic!("a pinned generator's body kept hold of its driver for too long")
}

/// The driver's end of the channel.
pub struct Anchor<P>(Pair<link::Anchor, Invariant<P>>);

/// A mailbox, and whether the body has a [`Claim`] on it.
struct Claimable<'s, P: Types> {
    mailbox: Mailbox<'s, P>,
    is_claimed: bool,
}

/// Makes check 3, on a return and on a panic.
struct EndOfPoll(*const bool);

impl Drop for EndOfPoll {
    #[inline(always)]
    fn drop(&mut self) {
        // SAFETY: the mailbox is declared before this guard, and only this thread can reach it.
        if unsafe { *self.0 } {
            abort();
        }
    }
}

impl<P: Types> Anchor<P> {
    #[inline(always)]
    pub fn new() -> Self {
        Self(Pair(link::Anchor::new(), PhantomData))
    }

    #[inline(always)]
    fn link(self: Pin<&mut Self>) -> Pin<&mut link::Anchor> {
        // SAFETY: an anchor has no `Drop` of its own, and is `Unpin` only if its link is.
        unsafe { self.map_unchecked_mut(|anchor| &mut anchor.0.0) }
    }

    /// Makes the body's end.
    #[inline(always)]
    pub fn port<const WAITS: bool>(self: Pin<&mut Self>) -> Port<P, WAITS> {
        Port(self.link().port(), PhantomData)
    }

    /// Polls a running body, offers it `mailbox`, and gives that back. A body that suspends with a claim is dropped.
    /// `task` is that of an async generator's caller.
    // The body is inlined here. In a debug build, inlining this too would only copy the body's code.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn poll<'s, B, F: Future>(
        self: Pin<&mut Self>,
        mut body: Pin<&mut Stage<B, F>>,
        task: Option<&mut task::Context<'_>>,
        mailbox: Mailbox<'s, P>,
    ) -> (Poll<F::Output>, Mailbox<'s, P>) {
        let Some(future) = body.as_mut().running() else { return (Poll::Pending, mailbox) };
        let mut claimable = Claimable { mailbox, is_claimed: false };
        let pointer = &raw mut claimable;
        // SAFETY: until the guard is dropped, `claimable` is reached only through `pointer`.
        let poll = unsafe {
            let _end = EndOfPoll(&raw const (*pointer).is_claimed);
            let poll = self.link().poll(pointer.cast(), task, future);
            if poll.is_pending() && (*pointer).is_claimed {
                body.as_mut().finish();
            }
            poll
        };
        (poll, claimable.mailbox)
    }
}

/// The body's end of the channel. `WAITS` says whether the generator is async, and so where to look for the mailbox.
pub struct Port<P, const WAITS: bool = false>(link::Port, Invariant<P>);

impl<P, const WAITS: bool> Port<P, WAITS> {
    #[inline(always)]
    pub(super) fn key(&self) -> Key<'_, P, WAITS> {
        Key(self.0.key(), PhantomData)
    }
}

/// A way to claim the mailbox. A reference to the port would point into the body, and so keep the body out of registers.
pub(super) struct Key<'p, P, const WAITS: bool>(link::Key, PhantomData<&'p Port<P, WAITS>>);

impl<P: Types, const WAITS: bool> Key<'_, P, WAITS> {
    /// Takes sole access to the mailbox.
    #[inline(always)]
    pub fn claim(&self, task: &mut task::Context<'_>) -> Claim<P> {
        // SAFETY: the port is alive, since this borrows it. By checks 1 and 2 the pointer is that of a `Claimable<P>`,
        // which `Anchor::poll` holds further up this thread's stack.
        unsafe {
            match self.0.find(task, WAITS).map(<*mut ()>::cast::<Claimable<'_, P>>) {
                Some(found) if !(*found).is_claimed => {
                    (*found).is_claimed = true;
                    Claim(found.cast(), PhantomData)
                }
                _ => panic!("a generator's yield was polled by something other than that generator"),
            }
        }
    }
}

/// Sole access to the mailbox of the current poll. Its pointer keeps it on this thread.
pub(super) struct Claim<P: Types>(*mut (), Invariant<P>);

impl<P: Types> Claim<P> {
    /// `visit` cannot name the mailbox's lifetime, and so can neither keep its sink nor give it another.
    #[inline(always)]
    pub fn with<T>(&mut self, visit: impl FnOnce(&mut Mailbox<'_, P>) -> T) -> T {
        // SAFETY: the mailbox outlives this claim, by check 3, and has no other.
        visit(unsafe { &mut (*self.0.cast::<Claimable<'_, P>>()).mailbox })
    }
}

impl<P: Types> Drop for Claim<P> {
    #[inline(always)]
    fn drop(&mut self) {
        // SAFETY: as in `with`.
        unsafe { (*self.0.cast::<Claimable<'_, P>>()).is_claimed = false }
    }
}
