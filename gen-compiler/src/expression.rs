//! `gen_block!` and `genexpr!`.

use proc_macro2::{Delimiter, Ident, Span, TokenStream, TokenTree};
use quote::quote;
use syn::visit::{self, Visit};
use syn::visit_mut::VisitMut;
use syn::{Block, Expr, Meta};

use crate::attribute::Compiled;
use crate::description::Description;
use crate::edition::Edition;
use crate::ir::signature::Options;
use crate::ir::{Captured, Unit};
use crate::names::Names;
use crate::passes::parse::cfg::Configure;
use crate::passes::parse::{captures, inline, limits, options};
use crate::passes::resolve;
use crate::query::macros::{self, MacroKind};
use crate::query::point;
use crate::retry::{Learned, Retry, Stop};
use crate::stages::Stages;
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
    Call::new(input, Inline::Block).expand()
}

/// What `genexpr!` expands to. The input is the path of `gen_runtime`, a semicolon, and the user's tokens.
pub fn expand_genexpr(input: TokenStream) -> TokenStream {
    Call::new(input, Inline::Expression).expand()
}

/// As [`compile_in_stages`](crate::compile_in_stages), for the tokens of an inline generator. It gives an expression.
///
/// # Errors
///
/// Each reason for which the generator is refused, at its place.
pub fn compile_inline(
    form: Inline,
    tokens: TokenStream,
    edition: Edition,
    cfg: &dyn Fn(&Meta) -> bool,
    stages: &mut Stages,
) -> syn::Result<Compiled> {
    let runtime = options::defaults().runtime;
    let call = Call { form, runtime, learned: Learned::default(), tokens, tool: Some((edition, cfg)) };
    call.compile(stages).map_err(Stop::into_error)
}

fn changed_place(expr: &Expr) -> Option<&Expr> {
    match expr {
        Expr::Reference(borrow) if borrow.mutability.is_some() => Some(&borrow.expr),
        _ => syntax::assigned_place(expr),
    }
}

/// Whether `body` calls a macro that the enclosing function could have defined, and that could so name its variables.
fn may_call_outer_macro(body: &Block) -> bool {
    struct Search(bool);
    impl Visit<'_> for Search {
        fn visit_expr(&mut self, expr: &Expr) {
            self.0 |= matches!(macros::opened(expr), Some((MacroKind::Foreign, mac)) if mac.path.get_ident().is_some());
            visit::visit_expr(self, expr);
        }
    }
    let mut search = Search(false);
    search.visit_block(body);
    search.0
}

/// Whether a `#[cfg]` predicate is true.
type Cfg<'a> = &'a dyn Fn(&Meta) -> bool;

/// One call of `gen_block!` or `genexpr!`.
struct Call<'a> {
    form: Inline,
    runtime: TokenStream,
    /// What earlier expansions have learned. In the input it follows the path, in brackets.
    learned: Learned,
    tokens: TokenStream,
    /// The edition and the `#[cfg]` answers, if a tool is compiling it and not rustc.
    tool: Option<(Edition, Cfg<'a>)>,
}

