//! The function around a machine.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{Expr, FnArg, ItemFn, Stmt};

use super::Emitted;
use crate::ir::Unit;
use crate::ir::signature::Interface;
use crate::syntax;

/// `function` has the return type filled in, and its body is ignored.
pub fn function(mut function: ItemFn, emitted: Emitted, unit: &Unit) -> TokenStream {
    let Emitted { mut code, arguments, standalone, keeps_own_self } = emitted;
    let len = super::len::evaluation(&function.sig.inputs, &arguments, unit);
    for (input, name) in function.sig.inputs.iter_mut().zip(&arguments) {
        match input {
            FnArg::Receiver(receiver) => receiver.mutability = receiver.mutability.filter(|_| keeps_own_self),
            FnArg::Typed(typed) => *typed.pat = syntax::binding(name.clone()),
        }
    }
    if let Some(standalone) = standalone {
        code = standalone.body(code, &mut function, &arguments, unit);
    }
    // Only this very function has this opaque type. If the callee is another, its states are not ours to run.
    let mut callees: Vec<String> = Vec::new();
    let is_new = |callee: &&Expr| {
        let text = callee.to_token_stream().to_string();
        !callees.contains(&text) && {
            callees.push(text);
            true
        }
    };
    let globs = &unit.outer_globs;
    let proofs = unit
        .recursive_callees
        .iter()
        .filter(is_new)
        .map(|callee| quote!(if false { #(#[allow(unused_imports)] #globs)* return #callee(#(#arguments),*); }));
    let code = quote!(#(#proofs)* #len #code);
    function.block.stmts = vec![Stmt::Expr(Expr::Verbatim(code), None)];
    if unit.signature.interface == Interface::Generator && !unit.signature.boxed {
        // In a trait's implementation, the bounds that were added say more than the trait does.
        function.attrs.push(syn::parse_quote!(#[allow(refining_impl_trait)]));
    }
    function.into_token_stream()
}

/// A function that holds `error` and has the signature of a refused one, so that its callers get no second error.
///
/// `stub` is the same function as a generator with no code, if its return type was understood. `kept` holds the
/// written body where it never runs, so that an editor can still complete and resolve names in it.
pub fn refused_function(
    error: &TokenStream,
    mut function: ItemFn,
    stub: Option<ItemFn>,
    kept: Option<TokenStream>,
) -> TokenStream {
    let code = match stub {
        Some(stub) => {
            let stmts = &stub.block.stmts;
            let code = quote!(#error #kept #(#stmts)*);
            function = ItemFn { sig: stub.sig, ..function };
            code
        }
        // As the tail, the error has whatever type was written.
        None => quote!(#kept #error),
    };
    function.block.stmts = vec![Stmt::Expr(Expr::Verbatim(code), None)];
    function.attrs.push(syn::parse_quote!(#[allow(unused, unexpected_cfgs, refining_impl_trait)]));
    function.into_token_stream()
}
