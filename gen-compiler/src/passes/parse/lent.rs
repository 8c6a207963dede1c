//! The `C` of `GeneratorWith<C>`, in which each lifetime that is left out stands for any lifetime.

use proc_macro2::{Ident, Span};
use quote::ToTokens;
use syn::visit_mut::{self, VisitMut};
use syn::{Error, GenericArgument, Lifetime, PathArguments, TraitBound, Type, TypeParamBound, parse_quote};

use crate::ir::signature::Options;
use crate::names::Names;
use crate::syntax;

pub const TRAIT: &str = "GeneratorWith";

/// The refusals of `with`. `bound` is the return type's `GeneratorWith`, and `is_alias` says that it could hide one.
pub fn check(
    function: &syn::Signature,
    bound: Option<&syn::Path>,
    is_alias: bool,
    options: &Options,
) -> syn::Result<()> {
    let Some(name) = &options.with else {
        let message = "a `GeneratorWith` needs a name for what it is lent: write `#[generator(with = name)]`";
        return bound.map_or(Ok(()), |bound| Err(Error::new_spanned(bound, message)));
    };
    let is_namesake = |input: &syn::FnArg| match input {
        syn::FnArg::Typed(typed) => matches!(&*typed.pat, syn::Pat::Ident(argument) if argument.ident == *name),
        syn::FnArg::Receiver(_) => false,
    };
    let message = if function.asyncness.is_some() {
        "an `async` generator cannot be lent a value, since it may wait while it holds it: pass the value as an argument"
    } else if bound.is_none() && !is_alias {
        "a generator that is lent a value returns `impl GeneratorWith<C, Yield = T>`, where `C` is the type of that value"
    } else if function.inputs.iter().any(is_namesake) {
        "an argument has this name too: the lent value is no argument, so remove that one or rename it"
    } else {
        return Ok(());
    };
    Err(Error::new(name.span(), message))
}

/// Makes `bound` hold for all the lifetimes that its `C` leaves out, and gives `C` as the body names it.
pub fn generalize(bound: &mut TraitBound, names: &mut Names, options: &Options) -> syn::Result<Type> {
    let missing = Error::new_spanned(&bound, "a `GeneratorWith` first takes the type that it is lent");
    let Some(PathArguments::AngleBracketed(arguments)) = bound.path.segments.last_mut().map(|last| &mut last.arguments)
    else {
        return Err(missing);
    };
    let Some(GenericArgument::Type(lent)) = arguments.args.first_mut() else { return Err(missing) };
    let written = lent.clone();
    bound_object(lent);
    let declared = bound.lifetimes.iter().flat_map(|binder| &binder.lifetimes).filter_map(|param| match param {
        syn::GenericParam::Lifetime(param) => Some(param.lifetime.clone()),
        _ => None,
    });
    let mut any: Vec<Lifetime> = declared.collect();
    Lifetimes(&mut |lifetime| {
        if lifetime.ident == "_" {
            *lifetime = names.label("lent");
            any.push(lifetime.clone());
        }
    })
    .visit_type_mut(lent);
    if any.is_empty() {
        return Ok(written);
    }
    if options.pinned {
        let message = "a pinned generator cannot be lent a type whose lifetimes differ at each resume: name them, as in \
                       `&'a T` or `dyn Trait + 'static`, or remove `pinned`";
        return Err(Error::new_spanned(written, message));
    }
    let mut in_body = lent.clone();
    Lifetimes(&mut |lifetime| lifetime.ident = if any.contains(lifetime) { elided() } else { lifetime.clone() }.ident)
        .visit_type_mut(&mut in_body);
    bound.lifetimes = Some(parse_quote!(for<#(#any),*>));
    Ok(in_body)
}

fn elided() -> Lifetime {
    Lifetime { apostrophe: Span::call_site(), ident: Ident::new("_", Span::call_site()) }
}

/// `dyn Trait` means `dyn Trait + '_`.
fn bound_object(ty: &mut Type) {
    match ty {
        Type::Group(syn::TypeGroup { elem, .. }) | Type::Paren(syn::TypeParen { elem, .. }) => bound_object(elem),
        Type::TraitObject(object)
            if !object.bounds.iter().any(|bound| matches!(bound, TypeParamBound::Lifetime(_))) =>
        {
            object.bounds.push(TypeParamBound::Lifetime(elided()));
        }
        _ => {}
    }
}

/// Visits each lifetime of a type, and spells out those that references elide. A function's own are left alone.
struct Lifetimes<'a>(&'a mut dyn FnMut(&mut Lifetime));

impl VisitMut for Lifetimes<'_> {
    fn visit_lifetime_mut(&mut self, lifetime: &mut Lifetime) {
        self.0(lifetime);
    }

    fn visit_type_mut(&mut self, ty: &mut Type) {
        match ty {
            Type::Reference(reference) => _ = reference.lifetime.get_or_insert_with(elided),
            Type::FnPtr(_) => return,
            _ => {}
        }
        visit_mut::visit_type_mut(self, ty);
    }

    fn visit_parenthesized_generic_arguments_mut(&mut self, _: &mut syn::ParenthesizedGenericArguments) {}
    fn visit_expr_mut(&mut self, _: &mut syn::Expr) {}
}

/// The name that a refused function needs, so that it can stand in for what was meant.
pub fn stand_in(function: &syn::Signature) -> Option<Ident> {
    syntax::find_ident(function.output.to_token_stream(), &|name| name == TRAIT)?;
    Some(Names::new(function.to_token_stream(), Vec::new()).fresh("_lent"))
}
