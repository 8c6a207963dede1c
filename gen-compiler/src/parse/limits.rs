//! Refuses input that is too large, before a recursive pass or rustc could overflow its stack.

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// The most yields in one body.
pub const MAX_YIELDS: usize = 1000;

/// The deepest nesting of brackets.
const MAX_NESTING: usize = 128;

/// The most operators, dots and `else`s between two `;`, `,` or `=>`, counting those of the enclosing expressions.
const MAX_CHAIN: usize = 1000;

pub fn check(tokens: TokenStream) -> syn::Result<()> {
    let mut pending = vec![(tokens, 0, 0)];
    while let Some((tokens, depth, outer_chain)) = pending.pop() {
        let (mut chain, mut after_equals, mut after_block) = (outer_chain, false, false);
        for token in tokens {
            match &token {
                TokenTree::Group(group) if depth == MAX_NESTING => {
                    let message =
                        format!("a generator's body can nest {MAX_NESTING} deep: move this part to a function");
                    return Err(syn::Error::new(group.span_open(), message));
                }
                TokenTree::Group(group) => pending.push((group.stream(), depth + 1, chain)),
                TokenTree::Punct(punct) => match punct.as_char() {
                    ';' | ',' => chain = outer_chain,
                    '>' if after_equals => chain = outer_chain,
                    '.' | '?' | '+' | '-' | '*' | '/' | '%' | '^' | '&' | '|' | '!' => chain += 1,
                    _ => {}
                },
                TokenTree::Ident(word) if word == "else" => chain += 1,
                // A statement that ends in a block has no semicolon.
                TokenTree::Ident(_) if after_block => chain = outer_chain,
                _ => {}
            }
            after_equals = matches!(&token, TokenTree::Punct(punct) if punct.as_char() == '=');
            after_block = matches!(&token, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace);
            if chain > MAX_CHAIN {
                let message =
                    format!("an expression in a generator can chain {MAX_CHAIN} operations: split it with `let`");
                return Err(syn::Error::new(token.span(), message));
            }
        }
    }
    Ok(())
}
