//! What `Generator`, `Debug` and `Snapshot` add to a driver of enum states.

use super::{Context, Driver, Levels, Outer, State};
use crate::inspect::view::{View, Visit};
use crate::inspect::{Code, Frame, Frames};

/// A driver and the means to inspect it. rustc can crash on a struct that ends in a projection, so that comes first.
pub struct Described<D: Levels, V: View<D::State>> {
    pub(crate) view: V::Held,
    pub(crate) driver: D,
}

impl<D: Levels + Clone, V: View<D::State, Held: Clone>> Clone for Described<D, V> {
    fn clone(&self) -> Self {
        Self { view: self.view.clone(), driver: self.driver.clone() }
    }
}

impl<D: Driver + Levels, V: View<D::State>> Driver for Described<D, V> {
    type Types = D::Types;

    #[inline(always)]
    fn run(&mut self, context: Context<'_, D::Types>) -> Outer<D::Types> {
        self.driver.run(context)
    }

    #[inline(always)]
    fn is_finished(&self) -> bool {
        self.driver.is_finished()
    }
}

impl<D: Levels, V: View<D::State>> Frames for Described<D, V> {
    fn code(&self) -> &'static Code {
        V::code(&self.view)
    }

    #[inline(always)]
    fn state(&self, level: usize) -> Option<u32> {
        self.driver.level(level)?.number()
    }

    fn view<'a>(&'a self, level: usize, visit: Visit<'_, 'a>) -> Option<Frame<'a>> {
        V::view(&self.view, self.driver.level(level)?, visit)
    }
}
