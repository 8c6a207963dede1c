//! What a machine looks like from outside: its states, what each one runs and stores, and where each may go.

use proc_macro2::Span;

use crate::ir::outline::Outline;

/// A compiled generator, in the terms of its source.
#[derive(Debug, Clone)]
pub struct Description {
    /// The function's name, or `<gen_block>` or `<genexpr>`.
    pub name: String,
    /// Its arguments and then its locals, in source order, each name once.
    pub variables: Vec<String>,
    /// One for each state, indexed by state number.
    pub states: Vec<State>,
    /// What [`explain`](crate::explain) reads. It is filled in only if it starts as `Some`.
    pub(crate) outline: Option<Outline>,
}

impl Description {
    /// A description for the passes to fill in.
    pub(crate) fn empty(name: String, is_explained: bool) -> Self {
        Self { name, variables: Vec::new(), states: Vec::new(), outline: is_explained.then(Outline::default) }
    }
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

impl State {
    /// The code that it runs, with a line for each statement, indented by its nesting.
    pub fn runs_text(&self) -> String {
        let indented = |snippet: &Snippet| {
            snippet.text.lines().map(|line| "    ".repeat(snippet.depth) + line).collect::<Vec<_>>()
        };
        self.runs.iter().flat_map(indented).collect::<Vec<_>>().join("\n")
    }
}

/// A statement, or the head of a branch or a loop.
#[derive(Debug, Clone)]
pub struct Snippet {
    /// Its source, with a line for each statement in it, and `…` for a part that has a snippet of its own.
    pub text: String,
    /// How much deeper it is nested than the outermost snippet of its row.
    pub depth: usize,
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

impl Next {
    /// The state that the generator is then in, unless it is finished.
    pub fn state(&self) -> Option<u32> {
        if let Self::Yields { state, .. } = self { Some(*state) } else { None }
    }
}

/// A field of a state.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Stored {
    /// The local's name, or for a value that has none its kind: `<iterator>`, `<delegate>`, `<exit>` or `<value>`.
    pub name: String,
    /// Whether it is an argument or a local.
    pub is_local: bool,
    /// Whether it is held only for its drop. It then takes no room if its type is `Copy` or `Inert`.
    pub only_for_drop: bool,
}

/// A part of an explanation.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Paragraph {
    /// Its lines, each with its line break.
    pub text: String,
    /// The state whose arm it is.
    pub arm_of: Option<u32>,
    /// The states that may run it.
    pub states: Vec<u32>,
}
