//! The procedural macros of `gen-runtime`. Depend on that crate, which re-exports and documents them.

use proc_macro::TokenStream;

// `gen-runtime` documents it, and rustdoc would append any text here to that page.
#[expect(missing_docs)]
#[proc_macro_attribute]
pub fn generator(options: TokenStream, function: TokenStream) -> TokenStream {
    gen_compiler::expand_attribute(options.into(), function.into()).into()
}

/// Expands `gen_block!`. The input is the path to the runtime, a semicolon, and the user's tokens.
#[proc_macro]
pub fn gen_block(input: TokenStream) -> TokenStream {
    gen_compiler::expand_block(input.into()).into()
}

/// Expands `genexpr!`. The input is the path to the runtime, a semicolon, and the user's tokens.
#[proc_macro]
pub fn genexpr(input: TokenStream) -> TokenStream {
    gen_compiler::expand_genexpr(input.into()).into()
}

/// Expands to the macro call that it is given.
#[proc_macro]
pub fn remedy(call: TokenStream) -> TokenStream {
    gen_compiler::expand_remedy(call.into()).into()
}

/// Expands to the checks that it is given, each placed at its name.
#[proc_macro]
pub fn blame(checks: TokenStream) -> TokenStream {
    gen_compiler::expand_blame(checks.into()).into()
}

/// Expands to the code that it is given, placed at the word that follows it.
#[proc_macro]
pub fn quoting(input: TokenStream) -> TokenStream {
    gen_compiler::expand_quoting(input.into()).into()
}

/// Expands to the text of some code, with `self` in place of the name that it is given first.
#[proc_macro]
pub fn quoting_self(input: TokenStream) -> TokenStream {
    gen_compiler::expand_quoting_self(input.into()).into()
}

/// Expands to nothing, or to an error if this compiler does not give what the other macros rely on.
#[proc_macro]
pub fn probe(words: TokenStream) -> TokenStream {
    gen_compiler::expand_probe(words.into()).into()
}
