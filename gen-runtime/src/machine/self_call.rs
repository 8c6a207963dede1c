//! What a state stores in place of a delegate, for a `yield_from!` that is or may be a call of the generator itself.

use core::any::type_name_of_val;

use super::{CallOutcome, Close, Delegate, Fault, IntoError, Outcome, OutcomeOf, Progress, Types};
use crate::Signal;
use crate::inspect::Frame;

/// Stands in a caller's state where a delegate would. The callee is the next level of the recursion.
#[derive(Clone, Copy, Default)]
pub struct SelfCall;

impl Close for SelfCall {}

impl<P: Types> Delegate<P> for SelfCall {
    type Return = P::Return;
    type Fault = Fault<P::Error>;

    fn pass(&mut self, _: Signal<P::Input, P::Thrown>) -> Progress<P::Yield, OutcomeOf<Self, P>> {
        unreachable!("signals go to the innermost level")
    }

    fn drain(self, _: &mut dyn FnMut(P::Yield)) -> OutcomeOf<Self, P> {
        unreachable!("a recursive call is made by `Calls::call`")
    }

    #[inline(always)]
    fn of_call(outcome: CallOutcome<P>) -> OutcomeOf<Self, P> {
        outcome.map_failure(|Fault(error)| Fault(P::inject(error)))
    }

    fn frame(&self) -> Option<Frame<'_>> {
        None
    }
}

/// Whether `function` is the one in whose step closure `here` was written.
#[inline]
pub fn is_enclosing_function<F>(function: &F, here: impl Fn()) -> bool {
    type_name_of_val(&here).strip_suffix("::{{closure}}::{{closure}}") == Some(type_name_of_val(function))
}

/// What a boxed generator stores for a call that is spelled as recursion.
pub enum CallOr<D> {
    /// It is recursion. See [`SelfCall`].
    Call,
    /// It called another function, which gave this.
    Other(D),
}

impl<D: Close> Close for CallOr<D> {
    fn close(&mut self) {
        if let Self::Other(delegate) = self {
            delegate.close();
        }
    }
}

impl<P: Types, D: Delegate<P, Return = P::Return, Fault: IntoError<P::Error>>> Delegate<P> for CallOr<D> {
    type Return = P::Return;
    type Fault = Fault<P::Error>;

    fn pass(&mut self, signal: Signal<P::Input, P::Thrown>) -> Progress<P::Yield, OutcomeOf<Self, P>> {
        let Self::Other(delegate) = self else { return Delegate::<P>::pass(&mut SelfCall, signal) };
        match delegate.pass(signal) {
            Progress::Yielded(value) => Progress::Yielded(value),
            Progress::Ended(outcome) => Progress::Ended(outcome.map_failure(|fault| Fault(fault.into_error()))),
        }
    }

    fn drain(self, sink: &mut dyn FnMut(P::Yield)) -> OutcomeOf<Self, P> {
        let Self::Other(delegate) = self else { return Delegate::<P>::drain(SelfCall, sink) };
        delegate.drain(sink).map_failure(|fault| Fault(fault.into_error()))
    }

    #[inline(always)]
    fn of_call(outcome: CallOutcome<P>) -> OutcomeOf<Self, P> {
        <SelfCall as Delegate<P>>::of_call(outcome)
    }

    fn frame(&self) -> Option<Frame<'_>> {
        if let Self::Other(delegate) = self { delegate.frame() } else { None }
    }
}

impl<R, F, T> Outcome<R, F, T> {
    #[inline(always)]
    pub(super) fn map_failure<G>(self, convert: impl FnOnce(F) -> G) -> Outcome<R, G, T> {
        match self {
            Self::Returned(value) => Outcome::Returned(value),
            Self::Failed(fault) => Outcome::Failed(convert(fault)),
            Self::Thrown(error) => Outcome::Thrown(error),
            Self::Closed => Outcome::Closed,
        }
    }
}
