//! The inert and vacant types of `core`.

use core::cell::{self, Cell, OnceCell, RefCell, UnsafeCell};
use core::marker::{PhantomData, PhantomPinned};
use core::{any, array, ascii, char, cmp, convert, ffi, fmt, hash, iter, mem, net, num, ops};
use core::{option, ptr, result, slice, str, task, time};

use super::{Filler, Inert};

// Values. The `Copy` ones are here so that a `Vec` of them is inert.
inert! {
    [] bool, char, f32, f64, i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize, str, ffi::CStr;
    [] num::NonZeroI8, num::NonZeroI16, num::NonZeroI32, num::NonZeroI64, num::NonZeroI128, num::NonZeroIsize;
    [] num::NonZeroU8, num::NonZeroU16, num::NonZeroU32, num::NonZeroU64, num::NonZeroU128, num::NonZeroUsize;
    [] net::IpAddr, net::Ipv4Addr, net::Ipv6Addr, net::SocketAddr, net::SocketAddrV4, net::SocketAddrV6;
    [] any::TypeId, cmp::Ordering, convert::Infallible, fmt::Arguments<'_>, num::FpCategory, ops::RangeFull;
    [] PhantomPinned, time::Duration;
    [T: ?Sized] &T, &mut T, *const T, *mut T, ptr::NonNull<T>, PhantomData<T>, mem::ManuallyDrop<T>;
    [T] mem::MaybeUninit<T>, mem::Discriminant<T>, hash::BuildHasherDefault<T>;
}

// Errors.
inert! {
    [] num::ParseIntError, num::ParseFloatError, num::TryFromIntError, num::IntErrorKind;
    [] str::ParseBoolError, str::Utf8Error, char::ParseCharError, char::CharTryFromError, char::TryFromCharError;
    [] char::DecodeUtf16Error, array::TryFromSliceError, net::AddrParseError, time::TryFromFloatSecsError;
    [] cell::BorrowError, cell::BorrowMutError, ffi::FromBytesWithNulError, ffi::FromBytesUntilNulError, fmt::Error;
}

// Containers.
inert! {
    [T: Inert] [T], Option<T>, OnceCell<T>, task::Poll<T>, cmp::Reverse<T>, num::Wrapping<T>, num::Saturating<T>;
    [T: Inert] ops::Range<T>, ops::RangeInclusive<T>, ops::RangeFrom<T>, ops::RangeTo<T>, ops::RangeToInclusive<T>;
    [T: Inert] ops::Bound<T>, option::IntoIter<T>, result::IntoIter<T>;
    [T: Inert + ?Sized] Cell<T>, RefCell<T>, UnsafeCell<T>;
    [T: Inert, const N: usize] [T; N], array::IntoIter<T, N>;
    [A: Inert, B: Inert] Result<A, B>, ops::ControlFlow<A, B>;
}

// Iterators that borrow.
inert! {
    [] str::Bytes<'_>, str::Chars<'_>, str::CharIndices<'_>, str::Lines<'_>, str::EncodeUtf16<'_>;
    [] str::SplitWhitespace<'_>, str::SplitAsciiWhitespace<'_>, str::Utf8Chunks<'_>, str::Utf8Chunk<'_>;
    [] str::EscapeDebug<'_>, str::EscapeDefault<'_>, str::EscapeUnicode<'_>, slice::EscapeAscii<'_>;
    [] char::EscapeDebug, char::EscapeDefault, char::EscapeUnicode, char::ToLowercase, char::ToUppercase;
    [] ascii::EscapeDefault;
    [T] slice::Iter<'_, T>, slice::IterMut<'_, T>, slice::Windows<'_, T>;
    [T] slice::Chunks<'_, T>, slice::ChunksMut<'_, T>, slice::ChunksExact<'_, T>, slice::ChunksExactMut<'_, T>;
    [T] slice::RChunks<'_, T>, slice::RChunksMut<'_, T>, slice::RChunksExact<'_, T>, slice::RChunksExactMut<'_, T>;
    [T] option::Iter<'_, T>, option::IterMut<'_, T>, result::Iter<'_, T>, result::IterMut<'_, T>;
    [T, F: Copy] slice::ChunkBy<'_, T, F>, slice::ChunkByMut<'_, T, F>;
    [T, F: FnMut(&T) -> bool + Copy]
        slice::Split<'_, T, F>, slice::SplitMut<'_, T, F>, slice::RSplit<'_, T, F>, slice::RSplitMut<'_, T, F>,
        slice::SplitN<'_, T, F>, slice::SplitNMut<'_, T, F>, slice::RSplitN<'_, T, F>, slice::RSplitNMut<'_, T, F>,
        slice::SplitInclusive<'_, T, F>, slice::SplitInclusiveMut<'_, T, F>;
}

