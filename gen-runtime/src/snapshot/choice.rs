//! Chooses the codec for a type that only inference knows.
//!
//! Each choice is a method on more or fewer references to a `TypeOf`. Method resolution takes the one with the most
//! references whose bounds hold.

use alloc::vec::{self, Vec};
use core::array;

use serde::{Serialize, de::DeserializeOwned};

use super::Standalone;
use super::builtin::Builtin;
use super::codec::{Codec, Nested, Serde, Unsavable};
use crate::typeck::{Released, TypeOf};

macro_rules! choices {
    ($($name:ident[$($generics:tt)*] for $receiver:ty $(where [$($bounds:tt)*])? => $codec:ident;)*) => {
        /// The traits that `(&&&&&&type_of).codec()` needs in scope.
        pub mod choices {
            pub use super::{$($name as _),*};
        }

        $(
            #[doc = concat!("Chooses `", stringify!($codec), "`.")]
            pub trait $name {
                /// The choice.
                fn codec(&self) -> $codec {
                    $codec
                }
            }

            impl<$($generics)*> $name for $receiver $(where $($bounds)*)? {}
        )*
    };
}

choices! {
    IsReleased[] for &&&&&TypeOf<Released> => Builtin;
    IsBorrowed[T: Borrows] for &&&&TypeOf<T> => Unsavable;
    IsBuiltin[T] for &&&TypeOf<T> where [Builtin: Codec<T>] => Builtin;
    IsStandalone[T: Standalone] for &&TypeOf<T> => Nested;
    IsSerde[T: Serialize + DeserializeOwned] for &TypeOf<T> => Serde;
    IsOther[T] for TypeOf<T> => Unsavable;
}

/// A reference, or a common container of them. Method resolution ignores lifetimes, so it takes `&str` for
/// `DeserializeOwned`, and the borrow checker's later error names no local.
trait Borrows {}

impl<T: ?Sized> Borrows for &T {}
impl<T: Borrows> Borrows for Option<T> {}
impl<T: Borrows> Borrows for Vec<T> {}
impl<T: Borrows> Borrows for vec::IntoIter<T> {}
impl<T: Borrows, const N: usize> Borrows for [T; N] {}
impl<T: Borrows, const N: usize> Borrows for array::IntoIter<T, N> {}

/// A codec that can save its type.
pub trait Chosen {}

impl Chosen for Builtin {}
impl Chosen for Nested {}
impl Chosen for Serde {}

/// Defines a function that takes a type with its codec and gives the codec, or is this compile error if there is none.
#[doc(hidden)]
#[macro_export]
macro_rules! __codec_check {
    ($check:ident, $message:tt) => {
        #[diagnostic::on_unimplemented(
            message = $message,
            label = "the generator holds this `{Self}` while it is suspended",
            note = "a snapshot can hold a `Serialize + DeserializeOwned` value, the iterator of a range or an owned \
                    `Vec`, and the generator of a free function that returns `impl Snapshot`",
            note = "a reference cannot be restored: own the value, as with `String` for `&str`",
            note = "or keep only what it takes to make the value again, such as a path or an index"
        )]
        trait Savable<C> {}
        #[diagnostic::do_not_recommend]
        impl<T, C: $crate::__private::snapshot::Chosen> Savable<C> for T {}
        fn $check<T: Savable<C>, C>((_, codec): ($crate::__private::TypeOf<T>, C)) -> C {
            codec
        }
    };
}
