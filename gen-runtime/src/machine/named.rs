//! Keeps the name of a generator's type short.
//!
//! A driver's type spells out each stored local, and so each upstream generator and delegate, several times over. rustc
//! writes such names into debug information, where they would grow exponentially with each level of composition.

use super::{Context, Driver, Machine, Outer};
use crate::inspect::view::Visit;
use crate::inspect::{Code, Frame, Frames};

/// A closure that stands for the type that it returns. A closure's name holds only its function's own parameters.
pub trait Name {
    /// That type.
    type Driver;
}

impl<D, F: FnOnce() -> D> Name for F {
    type Driver = D;
}

/// The driver that `N` stands for. rustc can crash on a pointer to a struct whose last field is such a projection.
pub struct Named<N: Name>(pub(crate) N::Driver, pub(super) ());

impl<D> Machine<D> {
    /// The same generator, with a type that is named after a closure. The closure is never called.
    #[inline]
    pub fn named<N: FnOnce() -> D>(self, _: N) -> Machine<Named<N>> {
        Machine(Named(self.0, ()))
    }
}

impl<N: Name<Driver: Clone>> Clone for Named<N> {
    fn clone(&self) -> Self {
        Self(self.0.clone(), ())
    }
}

impl<N: Name<Driver: Driver>> Driver for Named<N> {
    type Types = <N::Driver as Driver>::Types;

    #[inline(always)]
    fn run(&mut self, context: Context<'_, Self::Types>) -> Outer<Self::Types> {
        self.0.run(context)
    }

    #[inline(always)]
    fn is_finished(&self) -> bool {
        self.0.is_finished()
    }
}

impl<N: Name<Driver: Frames>> Frames for Named<N> {
    fn code(&self) -> &'static Code {
        self.0.code()
    }

    #[inline(always)]
    fn state(&self, level: usize) -> Option<u32> {
        self.0.state(level)
    }

    fn view<'a>(&'a self, level: usize, visit: Visit<'_, 'a>) -> Option<Frame<'a>> {
        self.0.view(level, visit)
    }
}
