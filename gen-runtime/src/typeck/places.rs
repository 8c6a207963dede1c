//! Whether the way to a place runs the user's own code, in a `Deref` or an `Index`.
//!
//! A borrow that waits for a yield is taken after it. With std's pointers and collections only a failed lookup could
//! show that, so the lookup is also made before the yield.

use core::marker::PhantomData;
use core::ops::Deref;
use core::slice::SliceIndex;

use super::{Answer, Ask, No, TypeOf, Yes};

pub use crate::{
    __behind as behind, __coerced as coerced, __has_field_behind_deref as has_field_behind_deref,
    __has_own_field as if_a_deref_that_is_not_stds_leads_to_this_field__borrow_it_in_a_let,
    __has_own_field as if_a_deref_that_is_not_stds_leads_to_this_field__yield_first_in_a_let,
    __is_coerced as is_coerced, __lends as lends, __look_up_if as look_up_if,
};

/// A type of std whose `deref` has no effect.
pub trait Pointer: Deref {}

/// A collection of std, and an index of std's for it.
pub trait Lookup<I> {}

/// A reference to an array or a slice, which rustc indexes with no call.
pub trait BuiltIn {}

impl<T> BuiltIn for &[T] {}
impl<T> BuiltIn for &mut [T] {}
impl<T, const N: usize> BuiltIn for &[T; N] {}
impl<T, const N: usize> BuiltIn for &mut [T; N] {}

impl<T: ?Sized> Pointer for &T {}
impl<T: ?Sized> Pointer for &mut T {}
impl<T: ?Sized> Pointer for core::cell::Ref<'_, T> {}
impl<T: ?Sized> Pointer for core::cell::RefMut<'_, T> {}
impl<T: ?Sized> Pointer for core::mem::ManuallyDrop<T> {}
impl<P: Pointer> Pointer for core::pin::Pin<P> {}

impl<T, I: SliceIndex<[T]> + Clone> Lookup<I> for [T] {}
impl<T, I: SliceIndex<[T]> + Clone, const N: usize> Lookup<I> for [T; N] {}
impl<I: SliceIndex<str> + Clone> Lookup<I> for str {}

#[cfg(feature = "alloc")]
const _: () = {
    use alloc::{borrow, boxed::Box, collections, rc::Rc, string::String, vec::Vec};
    impl<T: ?Sized> Pointer for Box<T> {}
    impl<T: ?Sized> Pointer for Rc<T> {}
    #[cfg(target_has_atomic = "ptr")]
    impl<T: ?Sized> Pointer for alloc::sync::Arc<T> {}
    impl<T: Clone> Pointer for borrow::Cow<'_, T> {}
    impl<T: Clone> Pointer for borrow::Cow<'_, [T]> {}
    impl Pointer for borrow::Cow<'_, str> {}
    impl Pointer for borrow::Cow<'_, core::ffi::CStr> {}
    impl<T> Pointer for Vec<T> {}
    impl Pointer for String {}
    impl Pointer for alloc::ffi::CString {}
    impl<T> Lookup<usize> for collections::VecDeque<T> {}
    impl<K, V, Q: ?Sized> Lookup<&Q> for collections::BTreeMap<K, V> {}
};

#[cfg(feature = "std")]
const _: () = {
    use std::sync::{MutexGuard, RwLockReadGuard, RwLockWriteGuard};
    impl Pointer for std::borrow::Cow<'_, std::path::Path> {}
    impl Pointer for std::borrow::Cow<'_, std::ffi::OsStr> {}
    impl<T: ?Sized> Pointer for MutexGuard<'_, T> {}
    impl<T: ?Sized> Pointer for RwLockReadGuard<'_, T> {}
    impl<T: ?Sized> Pointer for RwLockWriteGuard<'_, T> {}
    impl Pointer for std::ffi::OsString {}
    impl Pointer for std::path::PathBuf {}
    impl<K, V, S, Q: ?Sized> Lookup<&Q> for std::collections::HashMap<K, V, S> {}
};

/// The traits that `behind!` and `is_coerced!` need in scope.
pub mod steps {
    use super::{Deref, Pointer, TypeOf};

    /// Steps through one of std's pointers.
    pub trait Behind<T: ?Sized> {
        /// What it points to.
        fn behind(&self) -> TypeOf<T> {
            TypeOf::UNKNOWN
        }
    }

    /// Steps through any `Deref`.
    pub trait Target<T: ?Sized> {
        /// What it dereferences to.
        fn target(&self) -> TypeOf<T> {
            TypeOf::UNKNOWN
        }
    }

    /// Stays at any other type.
    pub trait Stays<T: ?Sized> {
        /// The type itself.
        fn behind(&self) -> TypeOf<T> {
            TypeOf::UNKNOWN
        }

        /// The type itself.
        fn target(&self) -> TypeOf<T> {
            TypeOf::UNKNOWN
        }
    }

    impl<P: Pointer<Target = T>, T: ?Sized> Behind<T> for &TypeOf<P> {}
    impl<P: Deref<Target = T> + ?Sized, T: ?Sized> Target<T> for &TypeOf<P> {}
    impl<T: ?Sized> Stays<T> for TypeOf<T> {}
}

