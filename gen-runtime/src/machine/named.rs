//! Keeps rustc's work on a generator's debug information small.
//!
//! A driver's type spells out each stored local, and so each upstream generator and delegate, several times over. Its
//! name would grow exponentially with each level of composition, so the returned type is named after a closure.
//!
//! Where a struct holds another of its own kind, rustc also walks the inner one's type as a tree, to see whether it
//! expands without end. That walk grows as fast. It stops at a struct that seems to expand, so the driver lies in one.

use core::marker::PhantomData;

use super::{Context, Described, Driver, Levels, Machine, Outer, Releasing, Types};
use crate::inspect::view::{Pointed, ShowLocals, Visit};
use crate::inspect::{Code, Frame, Frames};

/// A closure that stands for the type that it returns. A closure's name holds only its function's own parameters.
pub trait Name {
    /// That type.
    type Driver;
}

impl<D, F: FnOnce() -> D> Name for F {
    type Driver = D;
}

/// The driver that `N` stands for.
///
/// With this inside it, a `Machine<(), _>` seems to expand. Nothing else may have the inner type, or rustc
/// would describe it. The last field is there since rustc can crash on a pointer to a struct that ends in a projection.
pub struct Named<N: Name>(Machine<((),), N::Driver>, ());

/// What generated code adds to a driver. These are no methods of a wrapper, since a debug build keeps a copy of the
/// whole state on the stack for each layer that it builds or takes off.
pub trait Build: Driver + Sized {
    /// Adds the description that `Generator` and `Debug` need. It comes after the step closure in the generated code,
    /// so that the types of the locals are known in `locals`. `captured` stands for what the step closure holds.
    #[inline]
    fn described<C, A, L>(self, code: C, captured: A, locals: L) -> Described<Self, (C, A, L)>
    where
        Self: Levels,
        C: Fn() -> &'static Code,
        L: for<'a> Fn(&'a Self::State, &'a A, Visit<'_, 'a>) -> Option<Frame<'a>>,
    {
        Described { view: (code, captured, locals), driver: self }
    }

    /// The same for a generator that delegates. See [`View`](crate::inspect::view::View).
    #[inline]
    fn described_by_pointer<C, A>(
        self,
        code: C,
        captured: A,
        locals: ShowLocals<Self::State, A>,
    ) -> Described<Self, Pointed<C, A>>
    where
        Self: Levels,
        C: Fn() -> &'static Code,
    {
        Described { view: (code, captured, locals), driver: self }
    }

    /// See [`Releasing`].
    #[inline]
    fn releasing(self) -> Releasing<Self> {
        Releasing(Some(self))
    }

    /// The generator, with a type that is named after a closure. The closure is never called.
    #[inline]
    fn named<N: FnOnce() -> Self>(self, _: N) -> Machine<(), Named<N>> {
        Machine(Named(Machine(self, PhantomData), ()), PhantomData)
    }
}

impl<D: Driver> Build for D {}

impl<N: Name> Named<N> {
    #[inline(always)]
    pub(crate) fn driver(&self) -> &N::Driver {
        &self.0.0
    }

    #[inline(always)]
    pub(crate) fn driver_mut(&mut self) -> &mut N::Driver {
        &mut self.0.0
    }
}

impl<N: Name<Driver: Clone>> Clone for Named<N> {
    fn clone(&self) -> Self {
        Self(Machine(self.driver().clone(), PhantomData), ())
    }
}

impl<N: Name<Driver: Driver>> Driver for Named<N> {
    type Types = <N::Driver as Driver>::Types;

    #[inline(always)]
    fn run(&mut self, context: Context<'_, Self::Types>) -> Outer<Self::Types> {
        self.driver_mut().run(context)
    }

    #[inline(always)]
    fn drain(&mut self, sink: &mut dyn FnMut(<Self::Types as Types>::Yield)) -> Outer<Self::Types> {
        self.driver_mut().drain(sink)
    }

    #[inline(always)]
    fn search(&mut self, accepts: impl FnMut(<Self::Types as Types>::Yield) -> bool) {
        self.driver_mut().search(accepts);
    }

    #[inline(always)]
    fn is_finished(&self) -> bool {
        self.driver().is_finished()
    }
}

impl<N: Name<Driver: Frames>> Frames for Named<N> {
    fn code(&self) -> &'static Code {
        self.driver().code()
    }

    #[inline(always)]
    fn state(&self, level: usize) -> Option<u32> {
        self.driver().state(level)
    }

    fn view<'a>(&'a self, level: usize, visit: Visit<'_, 'a>) -> Option<Frame<'a>> {
        self.driver().view(level, visit)
    }
}
