//! Containers whose contents are pinned when they are. None has a `Drop` that moves them, or a wider `Unpin`.

use core::pin::Pin;

/// A body: the closure that makes it, and then the future. They share their memory, since both hold the arguments.
pub enum Stage<B, F> {
    New(B),
    Running(F),
    Finished,
}

impl<B, F> Stage<B, F> {
    /// Puts `future` in the place of a finished stage. Unlike `set` it holds no drop code to hinder the optimizer.
    #[inline(always)]
    pub fn fill(self: Pin<&mut Self>, future: F) {
        assert!(matches!(*self, Self::Finished), "a body starts once");
        // SAFETY: what is overwritten holds nothing.
        unsafe { core::ptr::write(self.get_unchecked_mut(), Self::Running(future)) }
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

/// The first is dropped first.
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
