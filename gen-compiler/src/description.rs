//! What a machine looks like from outside: its states, what each one runs and stores, and where each may go.

use proc_macro2::Span;

/// A compiled generator, in the terms of its source.
#[derive(Debug, Clone)]
pub struct Description {
    /// The function's name, or `<gen_block>` or `<genexpr>`.
    pub name: String,
    /// Its arguments and then its locals, in source order, each name once.
    pub variables: Vec<String>,
    /// One for each state, indexed by state number.
    pub states: Vec<State>,
}

/// A row of the state table.
#[derive(Debug, Clone)]
pub struct State {
    /// The yield at which it is suspended. For state 0, the function's name.
    pub span: Span,
    /// The source of that yield. For state 0, nothing.
    pub yield_text: String,
    /// The code that may run when it is resumed, in the order in which it would.
    pub runs: Vec<Snippet>,
    /// Each way in which that code may end.
    pub next: Vec<Next>,
    /// What its variant holds, in the order of their declarations. `None` for a pinned generator.
    pub stores: Option<Vec<Stored>>,
}

/// A statement, or the head of a branch or a loop.
#[derive(Debug, Clone)]
pub struct Snippet {
    /// Its source, on one line, with `…` for a part that has a snippet of its own.
    pub text: String,
    /// Its first token.
    pub start: Span,
    /// Its last token.
    pub end: Span,
}

/// A way in which a resumed generator stops again.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Next {
    /// It yields, and is then in `state`.
    Yields {
        /// The source of the operand, after `from` if it is a delegate.
        value: String,
        /// The number of the next state.
        state: u32,
    },
    /// It returns.
    Returns,
    /// It raises an error.
    Raises,
}

/// A field of a state.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Stored {
    /// The local's name, or a made-up one such as `iter` for a value that has none.
    pub name: String,
    /// Whether it is held only for its drop. It then takes no room if its type is `Copy` or `Inert`.
    pub only_for_drop: bool,
}
