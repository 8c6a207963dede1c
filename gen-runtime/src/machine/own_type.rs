//! `yield_from!(child.walk())` inside the method `walk` is recursion exactly if the call has the generator's own type.
//!
//! Generated code has both the recursive call and the plain delegation. This file asks which of them applies, and
//! lets each compile under the answer for which it never runs.

use super::{SelfCall, Types};
use crate::typeck::{Answer, Ask, No, TypeOf, Yes};

/// Borrows a receiver as a method call would.
pub trait Receiver {
    /// For `&self`.
    #[inline(always)]
    fn as_shared_receiver(&self) -> &Self {
        self
    }

    /// For `&mut self`.
    #[inline(always)]
    fn as_exclusive_receiver(&mut self) -> &mut Self {
        self
    }
}

impl<T: ?Sized> Receiver for T {}

impl Yes {
    /// A recursive call's receiver is coerced to the type of `self`.
    pub fn expects<T>(self, receiver: TypeOf<T>) -> TypeOf<T> {
        receiver
    }
}

impl No {
    /// Any other is left as it is.
    pub fn expects<T, Other>(self, _: TypeOf<T>) -> TypeOf<Other> {
        TypeOf::UNKNOWN
    }
}

/// Passes a `From` as a `To`. Where the answer is yes they are one type, and where it is no the code never runs.
pub trait Cast<From, To> {
    /// The same value.
    fn cast(value: From) -> To;
}

impl<T> Cast<T, T> for Yes {
    #[inline(always)]
    fn cast(value: T) -> T {
        value
    }
}

impl<From, To> Cast<From, To> for No {
    fn cast(_: From) -> To {
        unreachable!()
    }
}

/// Like `Cast`, for a receiver that is taken by value. A method call would move it out of a box, or copy it.
pub trait Unwrap<From, To> {
    /// The value itself.
    fn unwrap(receiver: From) -> To;
}

impl<T> Unwrap<T, T> for Yes {
    #[inline(always)]
    fn unwrap(receiver: T) -> T {
        receiver
    }
}

impl<T: Copy> Unwrap<&T, T> for Yes {
    #[inline(always)]
    fn unwrap(receiver: &T) -> T {
        *receiver
    }
}

#[cfg(feature = "alloc")]
impl<T> Unwrap<alloc::boxed::Box<T>, T> for Yes {
    #[inline(always)]
    fn unwrap(receiver: alloc::boxed::Box<T>) -> T {
        *receiver
    }
}

impl<From, To> Unwrap<From, To> for No {
    fn unwrap(_: From) -> To {
        unreachable!()
    }
}

/// Asks whether a call has the type of the generator that is being defined, given a call that surely has.
///
/// rustc's old trait solver takes that type for opaque, so comparing the two is enough. Its next solver takes it for an
/// inference variable, which would unify with any other type. But only that variable can still become a `Machine`, so
/// the first two traits test for that. Method resolution takes the first of the four that fits.
pub mod own_call {
    pub use super::answers::{OtherThanOpaque as _, OtherThanVariable as _, SameOpaque as _, SameVariable as _};
}

#[expect(missing_docs)]
mod answers {
    use crate::machine::Machine;
    use crate::typeck::{No, Replayed, Yes};

    /// `T` is a `Machine`. It is a parameter because, as the `Self` of a trait, the variable would be taken for opaque.
    pub trait Defines<T> {}

    impl<D> Defines<Machine<(), D>> for () {}

    macro_rules! answers {
        ($($name:ident<$($param:ident),*> for $subject:ty $(where $machine:ty)? => $answer:ident;)*) => {$(
            pub trait $name {
                fn is_own(&self) -> $answer {
                    $answer
                }
            }

            impl<$($param),*> $name for $subject $(where (): Defines<$machine>)? {}
        )*};
    }

    answers! {
        SameVariable<T> for &&&Replayed<T, T> where T => Yes;
        OtherThanVariable<T, Own> for &&Replayed<T, Own> where Own => No;
        SameOpaque<T> for &Replayed<T, T> => Yes;
        OtherThanOpaque<T, Own> for Replayed<T, Own> => No;
    }
}

/// The operand of a `yield_from!`, or for a recursive call a stand-in, since nothing can be asked of its type yet.
pub trait UnlessOwn<P: Types, T> {
    /// `T`, or an empty iterator.
    type Operand;

    /// That value.
    fn unless_own(operand: T) -> Self::Operand;
}

impl<P: Types, T> UnlessOwn<P, T> for Yes {
    type Operand = core::iter::Empty<P::Yield>;

    fn unless_own(_: T) -> Self::Operand {
        core::iter::empty()
    }
}

impl<P: Types, T> UnlessOwn<P, T> for No {
    type Operand = T;

    #[inline(always)]
    fn unless_own(operand: T) -> T {
        operand
    }
}

/// What the state stores for a delegate of type `D`, given whether the call is recursion.
pub trait Stores<D> {
    /// `SelfCall` or `D`.
    type Stored;

    /// The delegate.
    fn unless_recursive(delegate: D) -> Self::Stored;
}

impl<D> Stores<D> for Yes {
    type Stored = SelfCall;

    fn unless_recursive(_: D) -> SelfCall {
        SelfCall
    }
}

impl<D> Stores<D> for No {
    type Stored = D;

    #[inline(always)]
    fn unless_recursive(delegate: D) -> D {
        delegate
    }
}

impl<A: Answer> Ask<A> {
    /// See [`Cast`].
    #[inline(always)]
    pub fn cast<From, To>(self, value: From) -> To
    where
        A: Cast<From, To>,
    {
        A::cast(value)
    }

    /// See [`Unwrap`].
    #[inline(always)]
    pub fn unwrap<From, To>(self, receiver: From) -> To
    where
        A: Unwrap<From, To>,
    {
        A::unwrap(receiver)
    }

    /// See [`UnlessOwn`].
    #[inline(always)]
    pub fn unless_own<P: Types, T>(self, _: P, operand: T) -> A::Operand
    where
        A: UnlessOwn<P, T>,
    {
        A::unless_own(operand)
    }

    /// See [`Stores`].
    #[inline(always)]
    pub fn unless_recursive<D>(self, delegate: D) -> A::Stored
    where
        A: Stores<D>,
    {
        A::unless_recursive(delegate)
    }
}
