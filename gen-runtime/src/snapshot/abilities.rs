//! What a value's type offers besides serde, which helps to tell whether the value would come back exactly.

use core::fmt::Debug;
use core::mem::needs_drop;

use crate::Inert;
use crate::typeck::TypeOf;

/// Views a `T` as something that can be printed.
type AsDebug<T> = fn(&T) -> &dyn Debug;

/// What generated code has found out about `T`.
pub struct Abilities<T> {
    /// Whether nobody can tell that a copy was dropped.
    pub drops_unseen: bool,
    /// Its `Debug`, if it has one.
    pub as_debug: Option<AsDebug<T>>,
}

impl<T> Clone for Abilities<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Abilities<T> {}

/// The traits behind [`abilities!`](crate::__abilities). Of each pair, method resolution takes the first that fits.
pub mod probes {
    use super::super::disposal::{Dropped, Generators, PutAway};
    use super::{AsDebug, Debug, Inert, TypeOf, needs_drop};

    /// For a type that is `Inert`.
    pub trait IsInert {
        /// Always.
        fn drops_unseen(&self) -> bool {
            true
        }
    }

    /// For any other.
    pub trait IsNotInert<T> {
        /// Only if a drop does nothing at all.
        fn drops_unseen(&self) -> bool {
            !needs_drop::<T>()
        }
    }

    /// For a type that is `Debug`.
    pub trait IsDebug<T: Debug> {
        /// The view.
        fn as_debug(&self) -> Option<AsDebug<T>> {
            Some(|value| value)
        }
    }

    /// For any other.
    pub trait IsNotDebug<T> {
        /// No view.
        fn as_debug(&self) -> Option<AsDebug<T>> {
            None
        }
    }

    /// For a generator, or a collection of them.
    pub trait HasGenerators {
        /// The way to be rid of it.
        fn disposal(&self) -> PutAway {
            PutAway
        }
    }

    /// For any other.
    pub trait HasNoGenerators {
        /// The way to be rid of it.
        fn disposal(&self) -> Dropped {
            Dropped
        }
    }

    impl<T: Generators> HasGenerators for &TypeOf<T> {}
    impl<T> HasNoGenerators for TypeOf<T> {}
    impl<T: Inert> IsInert for &TypeOf<T> {}
    impl<T> IsNotInert<T> for TypeOf<T> {}
    impl<T: Debug> IsDebug<T> for &TypeOf<T> {}
    impl<T> IsNotDebug<T> for TypeOf<T> {}
}

/// The [`Abilities`] of the type that a `TypeOf` stands for, and its `Disposal`.
#[doc(hidden)]
#[macro_export]
macro_rules! __abilities {
    ($ty:expr) => {{
        use $crate::__private::snapshot::{Abilities, probes::*};
        let ty = &&$ty;
        (Abilities { drops_unseen: ty.drops_unseen(), as_debug: ty.as_debug() }, ty.disposal())
    }};
}
