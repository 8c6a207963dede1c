//! What is inside `#[generator(..)]`.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::parse::Parser;

use crate::ir::signature::Options;

/// The option by which the attribute passes what it has learned to its next expansion.
pub const LEARNED: &str = "__learned";

pub fn defaults() -> Options {
    Options {
        pinned: false,
        keep_locals: false,
        len: None,
        with: None,
        restores: Vec::new(),
        runtime: quote!(::gen_runtime),
    }
}

/// The options, and the tokens of the last [`LEARNED`].
pub fn parse(tokens: TokenStream) -> syn::Result<(Options, TokenStream)> {
    let (mut options, mut learned) = (defaults(), TokenStream::new());
    let parser = syn::meta::parser(|option| {
        match option.path.get_ident().map(ToString::to_string).as_deref() {
            Some("pinned") => options.pinned = true,
            Some("keep_locals") => options.keep_locals = true,
            Some("len") => options.len = Some(option.value()?.parse()?),
            Some("with") => options.with = Some(option.value()?.parse()?),
            Some("restores") => options.restores.push(option.value()?.parse()?),
            Some("crate") => options.runtime = option.value()?.call(syn::Path::parse_mod_style)?.into_token_stream(),
            Some(LEARNED) => learned = option.input.parse::<proc_macro2::Group>()?.stream(),
            _ => {
                return Err(option.error(
                    "unknown option: `#[generator]` takes `pinned`, `len = expression`, `with = name`, \
                     `keep_locals`, `restores = \"..\"` and `crate = path`",
                ));
            }
        }
        Ok(())
    });
    parser.parse2(tokens)?;
    Ok((options, learned))
}
