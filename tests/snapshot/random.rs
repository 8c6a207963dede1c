//! Seeded random values over serde's whole data model come back exactly, in each format.

use std::collections::BTreeMap;
use std::ffi::CString;
use std::net::Ipv4Addr;

use fastrand::Rng;
use gen_runtime::{Snapshot, generator};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::formats::{Buffered, Format, holding};

const VALUES: u64 = 100_000;
const VALUES_PER_SNAPSHOT: u64 = 10;

/// Defines a float that is compared by its bits.
macro_rules! float {
    ($name:ident, $float:ident, $bits:ident) => {
        #[derive(Debug, Clone, PartialEq)]
        struct $name($bits);

        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                $float::from_bits(self.0).serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                $float::deserialize(deserializer).map(|float| Self(float.to_bits()))
            }
        }
    };
}

float!(Bits32, f32, u32);
float!(Bits64, f64, u64);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
enum Any {
    Bool(bool),
    Unsigned(u8, u16, u32, u64),
    Signed(i8, i16, i32, i64),
    Wide(u128, i128),
    Floats(Bits32, Bits64),
    Char(char),
    Text(String),
    Bytes(CString),
    /// It has one form for text, and another for binary.
    Address(Ipv4Addr),
    #[serde(rename = "$some")]
    Option(Option<Box<Any>>),
    Options(Option<Option<Option<()>>>, Option<Marker>, Option<Bits64>),
    UnitVariant,
    Unit(()),
    Newtype(Newtype),
    Tuple((Box<Any>, [u8; 2], Pair)),
    Seq(Vec<Any>),
    Map(Ordered<Any>),
    Object(Ordered<String>),
    Struct {
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        skipped: Vec<Any>,
        #[serde(rename = "$ref")]
        renamed: Box<Any>,
    },
    Internal(Box<Buffered<Any>>),
    Adjacent(Box<Adjacent>),
    Untagged(Box<Untagged>),
    Flattened {
        known: bool,
        #[serde(flatten)]
        rest: BTreeMap<String, Any>,
    },
    Json(serde_json::Value),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Marker;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Newtype(Option<Box<Any>>);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Pair(i8, String);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "tag", content = "content")]
enum Adjacent {
    Empty,
    Full(Any),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
enum Untagged {
    Text(String),
    Integer(i64),
    Float(Bits64),
    Other { value: Any },
}

/// A map that keeps its order, and may repeat a key.
#[derive(Debug, Clone, PartialEq)]
struct Ordered<K>(Vec<(K, Any)>);

impl<K: Serialize> Serialize for Ordered<K> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

impl<'de, K: Deserialize<'de>> Deserialize<'de> for Ordered<K> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'de, K: Deserialize<'de>> serde::de::Visitor<'de> for Ordered<K> {
    type Value = Self;

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("a map")
    }

    fn visit_map<A: serde::de::MapAccess<'de>>(self, mut map: A) -> Result<Self, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect::<Result<_, _>>().map(Self)
    }
}

struct Maker(Rng);

impl Maker {
    /// Random bits, with the extremes of each width far more often than chance would have them.
    fn bits(&mut self, width: u32) -> u128 {
        let top = 1 << (width - 1);
        let choices = [0, 1, u128::MAX, top, top - 1, self.0.u128(..), self.0.u128(..) >> self.0.u32(..128)];
        choices[self.0.usize(..choices.len())]
    }

    fn double(&mut self) -> Bits64 {
        let choices = [f64::INFINITY, f64::NEG_INFINITY, f64::NAN, self.0.f64(), f64::from_bits(self.bits(64) as u64)];
        Bits64(choices[self.0.usize(..choices.len())].to_bits())
    }

    fn text(&mut self) -> String {
        let pieces =
            ["$", "$f64", "$map", "$tokens", "a", "b", "1", "null", "\0", "\"", "\\", "\r\n", "é", "\u{10ffff}"];
        self.several(|maker| pieces[maker.0.usize(..pieces.len())]).concat()
    }

