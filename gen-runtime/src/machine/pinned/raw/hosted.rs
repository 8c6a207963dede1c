//! How a port finds its mailbox with `std`. Nothing points into the body, so the optimizer can keep that in registers.
//!
//! An anchor and its port share a number that no other has had. Each poll puts a [`Label`] with that number on the
//! stack. An async generator's waker is its caller's, so its label is found through a thread-local. Any other's is
//! found through the waker, which the optimizer can follow even past a call that it cannot see into.

use core::cell::Cell;
use core::mem::ManuallyDrop;
use core::pin::Pin;
use core::ptr;
use core::task::{Context, Poll, RawWaker, RawWakerVTable, Waker};
use std::sync::{Mutex, PoisonError};
use std::thread::LocalKey;

std::thread_local! {
    /// The label of the innermost async generator that this thread is polling.
    static CURRENT: Cell<*const Label> = const { Cell::new(ptr::null()) };
    /// The number for this thread's next anchor.
    static NEXT: Cell<u64> = const { Cell::new(0) };
}

/// `LocalKey::with` is not inlined across codegen units, and would hide everything after it from the optimizer.
#[inline(always)]
fn with<T, R>(local: &'static LocalKey<T>, visit: impl FnOnce(&T) -> R) -> R {
    let Ok(result) = local.try_with(visit) else { unreachable!("a thread-local with no drop is never destroyed") };
    result
}

/// How many numbers a thread takes at a time.
const BATCH: u64 = 1 << 20;

#[cold]
fn next_batch() -> u64 {
    static TAKEN: Mutex<u64> = Mutex::new(0);
    let mut taken = TAKEN.lock().unwrap_or_else(PoisonError::into_inner);
    *taken = taken.checked_add(BATCH).expect("a program cannot start this many pinned generators");
    *taken
}

/// An address that no other living thread has.
#[inline(always)]
fn this_thread() -> *const () {
    with(&CURRENT, |current| ptr::from_ref(current).cast())
}

/// Says which anchor is polling, on which thread and with which mailbox. It never changes, so any thread may read it.
struct Label {
    number: u64,
    thread: *const (),
    mailbox: *mut (),
}

/// A clone could outlive the poll, so it is an ordinary waker that does nothing and has no label.
static LABELED: RawWakerVTable =
    RawWakerVTable::new(|_| RawWaker::new(ptr::null(), Waker::noop().vtable()), |_| {}, |_| {}, |_| {});

/// Puts the outer generator's label back, on a return and on a panic.
struct Restore(*const Label);

impl Drop for Restore {
    #[inline(always)]
    fn drop(&mut self) {
        with(&CURRENT, |current| current.set(self.0));
    }
}

pub struct Anchor(u64);

impl Anchor {
    #[inline(always)]
    pub fn new() -> Self {
        with(&NEXT, |next| {
            let number = if next.get().is_multiple_of(BATCH) { next_batch() } else { next.get() };
            next.set(number + 1);
            Self(number)
        })
    }

    #[inline(always)]
    pub fn port(self: Pin<&mut Self>) -> Port {
        Key(self.0)
    }

    #[inline(always)]
    pub fn poll<F: Future>(
        self: Pin<&mut Self>,
        mailbox: *mut (),
        task: Option<&mut Context<'_>>,
        body: Pin<&mut F>,
    ) -> Poll<F::Output> {
        let label = Label { number: self.0, thread: this_thread(), mailbox };
        if let Some(task) = task {
            let _outer = Restore(with(&CURRENT, |current| current.replace(&label)));
            return body.poll(task);
        }
        // SAFETY: the table's functions never touch the data, so they keep the waker's contract for any pointer.
        let waker = ManuallyDrop::new(unsafe { Waker::new(ptr::from_ref(&label).cast(), &LABELED) });
        body.poll(&mut Context::from_waker(&waker))
    }
}

pub type Port = Key;

pub struct Key(u64);

impl Key {
    #[inline(always)]
    pub fn key(&self) -> Self {
        Self(self.0)
    }

    /// # Safety
    ///
    /// There is no condition. It is `unsafe` only so that it has the signature of its twin in `bare.rs`.
    #[inline(always)]
    pub unsafe fn find(&self, task: &mut Context<'_>, waits: bool) -> Option<*mut ()> {
        let label = if waits {
            with(&CURRENT, Cell::get)
        } else {
            ptr::eq(task.waker().vtable(), &LABELED).then(|| task.waker().data().cast())?
        };
        // SAFETY: only `Anchor::poll` makes such a waker or sets `CURRENT`, and its label outlives both.
        let label = unsafe { label.as_ref() }?;
        (label.number == self.0 && (waits || label.thread == this_thread())).then_some(label.mailbox)
    }
}