/// Two types, for a question about both.
pub struct Pair<A: ?Sized, B: ?Sized>(PhantomData<A>, PhantomData<B>);

impl<T: ?Sized> TypeOf<T> {
    /// This type and another.
    pub fn with<U: ?Sized>(self, _: TypeOf<U>) -> TypeOf<Pair<T, U>> {
        TypeOf::UNKNOWN
    }

    /// A `&mut` to the type, for code that is never run.
    pub fn exclusive<'a>(self) -> &'a mut T {
        unreachable!()
    }
}

/// An answer that, if it is yes, can use an index twice.
pub trait Repeats<I> {
    /// A copy of the index.
    fn again(index: &I) -> I;
}

impl<I: Clone> Repeats<I> for Yes {
    #[inline(always)]
    fn again(index: &I) -> I {
        index.clone()
    }
}

impl<I> Repeats<I> for No {
    fn again(_: &I) -> I {
        unreachable!()
    }
}

impl<A: Answer> Ask<A> {
    /// See [`Repeats`].
    #[inline(always)]
    pub fn again<I>(self, index: &I) -> I
    where
        A: Repeats<I>,
    {
        A::again(index)
    }
}

impl<A: Answer> Ask<A> {
    /// Confirms that a closure captures something, if the answer is yes.
    #[inline(always)]
    pub fn captures<F>(self, _: F) {
        const {
            assert!(
                !A::HOLDS || size_of::<F>() > 0,
                "a `move` closure before a yield takes a field of a value that also has a `Deref`: move the field to a `let` first, or write `#[generator(pinned)]`"
            );
        }
    }
}

/// Confirms, if the answer is yes, that a type reaches a field through its `Deref`. Only then does a closure that
/// mentions the field capture anything.
#[doc(hidden)]
#[macro_export]
macro_rules! __has_field_behind_deref {
    ($ask:ident, $witness:ident, $field:ident) => {
        if $crate::__private::is_never() {
            let owner = $crate::__same!($witness).exclusive();
            $ask.captures(|| _ = owner.$field);
        }
    };
}

/// False, but not so plainly that rustc would leave out the code that depends on it.
#[inline(always)]
pub fn is_never() -> bool {
    false
}

/// The type that is left when std's pointers have been followed, as far as five of them.
#[doc(hidden)]
#[macro_export]
macro_rules! __behind {
    ($witness:expr) => {{
        use $crate::__private::steps::*;
        (&&(&&(&&(&&(&&$witness).behind()).behind()).behind()).behind()).behind()
    }};
}

/// Asks `$question` of a type and of what it dereferences to, as far as four steps.
#[doc(hidden)]
#[macro_export]
macro_rules! __lends {
    ($witness:ident, $question:ident) => {{
        use $crate::__private::{ask, steps::Stays as _, steps::Target as _};
        let first = (&&$witness).target();
        let second = (&&first).target();
        let third = (&&second).target();
        ask!($witness, $question).or(ask!(first, $question)).or(ask!(second, $question)).or(ask!(third, $question))
    }};
}

/// Whether the coercion of a `$from` to a `$to` calls a `Deref` that is not std's.
#[doc(hidden)]
#[macro_export]
macro_rules! __is_coerced {
    ($from:ident, $to:ident) => {{
        use $crate::__private::{ask, behind, steps::Stays as _, steps::Target as _};
        let from = behind!($from);
        let (has_target, target) = (ask!(from, is_deref), behind!((&&from).target()));
        let to = has_target.pick(behind!($to), from);
        // Any other change of type is to a `dyn`.
        ask!(from.with(to), is_same).not().and(ask!(target.with(to), is_same).or(ask!(target, is_deref)))
    }};
}

/// Gives an operand, and ties witnesses to its type before and after its coercion.
#[doc(hidden)]
#[macro_export]
macro_rules! __coerced {
    ($from:ident, $to:ident, $operand:expr) => {
        $crate::__private::TypeOf::tie(
            {
                $crate::__tie!($from = $operand);
                $crate::__same!($to)
            },
            $operand,
        )
    };
}

/// Evaluates a borrow if the answer is yes, for the panic of a failed lookup.
#[doc(hidden)]
#[macro_export]
macro_rules! __look_up_if {
    ($ask:ident, $borrow:expr) => {
        $crate::__either!($ask, _ = $borrow, ())
    };
}

/// Confirms that no `Deref` but std's leads from `$base` to its field, since only such a one would need a borrow.
#[doc(hidden)]
#[macro_export]
macro_rules! __has_own_field {
    ($base:expr, $field:tt $(, if $ask:ident)?) => {
        if false {
            $($ask.yes();)?
            let base = $crate::__private::TypeOf::UNKNOWN;
            $crate::__tie!(base = $base);
            let owner = $crate::__behind!(base).exclusive();
            let lent = &mut *owner;
            let _ = owner.$field;
            $crate::__private::drop(lent);
        }
    };
}
