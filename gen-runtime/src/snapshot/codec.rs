//! How one value is saved and loaded.

use core::any::type_name;

use serde::de::{DeserializeOwned, Error as _};
use serde::ser::Error as _;
use serde::{Deserializer, Serialize, Serializer};

use super::{RestoreError, Standalone};

/// What loading a `T` from the deserializer `D` gives.
pub type Loaded<'de, T, D> = Result<T, RestoreError<<D as Deserializer<'de>>::Error>>;

/// A way to save a `T`. It is not a trait of `T` itself, because the ways overlap.
pub trait Codec<T>: Copy {
    /// The value, if the type stands for nothing and has no entry in a snapshot.
    const IMPLIED: Option<T> = None;

    /// Whether the value is a snapshot, which need not be readable inside a binary one.
    const IS_SNAPSHOT: bool = false;

    /// Writes the value.
    fn save<S: Serializer>(value: &T, serializer: S) -> Result<S::Ok, S::Error>;

    /// Reads it back.
    fn load<'de, D: Deserializer<'de>>(deserializer: D) -> Loaded<'de, T, D>;

    /// Reads it as format 1 wrote it.
    fn load_format_1<'de, D: Deserializer<'de>>(deserializer: D) -> Loaded<'de, T, D> {
        Self::load(deserializer)
    }
}

/// By the type's own serde implementations.
#[derive(Clone, Copy)]
pub struct Serde;

impl<T: Serialize + DeserializeOwned> Codec<T> for Serde {
    fn save<S: Serializer>(value: &T, serializer: S) -> Result<S::Ok, S::Error> {
        value.serialize(serializer)
    }

    fn load<'de, D: Deserializer<'de>>(deserializer: D) -> Loaded<'de, T, D> {
        Ok(T::deserialize(deserializer)?)
    }
}

/// As a snapshot inside the snapshot.
#[derive(Clone, Copy)]
pub struct Nested;

impl<G: Standalone> Codec<G> for Nested {
    const IS_SNAPSHOT: bool = true;

    fn save<S: Serializer>(generator: &G, serializer: S) -> Result<S::Ok, S::Error> {
        generator.serialize(serializer)
    }

    fn load<'de, D: Deserializer<'de>>(deserializer: D) -> Loaded<'de, G, D> {
        G::from_snapshot(deserializer)
    }
}

/// Not at all. For a local that is a compile error. A thrown error is stored only in the rare case that a delegate
/// yields while that error closes it, so there it fails the save instead.
#[derive(Clone, Copy)]
pub struct Unsavable;

impl<T> Codec<T> for Unsavable {
    fn save<S: Serializer>(_: &T, _: S) -> Result<S::Ok, S::Error> {
        Err(S::Error::custom(format_args!("a thrown `{}` is not `Serialize + DeserializeOwned`", type_name::<T>())))
    }

    fn load<'de, D: Deserializer<'de>>(_: D) -> Loaded<'de, T, D> {
        Err(D::Error::custom(format_args!("a `{}` cannot be restored", type_name::<T>())).into())
    }
}

/// A value and its codec, as one thing that serde can write.
pub(super) struct Coded<'a, T, C>(pub &'a T, pub C);

impl<T, C: Codec<T>> Serialize for Coded<'_, T, C> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        C::save(self.0, serializer)
    }
}

/// A loaded value that is not yet part of a generator. If it never becomes so, it is discarded and not just dropped.
pub struct Held<T> {
    value: Option<T>,
    discard: fn(T),
}

impl<T> Held<T> {
    pub(super) fn new(value: T, discard: fn(T)) -> Self {
        Self { value: Some(value), discard }
    }

    pub(super) fn get(&self) -> &T {
        self.value.as_ref().expect("only `release` and `drop` take the value")
    }

    pub(super) fn release(mut self) -> T {
        self.value.take().expect("only `release` and `drop` take the value")
    }
}

impl<T> Drop for Held<T> {
    fn drop(&mut self) {
        self.value.take().map(self.discard);
    }
}
