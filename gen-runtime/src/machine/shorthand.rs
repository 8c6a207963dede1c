//! Macros for the statements that every machine has, so that an expansion shows mostly what is its own.

/// Implements `State` for a state enum, or for the pair of that enum and its frame.
///
/// After the states' numbers come the flags that hold, the states that run code when thrown to or closed, and those
/// whose delegate is closed directly. With a frame, `drops` gives what each state owns, in the order of its drops,
/// with brackets around what lies in the frame, and then a pattern that says where.
#[doc(hidden)]
#[macro_export]
macro_rules! __impl_state {
    ($name:ident<$($param:ident),*>, $numbers:tt $(, $key:ident $list:tt)*) => {
        $crate::__impl_state!(@ $name<$($param),*>, $name, self, *self, $numbers $(, $key $list)*; {
            $crate::__private::drop($crate::__private::replace(self, Self::Done));
        });
    };
    (
        $holder:ident<$($param:ident),*>, $name:ident $numbers:tt $(, $key:ident $list:tt)*;
        drops $($variant:ident($($field:ident)* $([$slot:ident] $($next:ident)*)*) in $frame:pat),*
    ) => {
        $crate::__impl_state!(@ $holder<$($param),*>, $name, self, self.0, $numbers $(, $key $list)*; {
            #[allow(unused_imports)]
            use $crate::__private::{Both, First, Second};
            match ($crate::__private::replace(&mut self.0, $name::Done), &mut self.1) {
                $(($name::$variant { $($field,)* $($($next,)*)* }, $frame) => {
                    $crate::__private::drop(($($field,)* $($crate::__private::Slot($slot), $($next,)*)*))
                })*
                _ => {}
            }
        });
    };
    (
        @ $holder:ident<$($param:ident),*>, $name:ident, $this:ident, $state:expr,
        [$($variant:ident = $number:literal),*]
        $(, flags[$($flag:ident),*])?
        $(, handles[$($handling:ident),*])?
        $(, closes[$($closing:ident.$delegate:ident: $ty:ident),*])?;
        $finish:block
    ) => {
        impl<$($param),*> $crate::__private::State for $holder<$($param),*>
        $(where $($ty: $crate::__private::Close),*)?
        {
            $($(const $flag: bool = true;)*)?

            #[inline]
            fn finish(&mut $this) $finish

            #[inline(always)]
            fn number(&$this) -> $crate::__private::Option<u32> {
                match $state {
                    $($name::$variant { .. } => $crate::__private::Some($number),)*
                    $name::Done => $crate::__private::None,
                }
            }

            $(
                #[inline(always)]
                fn handles(&$this) -> bool {
                    $crate::__private::matches!($state, $($name::$handling { .. })|*)
                }
            )?

            $(
                #[inline(always)]
                fn close_delegate(&mut $this) -> bool {
                    match &mut $state {
                        $($name::$closing { $delegate, .. } => $crate::__private::Close::close($delegate),)*
                        _ => return false,
                    }
                    true
                }
            )?
        }
    };
}

/// The `Types` of an iterator. If its item is a `Result`, under any name, an error is its last item.
#[doc(hidden)]
#[macro_export]
macro_rules! __iterator_types {
    ($item:ty) => {{
        use $crate::__private::{OfItems as _, OfResults as _};
        (&$crate::__private::Raising::<$item>::NEW).of_iterator()
    }};
}

/// Moves a local to its place in the frame. The body then has a guard for that slot, and a reference to the value.
/// That is a `&mut` unless `ref` stands before it.
#[doc(hidden)]
#[macro_export]
macro_rules! __move_in {
    ($local:ident => $part:ident.$half:ident, $($names:tt)*) => {
        $crate::__move_in!($local => &mut $part.$half, $($names)*)
    };
    ($local:ident => $place:expr, $guard:ident, ref $reference:ident) => {{
        $guard = $crate::__private::Slot($place);
        *$guard.0 = $crate::__private::Some($local);
        $reference = $guard.get();
    }};
    ($local:ident => $place:expr, $guard:ident, $reference:ident) => {{
        // Its `mut` is in use, through the reference.
        let _ = &mut $local;
        $guard = $crate::__private::Slot($place);
        *$guard.0 = $crate::__private::Some($local);
        $reference = $guard.get_mut();
    }};
}

/// Gives a resumed body the guard and the reference of a local that has stayed in the frame.
#[doc(hidden)]
#[macro_export]
macro_rules! __reopen {
    ($part:ident.$half:ident, $($names:tt)*) => {
        $crate::__reopen!(&mut $part.$half, $($names)*)
    };
    ($place:expr, $guard:ident, ref $reference:ident) => {{
        $guard = $crate::__private::Slot($place);
        $reference = $guard.get();
    }};
    ($place:expr, $guard:ident, $reference:ident) => {{
        $guard = $crate::__private::Slot($place);
        $reference = $guard.get_mut();
    }};
}

/// Declares the pair of a state enum and its frame, which is written as for `slots!`. The rest is for `impl_state!`.
#[doc(hidden)]
#[macro_export]
macro_rules! __locals {
    ($holder:ident<$($param:ident),*>($name:ident$(<$($own:ident),*>)?, $($pieces:tt)*), $($state:tt)*) => {
        struct $holder<$($param),*>($name$(<$($own),*>)?, $crate::__slots![$($pieces)*]);
        $crate::__impl_state!($holder<$($param),*>, $name $($state)*);
    };
}

/// The type of a frame: `[A & B]` for pieces that are in use together, and `[A | B]` for those that share their space.
#[doc(hidden)]
#[macro_export]
macro_rules! __slots {
    (($($pieces:tt)*)) => { $crate::__slots![$($pieces)*] };
    ($local:tt) => { $crate::__private::Option<$local> };
    ($earlier:tt & $later:tt) => { $crate::__private::Both<$crate::__slots![$earlier], $crate::__slots![$later]> };
    ($first:tt | $second:tt) => { $crate::__private::Either<$crate::__slots![$first], $crate::__slots![$second]> };
}

/// The outcome of a resumed delegate, if it has ended. If it has yielded, the step returns that value.
#[doc(hidden)]
#[macro_export]
macro_rules! __ended_or_yield {
    ($progress:expr) => {
        match $progress {
            $crate::__private::Progress::Yielded(turn) => return $crate::__private::Ok(turn),
            $crate::__private::Progress::Ended(outcome) => $crate::__private::Some(outcome),
        }
    };
}

/// The next item of a `for`. When there is none, it takes the jump.
#[doc(hidden)]
#[macro_export]
macro_rules! __next_or {
    ($iterator:expr, $jump:expr) => {
        match $crate::__private::Iterator::next(&mut $iterator) {
            $crate::__private::Some(item) => item,
            $crate::__private::None => $jump,
        }
    };
}
