//! What the step closure captures by itself: a name that may be a function or a local, or one that only a macro uses.

use core::mem;

use super::{Context, Current, Driver, DriverWith, Levels, Outer, Run, State, Stepper, Types, stepper};
use crate::Step;
use crate::typeck::Answer;

/// A driver that is dropped as soon as its body has finished, and with it whatever its step closure has captured.
#[derive(Clone)]
pub struct Releasing<D>(pub(super) Option<D>);

/// Gives `machine` back. If the answer is yes, the build fails unless its step closure has captured nothing.
#[inline(always)]
pub fn capturing_nothing<A: Answer, D: Driver + Captures>(_: A, machine: D) -> D {
    const {
        assert!(
            !A::HOLDS || D::CAPTURED_SIZE == 0,
            "a macro in this block may use a variable that it is not given, and would get a copy of its own: pass the variable to it, or start the block with `let name = name;` for each variable that is only called or only given to macros"
        );
    }
    machine
}

/// As `stepper`, for a closure that must not change its captures. A macro from the enclosing function may have
/// captured a copy of a variable that the state holds too, and the two would then differ.
#[inline(always)]
pub fn unchanging_stepper<P: Types, S: State, F>(types: P, state: S, step: F) -> Stepper<P, S, F>
where
    F: Fn(Current<'_, S>, &mut Context<'_, P>) -> Run<P>,
{
    stepper(types, state, step)
}

/// A driver with a step closure.
pub trait Captures {
    /// The size of that closure.
    const CAPTURED_SIZE: usize;
}

/// Drops the driver if a run has finished it, whether that run returns or panics.
struct Release<'a, D: Levels>(&'a mut Option<D>);

impl<D: Levels> Drop for Release<'_, D> {
    #[inline(always)]
    fn drop(&mut self) {
        if mem::needs_drop::<D>() && self.0.as_ref().and_then(|driver| driver.level(0)?.number()).is_none() {
            *self.0 = None;
        }
    }
}

impl<D: Driver + Levels> Driver for Releasing<D> {
    type Types = D::Types;

    #[inline(always)]
    fn run(&mut self, context: Context<'_, D::Types>) -> Outer<D::Types> {
        Release(&mut self.0).0.as_mut().map_or(Step::Exhausted, |driver| driver.run(context))
    }

    #[inline(always)]
    fn is_finished(&self) -> bool {
        self.0.as_ref().is_none_or(D::is_finished)
    }
}

impl<C: ?Sized, D: DriverWith<C> + Levels> DriverWith<C> for Releasing<D> {
    #[inline(always)]
    fn run_with(&mut self, lent: &mut C, context: Context<'_, D::Types>) -> Outer<D::Types> {
        Release(&mut self.0).0.as_mut().map_or(Step::Exhausted, |driver| driver.run_with(lent, context))
    }
}

impl<D: Levels> Levels for Releasing<D> {
    type State = D::State;

    #[inline(always)]
    fn level(&self, level: usize) -> Option<&D::State> {
        self.0.as_ref()?.level(level)
    }
}
