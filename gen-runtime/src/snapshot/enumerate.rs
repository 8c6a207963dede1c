//! `vec.into_iter().enumerate()`.
//!
//! Only taking items advances the count of an `Enumerate`, so restoring one needs a stand-in for each item that was
//! taken. A loop or a `yield_from!` therefore holds a [`Resumable`] instead, which can start at any index.

use alloc::vec::{self, Vec};
use core::iter::{self, Enumerate};

use serde::de::{DeserializeOwned, Error as _};
use serde::ser::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::builtin::{Builtin, advanced};
use super::codec::{Codec, Loaded};
use super::value::{Decoder, Encoder, Error};

/// How many bytes the stand-ins of one `Enumerate` may take.
const MAX_STAND_INS: usize = 32 << 20;

type Enumerated<T> = Enumerate<vec::IntoIter<T>>;

/// What some method named `enumerate` gave. Its type decides which `resumable` is called.
pub struct Numbering<I>(pub I);

impl<T> Numbering<Enumerated<T>> {
    /// An iterator with the same items.
    #[inline(always)]
    pub fn resumable(self) -> Resumable<T> {
        Resumable { skipped: 0, rest: self.0 }
    }
}

/// Leaves any other value as it is.
pub trait OtherNumbering<I> {
    /// That value.
    fn resumable(self) -> I;
}

impl<I> OtherNumbering<I> for Numbering<I> {
    #[inline(always)]
    fn resumable(self) -> I {
        self.0
    }
}

/// The items of a `Vec` with their indices, which start at `skipped`.
#[derive(Clone, Debug)]
pub struct Resumable<T> {
    skipped: usize,
    rest: Enumerated<T>,
}

impl<T> Iterator for Resumable<T> {
    type Item = (usize, T);

    #[inline(always)]
    fn next(&mut self) -> Option<(usize, T)> {
        self.rest.next().map(|(index, item)| (self.skipped + index, item))
    }

    #[inline(always)]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.rest.size_hint()
    }
}

impl<T: crate::Inert> crate::Inert for Resumable<T> {}

/// The saved form of both iterators.
#[derive(Serialize, Deserialize)]
struct Numbered<T> {
    /// The index of the first of the items.
    index: usize,
    items: Vec<T>,
}

impl<T> Numbered<T> {
    fn of(numbered: impl Iterator<Item = (usize, T)>) -> Self {
        let mut numbered = numbered.peekable();
        let index = numbered.peek().map_or(0, |(index, _)| *index);
        Self { index, items: numbered.map(|(_, item)| item).collect() }
    }
}

impl<T: Serialize + DeserializeOwned + Clone> Numbered<T> {
    /// A cheap value to put in the place of each item that was taken, if any is needed.
    fn stand_in(&self) -> Result<Option<T>, Error> {
        let Some(first) = self.items.first().filter(|_| self.index > 0) else { return Ok(None) };
        let hollow = T::deserialize(&mut Decoder::hollow(Encoder::encode(first)?.tokens()));
        let stand_in = hollow.unwrap_or_else(|_| first.clone());
        let size = size_of::<T>() + Encoder::encode(&stand_in)?.bytes.len();
        if self.index.saturating_mul(size) > MAX_STAND_INS {
            return Err(Error::new(format_args!(
                "an `enumerate` at index {} would take over {} MiB to restore: count in a local of your own, or call \
                 `.enumerate()` in the head of the `for`",
                self.index,
                MAX_STAND_INS >> 20
            )));
        }
        Ok(Some(stand_in))
    }
}

impl<T: Serialize + DeserializeOwned + Clone> Codec<Resumable<T>> for Builtin {
    fn save<S: Serializer>(this: &Resumable<T>, serializer: S) -> Result<S::Ok, S::Error> {
        Numbered::of(this.clone()).serialize(serializer)
    }

    fn load<'de, D: Deserializer<'de>>(deserializer: D) -> Loaded<'de, Resumable<T>, D> {
        let Numbered { index, items } = Deserialize::deserialize(deserializer)?;
        index.checked_add(items.len()).ok_or_else(|| D::Error::custom("no `Vec` has an item at that index"))?;
        Ok(Resumable { skipped: index, rest: items.into_iter().enumerate() })
    }
}

impl<T: Serialize + DeserializeOwned + Clone> Codec<Enumerated<T>> for Builtin {
    fn save<S: Serializer>(this: &Enumerated<T>, serializer: S) -> Result<S::Ok, S::Error> {
        let numbered = Numbered::of(this.clone());
        numbered.stand_in().map_err(S::Error::custom)?;
        numbered.serialize(serializer)
    }

    fn load<'de, D: Deserializer<'de>>(deserializer: D) -> Loaded<'de, Enumerated<T>, D> {
        let numbered = Numbered::<T>::deserialize(deserializer)?;
        let stand_in = numbered.stand_in().map_err(D::Error::custom)?;
        let stand_ins = stand_in.into_iter().flat_map(|stand_in| iter::repeat_n(stand_in, numbered.index));
        let padded = Vec::from_iter(stand_ins.chain(numbered.items));
        Ok(advanced(padded.into_iter().enumerate(), numbered.index))
    }
}
