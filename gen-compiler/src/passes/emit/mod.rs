//! Writes the machine as an expression. `machine` is the enum back end, and `pinned` the other.

mod accessors;
mod code;
mod confirm;
mod definitions;
mod dispatch;
mod frame;
mod function;
mod len;
mod lent;
mod loans;
mod machine;
mod naming;
mod pinned;
mod places;
mod questions;
mod quoting;
mod rename;
mod respell;
mod self_call;
mod snapshot;
mod states;
mod step;
mod tidy;
mod view;

pub use function::{function, refused_function};
pub use machine::machine;
pub use pinned::pinned;

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use crate::ir::Unit;

use crate::ir::signature::Interface;
use crate::names::{generated_at, respanned};

/// The statements that build a generator, and its value as their tail.
pub struct Emitted {
    pub code: TokenStream,
    /// The names by which that code takes the arguments.
    pub arguments: Vec<Ident>,
    /// It is there if the code is the body of a nested function.
    pub standalone: Option<snapshot::Standalone>,
    /// Whether the body uses the method's own `self`, and not a variable that it has been moved to.
    pub keeps_own_self: bool,
}

/// The statements that name the runtime, and confirm the names that the passes have relied on.
fn preamble(unit: &Unit, respelled: &respell::Respell<'_>) -> TokenStream {
    let (runtime, rt, signature) = (&unit.options.runtime, &unit.fixed.rt, &unit.signature);
    // A form that a macro hides then gets our message, and not "cannot find macro".
    let forms = unit.has_foreign_macros.then(|| quote!(use #rt::hidden_forms::*;));
    let choices = signature.alias.is_some().then(|| quote!(use #rt::alias_choices::*;));
    let names = confirm::names(unit, &respelled.tested_bindings);
    let macros = confirm::macros(unit, &respelled.rewritten_macros);
    quote! {
        use #runtime::__private::{self as #rt, Build as _};
        #forms
        #choices
        #names
        #macros
    }
}

/// The value of the generator's `Types`.
fn types(unit: &Unit) -> TokenStream {
    let (rt, signature) = (&unit.fixed.rt, &unit.signature);
    let yields = &signature.yields;
    let value = match signature.interface {
        _ if signature.alias.is_some() => {
            let alias = &signature.alias;
            quote!({
                use #rt::{OfItems as _, OfResults as _};
                (&<#alias as #rt::GeneratorBox>::DECLARED).of_iterator()
            })
        }
        Interface::Iterator if unit.may_raise && !matches!(yields, syn::Type::Infer(_)) => {
            quote!(#rt::iterator_types!(#yields))
        }
        Interface::Iterator => quote!(#rt::Raising::<#yields>::NEW),
        Interface::Generator => {
            let [input, returns] =
                [&signature.input, &signature.returns].map(|ty| ty.as_ref().map_or(quote!(()), |ty| quote!(#ty)));
            let error = signature.error.iter();
            quote!(#rt::Raising::<#yields, #input, #returns #(, #error)*>::NEW)
        }
    };
    match signature.lent.as_ref().filter(|_| unit.options.pinned) {
        Some(lent) => quote!(#rt::WithLoan::<_, #lent>::new(#value)),
        None => value,
    }
}

/// The attributes for the statement that holds the body: the lint levels that it needs, which allow a back end's `own` too.
fn lints(own: Vec<TokenStream>, unit: &Unit) -> TokenStream {
    // A question is tied and answered in code that is never reached.
    let has_dead_code = unit.has_dead_ends || !unit.asked.is_empty() || unit.signature.returns.is_some();
    let allowed: Vec<_> = has_dead_code.then(|| quote!(unreachable_code)).into_iter().chain(own).collect();
    let allow = (!allowed.is_empty()).then(|| quote!(#[allow(#(#allowed),*)]));
    let (for_len, users) = (len::lints(unit), &unit.lints);
    quote!(#allow #for_len #(#users)*)
}

/// The tail of the function: the machine as the signature wants it, under `lints`.
fn returned(machine: TokenStream, lints: TokenStream, unit: &Unit) -> TokenStream {
    let rt = &unit.fixed.rt;
    let counted = len::counted(unit);
    let machine = quote!(#machine #counted);
    let machine = if unit.signature.is_unpin { quote!(#rt::Box::pin(#machine)) } else { machine };
    let value = if unit.signature.boxed { quote!(#rt::Box::new(#machine)) } else { machine };
    // An error in the opaque type points at the tail, and shows the macro call that wrote it.
    let has_several_lifetimes = unit.signature.has_several_lifetimes && !unit.signature.boxed && !unit.options.pinned;
    let Some(function) = unit.signature.function.as_ref().filter(|_| has_several_lifetimes) else {
        return quote!(#lints #value);
    };
    let (name, span) = (unit.names.local("machine"), generated_at(function.span()));
    let (rt, tail) = (respanned(rt, span), respanned(&name, function.span()));
    quote::quote_spanned!(span=> #lints let #tail = #value; #rt::as_returned!(#rt, #tail))
}

/// `block`, with the braces of the user's body. Coverage counts only the lines that lie within a closure's braces.
fn as_users(block: TokenStream, unit: &Unit) -> TokenStream {
    crate::syntax::placed(block, unit.body_span)
}

/// The statement that gives `name` the value of a yield's `operand`, coerced to the type of the items.
fn item(name: &Ident, operand: TokenStream, unit: &Unit) -> TokenStream {
    let (rt, types, yields) = (&unit.fixed.rt, &unit.fixed.types, &unit.signature.yields);
    if unit.may_hide_item_type {
        quote!(let #name = #rt::item(#types, #operand);)
    } else {
        quote!(let #name: #yields = #operand;)
    }
}

/// The delegate for the variable `operand`, at the yield of `state`.
fn delegate(operand: &Ident, state: u32, unit: &Unit) -> TokenStream {
    let (rt, types, span) = (&unit.fixed.rt, &unit.fixed.types, generated_at(unit.yield_at(state).span));
    let input = if unit.signature.input.is_some() { quote!(input) } else { quote!(no_input) };
    let coercion =
        (!unit.signature.snapshot).then(|| quote::quote_spanned!(span=> .coercing(#types, |#operand| #operand)));
    let rt = respanned(rt, span);
    if let Some(lent) = &unit.lent {
        let loan = if unit.options.pinned { types } else { &lent.loan };
        return quote::quote_spanned!(span=> #rt::delegate_with!(#loan, #types, #input, #operand) #coercion);
    }
    quote::quote_spanned!(span=> #rt::delegate!(#types, #input, #operand) #coercion)
}
