//! `gen_block!` and `genexpr!`.

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::quote;
use syn::visit_mut::VisitMut;
use syn::{Block, Expr, Meta};

use crate::attribute::Compiled;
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

/// A macro that makes a generator with no function.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Inline {
    /// `gen_block!`
    Block,
    /// `genexpr!`
    Expression,
}

impl Inline {
    /// The macro's name.
    pub fn name(self) -> &'static str {
        match self {
            Self::Block => "gen_block",
            Self::Expression => "genexpr",
        }
    }
}

/// What `gen_block!` expands to. The input is the path of `gen_runtime`, a semicolon, and the user's tokens.
pub fn expand_block(input: TokenStream) -> TokenStream {
    Call::new(input, Inline::Block).expand().map_or_else(|error| refused(&error), |compiled| compiled.function)
}

/// What `genexpr!` expands to. The input is the path of `gen_runtime`, a semicolon, and the user's tokens.
pub fn expand_genexpr(input: TokenStream) -> TokenStream {
    Call::new(input, Inline::Expression).expand().map_or_else(|error| refused(&error), |compiled| compiled.function)
}

/// As [`compile`](crate::compile), for the tokens of an inline generator. What it compiles to is an expression.
///
/// # Errors
///
/// Each reason for which the generator is refused, at its place.
pub fn compile_inline(
    form: Inline,
    tokens: TokenStream,
    edition: Edition,
    cfg: &dyn Fn(&Meta) -> bool,
) -> syn::Result<Compiled> {
    let runtime = options::defaults().runtime;
    Call { form, runtime, assumed: Vec::new(), tokens, inspector: Some((edition, cfg)) }.expand()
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

/// Whether a `#[cfg]` predicate is true.
type Cfg<'a> = &'a dyn Fn(&Meta) -> bool;

struct Call<'a> {
    form: Inline,
    runtime: TokenStream,
    /// The `#[cfg]` answers of earlier expansions, which follow the path as `true` and `false`.
    assumed: Vec<bool>,
    tokens: TokenStream,
    /// What a tool says in rustc's place.
    inspector: Option<(Edition, Cfg<'a>)>,
}

impl Call<'_> {
    fn new(input: TokenStream, form: Inline) -> Self {
        let mut input = input.into_iter();
        let (mut runtime, mut assumed) = (TokenStream::new(), Vec::new());
        for token in input.by_ref().take_while(|token| !matches!(token, TokenTree::Punct(end) if end.as_char() == ';'))
        {
            match &token {
                TokenTree::Ident(answer) if answer == "true" || answer == "false" => assumed.push(answer == "true"),
                _ => runtime.extend([token]),
            }
        }
        Self { form, runtime, assumed, tokens: input.collect(), inspector: None }
    }

    fn expand(&self) -> syn::Result<Compiled> {
        limits::check(self.tokens.clone())?;
        let (tokens, mut names) = (groups::make_visible(self.tokens.clone()), self.names());
        if self.form == Inline::Block {
            return self.machine(inline::block(tokens)?, names);
        }
        let (first, runtime) = (names.fresh("first"), &self.runtime);
        let (iterable, body) = inline::expression(tokens, &syntax::path(first.clone()))?;
        let Compiled { function: machine, description } = self.machine(body, names)?;
        let function = quote!((match #runtime::__private::IntoIterator::into_iter(#iterable) { #first => #machine }));
        Ok(Compiled { function, description })
    }

    fn names(&self) -> Names {
        let mut names = Names::default();
        names.reserve(self.tokens.clone());
        names
    }

    fn machine(&self, mut body: Block, names: Names) -> syn::Result<Compiled> {
        let mut description = Description::empty(format!("<{}>", self.form.name()), self.inspector.is_some());
        let mut assumed = self.assumed.iter().copied();
        let mut oracle = |predicate: &Meta| self.inspector.map(|(_, cfg)| cfg(predicate)).or_else(|| assumed.next());
        let mut configure = Configure::new(&mut oracle);
        configure.visit_block_mut(&mut body);
        let yields = open::open(&mut body, &mut configure, false);
        if let Some(predicate) = configure.unknown.take() {
            let Self { runtime, assumed, tokens, .. } = self;
            let name = Ident::new(self.form.name(), Span::call_site());
            let function = quote!({
                #[cfg(#predicate)]
                { #runtime::__private::#name!(#runtime #(#assumed)* true; #tokens) }
                #[cfg(not(#predicate))]
                { #runtime::__private::#name!(#runtime #(#assumed)* false; #tokens) }
            });
            return Ok(Compiled { function, description });
        }
        let options = Options { runtime: self.runtime.clone(), ..options::defaults() };
        let edition = self.tokens.clone().into_iter().next().map_or(Edition::E2024, |first| Edition::of(first.span()));
        let edition = self.inspector.map_or(edition, |(given, _)| given);
        let signature = inline::signature(&body);
        let mut survey = Unit::new(options.clone(), signature.clone(), edition, Names::default());
        let variables = resolve::resolve(Vec::new(), &mut body.clone(), &mut survey);

        let mut unit = Unit::new(options, signature, edition, names);
        unit.yields = yields?;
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
        Ok(Compiled { function: quote!({ #changes #code }), description })
    }
}
