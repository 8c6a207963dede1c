//! What the passes record for snapshots, which name each value in the source's terms.

use std::collections::HashSet;

use proc_macro2::Span;
use syn::LitStr;

use super::vars::VarId;

/// The facts about a generator whose bounds include `Snapshot`.
#[derive(Clone)]
pub struct Saving {
    pub fingerprint: String,
    /// The same, unless the body has something that format 1 overlooked.
    pub format_1_fingerprint: String,
    /// The fingerprints of the earlier bodies whose snapshots it takes.
    pub earlier: Vec<String>,
    /// Whether it can be made with no arguments, for a snapshot to be restored into.
    pub is_standalone: bool,
}

/// What a temporary holds, and where that stands in the source.
#[derive(Clone)]
pub enum Unnamed {
    /// The iterator of a `for` loop.
    Loop(Span),
    /// The exit that waits for a `finally!`. These are the names of the possible ones, in the order of `Pending`.
    Exit(Vec<String>, Span),
    /// A part of a matched value that its pattern does not bind.
    Unbound(Span),
    /// The value of the expression with this text.
    Value(LitStr),
}

/// The source text of each expression that could wait for a yield. Only a generator that can be saved has any.
#[derive(Default, Clone)]
pub struct Sources {
    texts: Vec<LitStr>,
    /// The temporaries that are in scope at a yield and never wait for one, and that no entry's number counts.
    pub unnumbered: HashSet<VarId>,
}

/// A position in [`Sources`].
#[derive(Clone, Copy)]
pub struct SourceId(pub usize);

impl Sources {
    pub fn add(&mut self, text: LitStr) -> SourceId {
        self.texts.push(text);
        SourceId(self.texts.len() - 1)
    }

    pub fn get(&self, source: SourceId) -> Option<&LitStr> {
        self.texts.get(source.0)
    }
}
