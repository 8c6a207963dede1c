//! What snapshots need to know of a function as it was written.

use proc_macro2::TokenStream;
use quote::quote;
use syn::visit::{self, Visit};
use syn::{FnArg, GenericParam, ItemFn, Type, TypeParamBound, WherePredicate};

use super::canonical;
use crate::ir::snapshot::Saving;
use crate::syntax;

/// `written` is the function before any `#[cfg]` is applied. One could renumber its `yields`, so those are counted.
pub fn survey(written: TokenStream, yields: usize) -> syn::Result<Saving> {
    let function: ItemFn = syn::parse2(written.clone())?;
    let (inputs, body) = (&function.sig.inputs, &function.block);
    let text = format!("{} {yields}", canonical::text(quote!(fn(#inputs) #body)));
    let is_standalone = syntax::find_ident(written, &|name| name == "Self").is_none() && stands_alone(&function.sig);
    Ok(Saving { fingerprint: format!("{:016x}", fnv1a(text.as_bytes())), is_standalone })
}

/// 64-bit FNV-1a, which unlike std's hasher is the same in every release.
fn fnv1a(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3))
}

/// Whether a nested function could have this signature, be called with no argument to infer from, and give a
/// `'static` value.
fn stands_alone(signature: &syn::Signature) -> bool {
    let generics = &signature.generics;
    let is_static = |bound: &TypeParamBound| matches!(bound, TypeParamBound::Lifetime(name) if name.ident == "static");
    let is_static_in_clause = |name: &syn::Ident| {
        generics.where_clause.iter().flat_map(|clause| &clause.predicates).any(|predicate| {
            matches!(predicate, WherePredicate::Type(syn::PredicateType { bounded_ty: Type::Path(ty), bounds, .. })
                if ty.path.is_ident(name) && bounds.iter().any(is_static))
        })
    };
    let has_static_parameters = generics.params.iter().all(|parameter| match parameter {
        GenericParam::Lifetime(_) => false,
        GenericParam::Type(ty) => ty.bounds.iter().any(is_static) || is_static_in_clause(&ty.ident),
        GenericParam::Const(_) => true,
    });
    let mut outside = Outside { generics, in_argument: false, found: false };
    outside.visit_signature(signature);
    has_static_parameters && !outside.found && !matches!(signature.safety, syn::Safety::Unsafe(_))
}

/// Looks for what a signature takes from its caller or from an enclosing `impl`.
struct Outside<'a> {
    generics: &'a syn::Generics,
    in_argument: bool,
    found: bool,
}

impl Visit<'_> for Outside<'_> {
    fn visit_fn_arg(&mut self, argument: &FnArg) {
        self.found |= matches!(argument, FnArg::Receiver(_));
        self.in_argument = true;
        visit::visit_fn_arg(self, argument);
        self.in_argument = false;
    }

    fn visit_lifetime(&mut self, lifetime: &syn::Lifetime) {
        self.found |= lifetime.ident != "static";
    }

    fn visit_type(&mut self, ty: &Type) {
        self.found |= self.in_argument && matches!(ty, Type::Reference(_) | Type::ImplTrait(_));
        visit::visit_type(self, ty);
    }

    // An `impl`'s parameter looks like any other name, so one letter is taken for one. A wrong guess fails a build.
    fn visit_path(&mut self, path: &syn::Path) {
        let is_own = |name| {
            let generics = self.generics;
            generics
                .type_params()
                .map(|ty| &ty.ident)
                .chain(generics.const_params().map(|n| &n.ident))
                .any(|own| own == name)
        };
        let first = path.segments.first().map(|segment| &segment.ident);
        self.found |= first.is_some_and(|name| matches!(name.to_string().as_bytes(), [b'A'..=b'Z']) && !is_own(name));
        visit::visit_path(self, path);
    }
}
