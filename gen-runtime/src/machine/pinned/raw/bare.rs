//! How a port finds its mailbox without `std`.
//!
//! The driver polls with a task context that lies in the anchor, and a port answers only to that very context. A `&mut`
//! to it exists only during a poll, and cannot leave its thread. A port must be gone before its anchor is, or the
//! process aborts, so no other anchor can have that address.

use core::marker::PhantomPinned;
use core::mem::MaybeUninit;
use core::pin::Pin;
use core::ptr::{self, NonNull};
use core::sync::atomic::{AtomicBool, Ordering};
use core::task::{Context, Poll, Waker};

#[repr(C)]
pub struct Anchor {
    /// It is first, so that it has the anchor's address. It and `mailbox` mean something only during a poll.
    task: MaybeUninit<Context<'static>>,
    mailbox: *mut (),
    /// Some targets can only load and store an atomic, so nothing else is done with it.
    has_port: AtomicBool,
    pinned: PhantomPinned,
}

// SAFETY: each poll sets `task` and `mailbox` anew, and only its own thread reads them.
unsafe impl Send for Anchor {}
// SAFETY: a shared reference gives access to nothing.
unsafe impl Sync for Anchor {}

impl Anchor {
    #[inline(always)]
    pub fn new() -> Self {
        let (task, has_port) = (MaybeUninit::uninit(), AtomicBool::new(false));
        Self { task, mailbox: ptr::null_mut(), has_port, pinned: PhantomPinned }
    }

    #[inline(always)]
    pub fn port(self: Pin<&mut Self>) -> Port {
        assert!(!self.has_port.load(Ordering::Acquire), "an anchor has one port");
        self.has_port.store(true, Ordering::Relaxed);
        // SAFETY: the anchor is not moved.
        Port(Key(NonNull::from(unsafe { self.get_unchecked_mut() })))
    }

    #[inline(always)]
    pub fn poll<F: Future>(
        self: Pin<&mut Self>,
        mailbox: *mut (),
        task: Option<&mut Context<'_>>,
        body: Pin<&mut F>,
    ) -> Poll<F::Output> {
        let waker = task.map_or(Waker::noop(), |task| task.waker());
        // SAFETY: the anchor is not moved. The context has the waker's own lifetime, and is used only in this call.
        let task = unsafe {
            let anchor = ptr::from_mut(self.get_unchecked_mut());
            (*anchor).mailbox = mailbox;
            (*anchor.cast::<MaybeUninit<Context<'_>>>()).write(Context::from_waker(waker))
        };
        body.poll(task)
    }
}

/// The anchor is pinned, so this runs before its memory is used again.
impl Drop for Anchor {
    #[inline(always)]
    fn drop(&mut self) {
        if self.has_port.load(Ordering::Acquire) {
            super::abort();
        }
    }
}

pub struct Port(Key);

impl Port {
    #[inline(always)]
    pub fn key(&self) -> Key {
        Key(self.0.0)
    }
}

impl Drop for Port {
    #[inline(always)]
    fn drop(&mut self) {
        // SAFETY: the anchor outlives its port.
        unsafe { (*self.0.0.as_ptr()).has_port.store(false, Ordering::Release) }
    }
}

pub struct Key(NonNull<Anchor>);

// SAFETY: on any thread but that of the current poll, it serves only to compare addresses and to clear an atomic flag.
unsafe impl Send for Key {}
// SAFETY: as for `Send`.
unsafe impl Sync for Key {}

impl Key {
    /// # Safety
    ///
    /// The port must be alive.
    #[inline(always)]
    pub unsafe fn find(&self, task: &mut Context<'_>, _waits: bool) -> Option<*mut ()> {
        // SAFETY: the anchor outlives its port, and this thread is polling it.
        ptr::addr_eq(task, self.0.as_ptr()).then(|| unsafe { (*self.0.as_ptr()).mailbox })
    }
}
