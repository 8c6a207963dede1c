//! A receiver, a callee or a compared place that is read before a yield, if the answer to a question is yes.

use core::fmt;

use super::{Answer, Ask, No, Released, Skip, TypeOf, Yes};

/// An answer that, if it is yes, keeps a copy of a `T`.
pub trait Copies<T: ?Sized> {
    /// The copy, or `Released`.
    type Duplicate;

    /// Makes it.
    fn copy(place: &T) -> Self::Duplicate;

    /// The copy, if there is one.
    fn copied(kept: &Self::Duplicate) -> &T;
}

impl<T: Copy> Copies<T> for Yes {
    type Duplicate = T;

    #[inline(always)]
    fn copy(place: &T) -> T {
        *place
    }

    #[inline(always)]
    fn copied(kept: &T) -> &T {
        kept
    }
}

impl<T: ?Sized> Copies<T> for No {
    type Duplicate = Released;

    fn copy(_: &T) -> Released {
        Released
    }

    fn copied(_: &Released) -> &T {
        unreachable!()
    }
}

impl<A: Answer> Ask<A> {
    /// Keeps a value. See [`Answer::put`].
    #[inline(always)]
    pub fn put<T>(self, proof: A::IfYes, value: T) -> A::Kept<T> {
        A::put(proof, value)
    }

    /// What stands for a value that is not kept.
    #[inline(always)]
    pub fn skip<S>(self, proof: A::IfNo) -> S
    where
        A: Skip<S>,
    {
        A::skip(proof)
    }

    /// The value that `put` kept.
    #[inline(always)]
    pub fn taken<T>(self, _: TypeOf<T>, kept: A::Kept<T>) -> T {
        A::take(A::yes(), kept)
    }

    /// See [`Copies::copy`].
    #[inline(always)]
    pub fn copy<T: ?Sized>(self, _: A::IfYes, place: &T) -> A::Duplicate
    where
        A: Copies<T>,
    {
        A::copy(place)
    }

    /// See [`Copies::copied`].
    #[inline(always)]
    pub fn copied<T: ?Sized>(self, _: TypeOf<T>, kept: &A::Duplicate) -> &T
    where
        A: Copies<T>,
    {
        A::copied(kept)
    }
}

/// An operand of an assertion that has failed. It prints as the operand does, and is not compared again.
pub struct Compared<'a, T: ?Sized, const ARE_EQUAL: bool>(pub &'a T);

impl<T: ?Sized, U: ?Sized, const ARE_EQUAL: bool> PartialEq<Compared<'_, U, ARE_EQUAL>> for Compared<'_, T, ARE_EQUAL> {
    fn eq(&self, _: &Compared<'_, U, ARE_EQUAL>) -> bool {
        ARE_EQUAL
    }
}

impl<T: fmt::Debug + ?Sized, const ARE_EQUAL: bool> fmt::Debug for Compared<'_, T, ARE_EQUAL> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

/// Moves or copies a variable if the answer is yes.
#[doc(hidden)]
#[macro_export]
macro_rules! __take_if {
    ($ask:ident, $variable:expr) => {
        if $ask.holds() { $ask.put($ask.yes(), $variable) } else { $ask.skip($ask.no()) }
    };
}

/// Copies a place if the answer is yes, and otherwise does not evaluate it.
#[doc(hidden)]
#[macro_export]
macro_rules! __copy_if {
    ($ask:ident, $borrow:expr) => {
        if $ask.holds() { $ask.copy($ask.yes(), $borrow) } else { $ask.skip($ask.no()) }
    };
}

/// Evaluates the first expression if the answer is yes, and the second if not.
#[doc(hidden)]
#[macro_export]
macro_rules! __either {
    ($ask:ident, $if_yes:expr, $if_no:expr) => {
        if $ask.holds() {
            $ask.yes();
            $if_yes
        } else {
            $ask.no();
            $if_no
        }
    };
}
