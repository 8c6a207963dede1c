//! Takes the arms out of tokio's and futures' `select!`, so that they are ordinary code of the body, and may yield.
//!
//! ```text
//! select! {                                   let selected = select! {
//!     Some(n) = input.recv() => A,                output @ Some(_) = input.recv() => Ok(output),
//!     else => B,                                  else => Err(()),
//! }                                           };
//!                                             match selected { Ok(Some(n)) => A, Err(()) => B, _ => unreachable!() }
//! ```
//!
//! Both macros drop their futures before an arm runs, and keep the whole output until it ends, as this does.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote};
use syn::parse::{ParseStream, Parser};
use syn::{Expr, Macro, Pat, Token};

use crate::query::{patterns, selection};
use crate::syntax;

struct Arm {
    /// `None` for `else`, `default` and `complete`.
    pat: Option<Pat>,
    /// That word, or the `=`, the future and its condition.
    head: TokenStream,
    body: Expr,
}

/// The arms of a `select!`, as a `match` on the variable that holds its result.
pub struct Choice {
    selected: Ident,
    /// What the user wrote before each `=>`.
    heads: Vec<TokenStream>,
    pub arms: Expr,
}

impl Choice {
    /// The whole code, given the macro without its arms.
    pub fn after(self, mut call: Expr) -> Expr {
        selection::mark(&mut call, &self.heads);
        syntax::block(vec![syntax::local(syntax::binding(self.selected), Some(call)), syntax::tail(self.arms)])
    }
}

/// The macro without its arms, and those, if it has the name and the syntax of a `select!`.
pub fn split(mac: &Macro) -> Option<(Macro, Choice)> {
    if !["select", "select_biased"].contains(&syntax::last_name(&mac.path).as_str()) {
        return None;
    }
    let (bias, arms) = arms.parse2(mac.tokens.clone()).ok().filter(|(_, arms)| !arms.is_empty())?;
    let [selected, output] = ["selected", "output"].map(|hint| unused_name(hint, &mac.tokens));
    let last = arms.len() - 1;
    let tagged = |index: usize, value: TokenStream| {
        let value = if index < last { quote!(::core::result::Result::Ok(#value)) } else { value };
        (0..index).fold(value, |inner, _| quote!(::core::result::Result::Err(#inner)))
    };
    let mut heads: Vec<_> = arms.iter().map(|Arm { pat, head, .. }| quote!(#pat #head)).collect();
    heads[0] = [bias.clone(), heads[0].clone()].into_iter().collect();
    let (mut inner, mut outer) = (bias, Vec::new());
    for (index, Arm { pat, head, body }) in arms.into_iter().enumerate() {
        let value = tagged(index, if pat.is_some() { quote!(#output) } else { quote!(()) });
        inner.extend(match pat.clone().map(without_bindings) {
            None => quote!(#head => #value,),
            // No constant can be declared `mut`, so rustc confirms that each of these names was a binding.
            Some((test, names)) => quote!(#output #test #head => { #(#[allow(unused)] let mut #names = ();)* #value },),
        });
        let pat = tagged(index, pat.map_or_else(|| quote!(()), ToTokens::into_token_stream));
        outer.push(syntax::arm(Pat::parse_multi.parse2(pat).ok()?, body));
    }
    outer.push(syn::parse_quote!(#[allow(unreachable_patterns)] _ => ::core::unreachable!(),));
    let arms = syntax::match_on(syntax::path(selected.clone()), outer);
    Some((Macro { tokens: inner, ..mac.clone() }, Choice { selected, heads, arms }))
}

fn arms(input: ParseStream<'_>) -> syn::Result<(TokenStream, Vec<Arm>)> {
    let mut bias = TokenStream::new();
    if input.peek(syn::Ident) && input.peek2(Token![;]) {
        let (word, semicolon): (Ident, Token![;]) = (input.parse()?, input.parse()?);
        bias = quote!(#word #semicolon);
    }
    let mut arms = Vec::new();
    while !input.is_empty() {
        let (pat, head) = if input.peek2(Token![=>]) {
            (None, input.call(<Ident as syn::ext::IdentExt>::parse_any)?.into_token_stream())
        } else {
            let pat = Pat::parse_multi_with_leading_vert(input)?;
            let (equals, future): (Token![=], Expr) = (input.parse()?, input.parse()?);
            let mut head = quote!(#equals #future);
            if let Some(comma) = input.parse::<Option<Token![,]>>()? {
                let (keyword, condition): (Token![if], Expr) = (input.parse()?, input.parse()?);
                head.extend(quote!(#comma #keyword #condition));
            }
            (Some(pat), head)
        };
        input.parse::<Token![=>]>()?;
        arms.push(Arm { pat, head, body: Expr::parse_with_earlier_boundary_rule(input)? });
        input.parse::<Option<Token![,]>>()?;
    }
    Ok((bias, arms))
}

/// `@ pat` with `_` for each name that looks like a binding, unless that leaves nothing to test, and those names.
fn without_bindings(mut pat: Pat) -> (TokenStream, Vec<Ident>) {
    let mut names = Vec::new();
    patterns::rewrite(&mut pat, &mut |pat| {
        while let Pat::Ident(binding) = pat
            && (binding.subpat.is_some()
                || !binding.ident.to_string().trim_start_matches('_').starts_with(char::is_uppercase))
        {
            names.push(Ident::clone(&binding.ident));
            *pat = binding.subpat.take().map_or_else(syntax::wildcard, |(_, rest)| *rest);
        }
        if let Pat::Struct(fields) = pat {
            fields.fields.iter_mut().for_each(|field| _ = field.colon_token.get_or_insert_default());
        }
        true
    });
    let test = match pat {
        Pat::Wild(_) => quote!(),
        Pat::Or(_) => quote!(@ (#pat)),
        _ => quote!(@ #pat),
    };
    (test, names)
}

fn unused_name(hint: &str, tokens: &TokenStream) -> Ident {
    // A format string may capture a name too, so the whole text is searched.
    let (text, mut name) = (tokens.to_string(), hint.to_owned());
    while text.contains(&name) {
        name.push('_');
    }
    Ident::new(&name, Span::call_site())
}
