//! Opened macros. The tree spells `name!(tokens)` as the call `name!(skeleton)(arguments)`, so that visitors see the
//! arguments as expressions.
//!
//! For a macro that we know, the skeleton has a `_` where each argument stood. Arguments beyond those are the names
//! that its format string captures. For any other macro the skeleton is the tokens as written, and the arguments are
//! the names in them, and then in parentheses those that its definition names, if that is in the body.

use proc_macro2::{Delimiter, Ident, Literal, Spacing, TokenStream, TokenTree};
use syn::{Expr, Macro};

use crate::ir::vars::{Kind, Origin, VarId, Vars};
use crate::names::respanned;
use crate::syntax::{self, format};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum MacroKind {
    Yield,
    YieldFrom,
    Raise,
    Try,
    Finally,
    CatchExit,
    /// It borrows all its arguments. `before` of them come before the format string.
    Format {
        before: usize,
    },
    /// Like `Format`, but it never returns.
    Panic,
    /// Like `Format`, but the message is evaluated only on failure.
    Assert {
        before: usize,
    },
    /// It takes its arguments by value: `vec!` and `dbg!`.
    Values,
    /// Its one argument is the `match` that it stands for.
    Matches,
    /// Its one argument is a `move` closure with its body: `gen_block!` and `genexpr!`.
    Inline,
    /// It evaluates none of its tokens.
    Constant,
    Foreign,
}

impl MacroKind {
    pub fn named(path: &syn::Path) -> Self {
        let is_ours_or_std = match path.segments.first() {
            Some(first) if path.segments.len() > 1 => {
                ["std", "core", "alloc", "gen_runtime"].iter().any(|name| first.ident == name)
            }
            _ => true,
        };
        match syntax::last_name(path).as_str() {
            "yield_" => Self::Yield,
            "yield_from" => Self::YieldFrom,
            "gen_block" | "genexpr" => Self::Inline,
            _ if !is_ours_or_std => Self::Foreign,
            "raise" => Self::Raise,
            "try_" => Self::Try,
            "finally" => Self::Finally,
            "catch_exit" => Self::CatchExit,
            "format" | "format_args" | "print" | "println" | "eprint" | "eprintln" => Self::Format { before: 0 },
            "write" | "writeln" => Self::Format { before: 1 },
            "panic" | "unreachable" | "todo" | "unimplemented" => Self::Panic,
            "assert" | "debug_assert" => Self::Assert { before: 1 },
            "assert_eq" | "assert_ne" | "debug_assert_eq" | "debug_assert_ne" => Self::Assert { before: 2 },
            "vec" | "dbg" => Self::Values,
            "matches" => Self::Matches,
            "stringify" | "concat" | "cfg" | "env" | "option_env" | "file" | "line" | "column" | "module_path"
            | "include_str" | "include_bytes" | "compile_error" => Self::Constant,
            _ => Self::Foreign,
        }
    }

    /// Whether it is one of the forms that only a generator's body has.
    pub fn is_form(self) -> bool {
        matches!(self, Self::Yield | Self::YieldFrom | Self::Raise | Self::Try | Self::Finally | Self::CatchExit)
    }
}

/// An opened macro. One whose tokens did not parse as its name suggests is marked as foreign by `is_foreign`.
pub fn open(mac: Macro, is_foreign: bool, arguments: Vec<Expr>) -> Expr {
    let mut func = Expr::Macro(syn::ExprMacro { attrs: Vec::new(), mac });
    if is_foreign {
        func = Expr::Group(syn::ExprGroup { attrs: Vec::new(), group_token: Default::default(), expr: Box::new(func) });
    }
    syntax::call(func, arguments)
}

pub fn opened(expr: &Expr) -> Option<(MacroKind, &Macro)> {
    let Expr::Call(call) = expr else { return None };
    match (&*call.func, syntax::bare(&call.func)) {
        (Expr::Macro(inner), _) => Some((MacroKind::named(&inner.mac.path), &inner.mac)),
        (_, Expr::Macro(inner)) => Some((MacroKind::Foreign, &inner.mac)),
        _ => None,
    }
}

pub fn kind(expr: &Expr) -> Option<MacroKind> {
    opened(expr).map(|(kind, _)| kind)
}

