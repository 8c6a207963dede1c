//! Compares values by hashes that ignore the order of items, which a hash table does not keep.

use alloc::vec::Vec;

use super::token::{Token, Tokens};

/// A part of a value that serde has read into its own buffer. It reads an untagged enum from there, by trying each
/// variant in turn.
pub struct Buffered<'a> {
    pub tokens: Tokens<'a>,
    /// Whether it is a field of a tagged enum or beside a flattened one. Those are buffered whatever their type is.
    pub is_field: bool,
}

impl<'a> Tokens<'a> {
    /// Whether both are the same value.
    pub fn is_like(self, other: Self) -> bool {
        let digest = |tokens: Self| tokens.digest(Some, drop, drop);
        self == other || digest(self) == digest(other)
    }

    /// Whether this value has each of `parts`. A field may have gained more, as when its type has a new default.
    pub fn keeps(self, parts: &[Buffered<'_>]) -> bool {
        let (mut wanted, mut pieces, mut wholes) = (Vec::new(), Vec::new(), Vec::new());
        for part in parts {
            let whole = part.tokens.digest(as_in_text, |piece| wanted.extend(part.is_field.then_some(piece)), drop);
            wanted.extend((!part.is_field).then_some(whole));
        }
        self.digest(as_in_text, |piece| pieces.push(piece), |whole| wholes.push(whole));
        pieces.append(&mut wholes);
        wanted.sort_unstable();
        pieces.sort_unstable();
        let mut found = pieces.into_iter();
        wanted.into_iter().all(|hash| found.any(|other| other == hash))
    }

    /// A hash of the value as `seen`, which adds up the items of each collection. Each token's hash goes to `on_piece`,
    /// and each collection's to `on_whole`.
    fn digest(
        self,
        seen: impl Fn(Token<'a>) -> Option<Token<'a>>,
        mut on_piece: impl FnMut(u64),
        mut on_whole: impl FnMut(u64),
    ) -> u64 {
        let (mut sum, mut outer_sums, mut bytes) = (0_u64, Vec::new(), Vec::new());
        for token in self.iter().filter_map(seen) {
            if token == Token::End {
                let whole = hash(&sum.to_le_bytes());
                on_whole(whole);
                sum = whole.wrapping_add(outer_sums.pop().unwrap_or(0));
                continue;
            }
            bytes.clear();
            token.append_to(&mut bytes);
            let piece = hash(&bytes);
            on_piece(piece);
            if token.opens() {
                outer_sums.push(core::mem::take(&mut sum));
            }
            sum = sum.wrapping_add(piece);
        }
        sum
    }
}

fn hash(bytes: &[u8]) -> u64 {
    bytes.iter().fold(1, |hash, byte| (hash ^ u64::from(*byte)).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29))
}

/// A token without what text does not keep of it.
fn as_in_text(token: Token<'_>) -> Option<Token<'_>> {
    Some(match token {
        Token::Some => return None,
        Token::None => Token::Unit,
        Token::Struct => Token::Map,
        Token::U8(value) => Token::I128(value.into()),
        Token::U16(value) => Token::I128(value.into()),
        Token::U32(value) => Token::I128(value.into()),
        Token::U64(value) => Token::I128(value.into()),
        Token::I8(value) => Token::I128(value.into()),
        Token::I16(value) => Token::I128(value.into()),
        Token::I32(value) => Token::I128(value.into()),
        Token::I64(value) => Token::I128(value.into()),
        other => other,
    })
}
