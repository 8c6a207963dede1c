//! `#[generator]` on a function.

use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::ext::IdentExt;
use syn::visit_mut::VisitMut;
use syn::{Error, FnArg, ItemFn, Meta, Pat, ReceiverKind};

use crate::description::Description;
use crate::edition::Edition;
use crate::ir::Unit;
use crate::ir::signature::Options;
use crate::passes::parse::cfg::{Configure, Oracle};
use crate::passes::parse::{editor, lent, limits, options, signature, snapshot};
use crate::passes::{emit, unreachable};
use crate::retry::{Learned, Retry, Stop};
use crate::stages::Stages;
use crate::{pipeline, syntax};

/// A compiled generator.
pub struct Compiled {
    /// The function, as the attribute expands it. For an inline generator, the expression.
    pub function: TokenStream,
    /// Its machine.
    pub description: Description,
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
    compile_in_stages(options, function, edition, cfg, &mut Stages::default())
}

/// As [`compile`], and gives `stages` the body after each pass.
///
/// # Errors
///
/// Those of [`compile`].
pub fn compile_in_stages(
    options: TokenStream,
    function: TokenStream,
    edition: Edition,
    cfg: &dyn Fn(&Meta) -> bool,
    stages: &mut Stages,
) -> syn::Result<Compiled> {
    let (options, _) = options::parse(options)?;
    let mut oracle = |predicate: &Meta| Some(cfg(predicate));
    let (function, description) =
        translate(options, function, Some(edition), &mut oracle, Vec::new(), true, stages).map_err(Stop::into_error)?;
    Ok(Compiled { function, description: description.expect("a description was asked for") })
}