/// Makes a foreign macro the argument of the runtime's macro `wrapper`.
pub fn call_through(expr: &mut Expr, rt: &Ident, wrapper: &str) {
    let (Some(MacroKind::Foreign), Expr::Call(call)) = (kind(expr), expr) else { return };
    let Expr::Macro(syn::ExprMacro { mac, .. }) = syntax::bare_mut(&mut call.func) else { return };
    // rustc names only the innermost and the outermost macro. With the user's span, ours is the outermost.
    let span = syn::spanned::Spanned::span(&mac.path);
    let (rt, wrapper) = (respanned(rt, span), Ident::new(wrapper, span));
    mac.tokens = quote::ToTokens::to_token_stream(mac);
    mac.path = syn::parse_quote_spanned!(span=> #rt::#wrapper);
}

/// A variable for a temporary that may be borrowed. A macro could stand for a part of a mutable variable that it names,
/// and a change to a copy of that would be lost. Its variable is immutable, and named for rustc's error to give the remedy.
pub fn holder_of(value: &Expr, hint: &str, vars: &mut Vars) -> VarId {
    let can_change = |var: &VarId| vars[*var].mutability.is_some() || vars[*var].kind == Kind::MutRef;
    match opened(syntax::bare(value)) {
        Some((MacroKind::Foreign, mac)) if vars.named_in(value).iter().any(can_change) => {
            let span = syn::spanned::Spanned::span(&mac.path);
            vars.add(Ident::new("value_of_a_macro_so_write_it_out_or_bind_it_with_let_mut", span), Origin::Temporary)
        }
        _ => vars.mutable_temporary(hint),
    }
}

/// How many of an opened macro's arguments were written out, and have a place in its skeleton.
pub fn written_arguments(mac: &Macro) -> usize {
    mac.tokens.clone().into_iter().filter(is_hole).count()
}

pub fn is_hole(token: &TokenTree) -> bool {
    matches!(token, TokenTree::Ident(ident) if ident == "_")
}

/// Whether `expr` is a jump or a panic.
pub fn diverges(expr: &Expr) -> bool {
    let expr = syntax::bare(expr);
    matches!(expr, Expr::Return(_) | Expr::Break(_) | Expr::Continue(_)) || kind(expr) == Some(MacroKind::Panic)
}

/// Receives a name that could be a variable, and whether a field of it follows. It may give a new spelling.
pub type Respell<'a> = &'a mut dyn FnMut(&Ident, bool) -> Option<Ident>;

/// Offers each name in unparsed tokens that could be a variable, those captured by strings included.
pub fn respell(tokens: TokenStream, respell_name: Respell<'_>) -> TokenStream {
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    let punct = |at: usize| match tokens.get(at) {
        Some(TokenTree::Punct(punct)) => Some((punct.as_char(), punct.spacing())),
        _ => None,
    };
    let is = |at: usize, wanted: char| punct(at).is_some_and(|(found, _)| found == wanted);
    let respelled = tokens.iter().enumerate().map(|(at, token)| match token {
        TokenTree::Group(group) => syntax::regrouped(group, respell(group.stream(), respell_name)),
        TokenTree::Ident(ident) => {
            let (before, twice_before) = (at.wrapping_sub(1), at.wrapping_sub(2));
            let is_member = is(before, '.') && !is(twice_before, '.') || is(before, ':') && is(twice_before, ':');
            let is_other = is(before, '\'') || is(before, '$') || is(at + 1, ':');
            let is_macro = punct(at + 1) == Some(('!', Spacing::Alone));
            let is_called =
                matches!(tokens.get(at + 3), Some(TokenTree::Group(g)) if g.delimiter() == Delimiter::Parenthesis);
            let has_field = punct(at + 1) == Some(('.', Spacing::Alone)) && !is_called;
            let is_variable = !is_member && !is_other && !is_macro;
            is_variable.then(|| respell_name(ident, has_field)).flatten().unwrap_or_else(|| ident.clone()).into()
        }
        TokenTree::Literal(literal) => respell_captures(literal, respell_name).into(),
        TokenTree::Punct(_) => token.clone(),
    });
    respelled.collect()
}

/// Offers each name that a string captures.
pub fn respell_captures(literal: &Literal, respell_name: Respell<'_>) -> Literal {
    let syn::Lit::Str(string) = syn::Lit::new(literal.clone()) else { return literal.clone() };
    let original = string.value();
    let mut text = original.clone();
    for at in format::captures(&original).into_iter().rev() {
        let Ok(mut name) =
            syn::parse::Parser::parse_str(<Ident as syn::ext::IdentExt>::parse_any, &original[at.clone()])
        else {
            continue;
        };
        name.set_span(literal.span());
        if let Some(new_name) = respell_name(&name, false) {
            text.replace_range(at, &new_name.to_string());
        }
    }
    if text == original { literal.clone() } else { syn::LitStr::new(&text, literal.span()).token() }
}
