//! Questions about which traits a type has.
//!
//! Each is a method that two traits offer, one on a reference to a `TypeOf` and one on the `TypeOf` itself. Method
//! resolution takes the first if its bounds hold, and falls back to the second.

use core::ops::{Deref, DerefMut};

use super::{No, Pair, TypeOf, Yes};
use crate::Inert;

macro_rules! questions {
    ($($(#[$refusal:meta])? $method:ident: $yes:ident / $no:ident = [$($generics:tt)*] $ty:ty;)*) => {
        /// The traits that `ask!` needs in scope.
        pub mod questions {
            pub use super::{$($yes as _, $no as _,)* CallsAgain as _, CallsNever as _, CallsOnce as _};
            pub use super::{Boxed as _, Unboxed as _};
        }

        $(
            #[doc = concat!("Answers yes to `", stringify!($method), "`.")]
            $(#[$refusal])?
            pub trait $yes {
                /// The answer.
                fn $method(&self) -> Yes {
                    Yes
                }
            }

            #[doc = concat!("Answers no to `", stringify!($method), "`.")]
            pub trait $no {
                /// The answer.
                fn $method(&self) -> No {
                    No
                }
            }

            #[allow(drop_bounds, reason = "one question is whether the type itself has a `Drop`")]
            #[diagnostic::do_not_recommend]
            impl<$($generics)*> $yes for &TypeOf<$ty> {}
            impl<T: ?Sized> $no for TypeOf<T> {}
        )*
    };
}

questions! {
    // Whether a closure is `Copy` is known only after these have been answered, so a yes can turn out to be wrong.
    #[diagnostic::on_unimplemented(
        message = "a closure that changes or owns a local is still in scope at a yield",
        label = "the generator cannot tell whether to store it",
        note = "make it an argument of a `#[generator]` function, or make this generator `pinned`"
    )]
    is_copy: IsCopy / NotCopy = [T: Copy] T;
    #[diagnostic::on_unimplemented(
        message = "this value holds a closure that changes or owns a local, and is still in scope at a yield",
        label = "the generator can neither store it nor drop it early",
        note = "`drop` it before the yield, or write `#[generator(pinned)]`"
    )]
    is_inert: IsInert / NotInert = [T: Inert + ?Sized] T;
    is_mut_ref: IsMutRef / NotMutRef = [T: ?Sized] &mut T;
    is_shared_ref: IsSharedRef / NotSharedRef = [T: ?Sized] &T;
    lends_shared_ref: LendsSharedRef / NotLendsSharedRef = [T: DerefMut<Target: Deref + Copy> + ?Sized] T;
    lends_mut_ref: LendsMutRef / NotLendsMutRef = [T: DerefMut<Target: MutRef> + ?Sized] T;
    is_raw: IsRaw / NotRaw = [T: RawPointer] T;
    is_sized: IsSized / NotSized = [T] T;
    is_result: IsResult / NotResult = [T, E] Result<T, E>;
    derefs_to_copy: DerefsToCopy / NotDerefsToCopy = [T: core::ops::Deref<Target: Copy>] T;
    is_into_iterator: IsIntoIterator / NotIntoIterator = [T: IntoIterator] T;
    is_boxed_slice: IsBoxedSlice / NotBoxedSlice = [T: BoxedSlice] T;
    is_owner: IsOwner / NotOwner = [T: Owner] T;
    is_lending_ref: IsLendingRef / NotLendingRef = [T: Owner + ?Sized] &mut T;
    is_array: IsArray / NotArray = [T, const N: usize] [T; N];
    is_list: IsList / NotList = [T: super::List] T;
    is_iterator: IsIterator / NotIterator = [T: Iterator] T;
    is_primitive: IsPrimitive / NotPrimitive = [T: super::Primitive] T;
    is_drop: IsDrop / NotDrop = [T: Drop] T;
    is_deref: IsDeref / NotDeref = [T: Deref + ?Sized] T;
    is_pointer: IsPointer / NotPointer = [T: super::Pointer] T;
    is_lookup: IsLookup / NotLookup = [T: super::Lookup<I> + ?Sized, I] Pair<T, I>;
    is_index: IsIndex / NotIndex = [T: core::ops::Index<I> + ?Sized, I] Pair<T, I>;
    is_built_in: IsBuiltIn / NotBuiltIn = [T: super::BuiltIn] Pair<T, usize>;
    is_same: IsSame / NotSame = [T: ?Sized] Pair<T, T>;
    is_ord: IsOrd / NotOrd = [T: Ord] T;
}

