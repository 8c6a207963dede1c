//! How a body puts its state away.

use core::mem;

use super::Turn;

/// Stores the next state.
#[inline(always)]
pub fn store<S>(state: &mut S, next: S) {
    // While the body runs its state is `Done`, which holds nothing. Its drop code would only hinder the optimizer.
    if const { mem::needs_drop::<S>() } { forget(mem::replace(state, next)) } else { *state = next }
}

/// `mem::forget`, which a debug build would call.
#[inline(always)]
pub fn forget<T>(value: T) {
    let _ = mem::ManuallyDrop::new(value);
}

/// Stores the next state, and gives the caller `value`.
#[inline(always)]
pub fn suspend<S, Y, R, E>(state: &mut S, next: S, value: Y) -> Result<Turn<Y, R>, E> {
    // This is `store`, a call of which would cost a debug build one more copy of the state.
    if const { mem::needs_drop::<S>() } {
        forget(mem::replace(state, next))
    } else {
        *state = next
    }
    Ok(Turn::Yield(value))
}

/// Stores a state whose delegate has not started.
#[inline(always)]
pub fn start_delegate<S, Y, R, E>(state: &mut S, next: S) -> Result<Turn<Y, R>, E> {
    store(state, next);
    Ok(Turn::Call)
}

/// Takes the value that the body left in `place` before it suspended or delegated.
#[inline(always)]
pub fn take<T>(place: &mut Option<T>) -> T {
    place.take().expect("generated code sets this before it goes on")
}
