//! From what a format stores to tokens: the inverse of `to_text.rs`.

use alloc::{string::String, vec::Vec};
use core::fmt;

use serde::Deserializer;
use serde::de::{self, DeserializeSeed, Error as _, MapAccess, SeqAccess, Visitor};

use super::to_text::MAX_DEPTH;
use super::token::{Token, Tokens};

/// One value, as it was found in a snapshot.
#[derive(Default)]
pub struct Stored {
    bytes: Vec<u8>,
    /// Whether it was a byte string, and not text.
    pub is_binary: bool,
}

impl Stored {
    /// What is there decides how it is read. Inside a flattened struct or a tagged enum, every format claims to be text.
    pub fn read<'de, D: Deserializer<'de>>(deserializer: D, has_tags: bool) -> Result<Self, D::Error> {
        let mut stored = Self::default();
        let reader = Reader { stored: &mut stored, depth: 0, has_tags, shape: Shape::Value };
        match deserializer.is_human_readable() {
            true => deserializer.deserialize_any(reader)?,
            false => deserializer.deserialize_byte_buf(reader)?,
        }
        Ok(stored)
    }

    pub fn tokens(&self) -> Tokens<'_> {
        Tokens(&self.bytes)
    }
}

/// What a list stands for.
#[derive(Clone, Copy)]
enum Shape {
    Value,
    /// The content of a `$map`.
    Pairs,
    Pair,
}

struct Reader<'a> {
    stored: &'a mut Stored,
    depth: usize,
    /// Format 1 had none.
    has_tags: bool,
    shape: Shape,
}

impl Reader<'_> {
    fn put<E>(&mut self, token: Token<'_>) -> Result<(), E> {
        token.append_to(&mut self.stored.bytes);
        Ok(())
    }

    fn inner(&mut self, shape: Shape) -> Reader<'_> {
        Reader { stored: self.stored, depth: self.depth + 1, has_tags: self.has_tags, shape }
    }

    fn tagged<'de, A: MapAccess<'de>>(&mut self, tag: &str, map: &mut A) -> Result<(), A::Error> {
        match tag {
            "$some" => self.put(Token::Some).and_then(|()| map.next_value_seed(self.inner(Shape::Value))),
            "$map" => {
                self.put(Token::Map)?;
                map.next_value_seed(self.inner(Shape::Pairs))?;
                self.put(Token::End)
            }
            _ => {
                let text: String = map.next_value()?;
                let parsed = parse(tag, &text, &mut self.stored.bytes);
                parsed.ok_or_else(|| A::Error::custom(format_args!("{text:?} is no `{tag}`")))
            }
        }
    }
}

fn parse(tag: &str, text: &str, bytes: &mut Vec<u8>) -> Option<()> {
    match (tag, text.strip_prefix("NaN ")) {
        ("$f32", Some(bits)) => Token::F32(f32::from_bits(u32::from_str_radix(bits, 16).ok()?)).append_to(bytes),
        ("$f64", Some(bits)) => Token::F64(f64::from_bits(u64::from_str_radix(bits, 16).ok()?)).append_to(bytes),
        ("$f32", None) => Token::F32(text.parse().ok()?).append_to(bytes),
        ("$f64", None) => Token::F64(text.parse().ok()?).append_to(bytes),
        ("$u128", _) => Token::U128(text.parse().ok()?).append_to(bytes),
        ("$i128", _) => Token::I128(text.parse().ok()?).append_to(bytes),
        ("$char", _) => Token::Char(text.parse().ok()?).append_to(bytes),
        ("$bytes", _) => Token::Bytes(&from_hex(text)?).append_to(bytes),
        ("$tokens", _) => bytes.extend(from_hex(text)?),
        _ => return None,
    }
    Some(())
}

fn from_hex(text: &str) -> Option<Vec<u8>> {
    (0..text.len()).step_by(2).map(|at| u8::from_str_radix(text.get(at..at + 2)?, 16).ok()).collect()
}

impl<'de> DeserializeSeed<'de> for Reader<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        if self.has_tags && self.depth > MAX_DEPTH {
            return Err(D::Error::custom("a value is nested too deeply"));
        }
        deserializer.deserialize_any(self)
    }
}

macro_rules! scalars {
    ($($method:ident($ty:ty) => $token:ident;)*) => {$(
        fn $method<E: de::Error>(mut self, value: $ty) -> Result<(), E> {
            self.put(Token::$token(value))
        }
    )*};
}

impl<'de> Visitor<'de> for Reader<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the saved value of a local")
    }

    scalars! {
        visit_bool(bool) => Bool;
        visit_u64(u64) => U64;
        visit_i64(i64) => I64;
        visit_f64(f64) => F64;
        visit_str(&str) => Str;
    }

    fn visit_bytes<E: de::Error>(mut self, bytes: &[u8]) -> Result<(), E> {
        if self.depth > 0 {
            return self.put(Token::Bytes(bytes));
        }
        *self.stored = Stored { bytes: bytes.into(), is_binary: true };
        Ok(())
    }

    fn visit_unit<E: de::Error>(mut self) -> Result<(), E> {
        self.put(Token::Unit)
    }

    fn visit_none<E: de::Error>(self) -> Result<(), E> {
        self.visit_unit()
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<(), A::Error> {
        let shape = self.shape;
        if let Shape::Value = shape {
            self.put(Token::Seq)?;
        }
        let (item, mut count) = (if let Shape::Pairs = shape { Shape::Pair } else { Shape::Value }, 0);
        while items.next_element_seed(self.inner(item))?.is_some() {
            count += 1;
        }
        match shape {
            Shape::Value => self.put(Token::End),
            Shape::Pair if count != 2 => Err(A::Error::invalid_length(count, &"a key and its value")),
            Shape::Pair | Shape::Pairs => Ok(()),
        }
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<(), A::Error> {
        let has_tags = self.has_tags;
        let mut next_key: Option<String> = map.next_key()?;
        if let Some(tag) = next_key.as_ref().filter(|key| has_tags && key.starts_with('$') && !key.starts_with("$$")) {
            self.tagged(tag, &mut map)?;
            let extra: Option<String> = map.next_key()?;
            return extra.map_or(Ok(()), |key| Err(A::Error::custom(format_args!("{key:?} stands beside `{tag}`"))));
        }
        self.put(Token::Map)?;
        while let Some(key) = next_key {
            self.put(Token::Str(key.strip_prefix('$').filter(|_| has_tags).unwrap_or(&key)))?;
            map.next_value_seed(self.inner(Shape::Value))?;
            next_key = map.next_key()?;
        }
        self.put(Token::End)
    }
}
