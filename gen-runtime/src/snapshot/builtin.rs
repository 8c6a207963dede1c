//! The standard types that serde saves incompletely or not at all.

use alloc::collections::{VecDeque, vec_deque};
use alloc::vec::{self, Vec};
use core::convert::Infallible;
use core::iter::Rev;
use core::ops::RangeInclusive;
use core::{array, iter};

use serde::de::{self, DeserializeOwned, Error as _};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::codec::{Codec, Loaded};
use crate::typeck::Released;

/// The codec of those types.
#[derive(Clone, Copy)]
pub struct Builtin;

impl Codec<Released> for Builtin {
    const IMPLIED: Option<Released> = Some(Released);

    fn save<S: Serializer>(_: &Released, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_unit()
    }

    fn load<'de, D: Deserializer<'de>>(_: D) -> Loaded<'de, Released, D> {
        Ok(Released)
    }
}

impl Codec<Infallible> for Builtin {
    fn save<S: Serializer>(never: &Infallible, _: S) -> Result<S::Ok, S::Error> {
        match *never {}
    }

    fn load<'de, D: Deserializer<'de>>(_: D) -> Loaded<'de, Infallible, D> {
        Err(D::Error::custom("the snapshot holds an error, but the generator has no error type").into())
    }
}

/// Serde's own form leaves out `exhausted`, so a loop that stood at its last turn would take that turn again.
#[derive(Serialize, Deserialize)]
struct InclusiveRange<T> {
    start: T,
    end: T,
    exhausted: bool,
}

impl<T: PartialOrd> InclusiveRange<T>
where
    RangeInclusive<T>: Iterator,
{
    fn of(range: &RangeInclusive<T>) -> InclusiveRange<&T> {
        let (start, end) = (range.start(), range.end());
        InclusiveRange { start, end, exhausted: range.is_empty() && start <= end }
    }

    fn into_range(self) -> RangeInclusive<T> {
        let mut range = self.start..=self.end;
        if self.exhausted {
            range.nth(usize::MAX);
        }
        range
    }
}

impl<T: Serialize + DeserializeOwned + PartialOrd> Codec<RangeInclusive<T>> for Builtin
where
    RangeInclusive<T>: Iterator,
{
    fn save<S: Serializer>(range: &RangeInclusive<T>, serializer: S) -> Result<S::Ok, S::Error> {
        InclusiveRange::of(range).serialize(serializer)
    }

    fn load<'de, D: Deserializer<'de>>(deserializer: D) -> Loaded<'de, RangeInclusive<T>, D> {
        Ok(InclusiveRange::deserialize(deserializer)?.into_range())
    }
}

/// Each row is a collection of such ranges, and how it is made from their list. Format 1 left these to serde.
macro_rules! collected_ranges {
    ($($collection:ident: |$ranges:ident| $mapped:expr;)*) => {$(
        impl<T: Serialize + DeserializeOwned + PartialOrd> Codec<$collection<RangeInclusive<T>>> for Builtin
        where
            RangeInclusive<T>: Iterator,
        {
            fn save<S: Serializer>(this: &$collection<RangeInclusive<T>>, serializer: S) -> Result<S::Ok, S::Error> {
                let mut $ranges = this.iter().map(InclusiveRange::of);
                $collection::serialize(&$mapped, serializer)
            }

            fn load<'de, D: Deserializer<'de>>(deserializer: D) -> Loaded<'de, $collection<RangeInclusive<T>>, D> {
                let mut $ranges = $collection::deserialize(deserializer)?.into_iter().map(InclusiveRange::into_range);
                Ok($mapped)
            }

            fn load_format_1<'de, D>(deserializer: D) -> Loaded<'de, $collection<RangeInclusive<T>>, D>
            where
                D: Deserializer<'de>,
            {
                Ok($collection::deserialize(deserializer)?)
            }
        }
    )*};
}

collected_ranges! {
    Option: |ranges| ranges.next();
    Vec: |ranges| Vec::from_iter(&mut ranges);
    VecDeque: |ranges| VecDeque::from_iter(&mut ranges);
}

/// Serde stops at 32 elements.
impl<T: Serialize + DeserializeOwned, const N: usize> Codec<[T; N]> for Builtin {
    fn save<S: Serializer>(array: &[T; N], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(array)
    }

    fn load<'de, D: Deserializer<'de>>(deserializer: D) -> Loaded<'de, [T; N], D> {
        Ok(into_array::<_, N, D::Error>(Vec::deserialize(deserializer)?)?)
    }
}

fn into_array<T, const N: usize, E: de::Error>(items: Vec<T>) -> Result<[T; N], E> {
    items.try_into().map_err(|items: Vec<T>| E::custom(format_args!("{} items in an array of {N}", items.len())))
}

/// Each row is an iterator that is saved as the list of its remaining items, and how it is made from that list.
macro_rules! remaining_items {
    ($([$($generics:tt)*] $iterator:ty: |$this:ident| $remaining:expr, |$items:ident| $rebuilt:expr;)*) => {$(
        impl<$($generics)*> Codec<$iterator> for Builtin where T: Serialize + DeserializeOwned {
            fn save<S: Serializer>($this: &$iterator, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_seq($remaining)
            }

            fn load<'de, D: Deserializer<'de>>(deserializer: D) -> Loaded<'de, $iterator, D> {
                let $items = Vec::<T>::deserialize(deserializer)?;
                Ok($rebuilt)
            }
        }
    )*};
}

remaining_items! {
    [T] vec::IntoIter<T>: |this| this.as_slice(), |items| items.into_iter();
    [T: Clone] vec_deque::IntoIter<T>: |this| this.clone(), |items| VecDeque::from(items).into_iter();
    [T: Clone] Rev<vec::IntoIter<T>>: |this| this.clone(), |items| {
        Vec::from_iter(items.into_iter().rev()).into_iter().rev()
    };
    [T: Default, const N: usize] array::IntoIter<T, N>: |this| this.as_slice(), |items| {
        let taken = N.saturating_sub(items.len());
        let padded = iter::repeat_with(T::default).take(taken).chain(items).collect();
        advanced(into_array::<_, N, D::Error>(padded)?.into_iter(), taken)
    };
}

pub(super) fn advanced<I: Iterator>(mut iterator: I, steps: usize) -> I {
    iterator.by_ref().take(steps).for_each(drop);
    iterator
}
