//! Version 1 of the format, which docs/snapshots.md defines:
//!
//! ```text
//! [{"version": 1, "generator": NAME, "fingerprint": HEX}, [[STATE, {NAME: VALUE, ..}], ..]]
//! ```
//!
//! Whatever must be read in order is a sequence, since a store may sort the keys of a map.

use alloc::borrow::Cow;
use alloc::vec::Vec;
use core::{fmt, marker::PhantomData};

use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};
use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Mismatch;
use super::codec::{Held, Loaded};
use super::error::Cause;
use super::keeper::End;
use super::locals::{Counter, MapReader, MapWriter, Reader, Writer};
use crate::machine::State;

const VERSION: u32 = 1;

/// A generated state enum. `K` is a tuple with the keeper of each of its fields.
pub trait SavedState<K>: State {
    /// The fingerprint of the function.
    const FINGERPRINT: &'static str;
    /// The finished state.
    const DONE: Self;

    /// Writes its fields.
    fn write<W: Writer>(&self, keepers: &K, writer: &mut W) -> Result<(), W::Error>;

    /// Reads the fields of the state with this number.
    fn read<R: Reader>(number: u32, keepers: &K, reader: R) -> Result<Self, R::Error>;

    /// Discards its fields.
    fn discard(self);

    /// Whether it waits for a recursive call.
    fn is_calling(&self) -> bool;
}

/// Every version starts with these fields, so that any release can say why it refuses a snapshot.
#[derive(Serialize, Deserialize)]
struct Header {
    version: u32,
    generator: Cow<'static, str>,
    fingerprint: Cow<'static, str>,
}

/// The snapshots of one function, whose states are of type `S`.
pub(super) struct Format<S, K> {
    pub generator: &'static str,
    pub keepers: K,
    /// Whether a finished call may still have callers, as it has just after its error became an item.
    pub outlives_calls: bool,
    pub state: PhantomData<S>,
}

impl<S: SavedState<K>, K> Format<S, K> {
    /// `levels` are the states of a recursion, outermost first.
    pub fn save<W: Serializer>(&self, levels: Vec<&S>, serializer: W) -> Result<W::Ok, W::Error> {
        let header = Header { version: VERSION, generator: self.generator.into(), fingerprint: S::FINGERPRINT.into() };
        let frames: Vec<_> = levels.into_iter().map(|state| (state.number(), Fields(state, &self.keepers))).collect();
        (header, frames).serialize(serializer)
    }

    /// Gives at least one state.
    pub fn load<'de, D: Deserializer<'de>>(&self, deserializer: D) -> Loaded<'de, Vec<S>, D> {
        let cause = Cause::default();
        let input = Input { format: self, cause: &cause, is_text: deserializer.is_human_readable() };
        let levels = deserializer.deserialize_tuple(2, Whole(&input)).map_err(|error| cause.of(error))?;
        Ok(levels.into_iter().map(Held::release).collect())
    }

    fn check_header(&self, header: Header) -> Result<(), Mismatch> {
        if header.version != VERSION {
            Err(Mismatch::OtherVersion { found: header.version })
        } else if header.generator != self.generator {
            Err(Mismatch::OtherGenerator { expected: self.generator, found: header.generator.into_owned() })
        } else if header.fingerprint != S::FINGERPRINT {
            Err(Mismatch::EditedBody { generator: self.generator })
        } else {
            Ok(())
        }
    }

    /// Each level but the innermost waits for a call.
    fn check_levels(&self, callers: &[Held<S>], top: &S) -> Result<(), Mismatch> {
        let is_orphan = top.number().is_none() && !callers.is_empty() && !self.outlives_calls;
        let bad_caller = callers.iter().map(Held::get).find(|caller| !caller.is_calling());
        match bad_caller.or((top.is_calling() || is_orphan).then_some(top)) {
            Some(state) => Err(Mismatch::BadState { state: state.number() }),
            None => Ok(()),
        }
    }
}

struct Fields<'a, S, K>(&'a S, &'a K);

impl<S: SavedState<K>, K> Serialize for Fields<'_, S, K> {
    fn serialize<W: Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
        let (Self(state, keepers), mut counter) = (self, Counter(0));
        let Ok(()) = state.write(keepers, &mut counter);
        let is_text = serializer.is_human_readable();
        let mut writer = MapWriter { map: serializer.serialize_map(Some(counter.0))?, is_text };
        state.write(keepers, &mut writer)?;
        writer.map.end()
    }
}

/// What the readers of the parts below share.
struct Input<'a, S, K> {
    format: &'a Format<S, K>,
    cause: &'a Cause,
    is_text: bool,
}

struct Whole<'a, S, K>(&'a Input<'a, S, K>);
struct Frames<'a, S, K>(&'a Input<'a, S, K>);
struct Frame<'a, S, K>(&'a Input<'a, S, K>);
struct Locals<'a, S, K>(&'a Input<'a, S, K>, Option<u32>);

fn required<T, E: de::Error>(element: Option<T>, what: &str) -> Result<T, E> {
    element.ok_or_else(|| E::custom(format_args!("the snapshot ends before its {what}")))
}

impl<'de, S: SavedState<K>, K> Visitor<'de> for Whole<'_, S, K> {
    type Value = Vec<Held<S>>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the snapshot of a generator")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut parts: A) -> Result<Self::Value, A::Error> {
        let Input { format, cause, .. } = self.0;
        format.check_header(required(parts.next_element()?, "header")?).map_err(|mismatch| cause.stop(mismatch))?;
        let levels = required(parts.next_element_seed(Frames(self.0))?, "frames")?;
        let (top, callers) = required(levels.split_last(), "first frame")?;
        format.check_levels(callers, top.get()).map_err(|mismatch| cause.stop(mismatch))?;
        Ok(levels)
    }
}

impl<'de, S: SavedState<K>, K> Visitor<'de> for Frames<'_, S, K> {
    type Value = Vec<Held<S>>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list of frames")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut frames: A) -> Result<Self::Value, A::Error> {
        core::iter::from_fn(|| frames.next_element_seed(Frame(self.0)).transpose()).collect()
    }
}

impl<'de, S: SavedState<K>, K> Visitor<'de> for Frame<'_, S, K> {
    type Value = Held<S>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a state number and its locals")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut parts: A) -> Result<Held<S>, A::Error> {
        let number = required(parts.next_element()?, "state number")?;
        required(parts.next_element_seed(Locals(self.0, number))?, "locals")
    }
}

impl<'de, S: SavedState<K>, K> Visitor<'de> for Locals<'_, S, K> {
    type Value = Held<S>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map of locals")
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Held<S>, A::Error> {
        let Self(Input { format, cause, is_text }, number) = self;
        let reader = MapReader::new(map, *is_text, cause);
        let state = match number {
            Some(number) => S::read(number, &format.keepers, reader),
            None => reader.fields(End).map(|()| S::DONE),
        };
        Ok(Held::new(state?, S::discard))
    }
}

/// Each of these visitors is its own seed.
macro_rules! seeds {
    ($($visitor:ident => $method:ident($($length:literal)?);)*) => {$(
        impl<'de, S: SavedState<K>, K> DeserializeSeed<'de> for $visitor<'_, S, K> {
            type Value = <Self as Visitor<'de>>::Value;

            fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
                deserializer.$method($($length,)? self)
            }
        }
    )*};
}

seeds! {
    Frames => deserialize_seq();
    Frame => deserialize_tuple(2);
    Locals => deserialize_map();
}
