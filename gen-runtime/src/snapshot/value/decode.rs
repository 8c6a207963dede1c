//! From tokens to a value.

use serde::de::value::{MapAccessDeserializer, MapDeserializer, SeqDeserializer};
use serde::de::{DeserializeSeed, IntoDeserializer, MapAccess, SeqAccess, Visitor};
use serde::{Deserializer, forward_to_deserialize_any};

use super::token::{Error, Token, Tokens};

/// Gives a visitor what the value's `Serialize` gave the encoder.
pub struct Decoder<'de> {
    rest: Tokens<'de>,
    is_hollow: bool,
}

impl<'de> Decoder<'de> {
    pub fn new(tokens: Tokens<'de>) -> Self {
        Self { rest: tokens, is_hollow: false }
    }

    /// Leaves every string, list and map empty, to make a cheap value of the same type.
    pub fn hollow(tokens: Tokens<'de>) -> Self {
        Self { rest: tokens, is_hollow: true }
    }

    /// Fails if any token is left.
    pub fn finish(self) -> Result<(), Error> {
        self.rest.0.is_empty().then_some(()).ok_or_else(|| Error::new("something follows the value"))
    }

    /// Passes on what a visitor has made of a collection, if it has read all the items.
    fn closed<T>(&mut self, visited: T) -> Result<T, Error> {
        (self.rest.take()? == Token::End).then_some(visited).ok_or_else(|| Error::new("there are too many items"))
    }
}

/// Each row is a method, and what it gives the visitor if the decoder is hollow.
macro_rules! collections {
    ($($method:ident => $visit:ident($empty:expr);)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
            if !self.is_hollow {
                return self.deserialize_any(visitor);
            }
            self.rest.take_value()?;
            visitor.$visit($empty)
        }
    )*};
}

impl<'de> Deserializer<'de> for &mut Decoder<'de> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.rest.take()? {
            Token::End => Err(Error::new("a value is missing")),
            Token::Unit => visitor.visit_unit(),
            Token::None => visitor.visit_none(),
            Token::Some => visitor.visit_some(self),
            Token::Bool(value) => visitor.visit_bool(value),
            Token::U8(value) => visitor.visit_u8(value),
            Token::U16(value) => visitor.visit_u16(value),
            Token::U32(value) => visitor.visit_u32(value),
            Token::U64(value) => visitor.visit_u64(value),
            Token::U128(value) => visitor.visit_u128(value),
            Token::I8(value) => visitor.visit_i8(value),
            Token::I16(value) => visitor.visit_i16(value),
            Token::I32(value) => visitor.visit_i32(value),
            Token::I64(value) => visitor.visit_i64(value),
            Token::I128(value) => visitor.visit_i128(value),
            Token::F32(value) => visitor.visit_f32(value),
            Token::F64(value) => visitor.visit_f64(value),
            Token::Char(value) => visitor.visit_char(value),
            Token::Str(value) => visitor.visit_borrowed_str(value),
            Token::Bytes(value) => visitor.visit_borrowed_bytes(value),
            Token::Seq => visitor.visit_seq(&mut *self).and_then(|visited| self.closed(visited)),
            Token::Map | Token::Struct => visitor.visit_map(&mut *self).and_then(|visited| self.closed(visited)),
        }
    }

    /// Text writes `None` as it does `()`, and leaves out a `Some` that goes without saying.
    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.rest.peek()? {
            Token::Unit => self.rest.take().and_then(|_| visitor.visit_none()),
            Token::None | Token::Some => self.deserialize_any(visitor),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, name: &str, visitor: V) -> Result<V::Value, Error> {
        // `RawValue` writes a struct, and asks for it back under such a name.
        if name.starts_with("$serde_json") { self.deserialize_any(visitor) } else { visitor.visit_newtype_struct(self) }
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value, Error> {
        match self.rest.take()? {
            Token::Str(variant) => visitor.visit_enum(variant.into_deserializer()),
            Token::Map | Token::Struct => {
                visitor.visit_enum(MapAccessDeserializer::new(&mut *self)).and_then(|visited| self.closed(visited))
            }
            _ => Err(Error::new("expected the variant of an enum")),
        }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.rest.take_value().and_then(|_| visitor.visit_unit())
    }

    collections! {
        deserialize_string => visit_str("");
        deserialize_byte_buf => visit_bytes(&[]);
        deserialize_seq => visit_seq(SeqDeserializer::new([(); 0].into_iter()));
        deserialize_map => visit_map(MapDeserializer::new([((), ()); 0].into_iter()));
    }

    forward_to_deserialize_any! {
        bool u8 u16 u32 u64 u128 i8 i16 i32 i64 i128 f32 f64 char str bytes unit unit_struct tuple tuple_struct struct
        identifier
    }
}

impl<'de> SeqAccess<'de> for Decoder<'de> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Error> {
        (self.rest.peek()? != Token::End).then(|| seed.deserialize(self)).transpose()
    }
}

impl<'de> MapAccess<'de> for Decoder<'de> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Error> {
        self.next_element_seed(seed)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Error> {
        seed.deserialize(self)
    }
}
