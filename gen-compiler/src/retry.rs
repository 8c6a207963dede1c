//! Expanding again. A macro cannot ask whether a `#[cfg]` holds, and has only one hygiene context of its own. So where
//! it needs more, it expands to another call of itself that carries what it has learned.

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::quote;
use syn::{Error, Meta};

/// Each costs one more expansion, and rustc allows 128 in all.
const MAX_CONTEXTS: usize = 64;

/// Why an expansion gave no generator.
pub enum Stop {
    Refused(Error),
    /// The compiler must say whether this `#[cfg]` holds.
    Unknown(Box<Meta>),
    /// More variables of one name must be told apart by hygiene.
    LacksContext,
}

impl Stop {
    /// For a tool, which answers every predicate at once and writes plain text that has no hygiene.
    pub fn into_error(self) -> Error {
        match self {
            Self::Refused(error) => error,
            Self::Unknown(_) | Self::LacksContext => unreachable!("only an expansion by rustc is tried again"),
        }
    }
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Refused(error)
    }
}

/// What the earlier expansions have learned.
#[derive(Clone, Default)]
pub struct Learned {
    /// The answers to `#[cfg]` predicates, in the order of asking.
    pub answers: Vec<bool>,
    pub contexts: Vec<Span>,
}

/// The next expansion, which applies where `predicate` holds.
pub struct Retry {
    pub predicate: TokenStream,
    pub learned: TokenStream,
}

impl Learned {
    pub fn read(tokens: TokenStream) -> Self {
        let mut learned = Self::default();
        for token in tokens {
            match token {
                TokenTree::Ident(answer) if answer == "true" || answer == "false" => {
                    learned.answers.push(answer == "true")
                }
                context => learned.contexts.push(context.span()),
            }
        }
        learned
    }

    /// The expansions that get past `stop`, or the error if none can.
    pub fn retries(&self, stop: Stop) -> syn::Result<Vec<Retry>> {
        let (answers, contexts) = (&self.answers, self.contexts.iter().map(|&span| Ident::new("context", span)));
        let known = quote!(#(#answers)* #(#contexts)*);
        let retry = |predicate, more: TokenStream| Retry { predicate, learned: quote!(#known #more) };
        match stop {
            Stop::Refused(error) => Err(error),
            Stop::Unknown(asked) => {
                Ok(vec![retry(quote!(#asked), quote!(true)), retry(quote!(not(#asked)), quote!(false))])
            }
            Stop::LacksContext if self.contexts.len() == MAX_CONTEXTS => {
                let message = format!("a generator can pass {MAX_CONTEXTS} locals of one name to macros: rename some");
                Err(Error::new(Span::call_site(), message))
            }
            Stop::LacksContext => {
                let context = Ident::new("context", Span::mixed_site());
                Ok(vec![retry(quote!(all()), quote!(#context))])
            }
        }
    }
}
