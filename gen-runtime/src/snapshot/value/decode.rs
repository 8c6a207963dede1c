//! From tokens to a value.

use alloc::vec::Vec;
use core::{any::type_name, mem};

use serde::de::value::{MapAccessDeserializer, MapDeserializer, SeqDeserializer};
use serde::de::{DeserializeSeed, IntoDeserializer, MapAccess, SeqAccess, Visitor};
use serde::{Deserializer, forward_to_deserialize_any};

use super::digest::Buffered;
use super::token::{Error, Token, Tokens};

/// Gives a visitor what the value's `Serialize` gave the encoder.
pub struct Decoder<'de> {
    rest: Tokens<'de>,
    is_hollow: bool,
    /// The type that read the key of the next value, or nothing if that is an item of a list.
    key_type: &'static str,
    /// Whether the innermost map is read as a struct with known fields.
    is_in_struct: bool,
    is_in_buffer: bool,
    buffered: Vec<Buffered<'de>>,
}

impl<'de> Decoder<'de> {
    pub fn new(tokens: Tokens<'de>) -> Self {
        Self {
            rest: tokens,
            is_hollow: false,
            key_type: "",
            is_in_struct: false,
            is_in_buffer: false,
            buffered: Vec::new(),
        }
    }

    /// Leaves every string, list and map empty, to make a cheap value of the same type.
    pub fn hollow(tokens: Tokens<'de>) -> Self {
        Self { is_hollow: true, ..Self::new(tokens) }
    }

    /// Gives the parts that serde has buffered, or fails if any token is left.
    pub fn finish(self) -> Result<Vec<Buffered<'de>>, Error> {
        self.rest.0.is_empty().then_some(self.buffered).ok_or_else(|| Error::new("something follows the value"))
    }

    /// Only the names of serde's private types show that it buffers a value, and why.
    fn buffer<V: Visitor<'de>>(&mut self, visitor: V) -> Result<V::Value, Error> {
        let is_tagged = self.key_type.contains("::content::Tag");
        let is_flattened = !self.is_in_struct && self.key_type.contains("::__Field");
        self.buffered.push(Buffered { tokens: { self.rest }.take_value()?, is_field: is_tagged || is_flattened });
        self.is_in_buffer = true;
        self.visit(visitor, false).inspect(|_| self.is_in_buffer = false)
    }

    fn visit<V: Visitor<'de>>(&mut self, visitor: V, is_struct: bool) -> Result<V::Value, Error> {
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
            Token::Map | Token::Struct => {
                let outer = mem::replace(&mut self.is_in_struct, is_struct);
                let visited = visitor.visit_map(&mut *self)?;
                self.is_in_struct = outer;
                self.closed(visited)
            }
        }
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

    #[inline]
    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let starts_buffer =
            !self.is_in_buffer && type_name::<V>().trim_end_matches("<'_>").ends_with("::content::ContentVisitor");
        if starts_buffer { self.buffer(visitor) } else { self.visit(visitor, false) }
    }

    fn deserialize_struct<V: Visitor<'de>>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value, Error> {
        self.visit(visitor, true)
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
        bool u8 u16 u32 u64 u128 i8 i16 i32 i64 i128 f32 f64 char str bytes unit unit_struct tuple tuple_struct identifier
    }
}

impl<'de> SeqAccess<'de> for Decoder<'de> {
    type Error = Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Error> {
        self.key_type = "";
        (!self.rest.is_at_end()).then(|| seed.deserialize(self)).transpose()
    }
}

impl<'de> MapAccess<'de> for Decoder<'de> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Error> {
        self.next_element_seed(seed).inspect(|_| self.key_type = type_name::<S>())
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Error> {
        seed.deserialize(self)
    }
}
