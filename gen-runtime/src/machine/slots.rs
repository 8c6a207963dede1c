//! Large locals, which are kept beside the state enum so that a resume does not copy them.

use super::State;

/// A state, and the large locals that stay where they are whatever the state. It drops them in that order.
#[derive(Clone)]
pub struct Slotted<S, A> {
    /// The enum.
    pub state: S,
    /// A tuple with an `Option` for each local.
    pub slots: A,
}

impl<S: State, A: Default> State for Slotted<S, A> {
    const CLEANS_UP: bool = S::CLEANS_UP;
    const DELEGATES: bool = S::DELEGATES;

    #[inline(always)]
    fn finish(&mut self) {
        self.state.finish();
        self.slots = A::default();
    }

    #[inline(always)]
    fn close_delegate(&mut self) -> bool {
        self.state.close_delegate()
    }

    #[inline(always)]
    fn number(&self) -> Option<u32> {
        self.state.number()
    }

    #[inline(always)]
    fn handles(&self) -> bool {
        self.state.handles()
    }
}

/// The value in a slot that the body has filled.
#[inline(always)]
pub fn slot<T>(slot: &mut Option<T>) -> &mut T {
    slot.as_mut().expect("a slot is filled before the first yield that needs it")
}

/// Stands in the place of a local that is in a slot, and drops it at the end of its scope.
pub struct SlotGuard<'a, T>(pub &'a mut Option<T>);

impl<T> Drop for SlotGuard<'_, T> {
    #[inline(always)]
    fn drop(&mut self) {
        *self.0 = None;
    }
}
