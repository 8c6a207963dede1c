//! Booleans as types, and the code that depends on one.
//!
//! A call whose result type is uninhabited ends its branch, and the borrow checker does not look further. So each
//! branch on an answer starts with [`Ask::yes`] or [`Ask::no`], and the branch that is not taken may mention a value
//! that has moved, or one that could not be stored.

use core::{convert::Infallible, marker::PhantomData};

use super::{Extract, Refill, TypeOf};

/// True.
#[derive(Clone, Copy)]
pub struct Yes;

/// False.
#[derive(Clone, Copy)]
pub struct No;

/// What a state holds in place of a local that was not kept.
#[derive(Clone, Copy)]
pub struct Released;

/// `Yes` or `No`.
pub trait Answer: Copy {
    /// The answer at run time.
    const HOLDS: bool;
    /// Uninhabited unless the answer is yes.
    type IfYes;
    /// Uninhabited unless the answer is no.
    type IfNo;
    /// What a state holds for a `T` that it keeps only if the answer is yes: `T` itself, or `Released`.
    type Kept<T>;

    /// Panics unless the answer is yes.
    fn yes() -> Self::IfYes;
    /// Panics unless the answer is no.
    fn no() -> Self::IfNo;
    /// Keeps `value`.
    fn put<T>(proof: Self::IfYes, value: T) -> Self::Kept<T>;
    /// The value that `put` kept.
    fn take<T>(proof: Self::IfYes, kept: Self::Kept<T>) -> T;
}

impl Answer for Yes {
    const HOLDS: bool = true;
    type IfYes = ();
    type IfNo = Infallible;
    type Kept<T> = T;

    #[inline(always)]
    fn yes() {}

    fn no() -> Infallible {
        unreachable!()
    }

    #[inline(always)]
    fn put<T>((): (), value: T) -> T {
        value
    }

    #[inline(always)]
    fn take<T>((): (), kept: T) -> T {
        kept
    }
}

impl Answer for No {
    const HOLDS: bool = false;
    type IfYes = Infallible;
    type IfNo = ();
    type Kept<T> = Released;

    fn yes() -> Infallible {
        unreachable!()
    }

    #[inline(always)]
    fn no() {}

    fn put<T>(proof: Infallible, _: T) -> Released {
        match proof {}
    }

    fn take<T>(proof: Infallible, _: Released) -> T {
        match proof {}
    }
}

// The operators are inherent methods, so that generated code needs no trait in scope.
#[expect(missing_docs, clippy::should_implement_trait)]
impl Yes {
    pub fn not(self) -> No {
        No
    }

    pub fn and<A>(self, other: A) -> A {
        other
    }

    pub fn or<A>(self, _: A) -> Self {
        self
    }

    pub fn pick<A, B>(self, if_yes: A, _: B) -> A {
        if_yes
    }
}

#[expect(missing_docs, clippy::should_implement_trait)]
impl No {
    pub fn not(self) -> Yes {
        Yes
    }

    pub fn and<A>(self, _: A) -> Self {
        self
    }

    pub fn or<A>(self, other: A) -> A {
        other
    }

    pub fn pick<A, B>(self, _: A, if_no: B) -> B {
        if_no
    }
}

/// An answer that, if it is no, gives the `S` that stands for a value which is not kept.
pub trait Skip<S>: Answer {
    /// That stand-in.
    fn skip(proof: Self::IfNo) -> S;
}

impl<S> Skip<S> for Yes {
    fn skip(proof: Infallible) -> S {
        match proof {}
    }
}

impl Skip<Released> for No {
    #[inline(always)]
    fn skip((): ()) -> Released {
        Released
    }
}

/// A question whose answer `A` is left to inference.
pub struct Ask<A>(PhantomData<A>);

impl<A> Clone for Ask<A> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<A> Copy for Ask<A> {}

impl<A: Answer> Ask<A> {
    /// A question that is not answered yet.
    pub const LATER: Self = Self(PhantomData);

    /// Answers it.
    pub fn is(self, _: A) {}

    /// The answer, for another question to build on.
    pub fn answer(self) -> A {
        unreachable!()
    }

    /// The answer at run time.
    #[inline(always)]
    pub fn holds(self) -> bool {
        A::HOLDS
    }

    /// Ends the branch unless the answer is yes.
    #[inline(always)]
    pub fn yes(self) -> A::IfYes {
        A::yes()
    }

    /// Ends the branch unless the answer is no.
    #[inline(always)]
    pub fn no(self) -> A::IfNo {
        A::no()
    }

    /// See [`Refill`].
    #[inline(always)]
    pub fn vacant<T>(self, proof: A::IfYes) -> T
    where
        A: Refill<T>,
    {
        A::vacant(proof)
    }

    /// See [`Extract`].
    #[inline(always)]
    pub fn extract<Copied, Place, T>(self, _: Ask<Copied>, _: TypeOf<T>, place: Place) -> T
    where
        A: Extract<Copied, Place, T>,
    {
        A::extract(place)
    }
}

/// Declares a body's witnesses, and brings into scope the traits that answer its questions.
#[doc(hidden)]
#[macro_export]
macro_rules! __witnesses {
    ($($witness:ident),*) => {
        #[allow(unused_imports)]
        use $crate::__private::questions::*;
        $(let $witness = $crate::__private::TypeOf::UNKNOWN;)*
    };
}

/// Declares questions.
#[doc(hidden)]
#[macro_export]
macro_rules! __questions {
    ($($question:ident),*) => { $(let $question = $crate::__private::Ask::LATER;)* };
}

/// Declares questions that each stand for the keeper of a local. Another that the same answer keeps comes after `=>`.
#[doc(hidden)]
#[macro_export]
macro_rules! __keepers {
    ($($keeps:ident $(=> $other:ident)*),*) => {$(
        let $keeps = $crate::__private::Ask::LATER.keeper();
        $(let $other = $keeps.question.keeper();)*
    )*};
}

/// Answers a question.
#[doc(hidden)]
#[macro_export]
macro_rules! __answer {
    ($question:ident = $answer:expr) => {
        $question.is($answer)
    };
}