/// A type of std whose borrowing methods surely borrow from the value itself.
pub trait Owner {}

impl<T, const N: usize> Owner for [T; N] {}
impl<T> Owner for [T] {}

#[cfg(feature = "alloc")]
const _: () = {
    use alloc::{collections, string::String, vec::Vec};
    impl Owner for String {}
    impl<T> Owner for Vec<T> {}
    impl<T> Owner for collections::VecDeque<T> {}
    impl<T> Owner for collections::BTreeSet<T> {}
    impl<K, V> Owner for collections::BTreeMap<K, V> {}
};

#[cfg(feature = "std")]
const _: () = {
    impl<T, S> Owner for std::collections::HashSet<T, S> {}
    impl<K, V, S> Owner for std::collections::HashMap<K, V, S> {}
};

/// A `*const` or a `*mut`.
pub trait RawPointer {}

impl<T: ?Sized> RawPointer for *const T {}
impl<T: ?Sized> RawPointer for *mut T {}

/// A `&mut`.
pub trait MutRef {}

impl<T: ?Sized> MutRef for &mut T {}

/// A `Box<[T]>`.
pub trait BoxedSlice {}

#[cfg(feature = "alloc")]
impl<T> BoxedSlice for alloc::boxed::Box<[T]> {}

/// Gives what a `Box` holds. A by-value method of the contents consumes the box.
pub trait Boxed<T> {
    /// Whether the type is a `Box`, and the type of its contents.
    fn unboxed(&self) -> (Yes, TypeOf<T>) {
        unreachable!()
    }
}

/// The answer for any other type.
pub trait Unboxed {
    /// Whether the type is a `Box`, and a placeholder.
    fn unboxed(&self) -> (No, TypeOf<()>) {
        unreachable!()
    }
}

#[cfg(feature = "alloc")]
impl<T> Boxed<T> for &TypeOf<alloc::boxed::Box<T>> {}
impl<T: ?Sized> Unboxed for TypeOf<T> {}

/// A value of type `F` that is called with `N` arguments.
pub struct Callee<F, const N: usize>(pub TypeOf<F>);

/// A call leaves an `FnMut` where it is.
pub trait CallsAgain<Args> {
    /// Whether a call consumes the callee.
    fn is_consumed(&self) -> No {
        No
    }
}

/// A call consumes any other `FnOnce`.
pub trait CallsOnce<Args> {
    /// Whether a call consumes the callee.
    fn is_consumed(&self) -> Yes {
        Yes
    }
}

/// Anything else is called through `Deref`.
pub trait CallsNever {
    /// Whether a call consumes the callee.
    fn is_consumed(&self) -> No {
        No
    }
}

macro_rules! arities {
    ($($count:literal: $($arg:ident)*;)*) => {$(
        impl<F: FnMut($($arg),*) -> R, R, $($arg),*> CallsAgain<($($arg,)*)> for &&Callee<F, $count> {}
        impl<F: FnOnce($($arg),*) -> R, R, $($arg),*> CallsOnce<($($arg,)*)> for &Callee<F, $count> {}
    )*};
}

arities! { 0:; 1: A; 2: A B; 3: A B C; 4: A B C D; 5: A B C D E; 6: A B C D E G; }

impl<F, const N: usize> CallsNever for Callee<F, N> {}

/// Asks one of the questions above of a `TypeOf` or a `Callee`.
#[doc(hidden)]
#[macro_export]
macro_rules! __ask {
    ($subject:expr, $question:ident) => {
        (&&&$subject).$question()
    };
}

/// Whether a type is `Copy` or `Inert`, so that nothing can tell when a value of it is dropped.
#[doc(hidden)]
#[macro_export]
macro_rules! __is_inert {
    ($witness:ident) => {
        (&&&$witness).is_copy().or((&&&$witness).is_inert())
    };
}

/// Whether taking a value of a type leaves its place empty. A `&mut` is reborrowed.
#[doc(hidden)]
#[macro_export]
macro_rules! __moves {
    ($witness:ident) => {
        (&&&$witness).is_copy().or((&&&$witness).is_mut_ref()).not()
    };
}
