//! The driver of an iterator that has no handler. Its step closure owns its state.
//!
//! Its type so mentions an upstream generator as seldom as any can. rustc walks that type for its debug information,
//! and each further mention would multiply the work at each stage of a pipeline.

use core::marker::PhantomData;

use super::stepper::FinishInTurn;
use super::{Context, Driver, Machine, Outer, Run, State, Turn, Types};
use crate::Step;

/// Drives a body that is only ever resumed and dropped.
#[derive(Clone)]
pub struct Plain<P, F> {
    #[expect(dead_code, reason = "it carries only its type")]
    types: P,
    step: F,
    /// The closure cannot be asked through a shared reference.
    is_finished: bool,
}

/// An iterator that has no handler.
#[inline]
pub fn plain<P: Types, F: FnMut(&mut Context<'_, P>) -> Run<P>>(types: P, step: F) -> Machine<(), Plain<P, F>> {
    Machine(Plain { types, step, is_finished: false }, PhantomData)
}

impl<P: Types, F: FnMut(&mut Context<'_, P>) -> Run<P>> Driver for Plain<P, F> {
    type Types = P;

    #[inline(always)]
    fn run(&mut self, mut context: Context<'_, P>) -> Outer<P> {
        // A panic finishes it too.
        self.is_finished = true;
        match (self.step)(&mut context) {
            Ok(Turn::Yield(value)) => {
                self.is_finished = false;
                Step::Yielded(value)
            }
            run => P::outer_rarely(run),
        }
    }

    #[inline(always)]
    fn is_finished(&self) -> bool {
        self.is_finished
    }
}

/// The state of such an iterator, if dropping it must close a delegate or drop its locals in turn.
#[derive(Clone)]
pub struct Closer<S: State>(pub S);

impl<S: State> Closer<S> {
    /// The state, for [`resume`](super::resume). As a field, it alone would be captured.
    #[inline(always)]
    pub fn state(&mut self) -> &mut S {
        &mut self.0
    }
}

impl<S: State> Drop for Closer<S> {
    #[inline]
    fn drop(&mut self) {
        FinishInTurn(&mut self.0).0.close_delegate();
    }
}
