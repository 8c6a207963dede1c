//! The tokens of a value. They lie flat, so no walk over them needs the stack.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::{fmt, iter};

use postcard::ser_flavors::Flavor;
use serde::{Deserialize, Serialize, de, ser};

/// Snapshots hold these in postcard's encoding, so the order of the variants must never change.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Token<'a> {
    /// Closes a `Seq`, a `Map` or a `Struct`.
    End,
    Unit,
    None,
    /// Its value follows.
    Some,
    Bool(bool),
    U8(u8),
    U16(u16),
    U32(u32),
    U64(u64),
    U128(u128),
    I8(i8),
    I16(i16),
    I32(i32),
    I64(i64),
    I128(i128),
    F32(f32),
    F64(f64),
    Char(char),
    Str(&'a str),
    Bytes(&'a [u8]),
    Seq,
    /// Keys and values follow in turn.
    Map,
    /// A map whose order does not matter.
    Struct,
}

impl Token<'_> {
    #[inline(always)]
    pub fn append_to(self, bytes: &mut Vec<u8>) {
        let mut serializer = postcard::Serializer { output: Appending(bytes) };
        self.serialize(&mut serializer).expect("postcard can write any token to a `Vec`");
    }

    pub fn opens(self) -> bool {
        matches!(self, Self::Seq | Self::Map | Self::Struct)
    }
}

/// Lets postcard write to the end of a `Vec`. Its own `to_extend` moves the `Vec` in and out for each token.
struct Appending<'a>(&'a mut Vec<u8>);

impl Flavor for Appending<'_> {
    type Output = ();

    #[inline(always)]
    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.0.push(byte);
        Ok(())
    }

    #[inline(always)]
    fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        match bytes {
            [byte] => self.0.push(*byte),
            _ => self.0.extend_from_slice(bytes),
        }
        Ok(())
    }

    fn finalize(self) -> postcard::Result<()> {
        Ok(())
    }
}

/// Encoded tokens that are still to be read.
#[derive(Clone, Copy, PartialEq)]
pub struct Tokens<'a>(pub &'a [u8]);

impl<'a> Tokens<'a> {
    #[inline]
    pub(super) fn take(&mut self) -> Result<Token<'a>, Error> {
        let (token, rest) = postcard::take_from_bytes(self.0).map_err(Error::new)?;
        self.0 = rest;
        Ok(token)
    }

    #[inline]
    pub(super) fn peek(mut self) -> Result<Token<'a>, Error> {
        self.take()
    }

    /// Whether the next token is `End`, which is variant 0.
    #[inline]
    pub(super) fn is_at_end(self) -> bool {
        self.0.first() == Some(&0)
    }

    /// Takes the tokens of one whole value.
    pub(super) fn take_value(&mut self) -> Result<Self, Error> {
        let (start, mut open) = (self.0, 0_usize);
        loop {
            match self.take()? {
                Token::Some => continue,
                Token::End => open = open.checked_sub(1).ok_or_else(|| Error::new("a value is missing"))?,
                token => open += usize::from(token.opens()),
            }
            if open == 0 {
                return Ok(Self(&start[..start.len() - self.0.len()]));
            }
        }
    }

    pub(super) fn iter(mut self) -> impl Iterator<Item = Token<'a>> {
        iter::from_fn(move || self.take().ok())
    }
}

/// Why a value could not be encoded or decoded.
#[derive(Debug)]
pub struct Error(String);

impl Error {
    #[cold]
    pub fn new(message: impl fmt::Display) -> Self {
        Self(message.to_string())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl core::error::Error for Error {}

impl ser::Error for Error {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self::new(message)
    }
}

impl de::Error for Error {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self::new(message)
    }
}
