//! A state cannot hold a value from which a field has moved out. So where the value must be kept, the field is given an
//! empty value in place of the one that moved.

use core::{convert::Infallible, mem};

use super::{Answer, No, Yes};
use crate::inert::Filler;

/// An answer that needs an empty `T` only if it is yes.
#[diagnostic::on_unimplemented(
    message = "a `{T}` is moved out of a value whose other fields are still in scope at a yield",
    label = "this leaves a hole that the generator cannot store",
    note = "name the other fields in a pattern, or consume the whole value with `{{ value }}.field`",
    note = "or `impl Inert` for the value's type if its drop only frees memory, or write `#[generator(pinned)]`"
)]
pub trait Refill<T>: Answer {
    /// The empty value.
    fn vacant(proof: Self::IfYes) -> T;
}

#[diagnostic::do_not_recommend]
impl<T: Filler> Refill<T> for Yes {
    #[inline(always)]
    fn vacant((): ()) -> T {
        T::vacant()
    }
}

#[diagnostic::do_not_recommend]
impl<T> Refill<T> for No {
    fn vacant(proof: Infallible) -> T {
        match proof {}
    }
}

/// How a pattern's binding of type `T` is got from the reference `Place`, leaving the matched value whole.
/// The answer says whether that is needed at all, and `Copied` whether `T` is `Copy`.
#[diagnostic::on_unimplemented(
    message = "a `{T}` is moved out of a value whose other fields are still in scope at a yield",
    label = "this leaves a hole that the generator cannot store",
    note = "name the other fields in the pattern, or move the field out in a `let` of its own, from `{{ value }}`",
    note = "or `impl Inert` for the value's type if its drop only frees memory, or write `#[generator(pinned)]`"
)]
pub trait Extract<Copied, Place, T> {
    /// The binding's value.
    fn extract(place: Place) -> T;
}

#[diagnostic::do_not_recommend]
impl<T: Copy> Extract<Yes, &mut T, T> for Yes {
    #[inline(always)]
    fn extract(place: &mut T) -> T {
        *place
    }
}

#[diagnostic::do_not_recommend]
impl<T: Filler> Extract<No, &mut T, T> for Yes {
    #[inline(always)]
    fn extract(place: &mut T) -> T {
        mem::replace(place, T::vacant())
    }
}

#[diagnostic::do_not_recommend]
impl<Place, T, Copied> Extract<Copied, Place, T> for No {
    fn extract(_: Place) -> T {
        unreachable!()
    }
}

/// If the answer is yes, assigns to a place that would otherwise be left as it is.
#[doc(hidden)]
#[macro_export]
macro_rules! __refill {
    ($ask:ident, $place:expr, $value:expr) => {
        if $ask.holds() {
            $ask.yes();
            $place = $value;
        } else {
            $ask.no();
        }
    };
}

/// Ties a witness to a field that has just been used. If the answer is yes, that moved it, and it gets an empty value.
#[doc(hidden)]
#[macro_export]
macro_rules! __vacate {
    ($witness:ident = $place:expr, $ask:ident, $vacant:expr) => {{
        $crate::__tie!($witness = $place);
        $crate::__refill!($ask, $place, $vacant);
    }};
}
