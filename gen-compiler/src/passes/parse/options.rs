//! What is inside `#[generator(..)]`.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::parse::Parser;

use crate::ir::signature::Options;

/// The answers to `#[cfg]` predicates that earlier expansions of the attribute have found, in the order of asking.
pub type Assumed = Vec<bool>;

/// The option by which the attribute passes one such answer to its next expansion.
pub const ASSUME: &str = "__cfg";

pub fn defaults() -> Options {
    Options { pinned: false, keep_locals: false, restores: Vec::new(), runtime: quote!(::gen_runtime) }
}

pub fn parse(tokens: TokenStream) -> syn::Result<(Options, Assumed)> {
    let (mut options, mut assumed) = (defaults(), Vec::new());
    let parser = syn::meta::parser(|option| {
        match option.path.get_ident().map(ToString::to_string).as_deref() {
            Some("pinned") => options.pinned = true,
            Some("keep_locals") => options.keep_locals = true,
            Some("restores") => options.restores.push(option.value()?.parse()?),
            Some("crate") => options.runtime = option.value()?.call(syn::Path::parse_mod_style)?.into_token_stream(),
            Some(ASSUME) => assumed.push(option.value()?.parse::<syn::LitBool>()?.value),
            _ => {
                return Err(option.error(
                    "unknown option: `#[generator]` takes `pinned`, `keep_locals`, `restores = \"..\"` and `crate = path`",
                ));
            }
        }
        Ok(())
    });
    parser.parse2(tokens)?;
    Ok((options, assumed))
}