    fn several<T>(&mut self, mut make: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..self.0.usize(..4)).map(|_| make(self)).collect()
    }

    fn maybe<T>(&mut self, make: impl FnOnce(&mut Self) -> T) -> Option<T> {
        (self.0.u8(..3) > 0).then(|| make(self))
    }

    /// Serde's own buffer cannot hold a 128-bit integer, so there is none where the value `is_buffered`.
    fn any(&mut self, depth: u32, is_buffered: bool) -> Any {
        let inner = |maker: &mut Self| maker.any(depth - 1, is_buffered);
        let boxed = |maker: &mut Self| Box::new(inner(maker));
        let buffered = |maker: &mut Self| maker.any(depth - 1, true);
        match self.0.u8(..if depth == 0 { 13 } else { 24 }) {
            0 => Any::Unsigned(self.bits(8) as _, self.bits(16) as _, self.bits(32) as _, self.bits(64) as _),
            1 => Any::Signed(self.bits(8) as _, self.bits(16) as _, self.bits(32) as _, self.bits(64) as _),
            2 if !is_buffered => Any::Wide(self.bits(128), self.bits(128) as _),
            2 | 3 => Any::Floats(Bits32(self.bits(32) as _), self.double()),
            4 => Any::Bool(self.0.bool()),
            5 => Any::Char(self.0.char(..)),
            6 => Any::Text(self.text()),
            7 => Any::Bytes(CString::new(self.several(|maker| maker.0.u8(1..))).unwrap()),
            8 => Any::Address(self.0.u32(..).into()),
            9 => Any::Options(
                self.maybe(|maker| maker.maybe(|maker| maker.maybe(|_| ()))),
                self.maybe(|_| Marker),
                self.maybe(Self::double),
            ),
            10 => Any::UnitVariant,
            11 => Any::Unit(()),
            12 => Any::Json(serde_json::json!({ self.text(): [null, self.0.f64(), self.0.i64(..), self.text()] })),
            13 => Any::Option(self.maybe(boxed)),
            14 => Any::Newtype(Newtype(self.maybe(boxed))),
            15 => Any::Tuple((boxed(self), [self.0.u8(..), 0], Pair(self.0.i8(..), self.text()))),
            16 => Any::Seq(self.several(inner)),
            17 => Any::Map(Ordered(self.several(|maker| (inner(maker), inner(maker))))),
            18 => Any::Object(Ordered(self.several(|maker| (maker.text(), inner(maker))))),
            19 => Any::Struct { skipped: self.several(inner), renamed: boxed(self) },
            20 => Any::Internal(Box::new(Buffered::new(buffered(self)))),
            21 => Any::Adjacent(Box::new(self.maybe(inner).map_or(Adjacent::Empty, Adjacent::Full))),
            22 => Any::Untagged(Box::new(match self.0.u8(..4) {
                0 => Untagged::Text(self.text()),
                1 => Untagged::Integer(self.bits(64) as _),
                2 => Untagged::Float(self.double()),
                _ => Untagged::Other { value: buffered(self) },
            })),
            _ => Any::Flattened {
                known: self.0.bool(),
                rest: self.several(|maker| (maker.text(), buffered(maker))).into_iter().collect(),
            },
        }
    }
}

#[generator]
fn delegating(values: Vec<Any>) -> impl Iterator<Item = Vec<Any>> + Snapshot {
    let waiting = Buffered::new(holding(values));
    yield_!(Vec::new());
    let mut delegate = pausing(waiting.into_inner().next().unwrap());
    delegate.next();
    yield_from!(delegate);
}

#[generator]
fn pausing(values: Vec<Any>) -> impl Iterator<Item = Vec<Any>> + Snapshot {
    yield_!(Vec::new());
    yield_!(Vec::new());
    yield_!(values);
}

/// The values are saved, by turns, in an argument, in a generator inside a user's type, in a delegate, and in a
/// snapshot that is itself inside a user's type.
fn come_back_exactly(format: Format, describes_itself: bool) {
    for seed in 0..VALUES / VALUES_PER_SNAPSHOT {
        let mut maker = Maker(Rng::with_seed(seed));
        let values: Vec<Any> = (0..VALUES_PER_SNAPSHOT).map(|_| maker.any(3, false)).collect();
        let mut original = delegating(values.clone());
        original.by_ref().take(seed as usize % 3).for_each(drop);
        let copy = match describes_itself && seed % 2 == 0 {
            true => format.copy(&Buffered::new(original)).into_inner(),
            false => format.copy(&original),
        };
        assert_eq!(copy.last(), Some(values), "seed {seed}");
    }
}

#[test]
fn json() {
    come_back_exactly(Format::Json, true);
}

#[test]
fn json_values() {
    come_back_exactly(Format::SortedJson, true);
}

#[test]
fn postcard() {
    come_back_exactly(Format::Postcard, false);
}

#[test]
fn bincode() {
    come_back_exactly(Format::Bincode, false);
}

#[test]
fn cbor() {
    come_back_exactly(Format::Cbor, true);
}

#[test]
fn message_pack() {
    come_back_exactly(Format::MessagePack, true);
}
