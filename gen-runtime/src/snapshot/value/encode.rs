//! From any value to its tokens.
//!
//! Enums and newtypes take the shapes that they have in JSON, since serde's derived code expects those of a format that
//! describes itself: a variant is its name, or a struct with one field of that name.

use alloc::vec::Vec;
use core::{any::type_name, mem::needs_drop, ops::Range, ptr};

use serde::{Serialize, Serializer, ser};

use super::token::{Error, Token, Tokens};

/// In text, a map may become an object that holds a list of pairs.
const MAP_LEVELS: usize = 3;

/// The tokens of a value, and what was noticed on the way.
#[derive(Default)]
pub struct Encoder {
    pub bytes: Vec<u8>,
    /// How many of serde's own `RangeInclusive`s the value holds.
    pub ranges: usize,
    /// Whether one of them starts where it ends, as an exhausted one does.
    pub may_be_exhausted: bool,
    /// How many levels its text may nest.
    pub text_depth: usize,
    depth: usize,
    /// The names of the types in it that have something to drop.
    owners: Vec<&'static str>,
    is_human_readable: bool,
}

impl Encoder {
    /// A user's value is always told that the format is human-readable. Serde says that while it reads a flattened
    /// struct or a tagged enum, whatever the format has said.
    pub fn encode(value: &impl Serialize) -> Result<Self, Error> {
        Self::encode_as(value, true)
    }

    pub fn encode_as(value: &impl Serialize, is_human_readable: bool) -> Result<Self, Error> {
        let mut encoder = Self { is_human_readable, ..Self::default() };
        value.serialize(&mut encoder)?;
        Ok(encoder)
    }

    pub fn tokens(&self) -> Tokens<'_> {
        Tokens(&self.bytes)
    }

    /// Takes note of a type in the value. A collection passes its items by reference, but its own name includes theirs.
    pub fn notice<T: ?Sized>(&mut self) {
        let name = type_name::<T>();
        if needs_drop::<T>() && !self.owners.iter().any(|known| ptr::eq(*known, name)) {
            self.owners.push(name);
        }
    }

    /// Whether the value holds an `Rc` or an `Arc`.
    pub fn has_shared_owner(&self) -> bool {
        self.owners.iter().any(|name| name.contains("::Rc<") || name.contains("::Arc<"))
    }

    #[inline]
    fn descend(&mut self, levels: usize) {
        self.depth += levels;
        self.text_depth = self.text_depth.max(self.depth);
    }

    fn part<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), Error> {
        self.notice::<T>();
        value.serialize(self)
    }

    #[inline(always)]
    fn put(&mut self, token: Token<'_>) -> Result<(), Error> {
        token.append_to(&mut self.bytes);
        Ok(())
    }

    #[inline]
    fn open(&mut self, variant: Option<&str>, opening: Token<'_>) -> Result<Compound<'_>, Error> {
        let outer_depth = self.depth;
        if let Some(variant) = variant {
            self.descend(MAP_LEVELS);
            self.put(Token::Struct)?;
            self.put(Token::Str(variant))?;
        }
        self.descend(if opening == Token::Seq { 1 } else { MAP_LEVELS });
        self.put(opening)?;
        Ok(Compound { encoder: self, outer_depth, is_variant: variant.is_some(), is_range: false, previous: 0..0 })
    }
}

macro_rules! scalars {
    ($($method:ident($ty:ty) => $token:ident;)*) => {$(
        #[inline]
        fn $method(self, value: $ty) -> Result<(), Error> {
            self.put(Token::$token(value))
        }
    )*};
}

impl<'a> Serializer for &'a mut Encoder {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Compound<'a>;
    type SerializeTuple = Compound<'a>;
    type SerializeTupleStruct = Compound<'a>;
    type SerializeTupleVariant = Compound<'a>;
    type SerializeMap = Compound<'a>;
    type SerializeStruct = Compound<'a>;
    type SerializeStructVariant = Compound<'a>;

    scalars! {
        serialize_bool(bool) => Bool;
        serialize_u8(u8) => U8;
        serialize_u16(u16) => U16;
        serialize_u32(u32) => U32;
        serialize_u64(u64) => U64;
        serialize_u128(u128) => U128;
        serialize_i8(i8) => I8;
        serialize_i16(i16) => I16;
        serialize_i32(i32) => I32;
        serialize_i64(i64) => I64;
        serialize_i128(i128) => I128;
        serialize_f32(f32) => F32;
        serialize_f64(f64) => F64;
        serialize_char(char) => Char;
        serialize_str(&str) => Str;
        serialize_bytes(&[u8]) => Bytes;
    }

