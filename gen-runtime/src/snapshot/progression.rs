//! Integer ranges under `rev` and `step_by`. Their fields are private, so they are saved as what they would yield.

use core::iter::{Rev, StepBy};
use core::ops::{Range, RangeInclusive};

use serde::de::{DeserializeOwned, Error as _};
use serde::ser::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::builtin::Builtin;
use super::codec::{Codec, Loaded};

/// `count` integers, from `next` onwards. `step` is their distance, whichever their direction.
#[derive(Serialize, Deserialize)]
struct Progression<T> {
    next: T,
    step: usize,
    count: usize,
}

/// Every integer type but `u128` fits in an `i128`, in which the arithmetic is done.
trait Integer: Copy + Default + TryFrom<i128> + TryInto<i128> + Serialize + DeserializeOwned {}

impl<T: Copy + Default + TryFrom<i128> + TryInto<i128> + Serialize + DeserializeOwned> Integer for T {}

impl<T: Integer> Progression<T> {
    fn of(mut integers: impl Iterator<Item = T>) -> Option<Self> {
        let count = integers.size_hint().1?;
        let next = integers.next().unwrap_or_default();
        let distance = |second: T| usize::try_from(wide(second)?.abs_diff(wide(next)?)).ok();
        Some(Self { next, step: integers.next().map_or(Some(1), distance)?, count })
    }

    /// The least integer, and the greatest plus `beyond`. If there are none, two that make an empty range.
    fn bounds(&self, descends: bool, beyond: i128) -> Option<(T, T)> {
        let (least, greatest) = match self.count.checked_sub(1) {
            _ if self.step == 0 => return None,
            None => (1, 0),
            Some(steps) => {
                let (next, length) = (wide(self.next)?, wide(self.step)?.checked_mul(wide(steps)?)?);
                if descends { (next.checked_sub(length)?, next) } else { (next, next.checked_add(length)?) }
            }
        };
        Some((T::try_from(least).ok()?, T::try_from(greatest.checked_add(beyond)?).ok()?))
    }
}

fn wide(integer: impl TryInto<i128>) -> Option<i128> {
    integer.try_into().ok()
}

/// Each row is an iterator, the arguments of `bounds`, and how the iterator is made from the bounds and the step.
macro_rules! progressions {
    ($(
        $iterator:ty: $descends:literal, $beyond:literal, |$from:ident, $to:ident, $step:pat_param| $rebuilt:expr;
    )*) => {$(
        impl<T: Integer> Codec<$iterator> for Builtin
        where
            Range<T>: DoubleEndedIterator<Item = T>,
            RangeInclusive<T>: DoubleEndedIterator<Item = T>,
            $iterator: Iterator<Item = T>,
        {
            fn save<S: Serializer>(integers: &$iterator, serializer: S) -> Result<S::Ok, S::Error> {
                let progression = Progression::of(integers.clone());
                progression.ok_or_else(|| S::Error::custom("the range is too long to save"))?.serialize(serializer)
            }

            fn load<'de, D: Deserializer<'de>>(deserializer: D) -> Loaded<'de, $iterator, D> {
                let progression = Progression::<T>::deserialize(deserializer)?;
                let bounds = progression.bounds($descends, $beyond);
                let ($from, $to) = bounds.ok_or_else(|| D::Error::custom("no range has these items"))?;
                let $step = progression.step;
                Ok($rebuilt)
            }
        }
    )*};
}

progressions! {
    Rev<Range<T>>: true, 1, |from, to, _| (from..to).rev();
    Rev<RangeInclusive<T>>: true, 0, |from, to, _| (from..=to).rev();
    StepBy<Range<T>>: false, 1, |from, to, step| (from..to).step_by(step);
    StepBy<RangeInclusive<T>>: false, 0, |from, to, step| (from..=to).step_by(step);
    StepBy<Rev<Range<T>>>: true, 1, |from, to, step| (from..to).rev().step_by(step);
    StepBy<Rev<RangeInclusive<T>>>: true, 0, |from, to, step| (from..=to).rev().step_by(step);
}
