//! Chooses whether the operand of a `yield_from!` is lent the parent's loan. As in `machine/select.rs`, method resolution
//! makes the choice.

use core::marker::PhantomData;

use super::{ForwardWith, Loan};
use crate::machine::{Forward, Operand};
use crate::{GeneratorWith, With};

impl<C: ?Sized> Loan<'_, C> {
    /// The question whether `operand` takes this loan.
    #[inline(always)]
    pub fn probe<T>(&self, _: &T) -> Borrower<T, C> {
        Borrower(PhantomData)
    }
}

/// The type of a `yield_from!`'s operand, and that of the loan.
pub struct Borrower<T, C: ?Sized>(pub(crate) PhantomData<fn(&T, &C)>);

/// The choice for a `GeneratorWith<C>`.
pub trait TakesLoan<T, C: ?Sized> {
    /// The choice.
    #[inline(always)]
    fn choice(&self) -> Lent<T, C> {
        Lent(Borrower(PhantomData))
    }
}

impl<T: GeneratorWith<C>, C: ?Sized> TakesLoan<T, C> for &Borrower<T, C> {}

/// The choice for any other operand.
pub trait TakesNoLoan<T> {
    /// The choice.
    #[inline(always)]
    fn choice(&self) -> NotLent<T> {
        NotLent(PhantomData)
    }
}

impl<T, C: ?Sized> TakesNoLoan<T> for Borrower<T, C> {}

/// The operand is lent the value.
pub struct Lent<T, C: ?Sized>(Borrower<T, C>);

impl<T, C: ?Sized> Lent<T, C> {
    /// The delegate.
    #[inline(always)]
    pub fn adapt<I, E, R>(&self, delegate: Forward<T, I, E, R>) -> ForwardWith<T, I, E, R> {
        ForwardWith(delegate)
    }
}

/// The operand is not.
pub struct NotLent<T>(PhantomData<fn() -> T>);

impl<T> NotLent<T> {
    /// The delegate.
    #[inline(always)]
    pub fn adapt<D>(&self, delegate: D) -> D {
        delegate
    }
}

/// Names the type that stands for the operand in the choices of `machine/select.rs`.
pub trait StandIn {
    /// That type.
    type Operand;
}

/// Those choices know only `Generator`, which a `GeneratorWith` is by way of its view.
impl<'a, T, C: ?Sized> StandIn for &'a Lent<T, C> {
    type Operand = With<'a, T, C>;
}

impl<T> StandIn for &NotLent<T> {
    type Operand = T;
}

impl<T, P> Operand<T, P> {
    /// The same, for the type that stands for the operand.
    #[inline(always)]
    pub fn seen_by<S: StandIn>(self, _: S) -> Operand<S::Operand, P> {
        Operand(PhantomData)
    }
}

/// As `delegate!`. `$loan` has a method `probe`.
#[doc(hidden)]
#[macro_export]
macro_rules! __delegate_with {
    ($loan:expr, $types:expr, $input:ident, $operand:ident) => {{
        use $crate::__private::{TakesLoan as _, TakesNoLoan as _};
        let choice = (&&$loan.probe(&$operand)).choice();
        choice.adapt($crate::__private::delegate!($types, $input, $operand, choice))
    }};
}
