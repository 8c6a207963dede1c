//! Asks whether a method call consumes its receiver, by replaying the call against fallbacks of the same name.

use super::{No, TypeOf, Yes};

/// What a fallback method returns.
pub struct Fell;

/// The result types of the real call and of its replay.
pub struct Replayed<Real, Replay>(pub TypeOf<Real>, pub Replay);

/// The replay reached the real method. This also settles a generic result, as of `parse` or `collect`.
pub trait Hit {
    /// Whether it did.
    fn hit(&self) -> Yes {
        Yes
    }
}

/// The replay reached a fallback, or another method.
pub trait Miss {
    /// Whether it reached the real method.
    fn hit(&self) -> No {
        No
    }
}

impl<T> Hit for &Replayed<T, T> {}
impl<Real, Replay> Miss for Replayed<Real, Replay> {}

/// If `$open` is yes, whether `receiver.$method(arguments)` takes the receiver by value. Otherwise no.
///
/// Rust tries the receiver's type `T` by value, then `&T`, `&mut T`, and then what `T` dereferences to. The first replay
/// is on a `&T`, with a fallback that takes `&&T`: it hits exactly the methods that take `&T`. Failing that, the second
/// is on a `T`, with a fallback that takes `&T`: it hits those that take `T`. For a `Box`, `&mut T` and then its contents are tried in
/// the same way. A replay that is not needed is made on `Skipped`, since it might not compile on the real type.
///
/// Both `T` and `&T` may have the method, as they have `add`. The answer is then no, unless there is an `or`. In that case a
/// number counts as taken by value. For any other type a fallback that takes `T` makes a trait's method ambiguous.
#[doc(hidden)]
#[macro_export]
macro_rules! __consumes {
    ($open:expr, $receiver:ident . $method:ident $(::<$($generic:ident = $given:ty),*>)? ($($arg:ident),*) -> $result:ident $(, or $strict:ident)?) => {{
        use $crate::__private::{Fell, Hit as _, Miss as _, Replayed, TypeOf};
        struct Skipped;
        impl Skipped {
            fn $method$(<$($generic),*>)?(self, $($arg: impl ::core::marker::Sized),*) -> Fell { Fell }
        }
        mod fallback {
            use $crate::__private::Fell;
            pub trait BehindReference {
                fn $method$(<$($generic),*>)?(&self, $($arg: impl ::core::marker::Sized),*) -> Fell { Fell }
            }
            pub trait BehindValue {
                fn $method$(<$($generic),*>)?(&self, $($arg: impl ::core::marker::Sized),*) -> Fell { Fell }
            }
            #[allow(non_camel_case_types, dead_code)]
            pub trait if_it_takes_self_by_value__yield_first_in_a_let: ::core::marker::Sized {
                fn $method$(<$($generic),*>)?(self, $($arg: impl ::core::marker::Sized),*) -> Fell { Fell }
            }
            impl<T> if_it_takes_self_by_value__yield_first_in_a_let for T {}
            impl<T: ?::core::marker::Sized> BehindReference for &T {}
            impl<T: ?::core::marker::Sized> BehindValue for T {}
        }
        let (open, exact) = ($open, TypeOf::UNKNOWN);
        // `$result` may be the type that the result was coerced to.
        let call = open.pick($receiver.value(), Skipped).$method $(::<$($given),*>)?($($arg.value()),*);
        let _ = open.pick($result, TypeOf::<Fell>::UNKNOWN).tie(exact.exactly(call, ()).0);
        let result = open.pick(exact, TypeOf::<()>::UNKNOWN);
        macro_rules! replay {
            ($fallback:ident, $needed:expr, $ty:expr) => {{
                let replay = {
                    use fallback::$fallback as _;
                    $needed.pick($ty.value(), Skipped).$method $(::<$($given),*>)?($($arg.value()),*)
                };
                (&&Replayed(result, replay)).hit()
            }};
        }
        let is_shared = replay!(BehindReference, open, $receiver.shared());
        #[allow(unused_variables)]
        let (is_doubtful, open) = (open.and(is_shared), open.and(is_shared.not()));
        let by_value = replay!(BehindValue, open, $receiver);
        $(
            let is_doubtful = is_doubtful.and($crate::__private::ask!($receiver, is_shared_ref).not());
            let is_number = is_doubtful.and($crate::__private::ask!($receiver, is_primitive));
            let by_value = by_value.or(is_number).or(replay!($strict, is_doubtful.and(is_number.not()), $receiver));
        )?
        let (boxed, contents) = $crate::__private::ask!($receiver, unboxed);
        let open = open.and(by_value.not()).and(boxed).and($crate::__moves!(contents));
        let open = open.and(replay!(BehindValue, open, $receiver.unique()).not());
        let open = open.and(replay!(BehindReference, open, contents.shared()).not());
        by_value.or(replay!(BehindValue, open, contents))
    }};
}
