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
    /// names, and `gen` is a keyword from 2024 on. `probe` fails the build if that ceases to hold.
    pub(crate) fn of(span: Span) -> Self {
        if is_spaced("gen", span) == is_spaced("while", span) { Self::E2024 } else { Self::E2021 }
    }
}

/// Whether `word` is printed with a space before a parenthesis.
pub fn is_spaced(word: &str, span: Span) -> bool {
    let word = Ident::new(word, span);
    quote!(#word()).to_string().contains(' ')
}
