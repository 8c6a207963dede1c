//! How a body puts its state away, and how a loop works on the state where it lies.

use core::mem;

use super::Turn;

/// Stores the next state.
#[inline(always)]
pub fn store<S>(state: &mut S, next: S) {
    // While the body runs its state is `Done`, which holds nothing. Its drop code would only hinder the optimizer.
    mem::forget(mem::replace(state, next));
}

/// Stores the next state, and gives the caller `value`.
#[inline(always)]
pub fn suspend<S, Y, R, E>(state: &mut S, next: S, value: Y) -> Result<Turn<Y, R>, E> {
    store(state, next);
    Ok(Turn::Yield(value))
}

/// Stores a state whose delegate has not started.
#[inline(always)]
pub fn start_delegate<S, Y, R, E>(state: &mut S, next: S) -> Result<Turn<Y, R>, E> {
    store(state, next);
    Ok(Turn::Call)
}

/// A state that stays stored while a loop runs on it. If the loop returns or panics, this drops the state's fields,
/// just where the variables would have been dropped. `Done` makes the finished state.
pub struct Resident<'a, S, Done: Fn() -> S> {
    /// The state.
    pub state: &'a mut S,
    done: Done,
}

impl<'a, S, Done: Fn() -> S> Resident<'a, S, Done> {
    /// Takes charge of `state`.
    #[inline(always)]
    pub fn new(state: &'a mut S, done: Done) -> Self {
        Self { state, done }
    }

    /// Leaves the state as it is, and gives the caller `value`.
    #[inline(always)]
    pub fn suspend<Y, R, E>(self, value: Y) -> Result<Turn<Y, R>, E> {
        mem::forget(self);
        Ok(Turn::Yield(value))
    }

    /// Takes the state out, at the loop's end.
    #[inline(always)]
    pub fn leave(self) -> S {
        let state = mem::replace(self.state, (self.done)());
        mem::forget(self);
        state
    }
}

impl<S, Done: Fn() -> S> Drop for Resident<'_, S, Done> {
    #[inline(always)]
    fn drop(&mut self) {
        drop(mem::replace(self.state, (self.done)()));
    }
}

/// Takes the value that the body left in `place` before it suspended or delegated.
#[inline(always)]
pub fn take<T>(place: &mut Option<T>) -> T {
    place.take().expect("generated code sets this before it goes on")
}
