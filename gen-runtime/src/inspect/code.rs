//! What all the instances of a generator function share.

/// The description of a generator function: Python's `gi_code`.
#[derive(Debug, PartialEq, Eq)]
pub struct Code {
    /// The function's name, or `<gen_block>` or `<genexpr>`.
    pub name: &'static str,
    /// Its source file, as `file!()` gives it.
    pub file: &'static str,
    /// Its arguments and then its locals, in source order, each name once.
    pub variables: &'static [&'static str],
    /// The state table, indexed by state number.
    pub states: &'static [State],
}

/// A row of the state table.
#[derive(Debug, PartialEq, Eq)]
pub struct State {
    /// The source line of the yield at which it is suspended. For state 0, that of the function's name.
    pub line: u32,
    /// The code that may run when it is resumed, with a line for each statement, indented by its nesting.
    pub runs: &'static str,
    /// Each way in which that code may end.
    pub next: &'static [Next],
}

/// A way in which a resumed generator stops again.
#[derive(Debug, PartialEq, Eq)]
pub enum Next {
    /// It yields, and is then in `state`.
    Yields {
        /// The source of the yield's operand.
        value: &'static str,
        /// The number of the next state.
        state: u32,
    },
    /// It returns.
    Returns,
    /// It raises an error.
    Raises,
}
