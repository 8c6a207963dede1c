//! What the attribute and the return type say.

use proc_macro2::{Ident, TokenStream};
use syn::{Expr, Type};

use super::vars::VarId;

/// What is inside `#[generator(..)]`.
#[derive(Clone)]
pub struct Options {
    pub pinned: bool,
    pub keep_locals: bool,
    /// The number of items.
    pub len: Option<Expr>,
    /// The name of the lent value.
    pub with: Option<Ident>,
    /// The value of each `restores = ".."`.
    pub restores: Vec<syn::LitStr>,
    /// The path of `gen_runtime`.
    pub runtime: TokenStream,
}

/// How a body knows the value that it is lent.
#[derive(Clone)]
pub struct Lent {
    /// The user's name for it.
    pub var: VarId,
    /// What that variable borrows from: the step closure's `Loan`, or a pinned body's `Lease`.
    pub loan: Ident,
}

impl Lent {
    /// The pattern that declares the loan. The borrow checker names it only if all of it has the user's span.
    pub fn binding(&self) -> TokenStream {
        let loan = &self.loan;
        quote::quote_spanned!(loan.span()=> mut #loan)
    }
}

/// Which trait the caller gets.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Interface {
    /// If its item is a `Result`, an error that leaves the body is the last item.
    Iterator,
    Generator,
}

/// How a method takes `self`.
#[derive(Clone, Copy)]
pub enum Receiver {
    Shared,
    Exclusive,
    Other,
}

/// The return type. Its types are written as a `let` in the body could name them.
#[derive(Clone)]
pub struct Signature {
    /// The function's name. An inline generator has none.
    pub function: Option<Ident>,
    pub receiver: Option<Receiver>,
    /// The names of its type and const parameters.
    pub generics: Vec<Ident>,
    /// Whether it has any of those, or an `impl Trait` argument.
    pub has_type_parameters: bool,
    /// Whether its arguments show two or more lifetimes, named or elided.
    pub has_several_lifetimes: bool,
    pub interface: Interface,
    pub boxed: bool,
    /// The return type, if it is a name that only the type checker can read. The generator is then taken to have the
    /// whole protocol, and `desugar/alias.rs` leaves the rest to the types.
    pub alias: Option<Type>,
    /// Whether the body may await. The interface is then `Stream` or `AsyncGenerator`.
    pub is_async: bool,
    /// Whether an async generator must be `Unpin`, and so is pinned in a box.
    pub is_unpin: bool,
    pub yields: Type,
    /// Each is `None` where it was left out or is the default.
    pub input: Option<Type>,
    pub returns: Option<Type>,
    pub error: Option<Type>,
    /// The `C` of `GeneratorWith<C>`.
    pub lent: Option<Type>,
    /// Whether the item is spelled as a `Result`. An alias may be one without saying so.
    pub yields_results: bool,
    /// Whether the bounds include these traits.
    pub clone: bool,
    pub debug: bool,
    pub snapshot: bool,
}

impl Signature {
    /// `Self::name::<T>`, for a method.
    pub fn path_to_itself(&self) -> TokenStream {
        let Self { function, generics, .. } = self;
        if generics.is_empty() {
            quote::quote!(Self::#function)
        } else {
            quote::quote!(Self::#function::<#(#generics),*>)
        }
    }

    /// Whether the caller can ask for its code and frames.
    pub fn is_inspectable(&self) -> bool {
        self.interface == Interface::Generator || self.debug || self.snapshot || self.function.is_none()
    }

    /// Whether the body is known, from the spelling alone, to have an error type.
    pub fn is_fallible(&self) -> bool {
        self.error.is_some() || self.interface == Interface::Iterator && self.yields_results
    }
}