inert_searches! { [] char }
inert_searches! { [] &str }
inert_searches! { [] &&str }
inert_searches! { [] &[char] }
inert_searches! { [const N: usize] [char; N] }
inert_searches! { [const N: usize] &[char; N] }
inert_searches! { [F: FnMut(char) -> bool + Copy] F }

// Sources and adaptors. A `Copy` closure owns nothing that has a drop.
inert! {
    [T] iter::Empty<T>;
    [T: Inert] iter::Once<T>, iter::Repeat<T>, iter::RepeatN<T>;
    [F: Copy] iter::FromFn<F>, iter::OnceWith<F>, iter::RepeatWith<F>;
    [T: Inert, F: Copy] iter::Successors<T, F>;
    [I: Inert] iter::Cloned<I>, iter::Copied<I>, iter::Cycle<I>, iter::Enumerate<I>, iter::Fuse<I>, iter::Rev<I>,
        iter::Skip<I>, iter::StepBy<I>, iter::Take<I>;
    [I: Inert, F: Copy] iter::Filter<I, F>, iter::FilterMap<I, F>, iter::Inspect<I, F>, iter::Map<I, F>,
        iter::MapWhile<I, F>, iter::SkipWhile<I, F>, iter::TakeWhile<I, F>;
    [A: Inert, B: Inert] iter::Chain<A, B>, iter::Zip<A, B>;
    [I: Inert, State: Inert, F: Copy] iter::Scan<I, State, F>;
    [I: Inert + Iterator<Item = u16>] char::DecodeUtf16<I>;
    [I: Inert + Iterator<Item: Inert>] iter::Peekable<I>;
    [I: Inert + Iterator<Item: IntoIterator<IntoIter: Inert>>] iter::Flatten<I>;
    [I: Inert, U: IntoIterator<IntoIter: Inert>, F: Copy] iter::FlatMap<I, U, F>;
}

vacant! {
    [] bool, char, f32, f64, i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize = Self::default();
    [] (), &str, &mut str, time::Duration = Self::default();
    [] str::Chars<'_> = "".chars();
    [] str::Lines<'_> = "".lines();
    [T: ?Sized] PhantomData<T> = Self;
    [T] Option<T>, OnceCell<T>, &[T], &mut [T], slice::Iter<'_, T>, slice::IterMut<'_, T> = Self::default();
    [T] iter::Empty<T>, hash::BuildHasherDefault<T> = Self::default();
    [T] option::IntoIter<T> = None.into_iter();
    [T] ops::Bound<T> = Self::Unbounded;
    [T: Filler] Cell<T>, RefCell<T> = Self::new(T::vacant());
    [T: Filler] cmp::Reverse<T>, num::Wrapping<T>, num::Saturating<T> = Self(T::vacant());
    [T: Filler] ops::Range<T> = T::vacant()..T::vacant();
    [T: Filler] ops::RangeInclusive<T> = T::vacant()..=T::vacant();
    [T: Filler] ops::RangeFrom<T> = T::vacant()..;
    [T: Filler, E] Result<T, E> = Ok(T::vacant());
    [T: Filler, const N: usize] [T; N] = array::from_fn(|_| T::vacant());
    [I: Filler + Iterator] iter::Peekable<I> = I::vacant().peekable();
    [I: Filler + Iterator] iter::Enumerate<I> = I::vacant().enumerate();
    [I: Filler + DoubleEndedIterator] iter::Rev<I> = I::vacant().rev();
}

/// Tuples and function pointers, with these parameters and with each shorter list.
macro_rules! each_arity {
    () => {
        inert! { [] (); [R] fn() -> R; }
    };
    ($first:ident $($rest:ident)*) => {
        inert! {
            [$first: Inert, $($rest: Inert),*] ($first, $($rest),*);
            [R, $first, $($rest),*] fn($first, $($rest),*) -> R;
        }
        vacant! {
            [$first: Filler, $($rest: Filler),*] ($first, $($rest),*) = ($first::vacant(), $($rest::vacant()),*);
        }
        each_arity!($($rest)*);
    };
}

each_arity!(A B C D E F G H I J K L);
