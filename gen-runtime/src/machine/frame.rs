//! The frame: the slots beside a state enum, for the locals that are used in place. A slot is an `Option`.
//!
//! This is storage. The public [`Frame`](crate::inspect::Frame) is a view of all of a generator's locals, wherever they are.

/// A piece of a frame, which starts with nothing in it.
pub trait Vacant {
    /// That value. As a constant it takes no room on a debug build's stack.
    const VACANT: Self;
}

impl<T> Vacant for Option<T> {
    const VACANT: Self = None;
}

/// Pieces that are in use together. The later is dropped first, as a local would be.
#[derive(Clone)]
pub struct Both<A, B> {
    /// The piece for what was declared later.
    pub later: B,
    /// The piece for what was declared earlier.
    pub earlier: A,
}

impl<A: Vacant, B: Vacant> Vacant for Both<A, B> {
    const VACANT: Self = Self { later: B::VACANT, earlier: A::VACANT };
}

/// Pieces for scopes that do not overlap.
#[derive(Clone)]
pub enum Either<A, B> {
    /// The first is in use.
    First(A),
    /// The second is in use.
    Second(B),
}

impl<A: Vacant, B> Vacant for Either<A, B> {
    const VACANT: Self = Self::First(A::VACANT);
}

impl<A: Vacant, B: Vacant> Either<A, B> {
    const SECOND: Self = Self::Second(B::VACANT);

    /// The first piece, which takes the place of the other if need be.
    #[inline(always)]
    pub fn start_first(&mut self) -> &mut A {
        if let Self::Second(_) = self {
            reset(self, || Self::VACANT);
        }
        self.first()
    }

    /// The second piece, likewise.
    #[inline(always)]
    pub fn start_second(&mut self) -> &mut B {
        if let Self::First(_) = self {
            reset(self, || Self::SECOND);
        }
        self.second()
    }

    /// The first piece, which is in use.
    #[inline(always)]
    pub fn first(&mut self) -> &mut A {
        let Self::First(piece) = self else { empty_slot() };
        piece
    }

    /// The second piece, which is in use.
    #[inline(always)]
    pub fn second(&mut self) -> &mut B {
        let Self::Second(piece) = self else { empty_slot() };
        piece
    }
}

/// Replaces a piece whose slots have nothing left to drop.
#[inline]
fn reset<T>(piece: &mut T, vacant: impl FnOnce() -> T) {
    core::mem::forget(core::mem::replace(piece, vacant()));
}

/// Stands for a local that is in the frame, and drops it where that local's scope ends. A yield forgets it.
pub struct Slot<'a, T>(pub &'a mut Option<T>);

impl<T> Slot<'_, T> {
    /// The local.
    #[inline(always)]
    pub fn get(&self) -> &T {
        match &*self.0 {
            Some(value) => value,
            None => empty_slot(),
        }
    }

    /// The local, to be changed.
    #[inline(always)]
    pub fn get_mut(&mut self) -> &mut T {
        match self.0 {
            Some(value) => value,
            None => empty_slot(),
        }
    }

    /// Moves the local out.
    #[inline]
    pub fn take(&mut self) -> T {
        super::take(self.0)
    }
}

impl<T> Drop for Slot<'_, T> {
    #[inline(always)]
    fn drop(&mut self) {
        if core::mem::needs_drop::<T>() {
            clear(self.0);
        }
    }
}

/// A function of its own. Inlined in a debug build, it would reserve stack in the body for a second copy of the local.
#[inline]
fn clear<T>(slot: &mut Option<T>) {
    *slot = None;
}

#[cold]
fn empty_slot() -> ! {
    unreachable!("a state's slots are filled before it is stored")
}
