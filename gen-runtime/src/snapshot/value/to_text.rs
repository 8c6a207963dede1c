//! From tokens to what a format stores.
//!
//! Text uses only null, booleans, 64-bit integers, strings, lists, and objects with sorted keys. Anything else is an
//! object with one key that starts with `$`, such as `{"$f64": "inf"}`. A user's key that starts so gains another `$`.

use alloc::borrow::Cow;
use alloc::{format, vec::Vec};
use core::{cell::Cell, fmt};

use serde::ser::{Error as _, SerializeSeq};
use serde::{Serialize, Serializer};

use super::encode::Encoder;
use super::token::{Token, Tokens};

/// How deep the text of one value may nest. `serde_json` writes any depth, but reads only 128 levels.
pub(super) const MAX_DEPTH: usize = 96;

/// One value, on its way into a snapshot.
pub struct Storing<'a>(pub &'a Encoder);

impl Serialize for Storing<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let tokens = self.0.tokens();
        if !serializer.is_human_readable() {
            serializer.serialize_bytes(tokens.0)
        } else if self.0.text_depth >= MAX_DEPTH {
            tagged(serializer, "$tokens", format_args!("{}", Hex(tokens.0)))
        } else {
            Text(tokens).serialize(serializer)
        }
    }
}

/// The value that the tokens start with.
#[derive(Clone, Copy)]
struct Text<'a>(Tokens<'a>);

impl Serialize for Text<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        write(&mut { self.0 }, serializer)
    }
}

/// An item of a list. Writing it shows where the next starts, which saves reading it twice.
struct Item<'a> {
    start: Tokens<'a>,
    next: Cell<Tokens<'a>>,
}

impl Serialize for Item<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut rest = self.start;
        write(&mut rest, serializer).inspect(|_| self.next.set(rest))
    }
}

/// Takes one value from `rest`.
fn write<S: Serializer>(rest: &mut Tokens<'_>, serializer: S) -> Result<S::Ok, S::Error> {
    match rest.take().map_err(S::Error::custom)? {
        Token::End => Err(S::Error::custom("a value is missing")),
        Token::Unit | Token::None => serializer.serialize_none(),
        Token::Some => match rest.iter().find(|token| *token != Token::Some) {
            Some(Token::Unit | Token::None) => {
                tagged(serializer, "$some", Text(rest.take_value().map_err(S::Error::custom)?))
            }
            _ => write(rest, serializer),
        },
        Token::Bool(value) => serializer.serialize_bool(value),
        Token::U8(value) => serializer.serialize_u64(value.into()),
        Token::U16(value) => serializer.serialize_u64(value.into()),
        Token::U32(value) => serializer.serialize_u64(value.into()),
        Token::U64(value) => serializer.serialize_u64(value),
        Token::I8(value) => signed(serializer, value.into()),
        Token::I16(value) => signed(serializer, value.into()),
        Token::I32(value) => signed(serializer, value.into()),
        Token::I64(value) => signed(serializer, value),
        Token::U128(value) => tagged(serializer, "$u128", format_args!("{value}")),
        Token::I128(value) => tagged(serializer, "$i128", format_args!("{value}")),
        Token::F32(nan) if nan.is_nan() => tagged(serializer, "$f32", format_args!("NaN {:x}", nan.to_bits())),
        Token::F64(nan) if nan.is_nan() => tagged(serializer, "$f64", format_args!("NaN {:x}", nan.to_bits())),
        Token::F32(value) => tagged(serializer, "$f32", format_args!("{value:?}")),
        Token::F64(value) => tagged(serializer, "$f64", format_args!("{value:?}")),
        Token::Char(value) => tagged(serializer, "$char", format_args!("{value}")),
        Token::Str(value) => serializer.serialize_str(value),
        Token::Bytes(bytes) => tagged(serializer, "$bytes", format_args!("{}", Hex(bytes))),
        Token::Seq => {
            let mut list = serializer.serialize_seq(rest.is_at_end().then_some(0))?;
            while !rest.is_at_end() {
                let item = Item { start: *rest, next: Cell::new(Tokens(&[])) };
                list.serialize_element(&item)?;
                *rest = item.next.get();
                rest.0.first().ok_or_else(|| S::Error::custom("the format has skipped an item"))?;
            }
            rest.take().map_err(S::Error::custom)?;
            list.end()
        }
        opening @ (Token::Map | Token::Struct) => {
            let mut entries = Vec::new();
            while !rest.is_at_end() {
                let mut next = || rest.take_value().map(Text).map_err(S::Error::custom);
                entries.push((next()?, next()?));
            }
            rest.take().map_err(S::Error::custom)?;
            match as_object(&entries, opening == Token::Struct && !may_need_its_tag_first(&entries)) {
                Some(object) => serializer.collect_map(object),
                None => tagged(serializer, "$map", entries),
            }
        }
    }
}

/// The entries under their escaped keys, if they are strings that a store could sort without harm.
fn as_object<'a>(entries: &[(Text<'a>, Text<'a>)], may_reorder: bool) -> Option<Vec<(Cow<'a, str>, Text<'a>)>> {
    let escaped = |&(Text(key), value): &(Text<'a>, Text<'a>)| match key.peek() {
        Ok(Token::Str(key)) if key.starts_with('$') => Some((format!("${key}").into(), value)),
        Ok(Token::Str(key)) => Some((Cow::from(key), value)),
        _ => None,
    };
    let mut object: Vec<_> = entries.iter().map(escaped).collect::<Option<_>>()?;
    if may_reorder {
        object.sort_by(|a, b| a.0.cmp(&b.0));
    }
    object.is_sorted_by(|a, b| a.0 < b.0).then_some(object)
}

/// Serde buffers the content of an adjacently tagged enum if it comes first, and cannot buffer a 128-bit integer.
fn may_need_its_tag_first(fields: &[(Text<'_>, Text<'_>)]) -> bool {
    let [(_, Text(tag)), (_, Text(content))] = fields else { return false };
    matches!(tag.peek(), Ok(Token::Str(_)))
        && content.iter().any(|token| matches!(token, Token::U128(_) | Token::I128(_)))
}

/// Text has no sign for a positive number, so it is written as it will be read.
fn signed<S: Serializer>(serializer: S, value: i64) -> Result<S::Ok, S::Error> {
    match u64::try_from(value) {
        Ok(positive) => serializer.serialize_u64(positive),
        Err(_) => serializer.serialize_i64(value),
    }
}

fn tagged<S: Serializer>(serializer: S, tag: &str, content: impl Serialize) -> Result<S::Ok, S::Error> {
    serializer.collect_map([(tag, content)])
}

struct Hex<'a>(&'a [u8]);

impl fmt::Display for Hex<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|byte| write!(f, "{byte:02x}"))
    }
}
