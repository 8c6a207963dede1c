//! The formats that each test is run in, and the check that most of them share.

use std::fmt::Debug;

use bincode::Options;
use gen_runtime::Snapshot;
use gen_runtime::snapshot::{Mismatch, RestoreError};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy)]
pub enum Format {
    Json,
    /// JSON that has passed through `serde_json::Value`, which sorts the keys of each object.
    SortedJson,
    Postcard,
    Bincode,
    Cbor,
    MessagePack,
}

use Format::*;

/// The formats that offer a `Deserializer`, which `restore` needs. Ciborium has none.
pub const FORMATS: [Format; 5] = [Json, SortedJson, Postcard, Bincode, MessagePack];

pub const ALL_FORMATS: [Format; 6] = [Json, SortedJson, Postcard, Bincode, Cbor, MessagePack];

/// The formats that serde can read a flattened struct or a tagged enum from.
pub const SELF_DESCRIBING: [Format; 4] = [Json, SortedJson, Cbor, MessagePack];

impl Format {
    pub fn try_save(self, value: &impl Serialize) -> Result<Vec<u8>, Box<dyn std::error::Error>> {
        Ok(match self {
            Json => serde_json::to_vec(value)?,
            SortedJson => {
                let mut value = serde_json::to_value(value)?;
                value.sort_all_objects();
                value.to_string().into_bytes()
            }
            Postcard => postcard::to_allocvec(value)?,
            Bincode => bincode::options().serialize(value)?,
            Cbor => {
                let mut bytes = Vec::new();
                ciborium::into_writer(value, &mut bytes)?;
                bytes
            }
            MessagePack => rmp_serde::to_vec(value)?,
        })
    }

    #[track_caller]
    pub fn save(self, value: &impl Serialize) -> Vec<u8> {
        self.try_save(value).unwrap()
    }

    #[track_caller]
    pub fn load<T: DeserializeOwned>(self, bytes: &[u8]) -> T {
        match self {
            Json => serde_json::from_slice(bytes).unwrap(),
            SortedJson => serde_json::from_value(Json.load(bytes)).unwrap(),
            Postcard => postcard::from_bytes(bytes).unwrap(),
            Bincode => bincode::options().deserialize(bytes).unwrap(),
            Cbor => ciborium::from_reader(bytes).unwrap(),
            MessagePack => rmp_serde::from_slice(bytes).unwrap(),
        }
    }

    /// What comes back when `value` is saved.
    #[track_caller]
    pub fn copy<T: Serialize + DeserializeOwned>(self, value: &T) -> T {
        self.load(&self.save(value))
    }

    /// The error is `None` if the format could not read the bytes.
    pub fn restore(self, generator: &mut impl Snapshot, bytes: &[u8]) -> Result<(), Option<Mismatch>> {
        fn from<'de>(source: impl serde::Deserializer<'de>, into: &mut impl Snapshot) -> Result<(), Option<Mismatch>> {
            let mismatch = |error| if let RestoreError::Mismatch(mismatch) = error { Some(mismatch) } else { None };
            into.restore_detailed(source).map_err(mismatch)
        }
        match self {
            Json => from(&mut serde_json::Deserializer::from_slice(bytes), generator),
            SortedJson => from(serde_json::from_slice::<serde_json::Value>(bytes).map_err(|_| None)?, generator),
            Postcard => from(&mut postcard::Deserializer::from_bytes(bytes), generator),
            Bincode => from(&mut bincode::Deserializer::from_slice(bytes, bincode::options()), generator),
            MessagePack => from(&mut rmp_serde::Deserializer::new(bytes), generator),
            Cbor => panic!("CBOR is read with `load`"),
        }
    }
}

/// A value that serde reads through its own buffer, which claims to be text whatever the format is.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind")]
pub enum Buffered<T> {
    Tagged {
        #[serde(flatten)]
        flattened: Field<T>,
    },
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Field<T> {
    pub value: T,
}

impl<T> Buffered<T> {
    pub fn new(value: T) -> Self {
        Self::Tagged { flattened: Field { value } }
    }

    pub fn into_inner(self) -> T {
        let Self::Tagged { flattened } = self;
        flattened.value
    }
}

/// Yields its argument, which it stores until then.
#[gen_runtime::generator]
pub fn holding<T: Serialize + DeserializeOwned + 'static>(held: T) -> impl Iterator<Item = T> + Snapshot {
    yield_!(held);
}

/// Saves a generator in each of its states and in each format. The copy must yield the rest of `expected`.
#[track_caller]
pub fn resumes_anywhere<G, T>(make: impl Fn() -> G, expected: impl IntoIterator<Item = T>)
where
    G: Snapshot + Iterator<Item: PartialEq<T> + Debug>,
    T: Debug,
{
    let (mut original, expected) = (make(), Vec::from_iter(expected));
    for taken in 0..=expected.len() + 1 {
        for format in FORMATS {
            let (saved, mut copy) = (format.save(&original), make());
            // The state that is replaced must not matter.
            copy.next();
            format.restore(&mut copy, &saved).unwrap();
            assert_eq!(format.save(&copy), saved, "{format:?} after {taken}");
            assert_eq!(Vec::from_iter(copy), expected[taken.min(expected.len())..], "{format:?} after {taken}");
        }
        original.next();
    }
}

/// The names of the entries in the innermost frame, sorted.
pub fn names(generator: &impl Snapshot) -> Vec<String> {
    let snapshot: serde_json::Value = serde_json::from_slice(&Format::SortedJson.save(generator)).unwrap();
    let innermost = snapshot[1].as_array().unwrap().last().unwrap();
    innermost[1].as_object().unwrap().keys().cloned().collect()
}
