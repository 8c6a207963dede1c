//! Version 2 of the format, which docs/snapshots.md defines:
//!
//! ```text
//! [{"version": 2, "generator": NAME, "fingerprint": HEX, "yields": COUNT}, [[STATE, {NAME: VALUE, ..}], ..]]
//! ```
//!
//! Whatever must be read in order is a sequence, since a store may sort the keys of a map.

use alloc::vec::Vec;
use core::{fmt, marker::PhantomData};

use serde::de::{DeserializeSeed, MapAccess, SeqAccess, Visitor};
use serde::ser::Error as _;
use serde::{Deserializer, Serialize, Serializer};

use super::Mismatch;
use super::codec::{Held, Loaded};
use super::error::Cause;
use super::header::{AnyHeader, Identity, required};
use super::locals::{MapReader, MapWriter, Source};
use super::saver::{End, Reader, Writer};
use crate::machine::State;

/// A generated state enum. `K` is a tuple with the saver of each of its fields.
pub trait SavedState<K>: State {
    /// The fingerprint of the function.
    const FINGERPRINT: &'static str;
    /// Its fingerprint in format 1, which overlooked some edits.
    const FORMAT_1_FINGERPRINT: &'static str;
    /// The fingerprints of the earlier bodies that its author has declared with `restores`.
    const EARLIER: &'static [&'static str];
    /// How many yields the body has.
    const YIELDS: u32;
    /// The finished state.
    const DONE: Self;

    /// Writes its fields.
    fn write<W: Writer>(&self, savers: &K, writer: &mut W) -> Result<(), W::Error>;

    /// Reads the fields of the state with this number.
    fn read<R: Reader>(number: u32, savers: &K, reader: R) -> Result<Self, R::Error>;

    /// Discards its fields.
    fn discard(self);

    /// Whether it waits for a recursive call.
    fn is_calling(&self) -> bool;
}

/// The snapshots of one function, whose states are of type `S`.
pub(super) struct Format<S, K> {
    pub generator: &'static str,
    pub savers: K,
    /// Whether a finished call may still have callers, as it has just after its error became an item.
    pub outlives_calls: bool,
    pub state: PhantomData<S>,
}

impl<S: SavedState<K>, K> Format<S, K> {
    /// `levels` are the states of a recursion, outermost first.
    pub fn save<W: Serializer>(&self, levels: Vec<&S>, serializer: W) -> Result<W::Ok, W::Error> {
        let frames: Vec<_> = levels.into_iter().map(|state| (state.number(), Fields(state, &self.savers))).collect();
        (self.identity().header(), frames).serialize(serializer)
    }

    /// Gives at least one state.
    pub fn load<'de, D: Deserializer<'de>>(&self, deserializer: D) -> Loaded<'de, Vec<S>, D> {
        let cause = Cause::default();
        let whole = Whole { format: self, cause: &cause, is_text: deserializer.is_human_readable() };
        let levels = deserializer.deserialize_tuple(2, whole).map_err(|error| cause.of(error))?;
        Ok(levels.into_iter().map(Held::release).collect())
    }

    fn identity(&self) -> Identity {
        Identity {
            name: self.generator,
            fingerprint: S::FINGERPRINT,
            format_1_fingerprint: S::FORMAT_1_FINGERPRINT,
            earlier: S::EARLIER,
            yields: S::YIELDS,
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
        let (Self(state, savers), mut writer) = (self, MapWriter::new(serializer.is_human_readable()));
        state.write(savers, &mut writer).map_err(W::Error::custom)?;
        writer.finish(serializer)
    }
}

struct Whole<'a, S, K> {
    format: &'a Format<S, K>,
    cause: &'a Cause,
    is_text: bool,
}

/// What the readers of the parts after the header share.
struct Input<'a, S, K> {
    format: &'a Format<S, K>,
    source: Source<'a>,
}

struct Frames<'a, S, K>(&'a Input<'a, S, K>);
struct Frame<'a, S, K>(&'a Input<'a, S, K>);
struct Locals<'a, S, K>(&'a Input<'a, S, K>, Option<u32>);

impl<'de, S: SavedState<K>, K> Visitor<'de> for Whole<'_, S, K> {
    type Value = Vec<Held<S>>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the snapshot of a generator")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut parts: A) -> Result<Self::Value, A::Error> {
        let Self { format, cause, is_text } = self;
        let header = required(parts.next_element_seed(AnyHeader)?, "header")?;
        let (version, undeclared) = format.identity().check(header).map_err(|mismatch| cause.stop(mismatch))?;
        let input = Input { format, source: Source { version, undeclared: undeclared.as_deref(), is_text, cause } };
        let levels = required(parts.next_element_seed(Frames(&input))?, "frames")?;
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
        let Self(Input { format, source }, number) = self;
        let reader = MapReader::new(map, *source);
        let state = match number {
            Some(number) => S::read(number, &format.savers, reader),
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
