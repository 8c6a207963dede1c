//! A macro that expands to the macro call which it is given. See `gen_runtime`'s `remedies` for why.

use proc_macro2::{Span, TokenStream, TokenTree};

/// Gives back a macro call, with its brackets marked as written by this macro so that an error in it names this macro.
/// A `macro_rules!` could mark them too, but its hygiene would hide the caller's variables from a procedural macro.
pub fn expand_remedy(call: TokenStream) -> TokenStream {
    let mut tokens: Vec<TokenTree> = call.into_iter().collect();
    if let Some(brackets) = tokens.last_mut() {
        brackets.set_span(Span::call_site());
    }
    tokens.into_iter().collect()
}
