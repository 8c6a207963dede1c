//! The map from names to values that holds the locals of one state.
//!
//! A reader must be able to skip a local that it does not need, and a binary format may not know where a value ends.
//! So there each value is a byte string, which holds the value in postcard's encoding.

use alloc::string::String;
use alloc::vec::Vec;
use core::{fmt, marker::PhantomData};

use serde::de::{self, DeserializeSeed, IgnoredAny, MapAccess, Visitor};
use serde::ser::{Error as _, SerializeMap};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::codec::{Codec, Coded, Held};
use super::error::Cause;
use super::keeper::Keeper;
use super::{Mismatch, RestoreError};

/// Takes the entries of a state.
pub trait Writer {
    /// Why it could not.
    type Error;

    /// Takes one.
    fn entry<T, C: Codec<T>>(&mut self, name: &'static str, value: &T, codec: C) -> Result<(), Self::Error>;
}

/// Counts them, since a binary format writes the length first.
pub(super) struct Counter(pub usize);

impl Writer for Counter {
    type Error = core::convert::Infallible;

    fn entry<T, C: Codec<T>>(&mut self, _: &'static str, _: &T, _: C) -> Result<(), Self::Error> {
        self.0 += 1;
        Ok(())
    }
}

pub(super) struct MapWriter<M> {
    pub map: M,
    pub is_text: bool,
}

impl<M: SerializeMap> Writer for MapWriter<M> {
    type Error = M::Error;

    fn entry<T, C: Codec<T>>(&mut self, name: &'static str, value: &T, codec: C) -> Result<(), M::Error> {
        let value = Coded(value, codec);
        if self.is_text {
            return self.map.serialize_entry(name, &value);
        }
        let bytes = postcard::to_allocvec(&value)
            .map_err(|error| M::Error::custom(format_args!("the local `{name}` cannot be saved: {error}")))?;
        self.map.serialize_entry(name, &Bytes(bytes))
    }
}

/// Gives the entries of a state.
pub trait Reader {
    /// Why it could not.
    type Error;

    /// Reads them all, and skips those that `keeper` does not know.
    fn fields<T, K: Keeper<T>>(self, keeper: K) -> Result<T, Self::Error>;

    /// The error for a state that the generator does not have.
    fn no_such_state(self, state: u32) -> Self::Error;
}

/// An entry whose name has been read, and whose value has not.
pub trait Entry {
    type Error;

    fn name(&self) -> &str;
    fn value<T, C: Codec<T>>(&mut self, name: &'static str) -> Result<Held<T>, Self::Error>;
}

pub(super) struct MapReader<'a, 'de, M> {
    map: M,
    is_text: bool,
    cause: &'a Cause,
    name: String,
    input: PhantomData<&'de ()>,
}

impl<'a, M> MapReader<'a, '_, M> {
    pub fn new(map: M, is_text: bool, cause: &'a Cause) -> Self {
        Self { map, is_text, cause, name: String::new(), input: PhantomData }
    }
}

impl<'de, M: MapAccess<'de>> Reader for MapReader<'_, 'de, M> {
    type Error = M::Error;

    fn fields<T, K: Keeper<T>>(mut self, keeper: K) -> Result<T, M::Error> {
        let mut found = K::Found::default();
        while let Some(name) = self.map.next_key()? {
            self.name = name;
            match keeper.read(&mut self, &mut found)? {
                true => {}
                false if self.is_text => _ = self.map.next_value::<IgnoredAny>()?,
                false => _ = self.map.next_value::<Bytes>()?,
            }
        }
        keeper.finish(found).map(Held::release).map_err(|name| self.cause.stop(Mismatch::MissingLocal { name }))
    }

    fn no_such_state(self, state: u32) -> M::Error {
        self.cause.stop(Mismatch::BadState { state: Some(state) })
    }
}

impl<'de, M: MapAccess<'de>> Entry for MapReader<'_, 'de, M> {
    type Error = M::Error;

    fn name(&self) -> &str {
        &self.name
    }

    fn value<T, C: Codec<T>>(&mut self, name: &'static str) -> Result<Held<T>, M::Error> {
        if self.is_text {
            return self.map.next_value_seed(Value::<T, C> { cause: self.cause, types: PhantomData });
        }
        let Bytes(bytes) = self.map.next_value()?;
        let mut inner = postcard::Deserializer::from_bytes(&bytes);
        match C::load(&mut inner).map(|value| Held::new(value, C::discard)) {
            Ok(value) if inner.finalize().is_ok_and(<[u8]>::is_empty) => Ok(value),
            Err(RestoreError::Mismatch(mismatch)) => Err(self.cause.stop(mismatch)),
            _ => Err(self.cause.stop(Mismatch::BadLocal { name })),
        }
    }
}

/// Reads a value where it stands.
struct Value<'a, T, C> {
    cause: &'a Cause,
    types: PhantomData<(T, C)>,
}

impl<'de, T, C: Codec<T>> DeserializeSeed<'de> for Value<'_, T, C> {
    type Value = Held<T>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Held<T>, D::Error> {
        match C::load(deserializer) {
            Ok(value) => Ok(Held::new(value, C::discard)),
            Err(RestoreError::Mismatch(mismatch)) => Err(self.cause.stop(mismatch)),
            Err(RestoreError::Unreadable(error)) => Err(error),
        }
    }
}

/// A byte string. Serde takes a `Vec<u8>` for a list of numbers.
struct Bytes(Vec<u8>);

impl Serialize for Bytes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(&self.0)
    }
}

impl<'de> Deserialize<'de> for Bytes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_byte_buf(Self(Vec::new()))
    }
}

impl Visitor<'_> for Bytes {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the bytes of a local")
    }

    fn visit_bytes<E: de::Error>(self, bytes: &[u8]) -> Result<Self, E> {
        Ok(Self(bytes.into()))
    }
}
