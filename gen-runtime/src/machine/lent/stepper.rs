//! The drivers of a step closure that takes a loan.
//!
//! The lent type may have lifetimes that differ at each resume, so no driver's type can mention it. The step closure
//! `F` is bound to it only where a loan is given. Where there is none, a second closure `U` calls the first.

use core::marker::PhantomData;

use super::{DriverWith, Loan};
use crate::machine::stepper::{close, resume};
use crate::machine::{Context, Current, Driver, Levels, Outer, Run, State, Turn, Types};

/// The types of a step closure's parameters. No bound can give them to it, since that would fix the loan's lifetimes.
pub struct Parameters<P, S>(PhantomData<fn() -> (P, S)>);

impl<P, S> Clone for Parameters<P, S> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<P, S> Copy for Parameters<P, S> {}

impl<P: Types, S> Parameters<P, S> {
    /// Those of a generator with these types and this first state.
    #[inline(always)]
    pub fn of(_: P, _: &S) -> Self {
        Self(PhantomData)
    }

    /// Gives the closure its types, from code that never runs.
    pub fn are(self, _: &mut S, _: &mut Context<'_, P>) -> Run<P> {
        Ok(Turn::Exit)
    }
}

/// The closure that calls the step closure `F` with no loan.
pub trait Unlent<P: Types, S, F>: Fn(&mut F, Current<'_, S>, &mut Context<'_, P>) -> Run<P> {}

impl<P: Types, S, F, U: Fn(&mut F, Current<'_, S>, &mut Context<'_, P>) -> Run<P>> Unlent<P, S, F> for U {}

/// As [`Stepper`](crate::machine::Stepper).
#[derive(Clone)]
pub struct StepperWith<P: Types, S: State, F, U: Unlent<P, S, F>> {
    types: PhantomData<P>,
    pub(crate) state: S,
    step: F,
    unlent: U,
}

/// A generator that takes a loan, and does not call itself.
#[inline]
pub fn stepper_with<P: Types, S: State, F, U>(_: P, state: S, step: F, unlent: U) -> StepperWith<P, S, F, U>
where
    U: Fn(&mut F, Current<'_, S>, &mut Context<'_, P>) -> Run<P>,
{
    StepperWith { types: PhantomData, state, step, unlent }
}

impl<P: Types, S: State, F, U: Unlent<P, S, F>> Driver for StepperWith<P, S, F, U> {
    type Types = P;

    fn run(&mut self, mut context: Context<'_, P>) -> Outer<P> {
        P::outer(resume(&mut self.state, &mut context, |state, context| (self.unlent)(&mut self.step, state, context)))
    }

    #[inline(always)]
    fn is_finished(&self) -> bool {
        self.state.number().is_none()
    }
}

impl<C: ?Sized, P: Types, S: State, F, U: Unlent<P, S, F>> DriverWith<C> for StepperWith<P, S, F, U>
where
    F: FnMut(Current<'_, S>, &mut Context<'_, P>, Loan<'_, C>) -> Run<P>,
{
    #[inline(always)]
    fn run_with(&mut self, lent: &mut C, mut context: Context<'_, P>) -> Outer<P> {
        P::outer(resume(
            &mut self.state,
            &mut context,
            #[inline(always)]
            |state, context| (self.step)(state, context, Loan::new(Some(lent))),
        ))
    }
}

impl<P: Types, S: State, F, U: Unlent<P, S, F>> Drop for StepperWith<P, S, F, U> {
    #[inline]
    fn drop(&mut self) {
        close(&mut self.state, |state, context| (self.unlent)(&mut self.step, state, context));
    }
}

impl<P: Types, S: State, F, U: Unlent<P, S, F>> Levels for StepperWith<P, S, F, U> {
    type State = S;

    #[inline(always)]
    fn level(&self, level: usize) -> Option<&S> {
        (level == 0).then_some(&self.state)
    }
}

#[cfg(feature = "alloc")]
pub use recursive::*;

#[cfg(feature = "alloc")]
mod recursive {
    use super::*;
    use crate::machine::Calls;
    use crate::machine::recursive::Stack;

    impl<P: Types, S> Parameters<P, S> {
        /// As [`are`](Self::are), for a body that calls itself.
        pub fn are_recursive(self, _: &mut S, _: &mut Context<'_, P>, _: Calls<'_, P, S>) -> Run<P> {
            Ok(Turn::Exit)
        }
    }

    /// As [`Unlent`].
    pub trait RecursiveUnlent<P: Types, S, F>:
        Fn(&mut F, Current<'_, S>, &mut Context<'_, P>, Calls<'_, P, S>) -> Run<P>
    {
    }

    impl<P: Types, S, F, U> RecursiveUnlent<P, S, F> for U where
        U: Fn(&mut F, Current<'_, S>, &mut Context<'_, P>, Calls<'_, P, S>) -> Run<P>
    {
    }

    /// As [`Recursive`](crate::machine::Recursive).
    #[derive(Clone)]
    pub struct RecursiveWith<P: Types, S: State, F, U: RecursiveUnlent<P, S, F>> {
        types: PhantomData<P>,
        pub(crate) stack: Stack<S>,
        step: F,
        unlent: U,
    }

    /// A generator that takes a loan, and calls itself.
    #[inline]
    pub fn recursive_with<P: Types, S: State, F, U>(_: P, state: S, step: F, unlent: U) -> RecursiveWith<P, S, F, U>
    where
        U: Fn(&mut F, Current<'_, S>, &mut Context<'_, P>, Calls<'_, P, S>) -> Run<P>,
    {
        RecursiveWith { types: PhantomData, stack: Stack::new(state), step, unlent }
    }

    impl<P: Types, S: State, F, U: RecursiveUnlent<P, S, F>> Driver for RecursiveWith<P, S, F, U> {
        type Types = P;

        fn run(&mut self, context: Context<'_, P>) -> Outer<P> {
            self.stack.run(context, &mut |state, context, calls| (self.unlent)(&mut self.step, state, context, calls))
        }

        #[inline(always)]
        fn is_finished(&self) -> bool {
            self.stack.is_finished()
        }
    }

    impl<C: ?Sized, P: Types, S: State, F, U: RecursiveUnlent<P, S, F>> DriverWith<C> for RecursiveWith<P, S, F, U>
    where
        F: FnMut(Current<'_, S>, &mut Context<'_, P>, Calls<'_, P, S>, Loan<'_, C>) -> Run<P>,
    {
        #[inline(always)]
        fn run_with(&mut self, lent: &mut C, context: Context<'_, P>) -> Outer<P> {
            self.stack
                .run(context, &mut |state, context, calls| (self.step)(state, context, calls, Loan::new(Some(lent))))
        }
    }

    impl<P: Types, S: State, F, U: RecursiveUnlent<P, S, F>> Drop for RecursiveWith<P, S, F, U> {
        fn drop(&mut self) {
            self.stack.close(&mut |state, context, calls| (self.unlent)(&mut self.step, state, context, calls));
        }
    }

    impl<P: Types, S: State, F, U: RecursiveUnlent<P, S, F>> Levels for RecursiveWith<P, S, F, U> {
        type State = S;

        #[inline(always)]
        fn level(&self, level: usize) -> Option<&S> {
            self.stack.level(level)
        }
    }
}
