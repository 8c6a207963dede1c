//! A name for a type that only inference knows.

use core::marker::PhantomData;

/// The type `T`, as a value. It is covariant, so that tying a borrow to it does not make the borrow last longer.
pub struct TypeOf<T: ?Sized>(PhantomData<fn() -> *const T>);

impl<T: ?Sized> Clone for TypeOf<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: ?Sized> Copy for TypeOf<T> {}

impl<T: ?Sized> TypeOf<T> {
    /// A type that is not known yet.
    pub const UNKNOWN: Self = Self(PhantomData);

    /// Makes this the type of a place.
    pub fn of(self, _: &T) {}

    /// The type of a shared reference to it.
    pub fn shared<'a>(self) -> TypeOf<&'a T> {
        TypeOf::UNKNOWN
    }
}

impl<T> TypeOf<T> {
    /// Makes this the type of a value, and passes the value on.
    #[inline(always)]
    pub fn tie(self, value: T) -> T {
        value
    }

    /// The same, but the caller takes `.0`. That keeps the type that it expects from coercing the value first.
    #[inline(always)]
    pub fn exactly(self, value: T, _afterwards: ()) -> (T,) {
        (value,)
    }

    /// A value of the type, for code that is never run.
    pub fn value(self) -> T {
        unreachable!()
    }
}

/// Evaluates `value` and then the second argument. Unlike a block, a call keeps the temporaries of `value` alive.
#[inline(always)]
pub fn then<T>(value: T, _afterwards: ()) -> T {
    value
}

/// Ties each witness to the type of a place, in code that the borrow checker skips.
#[doc(hidden)]
#[macro_export]
macro_rules! __tie {
    ($($witness:ident = $place:expr),*) => {
        if false {
            loop {}
            $($witness.of(&$place);)*
        }
    };
}
