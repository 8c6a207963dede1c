//! The types that a body's values have.

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Kind {
    Int,
    Bool,
    Unit,
    Guard,
    /// `String`
    Text,
    /// `Vec<Guard>`
    List,
    /// `Option<Guard>`
    Maybe,
    /// `(Guard, Guard)`
    Pair,
    /// `Box<Guard>`
    Boxed,
    /// `[u32; 3]`
    Table,
    Record,
    Choice,
    Ticks,
    /// `Option<u32>`
    Poll,
    /// `Range<u32>`
    Span,
    Cursor,
    /// A `usize` below 3.
    Index,
    /// `fn(u32) -> u32`
    Func,
    /// `&'static Node`
    Node,
    /// Any temporary on which the `&self` methods of a `Guard` can be called. No local has this kind.
    Holder,
    /// A closure that is `Fn(u32) -> u32`.
    Reader,
    /// A closure that is `FnOnce(u32) -> u32`.
    Eater,
}

impl Kind {
    /// The kinds that `any` may stand for. The commoner ones are repeated.
    pub const VALUES: [Self; 16] = {
        use Kind::*;
        [Int, Int, Guard, Guard, Guard, Guard, Text, List, Maybe, Pair, Boxed, Table, Record, Record, Choice, Ticks]
    };

    /// The kind that templates call `name`.
    pub fn named(name: &str) -> Option<Self> {
        use Kind::*;
        let others = [Bool, Unit, Poll, Span, Cursor, Index, Func, Node, Holder, Reader, Eater];
        Self::VALUES.into_iter().chain(others).find(|kind| format!("{kind:?}").eq_ignore_ascii_case(name))
    }

    pub fn is_copy(self) -> bool {
        use Kind::*;
        matches!(self, Int | Bool | Table | Poll | Cursor | Index | Func | Node)
    }

    pub fn is_closure(self) -> bool {
        matches!(self, Self::Reader | Self::Eater)
    }

    /// Each field's name and kind.
    pub fn fields(self) -> &'static [(&'static str, Self)] {
        use Kind::*;
        match self {
            Record => &[("name", Text), ("items", List), ("spare", Maybe), ("guard", Guard), ("count", Int)],
            Cursor => &[("pos", Int), ("at", Index), ("step", Func), ("node", Node)],
            Pair => &[("0", Guard), ("1", Guard)],
            _ => &[],
        }
    }

    /// Whether it has an empty value, which can take the place of a field that moves out.
    pub fn can_be_empty(self) -> bool {
        matches!(self, Self::Text | Self::List | Self::Maybe)
    }
}