    fn is_human_readable(&self) -> bool {
        self.is_human_readable
    }

    fn serialize_none(self) -> Result<(), Error> {
        self.put(Token::None)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<(), Error> {
        self.put(Token::Some)?;
        self.descend(1);
        self.part(value).map(|()| self.depth -= 1)
    }

    fn serialize_unit(self) -> Result<(), Error> {
        self.put(Token::Unit)
    }

    fn serialize_unit_struct(self, _: &str) -> Result<(), Error> {
        self.put(Token::Unit)
    }

    fn serialize_unit_variant(self, _: &str, _: u32, variant: &str) -> Result<(), Error> {
        self.put(Token::Str(variant))
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &str, value: &T) -> Result<(), Error> {
        self.part(value)
    }

    fn serialize_newtype_variant<T>(self, _: &str, _: u32, variant: &str, value: &T) -> Result<(), Error>
    where
        T: Serialize + ?Sized,
    {
        let mut wrapper = self.open(None, Token::Struct)?;
        wrapper.field(variant, value)?;
        wrapper.close()
    }

    fn serialize_seq(self, _: Option<usize>) -> Result<Compound<'a>, Error> {
        self.open(None, Token::Seq)
    }

    fn serialize_tuple(self, _: usize) -> Result<Compound<'a>, Error> {
        self.open(None, Token::Seq)
    }

    fn serialize_tuple_struct(self, _: &str, _: usize) -> Result<Compound<'a>, Error> {
        self.open(None, Token::Seq)
    }

    fn serialize_tuple_variant(self, _: &str, _: u32, variant: &str, _: usize) -> Result<Compound<'a>, Error> {
        self.open(Some(variant), Token::Seq)
    }

    fn serialize_map(self, _: Option<usize>) -> Result<Compound<'a>, Error> {
        self.open(None, Token::Map)
    }

    fn serialize_struct(self, name: &str, _: usize) -> Result<Compound<'a>, Error> {
        Ok(Compound { is_range: name == "RangeInclusive", ..self.open(None, Token::Struct)? })
    }

    fn serialize_struct_variant(self, _: &str, _: u32, variant: &str, _: usize) -> Result<Compound<'a>, Error> {
        self.open(Some(variant), Token::Struct)
    }
}

/// A collection that is open.
pub struct Compound<'a> {
    encoder: &'a mut Encoder,
    outer_depth: usize,
    is_variant: bool,
    is_range: bool,
    /// Where the value of the previous field lies.
    previous: Range<usize>,
}

impl Compound<'_> {
    fn item<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<(), Error> {
        self.encoder.part(value)
    }

    fn field<T: Serialize + ?Sized>(&mut self, name: &str, value: &T) -> Result<(), Error> {
        self.encoder.put(Token::Str(name))?;
        let start = self.encoder.bytes.len();
        self.item(value)?;
        let Encoder { bytes, ranges, may_be_exhausted, .. } = &mut *self.encoder;
        if self.is_range && name == "end" {
            let is_iterable = !matches!(Tokens(&bytes[start..]).peek()?, Token::F32(_) | Token::F64(_));
            *ranges += 1;
            *may_be_exhausted |= is_iterable && bytes[self.previous.clone()] == bytes[start..];
        }
        self.previous = start..bytes.len();
        Ok(())
    }

    #[inline]
    fn close(self) -> Result<(), Error> {
        self.encoder.depth = self.outer_depth;
        (0..=u8::from(self.is_variant)).try_for_each(|_| self.encoder.put(Token::End))
    }
}

/// Each row is one of serde's traits for collections, with what its methods do.
macro_rules! compounds {
    ($($name:ident { $($method:ident($($key:ident)?) => $action:ident),* })*) => {$(
        impl ser::$name for Compound<'_> {
            type Ok = ();
            type Error = Error;

            $(fn $method<T: Serialize + ?Sized>(&mut self, $($key: &'static str,)? value: &T) -> Result<(), Error> {
                self.$action($($key,)? value)
            })*

            fn end(self) -> Result<(), Error> {
                self.close()
            }
        }
    )*};
}

compounds! {
    SerializeSeq { serialize_element() => item }
    SerializeTuple { serialize_element() => item }
    SerializeTupleStruct { serialize_field() => item }
    SerializeTupleVariant { serialize_field() => item }
    SerializeMap { serialize_key() => item, serialize_value() => item }
    SerializeStruct { serialize_field(name) => field }
    SerializeStructVariant { serialize_field(name) => field }
}
