//! The data that the passes hand on.

pub mod flow;
pub mod layout;
pub mod marks;
pub mod outline;
pub mod signature;
pub mod snapshot;
pub mod tree;
pub mod vars;

use proc_macro2::Span;
use syn::{Expr, Pat};

use crate::edition::Edition;
use crate::names::{Fixed, Names};
use signature::{Options, Signature};
use vars::{VarId, Vars};

/// An argument, or a variable that an inline generator takes.
#[derive(Clone)]
pub struct Param {
    pub var: VarId,
    /// The pattern that takes it apart, unless that is a plain name.
    pub pattern: Option<Pat>,
}

/// What is known of one yield.
#[derive(Clone)]
pub struct Yield {
    pub span: Span,
    /// Whether code runs when the generator is thrown to or closed there.
    pub handles: bool,
    /// Whether it is inside a handler or before a `finally!` of its block.
    pub is_guarded: bool,
    /// Whether it delegates to a method call that the types may show to be recursion.
    pub may_recurse: bool,
}

/// One generator, as far as every pass shares it.
#[derive(Clone)]
pub struct Unit {
    pub options: Options,
    pub signature: Signature,
    pub edition: Edition,
    pub names: Names,
    pub fixed: Fixed,
    pub vars: Vars,
    pub marks: marks::Marks,
    pub params: Vec<Param>,
    /// The yields in source order. State `k` is at index `k - 1`.
    pub yields: Vec<Yield>,
    /// Whether the body has a `finally!` or a `catch_exit!`.
    pub cleans_up: bool,
    /// Whether the body has a way to raise an error.
    pub may_raise: bool,
    /// Whether the body calls a macro that we cannot see into.
    pub has_foreign_macros: bool,
    /// The callees that are taken to be this very function, for the type checker to confirm.
    pub recursive_callees: Vec<Expr>,
    /// `#[allow]`s for the whole body.
    pub lints: Vec<syn::Attribute>,
    /// It is there if the bounds include `Snapshot`.
    pub saving: Option<snapshot::Saving>,
}

impl Unit {
    pub fn new(options: Options, signature: Signature, edition: Edition, mut names: Names) -> Self {
        Self {
            options,
            signature,
            edition,
            fixed: Fixed::new(&mut names),
            names,
            vars: Vars::default(),
            marks: marks::Marks::default(),
            params: Vec::new(),
            yields: Vec::new(),
            cleans_up: false,
            may_raise: false,
            has_foreign_macros: false,
            recursive_callees: Vec::new(),
            lints: Vec::new(),
            saving: None,
        }
    }

    /// An argument, or a statement that is taken apart, has no place left for its lint levels. What it allows is
    /// allowed in the whole body.
    pub fn keep_lints(&mut self, attrs: Option<&mut Vec<syn::Attribute>>) {
        for attr in attrs.into_iter().flat_map(std::mem::take) {
            if let syn::Meta::List(syn::MetaList { path, tokens, .. }) = &attr.meta
                && (path.is_ident("allow") || path.is_ident("expect"))
            {
                self.lints.push(syn::parse_quote!(#[allow(#tokens)]));
            }
        }
    }

    /// A recursion would need slots for each level, and a snapshot is made of the enum alone.
    pub fn can_have_slots(&self) -> bool {
        self.recursive_callees.is_empty() && !self.signature.snapshot
    }

    pub fn yield_at(&self, state: u32) -> &Yield {
        &self.yields[state as usize - 1]
    }
}
