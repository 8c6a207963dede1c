//! Lets a generator be made with no arguments, so that its caller's snapshot can bring it back:
//!
//! ```text
//! fn count(n: u32) -> impl Iterator<Item = u32> + Snapshot + Standalone {
//!     fn build(arguments: Option<(u32,)>) -> impl .. { MACHINE, which is finished if there are no arguments }
//!     struct Marker;
//!     impl Blank for Marker { fn fill(slot) { fill(slot, build(None)) } }
//!     build(Some((n,)))
//! }
//! ```

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::{FnArg, ReturnType, Type};

use crate::ir::Unit;

/// The names of the items above. The body can see them, so they are not in use in it.
pub struct Standalone {
    build: Ident,
    arguments: Ident,
    marker: Ident,
}

impl Standalone {
    pub fn new(unit: &mut Unit) -> Option<Self> {
        unit.saving.as_ref().is_some_and(|saving| saving.is_standalone).then(|| {
            let [build, arguments, marker] = ["build", "arguments", "Marker"].map(|hint| unit.names.fresh(hint));
            Self { build, arguments, marker }
        })
    }

    /// `start` is the first state, made from the `names` of the arguments.
    pub fn start(&self, start: TokenStream, names: &[Ident], done: TokenStream, unit: &Unit) -> TokenStream {
        let (rt, arguments) = (&unit.fixed.rt, &self.arguments);
        quote!(match #arguments { #rt::Some((#(#names,)*)) => #start, #rt::None => #done })
    }

    pub fn marker(&self, unit: &Unit) -> TokenStream {
        let (marker, generics) = (&self.marker, &unit.signature.generics);
        quote!(#marker<#(#generics),*>)
    }

    /// The body of the function, whose signature gains the bound. `code` builds the machine.
    pub fn body(&self, code: TokenStream, function: &mut syn::ItemFn, names: &[Ident], unit: &Unit) -> TokenStream {
        let (Self { build, arguments, marker }, runtime) = (self, &unit.options.runtime);
        if let ReturnType::Type(_, output) = &mut function.sig.output {
            add_bound(output, syn::parse_quote!(#runtime::snapshot::Standalone));
        }
        function.attrs.push(syn::parse_quote!(#[allow(refining_impl_trait, clippy::implied_bounds_in_impls)]));
        let syn::Signature { generics, inputs, output, .. } = &function.sig;
        let types =
            inputs.iter().filter_map(|input| if let FnArg::Typed(typed) = input { Some(&typed.ty) } else { None });
        let (parameters, given, clause) = generics.split_for_impl();
        let (turbofish, type_parameters) = (given.as_turbofish(), generics.type_params().map(|ty| &ty.ident));
        let rt = quote!(#runtime::__private);
        quote! {
            #[inline]
            #[allow(clippy::type_complexity)]
            fn #build #parameters(#arguments: #rt::Option<(#(#types,)*)>) #output #clause { #code }
            struct #marker #parameters(#(#rt::TypeOf<#type_parameters>),*) #clause;
            impl #parameters #rt::snapshot::Blank for #marker #given #clause {
                fn fill(slot: &mut dyn #rt::snapshot::Any) { #rt::snapshot::fill(slot, #build #turbofish(#rt::None)); }
            }
            #build #turbofish(#rt::Some((#(#names,)*)))
        }
    }
}

fn add_bound(output: &mut Type, bound: syn::TypeParamBound) {
    match output {
        Type::Group(syn::TypeGroup { elem, .. }) | Type::Paren(syn::TypeParen { elem, .. }) => add_bound(elem, bound),
        Type::ImplTrait(opaque) => opaque.bounds.push(bound),
        _ => {}
    }
}
