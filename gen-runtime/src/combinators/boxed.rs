//! Generators as trait objects.

use core::{convert::Infallible, fmt, iter::FusedIterator};

use super::{describe, next_value, size_hint};
use crate::Generator;

/// Any generator with these types that may move to another thread. [`Generator::boxed`] makes one.
#[cfg(feature = "alloc")]
pub type BoxGenerator<'a, Y, I = (), R = (), E = Infallible> =
    alloc::boxed::Box<dyn Generator<Yield = Y, Input = I, Return = R, Error = E> + Send + 'a>;

/// Any generator with these types. [`Generator::boxed_local`] makes one.
#[cfg(feature = "alloc")]
pub type LocalBoxGenerator<'a, Y, I = (), R = (), E = Infallible> =
    alloc::boxed::Box<dyn Generator<Yield = Y, Input = I, Return = R, Error = E> + 'a>;

macro_rules! trait_object {
    ($($marker:ident),*) => {
        impl<Y, I, R, E> fmt::Debug for dyn Generator<Yield = Y, Input = I, Return = R, Error = E> $(+ $marker)* + '_ {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                describe(self, f)
            }
        }

        impl<Y, I, R> Iterator for dyn Generator<Yield = Y, Input = I, Return = R, Error = Infallible> $(+ $marker)* + '_ {
            type Item = Y;

            #[inline]
            fn next(&mut self) -> Option<Y> {
                next_value(self)
            }

            #[inline]
            fn size_hint(&self) -> (usize, Option<usize>) {
                size_hint(self)
            }
        }

        impl<Y, I, R> FusedIterator
            for dyn Generator<Yield = Y, Input = I, Return = R, Error = Infallible> $(+ $marker)* + '_
        {
        }
    };
}

trait_object!();
trait_object!(Send);
trait_object!(Send, Sync);
