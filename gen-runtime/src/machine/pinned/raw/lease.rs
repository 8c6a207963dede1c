//! How a pinned body borrows the value that its caller lends for one poll.
//!
//! The mailbox holds a [`Lending`], and the body's reference borrows a [`Lease`]. With the three in `mod.rs`, two
//! more checks make that sound:
//!
//! 4. A reference is made only from a claimed mailbox, and only while no lease is running.
//! 5. A lease must have ended before the caller's loan does, or the process aborts.

use core::ptr::NonNull;
use core::sync::atomic::{AtomicBool, Ordering};

use super::abort;

/// The caller's loan, and the flag that says whether a lease on it is running. By default there is no loan.
pub struct Lending<C: ?Sized>(Option<(NonNull<C>, NonNull<AtomicBool>)>);

impl<C: ?Sized> Default for Lending<C> {
    #[inline(always)]
    fn default() -> Self {
        Self(None)
    }
}

/// Makes check 5, on a return and on a panic.
struct EndOfLending<'a>(&'a AtomicBool);

impl Drop for EndOfLending<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        if self.0.load(Ordering::Acquire) {
            abort();
        }
    }
}

impl<C: ?Sized> Lending<C> {
    /// Lends `value` during `run`, which puts the lending in the mailbox of one poll and keeps it nowhere else.
    #[inline(always)]
    pub(in crate::machine::pinned) fn during<T>(value: &mut C, run: impl FnOnce(Self) -> T) -> T {
        let is_leased = AtomicBool::new(false);
        let _end = EndOfLending(&is_leased);
        run(Self(Some((value.into(), (&is_leased).into()))))
    }

    #[inline(always)]
    pub(in crate::machine::pinned) fn is_lent(&self) -> bool {
        self.0.is_some()
    }

    /// The value, if there is one, for as long as `lease` is borrowed.
    #[inline(always)]
    pub(in crate::machine::pinned) fn lease<'a>(&mut self, lease: &'a mut Lease) -> Option<&'a mut C> {
        lease.end();
        let (mut value, flag) = self.0?;
        // SAFETY: a lending exists only within `during`, so both pointers are good. By check 4 this is the only
        // reference, and it is made on the caller's thread. It is gone when the lease ends, and so by check 5 in time.
        unsafe {
            assert!(!flag.as_ref().load(Ordering::Acquire), "a generator's body borrowed its loan twice");
            flag.as_ref().store(true, Ordering::Relaxed);
            lease.0 = Some(flag);
            Some(value.as_mut())
        }
    }
}

/// What a body's reference to the lent value borrows. It can end only when that reference is gone.
#[derive(Default)]
pub struct Lease(Option<NonNull<AtomicBool>>);

// SAFETY: it gives no access to the value, and only clears an atomic flag.
unsafe impl Send for Lease {}
// SAFETY: a shared reference gives access to nothing.
unsafe impl Sync for Lease {}

impl Lease {
    /// Gives the value back.
    #[inline(always)]
    pub fn end(&mut self) {
        if let Some(flag) = self.0.take() {
            // SAFETY: the flag is set, and so by check 5 it is still there.
            unsafe { flag.as_ref() }.store(false, Ordering::Release);
        }
    }
}

impl Drop for Lease {
    #[inline(always)]
    fn drop(&mut self) {
        self.end();
    }
}
