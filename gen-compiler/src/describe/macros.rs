//! What can be told about a macro call from its name and its tokens.

use proc_macro2::{Group, TokenStream, TokenTree};
use quote::ToTokens;
use syn::parse::{ParseStream, Parser, discouraged::Speculative};
use syn::visit::Visit;
use syn::{Expr, Macro};

/// The names of std's macros that neither return nor always panic.
const PLAIN_MACROS: &str = "assert assert_eq assert_ne cfg column concat dbg debug_assert debug_assert_eq \
    debug_assert_ne env eprint eprintln file format format_args include_bytes include_str line matches module_path \
    option_env pin print println vec write writeln";

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Yield,
    YieldFrom,
    Raise,
    Try,
    CatchExit,
    Finally,
    /// Its tokens are not code of this generator.
    Foreign,
    Panic,
    Plain,
    /// It may hide a `return Err(..)`, as `bail!` does.
    Unknown,
}

impl Kind {
    pub(super) fn of(call: &Macro) -> Self {
        call.path.segments.last().map_or(Self::Unknown, |last| Self::named(&last.ident.to_string()))
    }

    fn named(name: &str) -> Self {
        match name {
            "yield_" => Self::Yield,
            "yield_from" => Self::YieldFrom,
            "raise" => Self::Raise,
            "try_" => Self::Try,
            "catch_exit" => Self::CatchExit,
            "finally" => Self::Finally,
            "gen_block" | "genexpr" | "stringify" => Self::Foreign,
            "panic" | "todo" | "unimplemented" | "unreachable" => Self::Panic,
            _ if PLAIN_MACROS.split(' ').any(|plain| plain == name) => Self::Plain,
            _ => Self::Unknown,
        }
    }
}

/// Counts the yields in the syntax that it visits.
#[derive(Default)]
pub(super) struct YieldCount(usize);

impl YieldCount {
    pub(super) fn of(expr: &Expr) -> usize {
        let mut count = Self::default();
        count.visit_expr(expr);
        count.0
    }
}

impl Visit<'_> for YieldCount {
    fn visit_item(&mut self, _: &syn::Item) {}

    fn visit_expr_yield(&mut self, expr: &syn::ExprYield) {
        self.0 += 1;
        syn::visit::visit_expr_yield(self, expr);
    }

    fn visit_macro(&mut self, call: &Macro) {
        let kind = Kind::of(call);
        self.0 += usize::from(matches!(kind, Kind::Yield | Kind::YieldFrom));
        if kind != Kind::Foreign {
            map_arguments(call.tokens.clone(), &mut |argument| self.visit_expr(argument));
        }
    }
}

/// Passes each expression among a macro's arguments to `visit`, whatever separates them, and gives the result.
///
/// Arguments in which no token could affect control flow are not parsed.
pub(super) fn map_arguments(tokens: TokenStream, visit: &mut dyn FnMut(&mut Expr)) -> TokenStream {
    if !may_affect_flow(tokens.clone()) {
        return tokens;
    }
    let map = |input: ParseStream| {
        let mut mapped = TokenStream::new();
        while !input.is_empty() {
            let attempt = input.fork();
            if let Ok(mut argument) = attempt.parse::<Expr>() {
                input.advance_to(&attempt);
                visit(&mut argument);
                argument.to_tokens(&mut mapped);
                continue;
            }
            match input.parse()? {
                TokenTree::Group(group) => {
                    let mut inner = Group::new(group.delimiter(), map_arguments(group.stream(), visit));
                    inner.set_span(group.span());
                    inner.to_tokens(&mut mapped);
                }
                token => token.to_tokens(&mut mapped),
            }
        }
        Ok(mapped)
    };
    map.parse2(tokens.clone()).unwrap_or(tokens)
}

fn may_affect_flow(tokens: TokenStream) -> bool {
    tokens.into_iter().any(|token| match token {
        TokenTree::Group(group) => may_affect_flow(group.stream()),
        TokenTree::Punct(punct) => matches!(punct.as_char(), '?' | '!'),
        TokenTree::Ident(ident) => matches!(ident.to_string().as_str(), "break" | "continue" | "return" | "yield"),
        TokenTree::Literal(_) => false,
    })
}
