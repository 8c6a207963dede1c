//! The data that the passes hand on.

pub mod checks;
pub mod flow;
pub mod imports;
pub mod layout;
pub mod marks;
pub mod outline;
pub mod point;
pub mod signature;
pub mod snapshot;
pub mod tree;
pub mod vars;

use proc_macro2::{Ident, Span, TokenStream};
use syn::{Expr, Pat};

use crate::edition::Edition;
use crate::names::{Fixed, Names};
use crate::syntax;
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
    /// Whether a handler around it, or an earlier `finally!`, would act on a throw, a close or a delegate's error.
    pub is_guarded: bool,
    /// Whether it delegates to a method call that the types may show to be recursion.
    pub may_recurse: bool,
    /// Whether something of the body's hides the name of the generator there.
    pub has_namesake: bool,
}

/// What the step closure of an inline generator may capture besides the variables that its state takes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Captured {
    Nothing,
    /// Nothing, unless a macro from the enclosing function names one of those variables. That must be refused.
    NothingVisible,
    /// Names that may be functions or locals, and those that only macros are given.
    Unknown,
    /// As `Unknown`, and a macro from the enclosing function could also name a variable that the state holds. The closure
    /// would then capture a second copy of it. So the closure may not change its captures, and if it has any, the body
    /// may not change a `Copy` variable.
    Unchanged,
}

/// It is there if a macro that we cannot see into is given `self`. No variable can have that name, so such a macro sees
/// `self` only if the step closure captures it. Where a state must hold it, the macro sees `self_`.
#[derive(Clone, Copy, Default)]
pub struct SelfInMacro {
    /// The first place where a macro that is known to quote is given it, and not as a value for a format string.
    pub may_be_quoted_at: Option<Span>,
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
    pub lent: Option<signature::Lent>,
    /// The yields in source order. State `k` is at index `k - 1`.
    pub yields: Vec<Yield>,
    /// Whether the body has a `finally!` or a `catch_exit!`.
    pub cleans_up: bool,
    /// Whether the body has a way to raise an error.
    pub may_raise: bool,
    /// Whether the body calls a macro that we cannot see into.
    pub has_foreign_macros: bool,
    /// Whether one of those stands where a `finally!` is in force.
    pub has_macros_after_finally: bool,
    /// The labels that such a macro is given, and so may jump to.
    pub labels_in_macros: Vec<syn::Lifetime>,
    /// Whether an item in the body could hide a name in the type that it yields.
    pub may_hide_item_type: bool,
    /// The braces of the body as it was written.
    pub body_span: Span,
    /// Whether generated code may follow something in the body that never ends.
    pub has_dead_ends: bool,
    /// Whether the function holds `unsafe` or a raw pointer. It may then reach memory that no borrow accounts for.
    pub has_unsafe: bool,
    pub captured: Captured,
    /// The variables of an inline generator that it plainly changes, in whole or in part.
    pub changed_captures: Vec<Ident>,
    pub self_in_macro: Option<SelfInMacro>,
    pub guesses: checks::Guesses,
    pub asked: checks::Asked,
    pub imports: imports::Imports,
    pub early_operands: Vec<checks::EarlyOperand>,
    /// The glob imports in the body that reach outside it. They could hide the function's own name.
    pub outer_globs: Vec<syn::ItemUse>,
    /// The callees that are taken to be this very function, for the type checker to confirm.
    pub recursive_callees: Vec<Expr>,
    /// `#[allow]`s for the whole body.
    pub lints: Vec<syn::Attribute>,
    /// It is there if the bounds include `Snapshot`.
    pub saving: Option<snapshot::Saving>,
    pub sources: snapshot::Sources,
}

impl Unit {
    /// `source` is all of the user's tokens, and `contexts` are as in [`Names::new`].
    pub fn new(
        options: Options,
        signature: Signature,
        edition: Edition,
        source: &TokenStream,
        contexts: Vec<Span>,
    ) -> Self {
        let mut names = Names::new(source.clone(), contexts);
        let fixed = Fixed::new(&mut names);
        Self {
            options: Options { pinned: options.pinned || signature.is_async, ..options },
            signature,
            edition,
            vars: Vars::new(fixed.rt.clone()),
            fixed,
            names,
            marks: marks::Marks::default(),
            params: Vec::new(),
            lent: None,
            yields: Vec::new(),
            cleans_up: false,
            may_raise: false,
            has_foreign_macros: false,
            has_macros_after_finally: false,
            labels_in_macros: Vec::new(),
            may_hide_item_type: false,
            body_span: Span::call_site(),
            has_dead_ends: false,
            has_unsafe: syntax::mentions_raw_memory(source.clone()),
            captured: Captured::Nothing,
            changed_captures: Vec::new(),
            self_in_macro: None,
            guesses: Default::default(),
            asked: Default::default(),
            imports: Default::default(),
            early_operands: Vec::new(),
            outer_globs: Vec::new(),
            recursive_callees: Vec::new(),
            lints: Vec::new(),
            saving: None,
            sources: Default::default(),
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

    /// Whether it is an inline generator whose variables cannot all be bound again: one is `self`, or a macro from outside
    /// could name one.
    pub fn may_share_variables(&self) -> bool {
        let takes_self = self.params.iter().any(|param| self.vars[param.var].spelling == "self");
        matches!(self.captured, Captured::NothingVisible | Captured::Unchanged)
            || takes_self && self.signature.function.is_none()
    }

    /// Whether `var` is the lent value, which is never stored.
    pub fn is_lent(&self, var: VarId) -> bool {
        self.lent.as_ref().is_some_and(|lent| lent.var == var)
    }

    pub fn yield_at(&self, state: u32) -> &Yield {
        &self.yields[state as usize - 1]
    }
}
