//! A return type that the macro cannot read, such as `Self::IntoIter`. The type checker says what it is a box of, and
//! decides each thing that the macro otherwise decides from the signature.

use core::convert::Infallible;

use super::{Failed, Nothing, Operand, Resumes, Types};

/// A box that a generator can be coerced to.
#[diagnostic::on_unimplemented(
    message = "a generator cannot return `{Self}`, which is not a box of an iterator or a generator",
    label = "return `impl Iterator<Item = T>`, `impl Generator<Yield = T>`, or a `Box<dyn ..>` of either under any name",
    note = "a generator that returns a boxed stream is an `async fn`"
)]
pub trait GeneratorBox {
    /// What it yields.
    type Yield;
    /// What it returns.
    type Return;
    /// The type of [`DECLARED`](Self::DECLARED).
    type Declared;

    /// A value whose `of_iterator` gives the generator's [`Types`].
    const DECLARED: Self::Declared;
}

/// A box of a `GeneratorWith`.
#[diagnostic::on_unimplemented(
    message = "a generator that is lent a value cannot return `{Self}`, which is not a box of a `GeneratorWith`",
    label = "return `impl GeneratorWith<C, Yield = T>`, or a `Box<dyn ..>` of it"
)]
pub trait LentBox {
    /// What it is lent.
    type Lent: ?Sized;
}

/// The types of a generator with the whole protocol, which need no further choice.
pub struct Protocol<P>(P);

impl<P: Types> Protocol<P> {
    /// Those types.
    #[inline(always)]
    pub fn of_iterator(&self) -> P {
        self.0
    }
}

#[cfg(feature = "alloc")]
mod boxes {
    use alloc::boxed::Box;
    use core::iter::FusedIterator;

    use super::{GeneratorBox, LentBox, Protocol};
    use crate::machine::Raising;
    use crate::{Generator, GeneratorWith};

    macro_rules! iterator {
        ($object:ident $(+ $marker:ident)*) => {
            #[diagnostic::do_not_recommend]
            impl<Y> GeneratorBox for Box<dyn $object<Item = Y> $(+ $marker)* + '_> {
                type Yield = Y;
                type Return = ();
                type Declared = Raising<Y>;

                const DECLARED: Self::Declared = Raising::NEW;
            }
        };
    }

    macro_rules! generator {
        ($object:ident $(<$lent:ident>)? $(+ $marker:ident)*) => {
            #[diagnostic::do_not_recommend]
            impl<$($lent: ?Sized,)? Y, I, R, E> GeneratorBox
                for Box<dyn $object<$($lent,)? Yield = Y, Input = I, Return = R, Error = E> $(+ $marker)* + '_>
            {
                type Yield = Y;
                type Return = R;
                type Declared = Protocol<Raising<Y, I, R, E>>;

                const DECLARED: Self::Declared = Protocol(Raising::NEW);
            }
        };
    }

    macro_rules! with_markers {
        ($([$($marker:ident)*])*) => {$(
            iterator!(Iterator $(+ $marker)*);
            iterator!(FusedIterator $(+ $marker)*);
            iterator!(ExactSizeIterator $(+ $marker)*);
            generator!(Generator $(+ $marker)*);
            generator!(GeneratorWith<C> $(+ $marker)*);

            #[diagnostic::do_not_recommend]
            impl<C: ?Sized, Y, I, R, E> LentBox
                for Box<dyn GeneratorWith<C, Yield = Y, Input = I, Return = R, Error = E> $(+ $marker)* + '_>
            {
                type Lent = C;
            }
        )*};
    }

    with_markers!([] [Send] [Sync] [Send Sync] [Unpin] [Send Unpin] [Sync Unpin] [Send Sync Unpin]);
}

/// The choices that depend on whether the generator's `Input` is `()`. Method resolution takes the first that fits.
pub mod alias_choices {
    use super::{Operand, Resumes, Types};

    /// Where it is `()`.
    pub trait WithoutInput {
        /// The value of a yield.
        #[inline(always)]
        fn received(&self, _: Option<()>) {}
    }

    impl<P: Types<Input = ()>> WithoutInput for &super::Declared<P> {}

    /// Where it is any other type.
    pub trait WithInput<I> {
        /// The value of a yield.
        #[inline(always)]
        fn received(&self, input: Option<I>) -> Option<I> {
            input
        }
    }

    impl<P: Types> WithInput<P::Input> for super::Declared<P> {}

    /// A generator with no `Input` resumes a delegate that has one.
    pub trait ParentWithoutInput {
        /// The choice.
        #[inline(always)]
        fn input(&self) -> Resumes {
            Resumes
        }
    }

    impl<T, P: Types<Input = ()>> ParentWithoutInput for &Operand<T, P> {}
}

/// The receiver of those choices.
pub struct Declared<P>(pub P);

/// A thrown error, as the body's own.
#[inline(always)]
pub fn injected<P: Types>(_: P, error: P::Thrown) -> P::Error {
    P::inject(error)
}

/// A failure of `?` in a generator that returns `R` and raises `E`.
#[diagnostic::on_unimplemented(
    message = "this `?` fails with something that the generator cannot raise as its error type, `{E}`",
    label = "this may fail",
    note = "`E` must be `From` each error, and a `None` needs `.ok_or(..)`"
)]
pub trait RaiseOrReturn<R, E> {
    /// The value to return, or the error to raise.
    fn raise_or_return(self) -> Result<R, E>;
}

#[diagnostic::do_not_recommend]
impl<X, R, E: From<X>> RaiseOrReturn<R, E> for Failed<X> {
    #[inline(always)]
    #[track_caller]
    fn raise_or_return(self) -> Result<R, E> {
        Err(super::Raise::raise(self))
    }
}

#[diagnostic::do_not_recommend]
impl RaiseOrReturn<(), Infallible> for Nothing {
    #[inline(always)]
    fn raise_or_return(self) -> Result<(), Infallible> {
        Ok(())
    }
}

/// What a failure of `?` does.
#[inline(always)]
#[track_caller]
pub fn failed<P: Types>(_: P, failure: impl RaiseOrReturn<P::Return, P::Error>) -> Result<P::Return, P::Error> {
    failure.raise_or_return()
}

/// A `Return` type that gives `return Err(..)` a meaning, where the body raises `E`.
#[diagnostic::on_unimplemented(message = "this generator returns a `{Self}`: to raise the error, write `raise!(..)`")]
pub trait ReturnsErr<E>: Sized {
    /// The type of the `Err(..)`.
    type Written;

    /// The value to return, or the error to raise.
    fn split(written: Self::Written) -> Result<Self, E>;
}

impl<E> ReturnsErr<E> for () {
    type Written = Result<Infallible, E>;

    #[inline(always)]
    fn split(written: Self::Written) -> Result<(), E> {
        written.map(|never| match never {})
    }
}

impl<T, X, E> ReturnsErr<E> for Result<T, X> {
    type Written = Self;

    #[inline(always)]
    fn split(written: Self) -> Result<Self, E> {
        Ok(written)
    }
}

/// What `return Err(..)` does.
#[inline(always)]
pub fn returned_err<P: Types<Return: ReturnsErr<P::Error>>>(
    _: P,
    written: <P::Return as ReturnsErr<P::Error>>::Written,
) -> Result<P::Return, P::Error> {
    ReturnsErr::split(written)
}
