//! `yield_from!` in a body that has a loan. A `GeneratorWith` of the same type is lent it, and any other delegate is not.

use super::Loan;
use crate::inspect::Frame;
use crate::machine::delegate::{Purpose, conclude, translate};
use crate::machine::*;
use crate::{GeneratorWith, Signal};

/// The [`Outcome`] of the delegate `D`.
pub type OutcomeWith<D, P, C> =
    Outcome<<D as DelegateWith<P, C>>::Return, <D as DelegateWith<P, C>>::Fault, <P as Types>::Thrown>;

/// [`Delegate`], in a generator that is lent a `C`.
pub trait DelegateWith<P: Types, C: ?Sized>: Sized {
    /// The value of the `yield_from!`.
    type Return;
    /// Its error, as a [`Fault`] or a [`NoFault`].
    type Fault;

    /// Passes it a signal. If it needs a loan and a drop gives none, it suspends with no value, and the drop
    /// runs only destructors from there.
    fn pass_with(
        &mut self,
        lent: Option<&mut C>,
        signal: Signal<P::Input, P::Thrown>,
    ) -> Progress<Option<P::Yield>, OutcomeWith<Self, P, C>>;

    /// Runs it to its end as a plain loop.
    fn drain_with(self, lent: &mut C, sink: &mut dyn FnMut(P::Yield)) -> OutcomeWith<Self, P, C>;

    /// Its outcome, if it stands for a recursive call.
    fn of_call(_: CallOutcome<P>) -> OutcomeWith<Self, P, C> {
        unreachable!("only `SelfCall` has a callee")
    }

    /// Its frame, if it has one.
    fn frame(&self) -> Option<Frame<'_>>;
}

/// A delegate that takes no loan. Each row is `[generics] Type;`.
macro_rules! unlent {
    ($([$($generics:tt)*] $ty:ty;)*) => {$(
        impl<P: Types, C: ?Sized, $($generics)*> DelegateWith<P, C> for $ty
        where
            Self: Delegate<P>,
        {
            type Return = <Self as Delegate<P>>::Return;
            type Fault = <Self as Delegate<P>>::Fault;

            #[inline(always)]
            fn pass_with(
                &mut self,
                _: Option<&mut C>,
                signal: Signal<P::Input, P::Thrown>,
            ) -> Progress<Option<P::Yield>, OutcomeOf<Self, P>> {
                self.pass(signal).map(Some)
            }

            #[inline(always)]
            fn drain_with(self, _: &mut C, sink: &mut dyn FnMut(P::Yield)) -> OutcomeOf<Self, P> {
                self.drain(sink)
            }

            #[inline(always)]
            fn of_call(outcome: CallOutcome<P>) -> OutcomeOf<Self, P> {
                <Self as Delegate<P>>::of_call(outcome)
            }

            fn frame(&self) -> Option<Frame<'_>> {
                Delegate::<P>::frame(self)
            }
        }
    )*};
}

unlent! {
    [I, F] Iterate<I, F>;
    [G, I, E, R] Forward<G, I, E, R>;
    [] SelfCall;
}

/// A `GeneratorWith` as a delegate.
#[derive(Clone)]
pub struct ForwardWith<G, I, E, R>(pub(crate) Forward<G, I, E, R>);

impl<G, I, E, R> ForwardWith<G, I, E, R> {
    /// Its values are passed on as they are.
    #[inline(always)]
    pub fn coercing<P: Types>(self, _: P, _: impl Fn(P::Yield) -> P::Yield) -> Self {
        self
    }
}

