//! The option `len`, which is evaluated at the call, before the arguments move into the machine.

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use syn::punctuated::Punctuated;
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, FnArg, Pat, Token};

use crate::ir::Unit;
use crate::syntax;

/// The call that makes a machine count its items.
pub fn counted(unit: &Unit) -> Option<TokenStream> {
    let len = unit.options.len.as_ref().map(|_| unit.names.local("len"))?;
    Some(quote!(.counted(#len)))
}

/// An argument that only `len` uses is not unused.
pub fn lints(unit: &Unit) -> Option<TokenStream> {
    let (value, mut vars) = (unit.options.len.as_ref()?, unit.vars.ids().map(|var| &unit.vars[var]));
    vars.any(|var| var.usage.mentions == 0 && mentions(value, &var.spelling))
        .then(|| quote!(#[allow(unused_variables)]))
}

fn mentions(value: &Expr, name: &Ident) -> bool {
    syntax::find_ident(value.to_token_stream(), &|used| used == name).is_some()
}

/// The statement that evaluates it. `inputs` are as the user wrote them, and `arguments` are their names from now on.
pub fn evaluation(inputs: &Punctuated<FnArg, Token![,]>, arguments: &[Ident], unit: &Unit) -> Option<TokenStream> {
    let (value, len, runtime) = (unit.options.len.as_ref()?, unit.names.local("len"), &unit.options.runtime);
    let rt = quote!(#runtime::__private);
    // The body takes an argument apart only when it starts, so here its pattern may only look.
    let parts = inputs.iter().zip(arguments).filter_map(|(input, argument)| {
        let FnArg::Typed(typed) = input else { return None };
        let (mut pat, mut place, mut borrow) = ((*typed.pat).clone(), quote!(#argument), Borrow::default());
        while let Pat::Reference(reference) = pat {
            (pat, place) = (*reference.pat, quote!(*#place));
        }
        borrow.visit_pat_mut(&mut pat);
        let is_named = |name: &&Ident| *name != argument && mentions(value, name);
        let names: Vec<_> = borrow.names.iter().filter(is_named).collect();
        (!names.is_empty()).then(|| {
            quote! {
                #[allow(unused_variables, clippy::needless_borrow)]
                let (#(#names,)*) = {
                    use #rt::BorrowedPart as _;
                    let #pat = &#place;
                    (#(#rt::Part(#names).value(),)*)
                };
            }
        })
    });
    let parts: TokenStream = parts.collect();
    let value = if parts.is_empty() { quote!(#value) } else { quote!({ #parts #value }) };
    Some(quote!(let #len: ::core::primitive::usize = #value;))
}

/// Makes a pattern match a reference to its value, and lists the names that it then binds by reference.
#[derive(Default)]
struct Borrow {
    names: Vec<Ident>,
}

impl VisitMut for Borrow {
    fn visit_pat_mut(&mut self, pat: &mut Pat) {
        while let Pat::Reference(reference) = pat {
            *pat = (*reference.pat).clone();
        }
        visit_mut::visit_pat_mut(self, pat);
    }

    fn visit_pat_ident_mut(&mut self, binding: &mut syn::PatIdent) {
        (binding.by_ref, binding.mutability) = (None, None);
        self.names.push(binding.ident.clone());
        visit_mut::visit_pat_ident_mut(self, binding);
    }
}
