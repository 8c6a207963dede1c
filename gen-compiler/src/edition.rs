//! The edition of the user's code, which decides when some temporaries are dropped.

use proc_macro2::{Ident, Span};
use quote::quote;

/// A Rust edition.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Edition {
    /// 2021 and before: the temporaries of an `if let` outlive its `else`, and those of a tail outlive its block.
    E2021,
    /// 2024 and after.
    E2024,
}

impl Edition {
    /// The edition of a token that the compiler gave to a macro.
    ///
    /// No interface tells it. But the compiler prints a space between a keyword and a parenthesis and none after other
    /// names, and `gen` is a keyword from 2024 on.
    pub(crate) fn of(span: Span) -> Self {
        let is_spaced = |word: &str| {
            let word = Ident::new(word, span);
            quote!(#word()).to_string().contains(' ')
        };
        if is_spaced("gen") == is_spaced("while") { Self::E2024 } else { Self::E2021 }
    }
}
