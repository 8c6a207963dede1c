//! Parses the arguments of the macros that we know: the forms, and those of std.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::parse::{ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::{Error, Expr, Macro, Pat, Token};

use super::inline;
use crate::query::macros::MacroKind;
use crate::syntax::{self, template};

/// The skeleton and the arguments of `mac`, as `query::macros` defines them, or `None` if its kind is not known.
pub fn parse(kind: MacroKind, mac: &Macro) -> syn::Result<Option<(TokenStream, Vec<Expr>)>> {
    let tokens = mac.tokens.clone();
    let block = |tokens| inline::block(tokens).map(syntax::block_expr);
    let one = |argument: Expr| (TokenStream::new(), vec![argument]);
    let takes_nothing = ["column", "file", "line", "module_path"].contains(&&*syntax::last_name(&mac.path));
    let mut unpinned = tokens.clone();
    inline::take_pinned(&mut unpinned);
    Ok(Some(match kind {
        // std's would not take these tokens.
        MacroKind::Constant if takes_nothing && !tokens.is_empty() => return Ok(None),
        MacroKind::Constant => (tokens, Vec::new()),
        MacroKind::Yield if tokens.is_empty() => one(syntax::unit()),
        MacroKind::Yield | MacroKind::YieldFrom | MacroKind::Raise => one(single.parse2(tokens)?),
        MacroKind::Finally | MacroKind::CatchExit => one(block(tokens)?),
        MacroKind::Try => match typed_block.parse2(tokens.clone()) {
            Ok((error, rest)) => (error.into_token_stream(), vec![block(rest)?]),
            Err(_) => one(block(tokens)?),
        },
        MacroKind::Inline if syntax::last_name(&mac.path) == "gen_block" => {
            (tokens, vec![template!({ move || __0 }, block(unpinned)?)])
        }
        MacroKind::Inline => {
            let (first, body) = inline::expression(unpinned, &syntax::unit())?;
            (inline::with_first_grouped(tokens), vec![first, template!({ move || __0 }, syntax::block_expr(body))])
        }
        MacroKind::Matches => one(matches_as_match.parse2(tokens)?),
        MacroKind::Values if syntax::last_name(&mac.path) == "dbg" => {
            // It quotes its arguments, so their tokens are kept in case they have to be rewritten.
            let (skeleton, values) = values.parse2(tokens.clone())?;
            (quote!(#skeleton [#tokens]), values)
        }
        MacroKind::Values => values.parse2(tokens)?,
        MacroKind::Assert { before: 1 } if single.parse2(tokens.clone()).is_ok() => {
            // The message quotes the test, so its tokens are kept in case it has to be rewritten.
            (quote!(_ [#tokens]), vec![single.parse2(tokens.clone())?])
        }
        MacroKind::Write { before } | MacroKind::Assert { before } => format_arguments(tokens, before)?,
        MacroKind::Format | MacroKind::Panic => format_arguments(tokens, 0)?,
        _ => return Ok(None),
    }))
}

fn single(input: ParseStream<'_>) -> syn::Result<Expr> {
    let expr = input.parse()?;
    input.parse::<Option<Token![,]>>()?;
    Ok(expr)
}

fn typed_block(input: ParseStream<'_>) -> syn::Result<(syn::Type, TokenStream)> {
    let error = input.parse()?;
    input.parse::<Token![,]>()?;
    Ok((error, single(input)?.into_token_stream()))
}

fn matches_as_match(input: ParseStream<'_>) -> syn::Result<Expr> {
    let scrutinee = input.parse()?;
    input.parse::<Token![,]>()?;
    let mut pat = Pat::parse_multi_with_leading_vert(input)?;
    if input.parse::<Option<Token![if]>>()?.is_some() {
        pat = syntax::guarded(pat, input.parse()?);
    }
    input.parse::<Option<Token![,]>>()?;
    let arms = vec![syntax::arm(pat, template!({ true })), syntax::arm(syntax::wildcard(), template!({ false }))];
    Ok(syntax::match_on(scrutinee, arms))
}

fn values(input: ParseStream<'_>) -> syn::Result<(TokenStream, Vec<Expr>)> {
    let (mut skeleton, mut values) = (TokenStream::new(), Vec::new());
    while !input.is_empty() {
        if input.peek(Token![#]) {
            return Err(input.error("an attribute may remove this element"));
        }
        values.push(input.parse()?);
        let semicolon: Option<Token![;]> = input.parse()?;
        let comma: Option<Token![,]> =
            if semicolon.is_some() || input.is_empty() { None } else { Some(input.parse()?) };
        skeleton.extend(quote!(_ #semicolon #comma));
    }
    Ok((skeleton, values))
}

fn format_arguments(tokens: TokenStream, before: usize) -> syn::Result<(TokenStream, Vec<Expr>)> {
    let written = Punctuated::<Expr, Token![,]>::parse_terminated.parse2(tokens)?;
    let (mut skeleton, mut arguments, mut captured) = (Vec::new(), Vec::new(), Vec::new());
    for (index, argument) in written.into_iter().enumerate() {
        match argument {
            string if index == before => {
                if let Expr::Lit(literal) = syntax::bare(&string) {
                    syntax::names_in(literal.to_token_stream(), &mut |name, _| captured.push(syntax::path(name)));
                } else if !matches!(syntax::bare(&string), Expr::Macro(_)) {
                    return Err(Error::new_spanned(string, "not a format string"));
                }
                skeleton.push(string.into_token_stream());
            }
            Expr::Assign(named) if index > before => {
                let name = syntax::as_ident(&named.left).map(syn::ext::IdentExt::unraw);
                captured.retain(|capture| syntax::as_ident(capture) != name.as_ref());
                let name = named.left;
                skeleton.push(quote!(#name = _));
                arguments.push(*named.right);
            }
            // Without its invisible group, it would be a named argument.
            Expr::Group(fragment) if matches!(syntax::bare(&fragment.expr), Expr::Assign(_)) => {
                skeleton.push(quote!(_));
                arguments.push(template!({ (__0) }, *fragment.expr));
            }
            positional => {
                skeleton.push(quote!(_));
                arguments.push(positional);
            }
        }
    }
    arguments.append(&mut captured);
    Ok((quote!(#(#skeleton),*), arguments))
}
