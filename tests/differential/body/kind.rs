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
    /// A closure that is `Fn(u32) -> u32`.
    Reader,
    /// A closure that is `FnOnce(u32) -> u32`.
    Eater,
}

impl Kind {
    /// The kinds that any expression can give, and so all but the closures. The commoner ones are repeated.
    pub const VALUES: [Self; 16] = {
        use Kind::*;
        [Int, Int, Guard, Guard, Guard, Guard, Text, List, Maybe, Pair, Boxed, Table, Record, Record, Choice, Ticks]
    };

    /// The kind that templates call `name`.
    pub fn named(name: &str) -> Option<Self> {
        let mut kinds = Self::VALUES.into_iter().chain([Self::Bool, Self::Unit, Self::Reader, Self::Eater]);
        kinds.find(|kind| format!("{kind:?}").eq_ignore_ascii_case(name))
    }

    pub fn is_copy(self) -> bool {
        matches!(self, Self::Int | Self::Bool | Self::Table)
    }

    pub fn is_closure(self) -> bool {
        matches!(self, Self::Reader | Self::Eater)
    }

    /// Each field's name and kind.
    pub fn fields(self) -> &'static [(&'static str, Self)] {
        use Kind::*;
        match self {
            Record => &[("name", Text), ("items", List), ("spare", Maybe), ("guard", Guard), ("count", Int)],
            Pair => &[("0", Guard), ("1", Guard)],
            _ => &[],
        }
    }

    /// Whether it has an empty value, which can take the place of a field that moves out.
    pub fn can_be_empty(self) -> bool {
        matches!(self, Self::Text | Self::List | Self::Maybe)
    }
}
