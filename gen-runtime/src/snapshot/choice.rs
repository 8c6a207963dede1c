//! Chooses the codec for a type that only inference knows.
//!
//! Each choice is a method on more or fewer references to a `TypeOf`. Method resolution takes the one with the most
//! references whose bounds hold.

use serde::{Serialize, de::DeserializeOwned};

use super::Standalone;
use super::builtin::Builtin;
use super::codec::{Codec, Nested, Serde, Unsavable};
use crate::typeck::{Released, TypeOf};

macro_rules! choices {
    ($($name:ident[$($generics:tt)*] for $receiver:ty $(where [$($bounds:tt)*])? => $codec:ident;)*) => {
        /// The traits that `codec!` needs in scope.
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
    // Method resolution ignores lifetimes, and would take `&str` for `DeserializeOwned`.
    IsReference[T: ?Sized] for &&&&TypeOf<&T> => Unsavable;
    IsBuiltin[T] for &&&TypeOf<T> where [Builtin: Codec<T>] => Builtin;
    IsStandalone[T: Standalone] for &&TypeOf<T> => Nested;
    IsSerde[T: Serialize + DeserializeOwned] for &TypeOf<T> => Serde;
    IsOther[T] for TypeOf<T> => Unsavable;
}

/// A codec that can save its type.
pub trait Chosen {}

impl Chosen for Builtin {}
impl Chosen for Nested {}
impl Chosen for Serde {}

/// The codec for a `TypeOf`. With a message, it is that compile error if there is none.
#[doc(hidden)]
#[macro_export]
macro_rules! __codec {
    ($ty:expr) => {{
        use $crate::__private::snapshot::choices::*;
        (&&&&&&$ty).codec()
    }};
    ($ty:expr, $message:tt, $check:ident($argument:ident)) => {{
        #[diagnostic::on_unimplemented(
            message = $message,
            label = "this is a `{Self}`, and is held across a yield",
            note = "a snapshot holds `Serialize + DeserializeOwned` values, ranges, a `Vec`'s own iterator, and free \
                    functions that return `impl Snapshot`",
            note = "a reference cannot be restored: own the value, as with `String` for `&str`",
            note = "or keep only what it takes to make the value again, such as a path or an index"
        )]
        trait Savable<C> {}
        #[diagnostic::do_not_recommend]
        impl<T, C: $crate::__private::snapshot::Chosen> Savable<C> for T {}
        fn $check<T: Savable<C>, C>(checked: ($crate::__private::TypeOf<T>, C)) -> C {
            checked.1
        }
        let $argument = ($ty, $crate::__codec!($ty));
        $check($argument)
    }};
}
