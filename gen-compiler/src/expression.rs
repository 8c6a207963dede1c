//! `gen_block!` and `genexpr!`.

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::quote;
use syn::visit_mut::VisitMut;
use syn::{Block, Expr};

use crate::description::Description;
use crate::edition::Edition;
use crate::ir::Unit;
use crate::ir::signature::Options;
use crate::names::Names;
use crate::passes::parse::cfg::Configure;
use crate::passes::parse::{groups, inline, limits, open, options};
use crate::passes::resolve;
use crate::query::point;
use crate::{pipeline, syntax};

/// What `gen_block!` expands to. The input is the path of `gen_runtime`, a semicolon, and the user's tokens.
pub fn expand_block(input: TokenStream) -> TokenStream {
    let call = Call::new(input, "gen_block");
    let body =
        limits::check(call.tokens.clone()).and_then(|()| inline::block(groups::make_visible(call.tokens.clone())));
    body.and_then(|body| call.machine(body, call.names())).unwrap_or_else(|error| refused(&error))
}

/// What `genexpr!` expands to. The input is the path of `gen_runtime`, a semicolon, and the user's tokens.
pub fn expand_genexpr(input: TokenStream) -> TokenStream {
    let call = Call::new(input, "genexpr");
    let expand = || {
        limits::check(call.tokens.clone())?;
        let mut names = call.names();
        let (first, runtime) = (names.fresh("first"), &call.runtime);
        let (iterable, body) =
            inline::expression(groups::make_visible(call.tokens.clone()), &syntax::path(first.clone()))?;
        let machine = call.machine(body, names)?;
        Ok(quote!((match #runtime::__private::IntoIterator::into_iter(#iterable) { #first => #machine })))
    };
    expand().unwrap_or_else(|error| refused(&error))
}

fn refused(error: &syn::Error) -> TokenStream {
    let error = error.to_compile_error();
    quote!({ #error })
}

fn assigns(expr: &Expr, name: &Ident) -> bool {
    let changed = match expr {
        Expr::Reference(borrow) if borrow.mutability.is_some() => Some(&*borrow.expr),
        _ => syntax::assigned_place(expr),
    };
    changed.and_then(syntax::as_ident) == Some(name)
}

struct Call {
    name: &'static str,
    runtime: TokenStream,
    /// The `#[cfg]` answers of earlier expansions, which follow the path as `true` and `false`.
    assumed: Vec<bool>,
    tokens: TokenStream,
}

impl Call {
    fn new(input: TokenStream, name: &'static str) -> Self {
        let mut input = input.into_iter();
        let (mut runtime, mut assumed) = (TokenStream::new(), Vec::new());
        for token in input.by_ref().take_while(|token| !matches!(token, TokenTree::Punct(end) if end.as_char() == ';'))
        {
            match &token {
                TokenTree::Ident(answer) if answer == "true" || answer == "false" => assumed.push(answer == "true"),
                _ => runtime.extend([token]),
            }
        }
        Self { name, runtime, assumed, tokens: input.collect() }
    }

    fn names(&self) -> Names {
        let mut names = Names::default();
        names.reserve(self.tokens.clone());
        names
    }

    fn machine(&self, mut body: Block, names: Names) -> syn::Result<TokenStream> {
        let mut assumed = self.assumed.iter().copied();
        let mut oracle = |_: &syn::Meta| assumed.next();
        let mut configure = Configure::new(&mut oracle);
        configure.visit_block_mut(&mut body);
        let yields = open::open(&mut body, &mut configure, false);
        if let Some(predicate) = configure.unknown.take() {
            let Self { runtime, assumed, tokens, .. } = self;
            let name = Ident::new(self.name, Span::call_site());
            return Ok(quote!({
                #[cfg(#predicate)]
                { #runtime::__private::#name!(#runtime #(#assumed)* true; #tokens) }
                #[cfg(not(#predicate))]
                { #runtime::__private::#name!(#runtime #(#assumed)* false; #tokens) }
            }));
        }
        let options = Options { runtime: self.runtime.clone(), ..options::defaults() };
        let edition = self.tokens.clone().into_iter().next().map_or(Edition::E2024, |first| Edition::of(first.span()));
        let signature = inline::signature(&body);
        let mut survey = Unit::new(options.clone(), signature.clone(), edition, Names::default());
        let variables = resolve::resolve(Vec::new(), &mut body.clone(), &mut survey);

        let mut unit = Unit::new(options, signature, edition, names);
        unit.yields = yields?;
        let mut description = Description::empty(format!("<{}>", self.name), false);
        // As in a closure, a variable that the body assigns must be `mut`, and then counts as changed.
        let body_expr = syntax::block_expr(body.clone());
        let assigned: Vec<&Ident> =
            variables.iter().filter(|name| point::contains(&body_expr, &|expr| assigns(expr, name))).collect();
        let shadowed = |name: &Ident| survey.vars.ids().any(|var| survey.vars[var].spelling == *name);
        let changes: TokenStream =
            assigned.into_iter().filter(|name| !shadowed(name)).map(|name| quote!(let _ = &mut #name;)).collect();
        let arguments = variables.into_iter().map(syntax::binding).collect();
        let emitted = pipeline::run(arguments, body, Some(&mut description), &mut unit)?;
        let code = emitted.code;
        Ok(quote!({ #changes #code }))
    }
}
