//! Refuses input that is too large, before a recursive pass or rustc could overflow its stack.

use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};

/// The most yields in one body.
pub const MAX_YIELDS: usize = 1000;

/// The most `finally!` blocks and yielding match guards in one body. Each nests all that follows it.
pub const MAX_WRAPPERS: usize = 100;

/// The deepest nesting of brackets.
const MAX_NESTING: usize = 128;

/// The most operations and `else`s between two `;`, `,` or `=>`, counting those of the enclosing expressions.
/// A debug build of the passes overflows rustc's stack at about 900.
const MAX_CHAIN: usize = 600;

/// The keywords that can nest an expression in another with no brackets.
const OPERATOR_WORDS: [&str; 7] = ["break", "for", "if", "match", "return", "while", "yield"];

pub fn check(tokens: TokenStream) -> syn::Result<()> {
    let mut pending = vec![(tokens, Depth::default())];
    while let Some((tokens, outer)) = pending.pop() {
        let (mut depth, mut previous) = (outer, None);
        for token in tokens {
            depth = depth.at(&token, previous.as_ref(), outer);
            let mut inside = depth;
            if let TokenTree::Group(group) = &token {
                inside = Depth { nesting: depth.nesting + 1, chain: depth.chain + depth.branches, branches: 0 };
                pending.push((group.stream(), inside));
            }
            inside.check(&token)?;
            previous = Some(token);
        }
    }
    Ok(())
}

/// An estimate, from the tokens alone, of how deep one of them lies in the syntax tree.
#[derive(Clone, Copy, Default)]
struct Depth {
    nesting: usize,
    chain: usize,
    /// The `else`s so far. The operations of one condition do not enclose the next.
    branches: usize,
}

impl Depth {
    /// The depth at `token`, in a group whose own is `outer`.
    fn at(self, token: &TokenTree, previous: Option<&TokenTree>, outer: Self) -> Self {
        let joined = match previous {
            Some(TokenTree::Punct(punct)) if punct.spacing() == Spacing::Joint => Some(punct.as_char()),
            _ => None,
        };
        let closed = if let Some(TokenTree::Group(group)) = previous { Some(group.delimiter()) } else { None };
        let longer = Self { chain: self.chain + 1, ..self };
        match token {
            TokenTree::Punct(punct) => match (joined, punct.as_char()) {
                (_, ';' | ',') | (Some('='), '>') => outer,
                (None | Some(':'), '<') if punct.spacing() == Spacing::Alone => {
                    Self { nesting: self.nesting + 1, ..self }
                }
                (Some('.'), '.') | (Some(_), '=' | '<') | (_, ':' | '#' | '\'' | '$') => self,
                (_, '>') => Self { nesting: self.nesting.saturating_sub(1).max(outer.nesting), ..longer },
                _ => longer,
            },
            TokenTree::Ident(word) if word == "else" => Self { branches: self.branches + 1, ..outer },
            TokenTree::Ident(word) if word == "as" => longer,
            // A statement that ends in a block has no semicolon.
            TokenTree::Ident(_) if closed == Some(Delimiter::Brace) => outer,
            TokenTree::Ident(word) if OPERATOR_WORDS.iter().any(|operator| word == operator) => longer,
            // A call or an index of what came before.
            TokenTree::Group(group) if group.delimiter() != Delimiter::Brace && closed.is_some() => longer,
            _ => self,
        }
    }

    fn check(self, token: &TokenTree) -> syn::Result<()> {
        let message = if self.nesting > MAX_NESTING {
            format!("a generator's body can nest {MAX_NESTING} deep: move this part to a function")
        } else if self.chain + self.branches > MAX_CHAIN {
            format!("an expression in a generator can chain {MAX_CHAIN} operations or `else`s: split it up")
        } else {
            return Ok(());
        };
        let span = if let TokenTree::Group(group) = token { group.span_open() } else { token.span() };
        Err(syn::Error::new(span, message))
    }
}
