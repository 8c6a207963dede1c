//! What the generated code asks of rustc, since a macro sees no types and cannot resolve a name.

use std::collections::{BTreeMap, HashMap};

use proc_macro2::{Ident, TokenStream};
use quote::ToTokens;

use super::flow::MethodCall;
use super::vars::VarId;

/// The names that a pass has taken at face value. Each is confirmed, so that a wrong guess is a compile error.
#[derive(Default, Clone)]
pub struct Guesses {
    /// Taken for std's macros.
    pub macros: Names<syn::Path>,
    /// Taken for bindings in a pattern, and not constants.
    pub bindings: Names,
    /// Taken for the variants of `Option` and `Result`.
    pub variants: Names,
    /// Taken for the primitive types.
    pub primitives: Names,
    /// Taken for the methods of `Into` and `TryInto`, which a module without the prelude lacks.
    pub conversions: Names,
}

/// A set of names, in a fixed order. Each keeps the span of its first use, for the error.
#[derive(Clone)]
pub struct Names<Name = Ident>(BTreeMap<String, Name>);

impl<Name> Default for Names<Name> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<Name: Clone + ToTokens> Names<Name> {
    pub fn add(&mut self, name: &Name) {
        self.0.entry(name.to_token_stream().to_string()).or_insert_with(|| name.clone());
    }

    pub fn iter(&self) -> impl Iterator<Item = &Name> {
        self.0.values()
    }
}

/// The questions for the type checker so far. `query::questions` writes them.
#[derive(Default, Clone)]
pub struct Asked {
    /// The witnesses and the questions, which are declared before the body.
    pub declared_witnesses: Vec<Ident>,
    pub declared_questions: Vec<Ident>,
    /// The statements that answer them, after it. One with a name is the value of a `let`.
    pub answers: Vec<(Option<Ident>, TokenStream)>,
    /// The witness of each stored variable whose type is asked about.
    pub witnesses: HashMap<VarId, Ident>,
    /// The name of each answer and of each question, by the answer's text.
    pub answer_names: HashMap<String, Ident>,
    pub question_names: HashMap<String, Ident>,
}

impl Asked {
    pub fn is_empty(&self) -> bool {
        self.declared_witnesses.is_empty() && self.declared_questions.is_empty()
    }
}

/// The witnesses of a replayed call: of its result, and of each argument.
#[derive(Clone)]
pub struct CallTypes {
    pub result: Ident,
    pub arguments: Vec<Ident>,
}

/// A receiver, a callee or a compared place that stands before a yield. Rust reads it at once if it is taken by value,
/// and only the types can tell whether it is.
#[derive(Clone)]
pub struct EarlyOperand {
    /// The variable that holds it if it is read at once. A part that can only move has none, and is refused.
    pub value: Option<VarId>,
    /// The variable that the place is, or is a part of.
    pub root: Option<VarId>,
    /// Whether the place is all of `root`.
    pub is_whole: bool,
    /// Whether a copy must be made at once too, since the place may change or reading it may have effects.
    pub must_copy: bool,
    /// The witnesses of the places around it, if a later operand changes another field of one. It must then be copied if
    /// that has a `DerefMut`, which could lead to it.
    pub owners: Vec<Ident>,
    /// Whether the place could be moved out of.
    pub may_move: bool,
    pub taken_by: TakenBy,
    /// The witness of the place's type.
    pub ty: Ident,
    /// The question whether it is read at once.
    pub is_early: Ident,
    pub span: proc_macro2::Span,
}

#[derive(Clone)]
pub enum TakenBy {
    Method(MethodCall, CallTypes),
    /// A call with this many arguments.
    Call(usize),
    Comparison,
}