/// What the attribute expands to: the generator, or the errors and a function with its signature.
pub fn expand_attribute(written_options: TokenStream, function: TokenStream) -> TokenStream {
    let (options, learned) = match options::parse(written_options.clone()) {
        Ok((options, learned)) => (options, Learned::read(learned)),
        Err(error) => return refused(error, options::defaults(), function),
    };
    let stop = match expand(options.clone(), function.clone(), &learned, editor::is_expanding()) {
        Ok(function) => return function,
        Err(stop) => stop,
    };
    let retries = match learned.retries(stop) {
        Ok(retries) => retries,
        Err(error) => return refused(error, options, function),
    };
    let (runtime, option) = (&options.runtime, Ident::new(options::LEARNED, Span::call_site()));
    let mut earlier: Vec<TokenTree> = written_options.into_iter().collect();
    earlier.pop_if(|last| matches!(last, TokenTree::Punct(comma) if comma.as_char() == ','));
    let comma = (!earlier.is_empty()).then(|| quote!(,));
    let again = |Retry { predicate, learned }| quote!(#[cfg_attr(#predicate, #runtime::generator(#(#earlier)* #comma #option(#learned)))]);
    retries.into_iter().map(again).chain([function]).collect()
}

/// An editor runs no code, and cannot follow a local that the enum has given another name. So it gets the pinned back
/// end, which keeps each name and scope, if the signature allows that.
fn expand(options: Options, function: TokenStream, learned: &Learned, for_editor: bool) -> Result<TokenStream, Stop> {
    let expand_with = |options| {
        let (mut answers, contexts) = (learned.answers.iter().copied(), learned.contexts.clone());
        let oracle = &mut |_: &Meta| answers.next();
        translate(options, function.clone(), None, oracle, contexts, false, &mut Stages::default())
            .map(|(code, _)| code)
    };
    let as_written = expand_with(options.clone())?;
    let pinned = (for_editor && !options.pinned).then(|| expand_with(Options { pinned: true, ..options }));
    Ok(pinned.and_then(Result::ok).unwrap_or(as_written))
}

fn translate(
    options: Options,
    tokens: TokenStream,
    edition: Option<Edition>,
    oracle: Oracle<'_>,
    contexts: Vec<Span>,
    wants_description: bool,
    stages: &mut Stages,
) -> Result<(TokenStream, Option<Description>), Stop> {
    let tokens = pipeline::admit(tokens, false)?;
    let mut function: ItemFn = syn::parse2(tokens.clone()).map_err(|error| match without_body(tokens.clone()) {
        Some(_) => error,
        None => Error::new(Span::call_site(), "`#[generator]` goes on a function or a method that has a body"),
    })?;
    let mut configure = Configure::new(oracle);
    configure.visit_item_fn_mut(&mut function);
    signature::check(&function.sig, &options)?;
    let signature = signature::parse(&mut function.sig, &options)?;
    let edition = edition.unwrap_or_else(|| Edition::of(function.block.brace_token.span.join()));
    if let Some(tracks) = function.attrs.iter().find(|attr| attr.path().is_ident("track_caller")) {
        let message = "a generator's body runs after its call has returned, so it cannot track its caller: pass `Location::caller()` to it from a plain function";
        return Err(Error::new_spanned(tracks, message).into());
    }
    unreachable::soften_forbid(&mut function.attrs);
    let (len, with) = (options.len.clone(), options.with.clone());
    let mut unit = Unit::new(options, signature, edition, &quote!(#len #with #tokens), contexts);

    let mut body = syntax::take_block(&mut function.block);
    let sources = unit.signature.snapshot.then_some(&mut unit.sources);
    unit.yields = pipeline::open(&mut body, &mut configure, sources, unit.signature.is_async)?;
    unit.saving = snapshot::prepare(tokens, &mut body, &unit)?;
    let mut description = (wants_description || unit.signature.is_inspectable())
        .then(|| Description::empty(function.sig.ident.unraw().to_string(), wants_description));
    for input in &mut function.sig.inputs {
        if let FnArg::Typed(typed) = input {
            unit.keep_lints(Some(&mut typed.attrs));
        }
    }
    let arguments = function.sig.inputs.iter().map(argument).collect();
    let emitted = pipeline::run(arguments, body, description.as_mut(), &mut unit, stages)?;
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

/// The errors, and a function with the same signature and a stand-in body, so that its callers see no second error.
fn refused(error: Error, options: Options, tokens: TokenStream) -> TokenStream {
    let error = error.into_compile_error();
    let Some((mut function, body)) = without_body(tokens.clone()) else { return quote!(#error #tokens) };
    signature::mend(&mut function.sig);
    // An `ExactSizeIterator` bound needs a `len`, and `Snapshot` refuses one. The stand-in never runs, so any will do.
    let is_saved = syntax::find_ident(function.sig.output.to_token_stream(), &|name| name == "Snapshot").is_some();
    let len = (!is_saved).then(|| syn::parse_quote!(0));
    let with = lent::stand_in(&function.sig);
    let options = Options { pinned: false, len, with, restores: Vec::new(), ..options };
    let runtime = options.runtime.clone();
    let ItemFn { sig, .. } = &function;
    let stub = translate(
        options,
        quote!(#sig { ::core::unreachable!() }),
        None,
        &mut |_| Some(true),
        Vec::new(),
        false,
        &mut Stages::default(),
    );
    let stub = stub.ok().and_then(|(stub, _)| syn::parse2(stub).ok());
    let kept = limits::check(tokens.clone()).is_ok().then(|| {
        // The user's body is kept, so that an editor can see into it. rustc would find further errors there, so it is
        // hidden from rustc, unless it does not parse. rustc then reports only the syntax error.
        let only_in_editor = syn::parse2::<ItemFn>(tokens).is_ok().then(|| quote!(#[cfg(rust_analyzer)]));
        quote!(#only_in_editor if false { let _ = || { use #runtime::__private::editor_forms::*; #body }; loop {} })
    });
    function.sig.asyncness = None;
    emit::refused_function(&error, function, stub, kept)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_editor_sees_each_local_under_its_own_name() {
        let keeps_names = |bound: TokenStream, for_editor| {
            let function = quote! {
                fn widths(lines: Vec<String>) -> impl Iterator<Item = usize> #bound {
                    for line in lines {
                        let line = line.len();
                        yield_!(line);
                    }
                }
            };
            let Ok(code) = expand(options::defaults(), function, &Learned::default(), for_editor) else { panic!() };
            code.to_string().contains("let line = line . len ()")
        };
        assert!(keeps_names(quote!(), true));
        assert!(!keeps_names(quote!(), false) && !keeps_names(quote!(+ Clone), true));
    }
}