impl Call<'_> {
    fn new(input: TokenStream, form: Inline) -> Self {
        let mut input = input.into_iter();
        let (mut runtime, mut learned) = (TokenStream::new(), Learned::default());
        for token in input.by_ref().take_while(|token| !matches!(token, TokenTree::Punct(end) if end.as_char() == ';'))
        {
            match token {
                TokenTree::Group(group) if group.delimiter() == Delimiter::Bracket => {
                    learned = Learned::read(group.stream())
                }
                _ => runtime.extend([token]),
            }
        }
        Self { form, runtime, learned, tokens: input.collect(), tool: None }
    }

    fn expand(&self) -> TokenStream {
        self.compile(&mut Stages::default()).map(|compiled| compiled.function).unwrap_or_else(|stop| {
            match self.learned.retries(stop) {
                Ok(retries) => self.again(&retries),
                Err(error) => {
                    let error = error.into_compile_error();
                    // An editor can still complete and resolve names in it.
                    let (runtime, body) = (&self.runtime, &self.tokens);
                    let kept = (self.form == Inline::Block && limits::check(body.clone()).is_ok())
                        .then(|| quote!(#[cfg(rust_analyzer)] #runtime::__private::kept_for_editor!(#body);));
                    quote!({ #kept #error })
                }
            }
        })
    }

    /// The next expansions. They stand in a block, which would drop the temporaries of a `genexpr!`'s first iterable too
    /// soon, so that is evaluated outside it.
    fn again(&self, retries: &[Retry]) -> TokenStream {
        let (runtime, name) = (&self.runtime, Ident::new(self.form.name(), Span::call_site()));
        let calls = |tokens: &TokenStream| {
            let call = |Retry { predicate, learned }: &Retry| quote!(#[cfg(#predicate)] { #runtime::__private::#name!(#runtime [#learned]; #tokens) });
            retries.iter().map(call).collect::<TokenStream>()
        };
        let first = syntax::path(Names::new(self.tokens.clone(), Vec::new()).fresh("iterable"));
        let mut clauses = self.tokens.clone();
        inline::take_pinned(&mut clauses);
        match inline::expression(clauses, &first) {
            Ok((iterable, _)) if self.form == Inline::Expression => {
                let calls =
                    calls(&macros::with_first_iterable(inline::with_first_grouped(self.tokens.clone()), &first));
                quote!((match #runtime::__private::IntoIterator::into_iter(#iterable) { #first => { #calls } }))
            }
            _ => {
                let calls = calls(&self.tokens);
                quote!({ #calls })
            }
        }
    }

    fn compile(&self, stages: &mut Stages) -> Result<Compiled, Stop> {
        let mut tokens = pipeline::admit(self.tokens.clone(), true)?;
        let pinned = inline::take_pinned(&mut tokens);
        if self.form == Inline::Block {
            return self.machine(inline::block(tokens)?, &self.tokens, pinned, stages);
        }
        let (first, runtime) = (Names::new(tokens.clone(), Vec::new()).fresh("first"), &self.runtime);
        let (iterable, body) = inline::expression(tokens.clone(), &syntax::path(first.clone()))?;
        let Compiled { function: machine, description } =
            self.machine(body, &quote!(#first #tokens), pinned, stages)?;
        let function = quote!((match #runtime::__private::IntoIterator::into_iter(#iterable) { #first => #machine }));
        Ok(Compiled { function, description })
    }

    fn machine(
        &self,
        mut body: Block,
        source: &TokenStream,
        pinned: bool,
        stages: &mut Stages,
    ) -> Result<Compiled, Stop> {
        let mut answers = self.learned.answers.iter().copied();
        let mut oracle = |predicate: &Meta| self.tool.map(|(_, cfg)| cfg(predicate)).or_else(|| answers.next());
        let mut configure = Configure::new(&mut oracle);
        configure.visit_block_mut(&mut body);
        let is_async = inline::take_async(&mut body);
        let yields = pipeline::open(&mut body, &mut configure, None, is_async)?;
        let options = Options { pinned, runtime: self.runtime.clone(), ..options::defaults() };
        let edition = self.tokens.clone().into_iter().next().map_or(Edition::E2024, |first| Edition::of(first.span()));
        let edition = self.tool.map_or(edition, |(given, _)| given);
        let new_unit = || {
            Unit::new(
                options.clone(),
                inline::signature(&body, is_async),
                edition,
                source,
                self.learned.contexts.clone(),
            )
        };
        let (mut survey, mut unit) = (new_unit(), Unit { yields, ..new_unit() });

        // A trial run of name resolution finds the names from outside. Only they keep their spelling in `resolved`.
        let mut resolved = body.clone();
        let undeclared = resolve::resolve(Vec::new(), &mut resolved, &mut survey)?;
        let (variables, others): (Vec<_>, Vec<_>) =
            undeclared.into_iter().partition(|used| captures::is_variable(&used.name, used.is_read, &body));
        // The closure captures a namesake by itself, as it does what an outer macro names.
        let has_namesake = variables.iter().any(|variable| variable.has_namesake);
        let variables: Vec<Ident> = variables.into_iter().map(|variable| variable.name).collect();
        // As in a closure, a variable that the body assigns must be `mut`, and then counts as changed.
        let resolved = syntax::block_expr(resolved);
        let is_changed = |name: &Ident, part: fn(&Expr) -> &Expr| {
            point::contains(&resolved, &|expr| changed_place(expr).map(part).and_then(syntax::as_ident) == Some(name))
        };
        let assigned: Vec<&Ident> = variables.iter().filter(|name| is_changed(name, syntax::bare)).collect();
        unit.changed_captures = variables.iter().filter(|name| is_changed(name, syntax::place_root)).cloned().collect();
        let changes = quote!(#(let _ = &mut #assigned;)*);
        // A name with a capital is taken for an item, and may still be a variable.
        let is_item =
            |name: &String| name.contains(char::is_uppercase) && !["Some", "None", "Ok", "Err"].contains(&&**name);
        let names_no_more = !survey.has_foreign_macros && !survey.vars.free.iter().any(is_item);
        let may_name_variable = has_namesake || !variables.is_empty() && may_call_outer_macro(&body);
        unit.captured = match (others.is_empty() && !has_namesake, may_name_variable) {
            (true, false) if names_no_more => Captured::Nothing,
            (_, false) => Captured::Unknown,
            (false, true) if assigned.is_empty() => Captured::Unchanged,
            (_, true) => Captured::NothingVisible,
        };

        let mut description = Description::empty(format!("<{}>", self.form.name()), self.tool.is_some());
        let arguments = variables.into_iter().map(syntax::binding).collect();
        let code = pipeline::run(arguments, body, Some(&mut description), &mut unit, stages)?.code;
        Ok(Compiled { function: quote!({ #changes #code }), description })
    }
}
