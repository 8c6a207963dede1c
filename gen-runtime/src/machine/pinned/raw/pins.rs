//! Containers whose contents are pinned when they are. None has a `Drop` that moves them, or a wider `Unpin`.

use core::pin::Pin;

/// A body: the closure that makes it, and then the future. They share their memory, since both hold the arguments.
pub enum Stage<B, F> {
    #[cfg_attr(not(feature = "stream"), expect(dead_code, reason = "only a stream is pinned before it starts"))]
    New(B),
    Running(F),
    Finished,
}

impl<B, F> Stage<B, F> {
    /// Takes the closure of a new body, and leaves it finished.
    #[cfg(feature = "stream")]
    #[inline(always)]
    pub fn take_new(self: Pin<&mut Self>) -> Option<B> {
        let Self::New(_) = *self else { return None };
        // SAFETY: only the closure is moved, and that is never pinned.
        let Self::New(make) = core::mem::replace(unsafe { self.get_unchecked_mut() }, Self::Finished) else {
            return None;
        };
        Some(make)
    }

    /// Puts `future` in the place of a finished stage. Unlike `set` it holds no drop code to hinder the optimizer.
    #[inline(always)]
    pub fn fill(self: Pin<&mut Self>, future: F) {
        assert!(matches!(*self, Self::Finished), "a body starts once");
        // SAFETY: what is overwritten holds nothing.
        unsafe { core::ptr::write(self.get_unchecked_mut(), Self::Running(future)) }
    }

    /// Drops the future. Inlined in a debug build, this would keep room for a whole stage on its caller's stack.
    #[inline]
    pub fn finish(mut self: Pin<&mut Self>) {
        self.set(Self::Finished);
    }

    #[inline(always)]
    pub fn running(self: Pin<&mut Self>) -> Option<Pin<&mut F>> {
        // SAFETY: see the module's description.
        unsafe {
            let Self::Running(future) = self.get_unchecked_mut() else { return None };
            Some(Pin::new_unchecked(future))
        }
    }
}

/// The halves of a pinned tuple.
#[cfg(feature = "alloc")]
#[inline(always)]
pub fn split<A, B>(halves: Pin<&mut (A, B)>) -> (Pin<&mut A>, Pin<&mut B>) {
    // SAFETY: see the module's description.
    unsafe {
        let (first, second) = halves.get_unchecked_mut();
        (Pin::new_unchecked(first), Pin::new_unchecked(second))
    }
}

/// A tuple that can implement traits. The first is dropped first.
pub struct Pair<A, B>(pub A, pub B);

impl<A, B> Pair<A, B> {
    #[inline(always)]
    pub fn split(self: Pin<&mut Self>) -> (Pin<&mut A>, Pin<&mut B>) {
        // SAFETY: see the module's description.
        unsafe {
            let Self(first, second) = self.get_unchecked_mut();
            (Pin::new_unchecked(first), Pin::new_unchecked(second))
        }
    }
}

#[cfg(feature = "stream")]
pub use machine::*;

#[cfg(feature = "stream")]
mod machine {
    use super::Pin;

    /// A drop that needs its value to be pinned.
    pub trait PinnedDrop {
        fn before_drop(self: Pin<&mut Self>);
    }

    /// A type that stands for a driver, as a [`Name`](crate::machine::Name) does.
    pub trait AsyncName {
        type Driver: PinnedDrop;
    }

    /// An async generator, whose driver `N` stands for. Its last field is there as [`Named`](crate::machine::Named)'s is.
    #[must_use = "streams do nothing unless polled"]
    pub struct AsyncMachine<N: AsyncName>(N::Driver, ());

    impl<N: AsyncName> AsyncMachine<N> {
        #[inline(always)]
        pub(crate) fn new(driver: N::Driver) -> Self {
            Self(driver, ())
        }

        #[inline(always)]
        pub(crate) fn driver(&self) -> &N::Driver {
            &self.0
        }

        #[inline(always)]
        pub(crate) fn pinned(self: Pin<&mut Self>) -> Pin<&mut N::Driver> {
            // SAFETY: see the module's description.
            unsafe { Pin::new_unchecked(&mut self.get_unchecked_mut().0) }
        }
    }

    impl<N: AsyncName> Drop for AsyncMachine<N> {
        #[inline(always)]
        fn drop(&mut self) {
            // SAFETY: the driver is dropped next, where it lies.
            unsafe { Pin::new_unchecked(&mut self.0) }.before_drop();
        }
    }
}
