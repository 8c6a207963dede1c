//! A name for a type that only inference knows.

use core::marker::PhantomData;

/// The type `T`, as a value.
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

    /// The type of a mutable one.
    pub fn unique<'a>(self) -> TypeOf<&'a mut T> {
        TypeOf::UNKNOWN
    }
}

impl<T> TypeOf<T> {
    /// Makes this the type of a value, and passes the value on.
    #[inline(always)]
    pub fn tie(self, value: T) -> T {
        value
    }

    /// The same, and evaluates the second argument afterwards.
    #[inline(always)]
    pub fn as_expected(self, value: T, _afterwards: ()) -> T {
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

/// The type of a place.
pub fn type_of<T: ?Sized>(_: &T) -> TypeOf<T> {
    TypeOf::UNKNOWN
}

/// Evaluates `value` and then the second argument. Unlike a block, a call keeps the temporaries of `value` alive.
#[inline(always)]
pub fn then<T>(value: T, _afterwards: ()) -> T {
    value
}

/// Evaluates the first argument and then `value`, in the same way.
#[inline(always)]
pub fn after<T>(_first: (), value: T) -> T {
    value
}

/// Ties each witness to the type of a place, in code that the borrow checker skips.
#[doc(hidden)]
#[macro_export]
macro_rules! __tie {
    ($($witness:tt = $place:expr),*) => {
        if false {
            loop {}
            $($witness.of(&$place);)*
        }
    };
}

/// A witness of the same type but for its lifetimes, which only the borrow checker knows of. Tying a value to the
/// original in code that runs would make the value's borrows last as long as the witness.
#[doc(hidden)]
#[macro_export]
macro_rules! __same {
    ($witness:expr) => {
        if false {
            loop {}
            $witness
        } else {
            $crate::__private::TypeOf::UNKNOWN
        }
    };
}

/// Ties a witness to the type of a call, and gives its value.
#[doc(hidden)]
#[macro_export]
macro_rules! __typed {
    ($witness:ident, $call:expr) => {
        $crate::__same!($witness).exactly($call, ()).0
    };
}

/// Confirms that a temporary is an iterator, so that the adaptor which is called on it consumes it.
#[inline(always)]
pub fn iterator<I: Iterator>(iterator: I) -> I {
    iterator
}

/// A type whose `+=` and the like evaluate their right side first.
#[diagnostic::on_unimplemented(
    message = "both sides of this assignment have effects and one of them yields, so their order would be lost for a `{Self}`",
    note = "yield first, as in `let sent = yield_!(..);`"
)]
pub trait Primitive {}

macro_rules! primitives {
    ($($ty:ty)*) => { $(#[diagnostic::do_not_recommend] impl Primitive for $ty {})* };
}

primitives!(bool f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

/// Confirms that the left side of such an assignment is one, and ties a witness to it.
#[inline(always)]
pub fn primitive<T: Primitive>(place: &mut T, _: TypeOf<T>) -> &mut T {
    place
}
