//! `#[generator(with = ..)]`: the loan that a body is given at each resume, and `GeneratorWith` over any driver.
//!
//! A driver that takes a loan is also a plain [`Driver`], which runs the body with none. A drop uses that.

mod delegate;
mod select;
mod stepper;

pub use delegate::*;
pub use select::*;
pub use stepper::*;

use super::{Context, Counted, Described, Driver, Levels, Machine, Name, Named, Outer, Types};
use crate::inspect::view::View;
use crate::inspect::{Code, Frame, Frames};
use crate::{GeneratorWith, Signal, Status, Step};

/// What the step closure is lent, unless a drop runs it.
pub struct Loan<'a, C: ?Sized>(Option<&'a mut C>);

impl<'a, C: ?Sized> Loan<'a, C> {
    /// The loan of `lent`, or the lack of one.
    #[inline(always)]
    pub fn new(lent: Option<&'a mut C>) -> Self {
        Self(lent)
    }

    /// Whether there is a value.
    #[inline(always)]
    pub fn is_lent(&self) -> bool {
        self.0.is_some()
    }

    /// The value, until the next yield.
    #[inline(always)]
    pub fn value(&mut self) -> &mut C {
        self.0.as_deref_mut().expect("generated code checks for the loan wherever a drop can run it")
    }
}

/// Runs a body that is lent a `C`.
pub trait DriverWith<C: ?Sized>: Driver {
    /// [`Driver::run`], with the loan.
    fn run_with(&mut self, lent: &mut C, context: Context<'_, Self::Types>) -> Outer<Self::Types>;
}

impl<C: ?Sized, D: DriverWith<C> + Levels, V: View<D::State>> DriverWith<C> for Described<D, V> {
    #[inline(always)]
    fn run_with(&mut self, lent: &mut C, context: Context<'_, D::Types>) -> Outer<D::Types> {
        self.driver.run_with(lent, context)
    }
}

impl<C: ?Sized, N: Name<Driver: DriverWith<C>>> DriverWith<C> for Named<N> {
    #[inline(always)]
    fn run_with(&mut self, lent: &mut C, context: Context<'_, Self::Types>) -> Outer<Self::Types> {
        self.driver_mut().run_with(lent, context)
    }
}

impl<C: ?Sized, D: DriverWith<C>> DriverWith<C> for Counted<D> {
    #[inline(always)]
    fn run_with(&mut self, lent: &mut C, context: Context<'_, D::Types>) -> Outer<D::Types> {
        self.counting(context, |driver, context| driver.run_with(lent, context))
    }
}

impl<C: ?Sized, P: Types, D: DriverWith<C, Types = P> + Frames> GeneratorWith<C> for Machine<(), D> {
    type Yield = P::Yield;
    type Input = P::Input;
    type Return = P::Return;
    type Error = P::Thrown;

    #[inline]
    fn advance_with(&mut self, lent: &mut C, signal: Signal<P::Input, P::Thrown>) -> Outer<P> {
        self.0.run_with(lent, Context { signal, sink: None })
    }

    #[inline]
    fn status(&self) -> Status {
        Status::of_state(self.0.state(0))
    }

    #[inline]
    fn run_to_end_with(&mut self, lent: &mut C, sink: &mut dyn FnMut(P::Yield)) -> Outer<P> {
        // A body suspends in spite of the sink if it has cleanups.
        loop {
            match self.0.run_with(lent, Context { signal: Signal::Resume, sink: Some(sink) }) {
                Step::Yielded(value) => sink(value),
                end => return end,
            }
        }
    }

    #[inline]
    fn close_unlent(&mut self) -> Outer<P> {
        self.0.run(Context { signal: Signal::Close, sink: None })
    }

    #[inline]
    fn items_left(&self) -> Option<usize> {
        self.0.items_left()
    }

    fn code(&self) -> Option<&'static Code> {
        Some(self.0.code())
    }

    fn frame(&self) -> Option<Frame<'_>> {
        Frame::at(&self.0, 0)
    }
}
