//! The start of a snapshot, which says whose it is.

use alloc::borrow::Cow;
use alloc::{format, string::String};
use core::fmt;

use serde::de::value::MapAccessDeserializer;
use serde::de::{self, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use super::Mismatch;

/// A version of the format that this release reads.
#[derive(Clone, Copy, PartialEq)]
pub enum Version {
    One = 1,
    Two = 2,
}

/// What tells a function's snapshots from any others.
pub struct Identity {
    pub name: &'static str,
    pub fingerprint: &'static str,
    pub format_1_fingerprint: &'static str,
    pub earlier: &'static [&'static str],
    pub yields: u32,
}

/// Every version starts with the first three fields, so that any release can say why it refuses a snapshot.
#[derive(Serialize, Deserialize)]
pub struct Header {
    version: u32,
    generator: Cow<'static, str>,
    fingerprint: Cow<'static, str>,
    #[serde(default, serialize_with = "present", deserialize_with = "number")]
    yields: Option<u32>,
}

fn present<S: serde::Serializer>(yields: &Option<u32>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_u32(yields.unwrap_or_default())
}

fn number<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<u32>, D::Error> {
    u32::deserialize(deserializer).map(Some)
}

impl Identity {
    pub fn header(&self) -> Header {
        let (generator, fingerprint) = (self.name.into(), self.fingerprint.into());
        Header { version: Version::Two as u32, generator, fingerprint, yields: Some(self.yields) }
    }

    /// The version of the snapshot, if it is one that this function takes, and its `Source::undeclared`.
    pub fn check(&self, header: Header) -> Result<(Version, Option<String>), Mismatch> {
        let (version, own) = match header.version {
            1 => (Version::One, self.format_1_fingerprint),
            2 => (Version::Two, self.fingerprint),
            found => return Err(Mismatch::OtherVersion { found }),
        };
        if header.generator != self.name {
            return Err(Mismatch::OtherGenerator { expected: self.name, found: header.generator.into_owned() });
        }
        let has_same_yields = header.yields.is_none_or(|yields| yields == self.yields);
        if has_same_yields && self.earlier.contains(&&*header.fingerprint) {
            return Ok((version, None));
        }
        // The text is for pasting into source code, so a damaged fingerprint must not get into it.
        let hash = u64::from_str_radix(&header.fingerprint, 16).ok().filter(|_| has_same_yields);
        let declaration = hash.map(|hash| format!("restores = \"{hash:016x}/{}\"", self.yields));
        if has_same_yields && header.fingerprint == own {
            return Ok((version, declaration.filter(|_| version != Version::One)));
        }
        Err(Mismatch::EditedBody { generator: self.name, declaration })
    }
}

/// Reads the header of any version. Where a format goes by position, the version says how many fields there are.
pub struct AnyHeader;

impl<'de> de::DeserializeSeed<'de> for AnyHeader {
    type Value = Header;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Header, D::Error> {
        deserializer.deserialize_struct("Header", &["version", "generator", "fingerprint", "yields"], self)
    }
}

impl<'de> Visitor<'de> for AnyHeader {
    type Value = Header;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the header of a snapshot")
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<Header, A::Error> {
        Header::deserialize(MapAccessDeserializer::new(fields))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<Header, A::Error> {
        let version = required(fields.next_element()?, "version")?;
        let generator = required(fields.next_element()?, "generator's name")?;
        let fingerprint = required(fields.next_element()?, "fingerprint")?;
        let yields = if version == Version::Two as u32 { fields.next_element()? } else { None };
        Ok(Header { version, generator, fingerprint, yields })
    }
}

pub fn required<T, E: de::Error>(element: Option<T>, what: &str) -> Result<T, E> {
    element.ok_or_else(|| E::custom(format_args!("the snapshot ends before its {what}")))
}
