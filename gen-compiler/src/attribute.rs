//! `#[generator]` on a function.

use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};
use quote::quote;
use syn::ext::IdentExt;
use syn::visit_mut::VisitMut;
use syn::{Error, FnArg, ItemFn, Meta, Pat, ReceiverKind};

use crate::description::Description;
use crate::edition::Edition;
use crate::ir::Unit;
use crate::ir::signature::Options;
use crate::names::Names;
use crate::passes::emit;
use crate::passes::parse::cfg::{Configure, Oracle};
use crate::passes::parse::{groups, limits, open, options, signature, snapshot};
use crate::{pipeline, syntax};

/// A compiled generator.
pub struct Compiled {
    /// The function, as the attribute expands it. For an inline generator, the expression.
    pub function: TokenStream,
    /// Its machine.
    pub description: Description,
}

enum Stop {
    Refused(Error),
    /// The compiler must say whether this `#[cfg]` holds.
    Unknown(Box<Meta>),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Refused(error)
    }
}

/// Compiles a function, given without its attribute. `options` is what that attribute holds, and `cfg` says whether a
/// `#[cfg]` predicate is true.
///
/// # Errors
///
/// Each reason for which the function is refused, at its place.
pub fn compile(
    options: TokenStream,
    function: TokenStream,
    edition: Edition,
    cfg: &dyn Fn(&Meta) -> bool,
) -> syn::Result<Compiled> {
    let (options, _) = options::parse(options)?;
    match translate(options, function, Some(edition), &mut |predicate| Some(cfg(predicate)), true) {
        Ok((function, Some(description))) => Ok(Compiled { function, description }),
        Err(Stop::Refused(error)) => Err(error),
        Ok((_, None)) | Err(Stop::Unknown(_)) => {
            unreachable!("a description was asked for, and every predicate was answered")
        }
    }
}

/// What the attribute expands to: the generator, or the errors and a function with its signature.
pub fn expand_attribute(written_options: TokenStream, function: TokenStream) -> TokenStream {
    let (options, assumed) = match options::parse(written_options.clone()) {
        Ok(parsed) => parsed,
        Err(error) => return refused(error, options::defaults(), function),
    };
    let mut assumed = assumed.into_iter();
    match translate(options.clone(), function.clone(), None, &mut |_| assumed.next(), false) {
        Ok((function, _)) => function,
        Err(Stop::Refused(error)) => refused(error, options, function),
        Err(Stop::Unknown(predicate)) => {
            // Only the compiler knows, so the attribute is applied again under each answer.
            let (runtime, assume) = (&options.runtime, Ident::new(options::ASSUME, Span::call_site()));
            let mut earlier: Vec<TokenTree> = written_options.into_iter().collect();
            earlier.pop_if(|last| matches!(last, TokenTree::Punct(comma) if comma.as_char() == ','));
            let comma = (!earlier.is_empty()).then(|| quote!(,));
            quote! {
                #[cfg_attr(#predicate, #runtime::generator(#(#earlier)* #comma #assume = true))]
                #[cfg_attr(not(#predicate), #runtime::generator(#(#earlier)* #comma #assume = false))]
                #function
            }
        }
    }
}

fn translate(
    options: Options,
    tokens: TokenStream,
    edition: Option<Edition>,
    oracle: Oracle<'_>,
    wants_description: bool,
) -> Result<(TokenStream, Option<Description>), Stop> {
    limits::check(tokens.clone())?;
    let tokens = groups::make_visible(tokens);
    let mut function: ItemFn = syn::parse2(tokens.clone()).map_err(|error| match without_body(tokens.clone()) {
        Some(_) => error,
        None => Error::new(Span::call_site(), "`#[generator]` goes on a function or a method that has a body"),
    })?;
    let mut configure = Configure::new(oracle);
    configure.visit_item_fn_mut(&mut function);
    signature::check(&function.sig, &options)?;
    let signature = signature::parse(&mut function.sig, &options)?;
    let edition = edition.unwrap_or_else(|| Edition::of(function.block.brace_token.span.join()));
    let mut names = Names::default();
    names.reserve(tokens.clone());
    let mut unit = Unit::new(options, signature, edition, names);

    let mut body = syntax::take_block(&mut function.block);
    let yields = open::open(&mut body, &mut configure, unit.signature.snapshot);
    if let Some(predicate) = configure.unknown.take() {
        return Err(Stop::Unknown(Box::new(predicate)));
    }
    unit.yields = yields?;
    unit.saving = snapshot::prepare(tokens, &mut body, &unit)?;
    let mut description = (wants_description || unit.signature.is_inspectable())
        .then(|| Description::empty(function.sig.ident.unraw().to_string(), wants_description));
    for input in &mut function.sig.inputs {
        if let FnArg::Typed(typed) = input {
            unit.keep_lints(Some(&mut typed.attrs));
        }
    }
    let arguments = function.sig.inputs.iter().map(argument).collect();
    let emitted = pipeline::run(arguments, body, description.as_mut(), &mut unit)?;
    Ok((emit::function(function, emitted, &unit), description))
}

/// An argument as a pattern with its type.
fn argument(input: &FnArg) -> Pat {
    let receiver = match input {
        FnArg::Typed(typed) => return Pat::Type(typed.clone()),
        FnArg::Receiver(receiver) => receiver,
    };
    let ty = match &receiver.kind {
        ReceiverKind::Reference(_, _, mutability) => syn::parse_quote!(&#mutability Self),
        ReceiverKind::Typed(_, ty) => ty.clone(),
        _ => syn::parse_quote!(Self),
    };
    let name = syn::PatIdent {
        attrs: Vec::new(),
        by_ref: None,
        mutability: receiver.mutability,
        ident: receiver.self_token.into(),
        subpat: None,
    };
    Pat::Type(syn::PatType { attrs: Vec::new(), pat: Box::new(Pat::Ident(name)), colon_token: Default::default(), ty })
}

/// The function with an empty body, and the tokens of its real one.
fn without_body(tokens: TokenStream) -> Option<(ItemFn, TokenStream)> {
    let mut tokens: Vec<TokenTree> = tokens.into_iter().collect();
    let TokenTree::Group(body) = tokens.pop()? else { return None };
    let mut empty = Group::new(Delimiter::Brace, TokenStream::new());
    empty.set_span(body.span());
    let signature: TokenStream = tokens.into_iter().chain([empty.into()]).collect();
    limits::check(signature.clone()).ok()?;
    Some((syn::parse2(signature).ok()?, body.stream()))
}

fn refused(error: Error, options: Options, tokens: TokenStream) -> TokenStream {
    let error = error.into_compile_error();
    let Some((mut function, body)) = without_body(tokens.clone()) else { return quote!(#error #tokens) };
    (function.sig.asyncness, function.sig.constness) = (None, None);
    let options = Options { pinned: false, restores: Vec::new(), ..options };
    let runtime = options.runtime.clone();
    let ItemFn { sig, .. } = &function;
    let stub = translate(options, quote!(#sig { ::core::unreachable!() }), None, &mut |_| Some(true), false);
    let stub = stub.ok().and_then(|(stub, _)| syn::parse2(stub).ok());
    let kept = limits::check(tokens.clone()).is_ok().then(|| {
        // rustc checks nothing in a body that does not parse. In any other it would find more errors.
        let only_in_editor = syn::parse2::<ItemFn>(tokens).is_ok().then(|| quote!(#[cfg(rust_analyzer)]));
        quote!(#only_in_editor if false { let _ = || { use #runtime::__private::editor_forms::*; #body }; loop {} })
    });
    emit::refused_function(&error, function, stub, kept)
}