impl<P, C: ?Sized, G, I, E, R> DelegateWith<P, C> for ForwardWith<G, I, E, R>
where
    P: Types,
    G: GeneratorWith<C, Yield = P::Yield>,
    I: InputMode<G::Input, P::Input>,
    E: ErrorMode<G::Error, P::Thrown>,
    R: ReturnMode<G::Return>,
{
    type Return = G::Return;
    type Fault = E::Fault;

    #[inline(always)]
    fn pass_with(
        &mut self,
        lent: Option<&mut C>,
        signal: Signal<P::Input, P::Thrown>,
    ) -> Progress<Option<P::Yield>, OutcomeWith<Self, P, C>> {
        let Forward { generator, errors, .. } = &mut self.0;
        let signal = match translate(signal, generator.status(), I::signal, errors, R::already_finished) {
            Ok(signal) => signal,
            Err(outcome) => return Progress::Ended(outcome),
        };
        let purpose = Purpose::of(&signal);
        let step = match lent {
            Some(lent) => generator.advance_with(lent, signal),
            None if purpose == Purpose::Close => generator.close_unlent(),
            None => return Progress::Yielded(None),
        };
        conclude(step, purpose, errors).map(Some)
    }

    #[inline(always)]
    fn drain_with(self, lent: &mut C, sink: &mut dyn FnMut(P::Yield)) -> OutcomeWith<Self, P, C> {
        let Forward { mut generator, errors, modes } = self.0;
        Delegate::<P>::drain(Forward { generator: generator.with(lent), errors, modes }, sink)
    }

    fn frame(&self) -> Option<Frame<'_>> {
        self.0.generator.frame()
    }
}

impl<P: Types, C: ?Sized, D> DelegateWith<P, C> for CallOr<D>
where
    D: DelegateWith<P, C, Return = P::Return, Fault: IntoError<P::Error>>,
{
    type Return = P::Return;
    type Fault = Fault<P::Error>;

    fn pass_with(
        &mut self,
        lent: Option<&mut C>,
        signal: Signal<P::Input, P::Thrown>,
    ) -> Progress<Option<P::Yield>, OutcomeWith<Self, P, C>> {
        let Self::Other(delegate) = self else { return DelegateWith::<P, C>::pass_with(&mut SelfCall, lent, signal) };
        match delegate.pass_with(lent, signal) {
            Progress::Yielded(value) => Progress::Yielded(value),
            Progress::Ended(outcome) => Progress::Ended(outcome.map_failure(|fault| Fault(fault.into_error()))),
        }
    }

    fn drain_with(self, lent: &mut C, sink: &mut dyn FnMut(P::Yield)) -> OutcomeWith<Self, P, C> {
        let Self::Other(delegate) = self else { return Delegate::<P>::drain(SelfCall, sink) };
        delegate.drain_with(lent, sink).map_failure(|fault| Fault(fault.into_error()))
    }

    #[inline(always)]
    fn of_call(outcome: CallOutcome<P>) -> OutcomeWith<Self, P, C> {
        <SelfCall as Delegate<P>>::of_call(outcome)
    }

    fn frame(&self) -> Option<Frame<'_>> {
        if let Self::Other(delegate) = self { delegate.frame() } else { None }
    }
}

impl<C: ?Sized> Loan<'_, C> {
    /// As [`Context::enter`].
    #[inline(always)]
    pub fn enter<P: Types, D: DelegateWith<P, C>>(
        &mut self,
        context: &mut Context<'_, P>,
        delegate: D,
    ) -> Result<OutcomeWith<D, P, C>, D> {
        match (&mut self.0, &mut context.sink) {
            (Some(lent), Some(sink)) => Ok(delegate.drain_with(lent, *sink)),
            _ => Err(delegate),
        }
    }

    /// As [`Context::forward`].
    #[inline(always)]
    pub fn forward<P: Types, D: DelegateWith<P, C>>(
        &mut self,
        context: &mut Context<'_, P>,
        delegate: &mut D,
    ) -> Progress<TurnOf<P>, OutcomeWith<D, P, C>> {
        delegate.pass_with(self.0.as_deref_mut(), context.signal()).map(Turn::suspended)
    }

    /// As [`Calls::forward`].
    #[cfg(feature = "alloc")]
    #[inline(always)]
    pub fn forward_call<P: Types, S, D: DelegateWith<P, C>>(
        &mut self,
        calls: &mut Calls<'_, P, S>,
        context: &mut Context<'_, P>,
        delegate: &mut D,
    ) -> Progress<TurnOf<P>, OutcomeWith<D, P, C>> {
        match calls.outcome.take() {
            Some(outcome) => Progress::Ended(D::of_call(outcome)),
            None => self.forward(context, delegate),
        }
    }

    /// As [`delegate_frame`].
    pub fn delegate_frame<P: Types, D: DelegateWith<P, C>>(_: P, delegate: &D) -> Option<Frame<'_>> {
        delegate.frame()
    }
}
