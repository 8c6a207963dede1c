//! What can be told about a macro call from its name and its tokens.

use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use quote::ToTokens;
use syn::parse::{ParseStream, Parser, discouraged::Speculative};
use syn::visit::Visit;
use syn::{Expr, Macro};

use crate::query::macros::MacroKind;

/// Whether a macro's arguments are code that this generator runs.
pub(super) fn runs_arguments(kind: MacroKind) -> bool {
    !matches!(kind, MacroKind::Inline | MacroKind::Constant)
}

/// Whether this `try_!` names an error type before its block.
pub(super) fn is_typed(call: &Macro) -> bool {
    let typed = |input: ParseStream| {
        input.parse::<syn::Type>()?;
        input.parse::<syn::Token![,]>()?;
        input.parse::<TokenStream>()
    };
    call.parse_body_with(typed).is_ok()
}

/// Rewrites `finally! { .. }` and its like as `finally!({ .. })`.
pub(super) fn brace_statements(call: &mut Macro) {
    if !is_typed(call) && call.parse_body::<syn::Block>().is_err() {
        call.tokens = Group::new(Delimiter::Brace, std::mem::take(&mut call.tokens)).into_token_stream();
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
        let kind = MacroKind::named(&call.path);
        self.0 += usize::from(matches!(kind, MacroKind::Yield | MacroKind::YieldFrom));
        if runs_arguments(kind) {
            map_arguments(call.tokens.clone(), &mut |argument| self.visit_expr(argument));
        }
    }
}

/// Passes each expression among a macro's arguments to `visit`, whatever separates them, and gives the result.
///
/// Arguments in which no token could affect control flow are not parsed.
pub(crate) fn map_arguments(tokens: TokenStream, visit: &mut dyn FnMut(&mut Expr)) -> TokenStream {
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
                    crate::syntax::regrouped(&group, map_arguments(group.stream(), visit)).to_tokens(&mut mapped);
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
