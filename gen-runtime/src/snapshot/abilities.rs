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
    /// Whether it is `Clone + PartialEq`, and so allows for equal copies that come and go.
    pub is_plain_data: bool,
    /// Its `Debug`, if it has one.
    pub as_debug: Option<AsDebug<T>>,
}

impl<T> Clone for Abilities<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Abilities<T> {}

/// The traits behind [`abilities!`](crate::__abilities). For each method, method resolution takes the first that fits.
pub mod probes {
    use super::super::disposal::{Dropped, Generators, PutAway};
    use super::super::enumerate::Resumable;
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

    /// For an iterator over plain data.
    pub trait IteratesPlainData {
        /// Always.
        fn is_plain_data(&self) -> bool {
            true
        }
    }

    /// For plain data.
    pub trait IsPlainData {
        /// Always.
        fn is_plain_data(&self) -> bool {
            true
        }
    }

    /// For any other type.
    pub trait IsNotPlainData {
        /// Never.
        fn is_plain_data(&self) -> bool {
            false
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
    impl<T: Clone + PartialEq> IteratesPlainData for &&TypeOf<alloc::vec::IntoIter<T>> {}
    impl<T: Clone + PartialEq> IteratesPlainData for &&TypeOf<Resumable<T>> {}
    impl<T: Clone + PartialEq> IsPlainData for &TypeOf<T> {}
    impl<T> IsNotPlainData for TypeOf<T> {}
    impl<T: Debug> IsDebug<T> for &TypeOf<T> {}
    impl<T> IsNotDebug<T> for TypeOf<T> {}
}

/// The [`Abilities`] of the type that a `TypeOf` stands for, and its `Disposal`.
#[doc(hidden)]
#[macro_export]
macro_rules! __abilities {
    ($ty:expr) => {{
        use $crate::__private::snapshot::{Abilities, probes::*};
        let ty = &&&$ty;
        let (drops_unseen, is_plain_data) = (ty.drops_unseen(), ty.is_plain_data());
        (Abilities { drops_unseen, is_plain_data, as_debug: ty.as_debug() }, ty.disposal())
    }};
}
