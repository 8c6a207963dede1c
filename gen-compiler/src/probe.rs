//! Checks, when the runtime is built, that rustc still tells editions and hygiene contexts in the way that is relied on.

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;

use crate::edition::{Edition, is_spaced};
use crate::names::Hygienic;

/// `words` are tokens of a crate in edition 2024. It gives nothing, or an error that names what has changed.
pub fn expand_probe(words: TokenStream) -> TokenStream {
    let spans: Vec<Span> = words.into_iter().map(|word| word.span()).collect();
    let key = |span| Hygienic::of(&Ident::new("name", span));
    let tells_edition =
        |&span: &Span| Edition::of(span) == Edition::E2024 && is_spaced("while", span) && !is_spaced("name", span);
    let tells_hygiene = |&span: &Span| key(span) == key(spans[0]) && key(span) != key(Span::mixed_site());
    let checks = [("edition", spans.iter().all(tells_edition)), ("hygiene", spans.iter().all(tells_hygiene))];
    let errors = checks.into_iter().filter(|(_, holds)| !holds).map(|(fact, _)| {
        let message = format!("`#[generator]` cannot read a token's {fact} from this compiler: update `gen-runtime`");
        // An editor has tokens of its own, and runs no code.
        quote!(#[cfg(not(rust_analyzer))] ::core::compile_error!(#message);)
    });
    errors.collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn tokens_that_tell_neither_are_refused() {
        let errors = super::expand_probe(quote::quote!(two words)).to_string();
        assert!(errors.contains("token's edition") && errors.contains("token's hygiene"), "{errors}");
    }
}
