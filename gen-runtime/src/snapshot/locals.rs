//! The map from names to values that holds the locals of one state.

use alloc::string::String;
use alloc::vec::Vec;
use core::any::type_name;
use core::marker::PhantomData;

use serde::de::{self, DeserializeSeed, IgnoredAny, MapAccess};
use serde::{Deserializer, Serializer};

use super::abilities::Abilities;
use super::codec::{Codec, Held};
use super::disposal::Disposal;
use super::error::Cause;
use super::header::Version;
use super::saver::{Entry, Named, Reader, Saver, Writer};
use super::value::{Decoder, Encoder, Error, Stored, Storing};
use super::{Mismatch, RestoreError, exact};

/// Encodes the entries of a state, and then writes them as a map.
pub(super) struct MapWriter {
    entries: Vec<(&'static str, Encoder)>,
    is_text: bool,
}

impl MapWriter {
    pub fn new(is_text: bool) -> Self {
        Self { entries: Vec::new(), is_text }
    }

    /// Sorted, the map stays a plain object inside another snapshot.
    pub fn finish<S: Serializer>(mut self, serializer: S) -> Result<S::Ok, S::Error> {
        self.entries.sort_unstable_by_key(|(name, _)| *name);
        serializer.collect_map(self.entries.iter().map(|(name, encoded)| (name, Storing(encoded))))
    }
}

impl Writer for MapWriter {
    type Error = Error;

    fn entry<T, C>(&mut self, name: &'static str, value: &T, codec: C, abilities: Abilities<T>) -> Result<(), Error>
    where
        C: Codec<T>,
    {
        let encoded = exact::encode(value, codec, abilities, self.is_text)
            .map_err(|error| Error::new(format_args!("the local `{name}` cannot be saved: {error}")))?;
        self.entries.push((name, encoded));
        Ok(())
    }
}

/// What the reader of each value needs to know.
#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub version: Version,
    /// The `restores` option that would vouch for this snapshot, unless it has one or is of format 1.
    pub undeclared: Option<&'a str>,
    pub is_text: bool,
    pub cause: &'a Cause,
}

pub(super) struct MapReader<'a, 'de, M> {
    map: M,
    source: Source<'a>,
    name: String,
    input: PhantomData<&'de ()>,
}

impl<'a, M> MapReader<'a, '_, M> {
    pub fn new(map: M, source: Source<'a>) -> Self {
        Self { map, source, name: String::new(), input: PhantomData }
    }
}

impl<'de, M: MapAccess<'de>> Reader for MapReader<'_, 'de, M> {
    type Error = M::Error;

    fn fields<T, K: Saver<T>>(mut self, saver: K) -> Result<T, M::Error> {
        let mut found = K::Found::default();
        while let Some(name) = self.map.next_key()? {
            self.name = name;
            match saver.read(&mut self, &mut found)? {
                true => {}
                false if self.source.is_text => _ = self.map.next_value::<IgnoredAny>()?,
                false => self.map.next_value_seed(SkippedBytes)?,
            }
        }
        let missing = |name| self.source.cause.stop(Mismatch::MissingLocal { name });
        saver.finish(found).map(Held::release).map_err(missing)
    }

    fn no_such_state(self, state: u32) -> M::Error {
        self.source.cause.stop(Mismatch::BadState { state: Some(state) })
    }
}

impl<'de, M: MapAccess<'de>> Entry for MapReader<'_, 'de, M> {
    type Error = M::Error;

    fn name(&self) -> &str {
        &self.name
    }

    fn value<T, C: Codec<T>, D: Disposal<T>>(&mut self, local: Named<T, C, D>) -> Result<Held<T>, M::Error> {
        let Named { name, codec, abilities, .. } = local;
        self.map.next_value_seed(Value { name, source: self.source, discard: D::discard, codec, abilities })
    }
}

/// A format that does not describe itself cannot skip a value of just any type.
struct SkippedBytes;

impl<'de> DeserializeSeed<'de> for SkippedBytes {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_byte_buf(IgnoredAny).map(drop)
    }
}

/// Reads the value of one entry.
struct Value<'a, T, C> {
    name: &'static str,
    source: Source<'a>,
    discard: fn(T),
    codec: C,
    abilities: Abilities<T>,
}

impl<'de, T, C: Codec<T>> DeserializeSeed<'de> for Value<'_, T, C> {
    type Value = Held<T>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Held<T>, D::Error> {
        let version = self.source.version;
        // In text, format 1 holds a value as the format wrote it. But the buffer from which serde reads a flattened
        // struct or a tagged enum claims to be text, whichever format filled it, and only its name gives it away.
        if version == Version::One && self.source.is_text && !type_name::<D>().contains("::content::Content") {
            return self.load(deserializer).map_err(|error| self.stop(error, |error| error));
        }
        let stored = Stored::read(deserializer, version != Version::One)?;
        let bad_local = || self.source.cause.stop(Mismatch::BadLocal { name: self.name });
        if version == Version::One && stored.is_binary {
            let mut decoder = postcard::Deserializer::from_bytes(stored.tokens().0);
            let value = self.load(&mut decoder).map_err(|error| self.stop(error, |_| bad_local()))?;
            return decoder.finalize().is_ok_and(<[u8]>::is_empty).then_some(value).ok_or_else(bad_local);
        }
        let misfit = |error: Error| match stored.is_binary {
            true => bad_local(),
            false => de::Error::custom(format_args!("{}: {error}", Mismatch::BadLocal { name: self.name })),
        };
        let mut decoder = Decoder::new(stored.tokens());
        let value = self.load(&mut decoder).map_err(|error| self.stop(error, misfit))?;
        let buffered = decoder.finish().map_err(misfit)?;
        match self.source.undeclared {
            Some(declaration) if !exact::is_as_saved(value.get(), self.codec, self.abilities, &buffered) => {
                Err(self.source.cause.stop(Mismatch::ChangedLocal { name: self.name, declaration: declaration.into() }))
            }
            _ => Ok(value),
        }
    }
}

impl<T, C: Codec<T>> Value<'_, T, C> {
    fn load<'de, D: Deserializer<'de>>(&self, deserializer: D) -> Result<Held<T>, RestoreError<D::Error>> {
        let value = match self.source.version {
            Version::One => C::load_format_1(deserializer)?,
            Version::Two => C::load(deserializer)?,
        };
        Ok(Held::new(value, self.discard))
    }

    /// The error that stops the snapshot's deserializer. A delegate's mismatch stays a mismatch.
    fn stop<I, E: de::Error>(&self, error: RestoreError<I>, unreadable: impl FnOnce(I) -> E) -> E {
        match error {
            RestoreError::Mismatch(mismatch) => self.source.cause.stop(mismatch),
            RestoreError::Unreadable(error) => unreadable(error),
        }
    }
}
