//! A suspension point. `query/point.rs` says how the tree spells one.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PointKind {
    /// Gives its operand to the caller. Its value is `()`.
    Yield,
    /// Delegates to its operand. Its value is the runtime's `Outcome`.
    Delegate,
    /// Calls the generator itself with its operands. Its value is an `Outcome` too.
    Recurse,
}

#[derive(Debug, Clone, Copy)]
pub struct Point {
    pub kind: PointKind,
    pub state: u32,
}
