//! Reads a function's return type, and fills in what the user may leave out of it.

use syn::punctuated::Punctuated;
use syn::visit::{self, Visit};
use syn::visit_mut::{self, VisitMut};
use syn::{Error, GenericArgument, PathArguments, ReturnType, Token, Type, TypeParamBound, parse_quote};

use super::lent;
use crate::ir::signature::{Interface, Options, Receiver, Signature};
use crate::names::Names;
use crate::syntax::last_name;

type Bounds = Punctuated<TypeParamBound, Token![+]>;

const EXPECTED: &str = "a generator returns `impl Iterator<Item = T>`, `impl Generator<Yield = T>` or \
                        `Box<dyn Iterator<Item = T>>`, where `T` is the type of what it yields";

const EXPECTED_ASYNC: &str = "an `async` generator returns `impl Stream<Item = T>`, `impl AsyncGenerator<Yield = T>` or a \
                              boxed stream, where `T` is the type of what it yields";

const ITERATORS: [&str; 3] = ["Iterator", "FusedIterator", "ExactSizeIterator"];
const STREAMS: [&str; 2] = ["Stream", "FusedStream"];

/// Also removes `async`, since the call gives the generator at once.
pub fn parse(function: &mut syn::Signature, options: &Options) -> syn::Result<Signature> {
    let has_impl_argument = function.inputs.iter().any(|input| match input {
        syn::FnArg::Typed(typed) => nameable(&typed.ty).1,
        syn::FnArg::Receiver(_) => false,
    });
    let has_several_lifetimes = count_lifetimes(function) > 1;
    let generics = &function.generics;
    let has_type_parameters = has_impl_argument || generics.params.len() > generics.lifetimes().count();
    let generics = generics.params.iter().filter_map(|param| match param {
        syn::GenericParam::Type(syn::TypeParam { ident, .. })
        | syn::GenericParam::Const(syn::ConstParam { ident, .. }) => Some(ident.clone()),
        syn::GenericParam::Lifetime(_) => None,
    });
    let generics = generics.collect();
    let receiver = function.receiver().map(|receiver| match receiver.kind {
        syn::ReceiverKind::Reference(_, _, None) => Receiver::Shared,
        syn::ReceiverKind::Reference(..) => Receiver::Exclusive,
        _ => Receiver::Other,
    });
    let is_async = function.asyncness.take().is_some();
    // Only `with` needs new names.
    let mut names = Names::new(options.with.iter().map(|_| quote::quote!(#function)).collect(), Vec::new());
    let plain = if options.with.is_some() { lent::TRAIT } else { "Generator" };
    let (expected, iterators, generator) =
        if is_async { (EXPECTED_ASYNC, &STREAMS[..], "AsyncGenerator") } else { (EXPECTED, &ITERATORS[..], plain) };
    let ReturnType::Type(_, output) = &mut function.output else {
        return Err(Error::new(function.ident.span(), expected));
    };
    let not_a_generator = Error::new_spanned(&output, expected);
    let (runtime, written) = (&options.runtime, output.clone());
    // rustc says what the items of a named type are, and confirms that it is a box.
    let mut alias = None;
    let mut implied;
    let (bounds, boxed) = match bounds(output) {
        Some(found) => found,
        None if is_async && matches!(bare(&written), Type::Path(_)) => {
            implied = parse_quote!(Stream<Item = <#written as #runtime::__private::Stream>::Item> + Unpin);
            (&mut implied, false)
        }
        None if matches!(bare(&written), Type::Path(_) | Type::Macro(_)) => {
            let ty = alias.insert(nameable(&written).0);
            let declared = quote::quote!(<#ty as #runtime::__private::GeneratorBox>);
            let lent = options.with.as_ref().map(|_| quote::quote!(<#ty as #runtime::__private::LentBox>::Lent,));
            let name = quote::format_ident!("{plain}");
            implied =
                parse_quote!(#name<#lent Yield = #declared::Yield, Input = _, Return = #declared::Return, Error = _>);
            (&mut implied, true)
        }
        None => return Err(not_a_generator),
    };
    let has = |name: &str| bound_named(bounds, name).is_some();
    let mut signature = Signature {
        function: Some(function.ident.clone()),
        receiver,
        generics,
        has_type_parameters,
        has_several_lifetimes,
        interface: if has(generator) { Interface::Generator } else { Interface::Iterator },
        boxed,
        alias,
        is_async,
        is_unpin: is_async && (boxed || has("Unpin") || has(generator)),
        yields: parse_quote!(()),
        input: None,
        returns: None,
        error: None,
        lent: None,
        yields_results: false,
        clone: has("Clone"),
        debug: has("Debug"),
        snapshot: has("Snapshot"),
    };
    match signature.interface {
        Interface::Generator => read_generator(bounds, generator, &mut signature, &mut names, options)?,
        Interface::Iterator => {
            let item = iterators.iter().find_map(|name| binding(bound_named(bounds, name)?, "Item"));
            signature.yields = nameable(item.ok_or(not_a_generator)?).0;
            signature.yields_results = is_named(&signature.yields, "Result");
        }
    }
    Ok(signature)
}

/// How many lifetimes the function declares, and how many its arguments visibly elide.
fn count_lifetimes(function: &syn::Signature) -> usize {
    struct Elided(usize);
    impl Visit<'_> for Elided {
        fn visit_receiver(&mut self, receiver: &syn::Receiver) {
            self.0 += usize::from(matches!(receiver.kind, syn::ReceiverKind::Reference(_, None, _)));
            visit::visit_receiver(self, receiver);
        }

        fn visit_type_reference(&mut self, reference: &syn::TypeReference) {
            self.0 += usize::from(reference.lifetime.is_none());
            visit::visit_type_reference(self, reference);
        }

        fn visit_lifetime(&mut self, lifetime: &syn::Lifetime) {
            self.0 += usize::from(lifetime.ident == "_");
        }
    }
    let mut elided = Elided(0);
    function.inputs.iter().for_each(|input| elided.visit_fn_arg(input));
    function.generics.lifetimes().count() + elided.0
}

/// Whether the return type names the trait of an async generator, or that of a plain one.
fn returned_trait_is_async(function: &syn::Signature) -> Option<bool> {
    let ReturnType::Type(_, mut output) = function.output.clone() else { return None };
    let (bounds, _) = bounds(&mut output)?;
    let has = |name: &&str| bound_named(bounds, name).is_some();
    let is_plain = ITERATORS.iter().chain(&["Generator", lent::TRAIT]).any(has);
    STREAMS.iter().chain(&["AsyncGenerator"]).any(has).then_some(true).or(is_plain.then_some(false))
}

/// Makes a refused function `async` exactly if its return type is, so that it can stand in for what was meant.
pub fn mend(function: &mut syn::Signature) {
    function.constness = None;
    if let Some(is_async) = returned_trait_is_async(function) {
        function.asyncness = is_async.then(Default::default);
    }
}

/// The refusals that leave the return type understood.
pub fn check(function: &syn::Signature, options: &Options) -> syn::Result<()> {
    if let ReturnType::Type(_, mut output) = function.output.clone() {
        let bounds = bounds(&mut output).map(|(bounds, _)| &*bounds);
        lent::check(function, bounds.and_then(|bounds| bound_named(bounds, lent::TRAIT)), bounds.is_none(), options)?;
    }
    match (function.asyncness, returned_trait_is_async(function)) {
        (Some(keyword), Some(false)) => {
            let message = "an iterator cannot wait: remove `async`, or return `impl Stream` or `impl AsyncGenerator`";
            return Err(Error::new(keyword.span, message));
        }
        (None, Some(true)) => {
            return Err(Error::new(
                function.fn_token.span,
                "a generator that returns a stream is `async`: write `async fn`",
            ));
        }
        _ => {}
    }
    if let Some(keyword) = function.constness {
        return Err(Error::new(keyword.span, "a generator cannot be `const`: remove it"));
    }
    let ReturnType::Type(_, mut output) = function.output.clone() else { return Ok(()) };
    let Some((bounds, _)) = bounds(&mut output) else { return Ok(()) };
    if let (None, Some(bound)) = (&options.len, bound_named(bounds, "ExactSizeIterator")) {
        let message = "an `ExactSizeIterator` needs the number of its items: write `#[generator(len = ..)]`";
        return Err(Error::new_spanned(bound, message));
    }
    if let (Some(_), Some(bound)) = (&options.len, bound_named(bounds, "Snapshot")) {
        let message = "a snapshot does not hold the count of items: remove this bound, or remove `len`";
        return Err(Error::new_spanned(bound, message));
    }
    if (options.pinned || function.asyncness.is_some())
        && let Some(bound) = bound_named(bounds, "Clone").or_else(|| bound_named(bounds, "Snapshot"))
    {
        let (kind, other_remedy) =
            if function.asyncness.is_some() { ("an `async`", "") } else { ("a pinned", ", or remove `pinned`") };
        let message = format!(
            "{kind} generator cannot be `{}`: the compiler stores its locals, and they may borrow from each other. \
             Remove this bound{other_remedy}",
            last_name(bound)
        );
        return Err(Error::new_spanned(bound, message));
    }
    Ok(())
}

/// `name` is that of the trait.
fn read_generator(
    bounds: &mut Bounds,
    name: &str,
    signature: &mut Signature,
    names: &mut Names,
    options: &Options,
) -> syn::Result<()> {
    let runtime = &options.runtime;
    let is_iterator_already = bound_named(bounds, if signature.is_async { "Stream" } else { "Iterator" }).is_some();
    let generator = bounds.iter_mut().find_map(|bound| match bound {
        TypeParamBound::Trait(bound) if last_name(&bound.path) == name => Some(bound),
        _ => None,
    });
    let Some(generator) = generator else { return Ok(()) };
    if options.with.is_some() {
        signature.lent = Some(nameable(&lent::generalize(generator, names, options)?).0);
    }
    let generator = &mut generator.path;
    let declared = ["Yield", "Input", "Return", "Error"].map(|name| binding(generator, name).cloned());
    let Some(segment) = generator.segments.last_mut() else { return Ok(()) };
    if segment.arguments.is_none() {
        segment.arguments = PathArguments::AngleBracketed(parse_quote!(<>));
    }
    let PathArguments::AngleBracketed(arguments) = &mut segment.arguments else {
        return Err(Error::new_spanned(segment, EXPECTED));
    };
    let is_known = |argument: &&GenericArgument| matches!(argument, GenericArgument::AssocType(ty) if ["Yield", "Input", "Return", "Error"].iter().any(|name| ty.ident == name));
    if let Some(other) = arguments.args.iter().skip(signature.lent.iter().len()).find(|argument| !is_known(argument)) {
        return Err(Error::new_spanned(
            other,
            "a `Generator` takes `Yield = ..`, `Input = ..`, `Return = ..` and `Error = ..`",
        ));
    }
    let defaults: [GenericArgument; 4] = [
        parse_quote!(Yield = ()),
        parse_quote!(Input = ()),
        parse_quote!(Return = ()),
        parse_quote!(Error = ::core::convert::Infallible),
    ];
    arguments
        .args
        .extend(defaults.into_iter().zip(&declared).filter(|(_, ty)| ty.is_none()).map(|(default, _)| default));

    let [yields, input, returns, error] = declared;
    let yields = yields.unwrap_or_else(|| parse_quote!(()));
    let has_opaque_yield;
    (signature.yields, has_opaque_yield) = nameable(&yields);
    signature.input = input.map(|ty| nameable(&ty).0);
    signature.returns =
        returns.filter(|ty| !matches!(bare(ty), Type::Tuple(t) if t.elems.is_empty())).map(|ty| nameable(&ty).0);
    signature.error = error.filter(|ty| !is_named(ty, "Infallible")).map(|ty| nameable(&ty).0);
    if signature.boxed {
        return Ok(());
    }
    if signature.error.is_none() && signature.lent.is_none() && !is_iterator_already {
        // Writing `impl Trait` a second time would name a second type.
        let item = (!has_opaque_yield).then(|| quote::quote!(<Item = #yields>));
        let iterator = if signature.is_async { quote::quote!(FusedStream) } else { quote::quote!(Iterator) };
        bounds.push(parse_quote!(#runtime::__private::#iterator #item));
    }
    if !signature.debug {
        bounds.push(parse_quote!(::core::fmt::Debug));
    }
    Ok(())
}

/// The bounds of `impl ..` or of `Box<dyn ..>`, and whether it is the second.
fn bounds(ty: &mut Type) -> Option<(&mut Bounds, bool)> {
    match ty {
        Type::Group(syn::TypeGroup { elem, .. }) | Type::Paren(syn::TypeParen { elem, .. }) => bounds(elem),
        Type::ImplTrait(opaque) => Some((&mut opaque.bounds, false)),
        Type::Path(path) if last_name(&path.path) == "Box" => {
            let PathArguments::AngleBracketed(contents) = &mut path.path.segments.last_mut()?.arguments else {
                return None;
            };
            match contents.args.first_mut()? {
                GenericArgument::Type(Type::TraitObject(object)) => Some((&mut object.bounds, true)),
                _ => None,
            }
        }
        _ => None,
    }
}

fn bound_named<'a>(bounds: &'a Bounds, name: &str) -> Option<&'a syn::Path> {
    bounds.iter().find_map(|bound| match bound {
        TypeParamBound::Trait(bound) if last_name(&bound.path) == name => Some(&bound.path),
        _ => None,
    })
}

/// The `T` of `Trait<name = T>`.
fn binding<'a>(path: &'a syn::Path, name: &str) -> Option<&'a Type> {
    let PathArguments::AngleBracketed(arguments) = &path.segments.last()?.arguments else { return None };
    arguments.args.iter().find_map(|argument| match argument {
        GenericArgument::AssocType(bound) if bound.ident == name => Some(&bound.ty),
        _ => None,
    })
}

fn bare(ty: &Type) -> &Type {
    match ty {
        Type::Group(syn::TypeGroup { elem, .. }) | Type::Paren(syn::TypeParen { elem, .. }) => bare(elem),
        _ => ty,
    }
}

fn is_named(ty: &Type, name: &str) -> bool {
    matches!(bare(ty), Type::Path(path) if last_name(&path.path) == name)
}

/// `ty` with `_` for each `impl Trait`, and whether it had any.
fn nameable(ty: &Type) -> (Type, bool) {
    struct Erase(bool);
    impl VisitMut for Erase {
        fn visit_type_mut(&mut self, ty: &mut Type) {
            if let Type::ImplTrait(_) = ty {
                (*ty, self.0) = (parse_quote!(_), true);
            }
            visit_mut::visit_type_mut(self, ty);
        }
    }
    let (mut ty, mut erase) = (ty.clone(), Erase(false));
    erase.visit_type_mut(&mut ty);
    (ty, erase.0)
}
