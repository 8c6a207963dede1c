//! The formats that each test is run in, and the check that most of them share.

use std::fmt::Debug;

use gen_runtime::Snapshot;
use gen_runtime::snapshot::{Mismatch, RestoreError};

#[derive(Debug, Clone, Copy)]
pub enum Format {
    Json,
    /// JSON that has passed through a store that sorts the keys of each object.
    SortedJson,
    Postcard,
}

pub const FORMATS: [Format; 3] = [Format::Json, Format::SortedJson, Format::Postcard];

impl Format {
    pub fn save(self, generator: &impl Snapshot) -> Vec<u8> {
        match self {
            Self::Json => serde_json::to_vec(generator).unwrap(),
            Self::SortedJson => {
                let mut value = serde_json::to_value(generator).unwrap();
                value.sort_all_objects();
                value.to_string().into_bytes()
            }
            Self::Postcard => postcard::to_allocvec(generator).unwrap(),
        }
    }

    /// The error is `None` if the format could not read the bytes.
    pub fn restore(self, generator: &mut impl Snapshot, bytes: &[u8]) -> Result<(), Option<Mismatch>> {
        fn mismatch<E>(error: RestoreError<E>) -> Option<Mismatch> {
            if let RestoreError::Mismatch(mismatch) = error { Some(mismatch) } else { None }
        }
        match self {
            Self::Postcard => {
                generator.restore_detailed(&mut postcard::Deserializer::from_bytes(bytes)).map_err(mismatch)
            }
            _ => generator.restore_detailed(&mut serde_json::Deserializer::from_slice(bytes)).map_err(mismatch),
        }
    }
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
