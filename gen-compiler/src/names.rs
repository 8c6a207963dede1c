//! The names that generated code introduces.
//!
//! Each differs in spelling from every name in the function, so the output is also right as plain text.

use std::collections::HashSet;

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use syn::{Lifetime, ext::IdentExt};

/// Hands out names that are not in use.
#[derive(Clone)]
pub struct Names {
    taken: HashSet<String>,
    /// The hygiene contexts that earlier expansions have left, each of which can tell one more namesake apart.
    contexts: Vec<Span>,
    /// Whether more of them were needed.
    pub lacks_context: bool,
}

impl Names {
    /// Names that differ from all those in `source`.
    pub fn new(source: TokenStream, contexts: Vec<Span>) -> Self {
        let mut names = Self { taken: HashSet::new(), contexts, lacks_context: false };
        names.reserve(source);
        names
    }

    /// Takes every name in `tokens`, and every word that a string among them could capture.
    fn reserve(&mut self, tokens: TokenStream) {
        for token in tokens {
            match token {
                TokenTree::Group(group) => self.reserve(group.stream()),
                TokenTree::Ident(ident) => _ = self.taken.insert(ident.unraw().to_string()),
                TokenTree::Literal(literal) => {
                    let text = literal.to_string();
                    self.taken.extend(crate::syntax::format::captures(&text).into_iter().map(|at| text[at].to_owned()));
                }
                TokenTree::Punct(_) => {}
            }
        }
    }

    /// `hint` if that is free, or else `hint_2`, `hint_3` and so on.
    pub fn fresh(&mut self, hint: &str) -> Ident {
        let separator = if hint.ends_with('_') || hint.starts_with(char::is_uppercase) { "" } else { "_" };
        let mut name = hint.to_owned();
        for number in 2.. {
            if self.taken.insert(name.clone()) {
                break;
            }
            name = format!("{hint}{separator}{number}");
        }
        Ident::new(&name, Span::call_site())
    }

    /// Whether spans have hygiene. They have none outside a macro, where the output is plain text.
    pub fn has_hygiene(&self) -> bool {
        let spelled = |span| Hygienic::of(&Ident::new("name", span));
        spelled(Span::call_site()) != spelled(Span::mixed_site())
    }

    /// A span whose names differ from the user's, and from those of every other `index`. One expansion has only one such
    /// span of its own. If more are needed, `retry.rs` expands again to get another.
    pub fn context(&mut self, index: usize) -> Span {
        self.lacks_context |= index > self.contexts.len();
        self.contexts.get(index).copied().unwrap_or_else(Span::mixed_site)
    }

    /// A new label.
    pub fn label(&mut self, hint: &str) -> Lifetime {
        Lifetime { apostrophe: Span::call_site(), ident: self.fresh(hint) }
    }

    /// A name that hides no other, for a scope of generated code. Asking again gives the same name.
    pub fn local(&self, hint: &str) -> Ident {
        let mut name = hint.to_owned();
        while self.taken.contains(&name) {
            name.push('_');
        }
        Ident::new(&name, Span::call_site())
    }

    /// The label of a block that each branch of a `let` leaves with its value.
    pub fn value_label(&self, number: u32) -> Lifetime {
        Lifetime { apostrophe: Span::call_site(), ident: self.local(&format!("value{number}")) }
    }

    /// The label of the block that ends at a yield. Tools find it by the state's number.
    pub fn state_label(&self, state: u32) -> Lifetime {
        Lifetime { apostrophe: Span::call_site(), ident: self.local(&format!("s{state}")) }
    }
}

/// Refuses a name that the passes could take for one of their variables, yields or marks.
pub fn refuse_reserved(source: TokenStream) -> syn::Result<()> {
    let Some(name) = crate::syntax::find_ident(source, &|name| name.to_string().starts_with("__gen_")) else {
        return Ok(());
    };
    Err(syn::Error::new(name.span(), "a generator reserves the names that start with `__gen_`: rename this"))
}

/// The names that every pass may write.
#[derive(Clone)]
pub struct Fixed {
    /// An alias of `gen_runtime::__private`.
    pub rt: Ident,
    /// The resume's context, or in a pinned body its port.
    pub cx: Ident,
    /// A value of the generator's `Types`.
    pub types: Ident,
    /// How a recursive body calls itself.
    pub calls: Ident,
}

impl Fixed {
    pub fn new(names: &mut Names) -> Self {
        Self {
            rt: names.fresh("gen_rt"),
            cx: names.fresh("cx"),
            types: names.fresh("types"),
            calls: names.fresh("calls"),
        }
    }
}

/// A name as name resolution sees it: its spelling and the macro expansion that wrote it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Hygienic(String, String);

impl Hygienic {
    pub fn of(ident: &Ident) -> Self {
        // Spans cannot be compared, but two at one place print alike exactly when they resolve alike.
        Self(ident.unraw().to_string(), format!("{:?}", Span::call_site().resolved_at(ident.span())))
    }
}

/// A span for generated tokens whose errors should point at `place`. Lints still know them as generated.
pub fn generated_at(place: Span) -> Span {
    Span::call_site().located_at(place)
}

/// The same name, with another span.
pub fn respanned(name: &Ident, span: Span) -> Ident {
    let mut name = name.clone();
    name.set_span(span);
    name
}
