//! Opened macros. The tree spells `name!(tokens)` as the call `name!(skeleton)[kind](arguments)`, so that visitors see
//! the arguments as expressions.
//!
//! For a macro that we know, the skeleton has a `_` where each argument stood. Arguments beyond those are the names
//! that its format string captures. For any other macro the skeleton is the tokens as written, and the arguments are
//! the variables that it may use: see [`Mention`].

use std::collections::BTreeSet;

use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};
use syn::{Expr, Macro};

use crate::ir::Unit;
use crate::ir::vars::{Kind, Origin, Var, VarId, Vars};
use crate::names::{generated_at, respanned};
use crate::syntax::{self, template};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum MacroKind {
    Yield,
    YieldFrom,
    Raise,
    Try,
    Finally,
    CatchExit,
    /// It borrows all its arguments, and drops their temporaries itself.
    Format,
    /// Like `Format`, but their temporaries outlive it. `before` of them come before the format string.
    Write {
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
    /// `gen_block!` or `genexpr!`. Its last argument is a `move` closure with its body. Before that stands the first
    /// iterable of a `genexpr!`, whose place in the skeleton is the invisible group after the first `in`.
    Inline,
    /// It evaluates none of its tokens.
    Constant,
    Foreign,
    /// One of the runtime's, which a pass has written. It evaluates its arguments in order, and runs nothing else.
    Generated,
    /// The same, but it never returns.
    Unreachable,
    /// The same, but it only takes the types of its arguments.
    TypesOnly,
    /// The runtime's `either!`. Its two arguments do the same to every variable, and one of them runs.
    Either,
}

const KINDS: [MacroKind; 21] = {
    use MacroKind::*;
    let (writes, asserts) = ([Write { before: 0 }, Write { before: 1 }], [Assert { before: 1 }, Assert { before: 2 }]);
    [
        Yield,
        YieldFrom,
        Raise,
        Try,
        Finally,
        CatchExit,
        Format,
        writes[0],
        writes[1],
        Panic,
        asserts[0],
        asserts[1],
        Values,
        Matches,
        Inline,
        Constant,
        Foreign,
        Generated,
        Unreachable,
        TypesOnly,
        Either,
    ]
};

impl MacroKind {
    /// What a macro's name suggests. Where a pass relies on one being std's, it calls [`rely_on`].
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
            "format" | "print" | "println" | "eprint" | "eprintln" => Self::Format,
            "format_args" => Self::Write { before: 0 },
            "write" | "writeln" => Self::Write { before: 1 },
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

    /// Whether it has the name and the syntax of one of std's.
    pub fn is_std(self) -> bool {
        use MacroKind::*;
        matches!(self, Format | Write { .. } | Panic | Assert { .. } | Values | Matches | Constant)
    }
}

pub fn open(mac: Macro, kind: MacroKind, arguments: Vec<Expr>) -> Expr {
    let tag = KINDS.iter().position(|&known| known == kind).unwrap_or_default();
    let tag = syn::Lit::new(proc_macro2::Literal::usize_unsuffixed(tag));
    let callee = syn::ExprIndex {
        attrs: Vec::new(),
        expr: Box::new(Expr::Macro(syn::ExprMacro { attrs: Vec::new(), mac })),
        bracket_token: Default::default(),
        index: Box::new(Expr::Lit(syn::ExprLit { attrs: Vec::new(), lit: tag })),
    };
    syntax::call(Expr::Index(callee), arguments)
}

pub fn opened(expr: &Expr) -> Option<(MacroKind, &Macro)> {
    let Expr::Call(syn::ExprCall { func, .. }) = expr else { return None };
    let Expr::Index(syn::ExprIndex { expr: callee, index, .. }) = &**func else { return None };
    let (Expr::Macro(callee), Expr::Lit(syn::ExprLit { lit: syn::Lit::Int(tag), .. })) = (&**callee, &**index) else {
        return None;
    };
    Some((*KINDS.get(tag.base10_parse::<usize>().ok()?)?, &callee.mac))
}

pub fn kind(expr: &Expr) -> Option<MacroKind> {
    opened(expr).map(|(kind, _)| kind)
}

pub fn is_foreign(expr: &Expr) -> bool {
    kind(expr) == Some(MacroKind::Foreign)
}

/// Whether `expr` is `assert_eq!` or `assert_ne!`. Each is a bare `match`, so the temporaries of its two sides outlive it.
pub fn is_comparison(expr: &Expr) -> bool {
    matches!(opened(expr), Some((MacroKind::Assert { before: 2 }, mac)) if !syntax::last_name(&mac.path).starts_with("debug_"))
}

/// A call of the runtime's macro `name`, whose errors point at `span`. The analysis sees only its `arguments`.
pub fn generated(rt: &Ident, name: &str, span: Span, skeleton: TokenStream, arguments: Vec<Expr>) -> Expr {
    open(runtime_macro(rt, name, span, skeleton), MacroKind::Generated, arguments)
}

/// `value`, passed through the runtime's macro `name`.
pub fn through(rt: &Ident, name: &str, span: Span, value: Expr) -> Expr {
    generated(rt, name, span, quote::quote!(_), vec![value])
}

/// Passes `value` through the runtime's check `name`, whose error points at its start.
pub fn check_value(rt: &Ident, name: &str, value: &mut Expr) {
    let span = generated_at(syntax::first_span(value));
    *value = through(rt, name, span, syntax::take(value));
}

/// Makes the macro `call` the statement of the runtime's check `name`, which is also given the `used` variables.
pub fn check_statement(rt: &Ident, name: &str, call: &mut Expr, used: &[Ident]) {
    let span = place_of(call);
    *call = generated(rt, name, span, quote::quote!({ _; } #(#used),*), vec![syntax::take(call)]);
}

/// As `through`, for a macro that never returns.
pub fn diverging(rt: &Ident, name: &str, span: Span, value: Expr) -> Expr {
    open(runtime_macro(rt, name, span, quote::quote!(_)), MacroKind::Unreachable, vec![value])
}

pub fn types_only(rt: &Ident, name: &str, skeleton: TokenStream, arguments: Vec<Expr>) -> Expr {
    types_only_at(rt, name, Span::call_site(), skeleton, arguments)
}

pub fn types_only_at(rt: &Ident, name: &str, span: Span, skeleton: TokenStream, arguments: Vec<Expr>) -> Expr {
    open(runtime_macro(rt, name, span, skeleton), MacroKind::TypesOnly, arguments)
}

pub fn either(rt: &Ident, question: &Ident, if_yes: Expr, if_no: Expr) -> Expr {
    let choice = runtime_macro(rt, "either", Span::call_site(), quote::quote!(#question, _, _));
    open(choice, MacroKind::Either, vec![if_yes, if_no])
}

pub fn unreachable(rt: &Ident) -> Expr {
    open(runtime_macro(rt, "unreachable", Span::call_site(), TokenStream::new()), MacroKind::Unreachable, Vec::new())
}

fn runtime_macro(rt: &Ident, name: &str, span: Span, tokens: TokenStream) -> Macro {
    let (rt, name) = (respanned(rt, span), Ident::new(name, span));
    syn::parse_quote_spanned!(span=> #rt::#name!(#tokens))
}

/// Has rustc confirm that the macro `expr` is std's, if it is taken for that.
pub fn rely_on(expr: &Expr, unit: &mut Unit) {
    if let Some(path) = std_path(expr) {
        unit.guesses.macros.add(path);
    }
}

/// The path of a macro that is taken for std's.
pub fn std_path(expr: &Expr) -> Option<&syn::Path> {
    opened(expr).filter(|(kind, _)| kind.is_std()).map(|(_, mac)| &mac.path)
}

/// `value` as the tail of a block. In 2024 that is a scope for its temporaries, and for its operands with them.
pub fn as_tail(rt: &Ident, value: Expr) -> Expr {
    through(rt, "as_tail", Span::call_site(), value)
}

/// The operand of an [`as_tail`].
pub fn kept_as_tail(expr: &Expr) -> Option<&Expr> {
    passed_on(expr).filter(|_| opened(expr).is_some_and(|(_, mac)| syntax::last_name(&mac.path) == "as_tail"))
}

/// The operand that `expr` gives, if it only checks that operand's coercion or keeps it a tail.
pub fn passed_on(expr: &Expr) -> Option<&Expr> {
    let (Some((MacroKind::Generated, mac)), Expr::Call(call)) = (opened(expr), expr) else { return None };
    call.args.first().filter(|_| ["coerced", "as_tail"].contains(&&*syntax::last_name(&mac.path)))
}

/// If `expr` is a foreign macro, rustc's error for a jump that it hides then names the remedy.
pub fn name_jump_remedy(expr: &mut Expr, rt: &Ident) {
    // rustc names only the innermost and the outermost macro. With the user's span, ours is the outermost.
    if let Some((MacroKind::Foreign, mac)) = opened(expr) {
        let span = syn::spanned::Spanned::span(&mac.path);
        *expr = through(rt, "if_it_hides_a_jump__write_it_out_or_use_generator_pinned", span, syntax::take(expr));
    }
}

/// Where errors about the macro `expr` should point.
pub fn place_of(expr: &Expr) -> Span {
    opened(expr).map_or_else(Span::call_site, |(_, mac)| generated_at(syn::spanned::Spanned::span(&mac.path)))
}

/// The method that `expr` calls on its first argument, if it is a `write!`.
pub fn writer_method(expr: &Expr) -> Option<Ident> {
    (kind(expr) == Some(MacroKind::Write { before: 1 })).then(|| Ident::new("write_fmt", place_of(expr)))
}

/// The foreign macro that `value` is, under any checks.
pub fn as_foreign(value: &Expr) -> Option<&Expr> {
    let mut value = syntax::bare(value);
    while let (Some(MacroKind::Generated), Expr::Call(checked)) = (kind(value), value)
        && let Some(inner) = checked.args.first()
    {
        value = inner;
    }
    (kind(value) == Some(MacroKind::Foreign)).then_some(value)
}

/// The foreign macro that `expr` is a cast of. It may hide a literal, which takes its type only from a cast beside it.
pub fn under_cast(expr: &mut Expr) -> Option<&mut Expr> {
    let Expr::Cast(cast) = expr else { return None };
    Some(syntax::unsigned(&mut cast.expr)).filter(|operand| kind(operand) == Some(MacroKind::Foreign))
}

/// Whether `value` is a macro that could stand for a place which the body may change.
pub fn may_be_mutable_place(value: &Expr, unit: &Unit) -> bool {
    let can_change = |var: &Var| var.mutability.is_some() || matches!(var.kind, Kind::MutRef | Kind::Unknown);
    as_foreign(value)
        .is_some_and(|call| unit.has_unsafe || unit.vars.named_in(call).iter().any(|&var| can_change(&unit.vars[var])))
}

/// A variable for a temporary that may be borrowed. If a macro stands for a place, a change to a copy of that would be
/// lost. So its variable is immutable, and named for rustc's error to give the remedy.
pub fn holder_of(value: &Expr, hint: &str, unit: &Unit) -> Var {
    if !may_be_mutable_place(value, unit) {
        return Var::temporary(hint).mutable();
    }
    // rustc prints the name only if the user seems to have written it.
    let span =
        opened(syntax::bare(value)).map_or_else(Span::call_site, |(_, mac)| syn::spanned::Spanned::span(&mac.path));
    let name = Ident::new("value_of_a_macro_so_write_it_out_or_bind_it_with_let_mut", span);
    Var::new(name, Origin::Temporary)
}

pub fn is_hole(token: &TokenTree) -> bool {
    matches!(token, TokenTree::Ident(ident) if ident == "_")
}

/// Whether `expr` is a jump or a panic.
pub fn diverges(expr: &Expr) -> bool {
    let expr = syntax::bare(expr);
    matches!(expr, Expr::Return(_) | Expr::Break(_) | Expr::Continue(_))
        || matches!(kind(expr), Some(MacroKind::Panic | MacroKind::Unreachable))
}

/// How a macro that we cannot see into comes to have a variable among its arguments.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mention {
    /// A token names it where a variable usually stands.
    Likely,
    /// A token names it before a colon, where it may as well be the name of a field.
    Possible,
    /// A token has its name, but stands where a field or a part of a path does.
    Unlikely,
    /// The macro is defined in the body, and names it there.
    InDefinition,
}

impl Mention {
    /// The argument that records this mention of the variable `name`.
    pub fn argument(self, name: Ident) -> Expr {
        let name = syntax::path(name);
        match self {
            Self::Likely => name,
            Self::Possible => template!({ [__0] }, name),
            Self::Unlikely => template!({ &__0 }, name),
            Self::InDefinition => template!({ (__0,) }, name),
        }
    }

    pub fn is_likely((mention, _): &(Self, &Expr)) -> bool {
        matches!(mention, Self::Likely | Self::InDefinition)
    }

    /// What `argument` records.
    pub fn of(argument: &Expr) -> (Self, &Expr) {
        match argument {
            Expr::Array(array) if !array.elems.is_empty() => (Self::Possible, &array.elems[0]),
            Expr::Reference(name) => (Self::Unlikely, &name.expr),
            Expr::Tuple(tuple) if !tuple.elems.is_empty() => (Self::InDefinition, &tuple.elems[0]),
            name => (Self::Likely, name),
        }
    }
}

/// The parts of `var` that the foreign macro `call` is likely to use: a field each, or an empty path for the whole.
pub fn fields_given(call: &Expr, var: VarId, vars: &Vars) -> Vec<Vec<syn::Member>> {
    let (Some((_, mac)), Expr::Call(opened)) = (opened(call), call) else { return Vec::new() };
    let count = |wanted: Mention| {
        let mentions = opened.args.iter().map(Mention::of);
        mentions.filter(|(mention, name)| *mention == wanted && vars.of_expr(name) == Some(var)).count()
    };
    let mut parts = parts_named(&mac.tokens, &vars[var].spelling, count(Mention::Likely));
    if count(Mention::InDefinition) > 0 {
        parts.extend(vars[var].usage.in_definitions.iter().cloned());
    }
    parts
}

/// The variables that the foreign macro `call` is given whole, by a `wanted` mention. It could bind their names anew.
pub fn given_whole(call: &Expr, wanted: Mention, vars: &Vars) -> BTreeSet<VarId> {
    let (Some(MacroKind::Foreign), Expr::Call(opened)) = (kind(call), call) else { return BTreeSet::new() };
    let is_whole = |&var: &VarId| wanted != Mention::Likely || fields_given(call, var, vars).iter().any(Vec::is_empty);
    let names = opened.args.iter().map(Mention::of).filter(|(mention, _)| *mention == wanted);
    names
        .filter_map(|(_, name)| vars.of_expr(name))
        .filter(is_whole)
        .filter(|&var| vars[var].spelling != "self")
        .collect()
}

/// As `fields_given`, for tokens that have `name` in `count` places.
pub fn parts_named(tokens: &TokenStream, name: &Ident, count: usize) -> Vec<Vec<syn::Member>> {
    match syntax::fields_after(tokens.clone(), name) {
        _ if count == 0 => Vec::new(),
        fields if fields.len() == count => fields.into_iter().map(|field| vec![field]).collect(),
        _ => vec![Vec::new()],
    }
}

/// Notes the variables that a `macro_rules!` names, in a last token of its own.
pub fn note_variables(definition: &mut Macro, names: impl Iterator<Item = Ident>) {
    definition.tokens.extend(quote::quote!([#(#names)*]));
}

/// Undoes `note_variables`.
pub fn take_variables(definition: &mut Macro) -> Vec<Ident> {
    let mut tokens: Vec<TokenTree> = std::mem::take(&mut definition.tokens).into_iter().collect();
    let noted = tokens.pop();
    definition.tokens = tokens.into_iter().collect();
    let Some(TokenTree::Group(noted)) = noted else { return Vec::new() };
    noted.stream().into_iter().filter_map(|token| syn::parse2(token.into()).ok()).collect()
}

/// The tokens of a `genexpr!`, from its skeleton and with `first` as its first iterable.
pub fn with_first_iterable(skeleton: TokenStream, first: &Expr) -> TokenStream {
    let mut tokens: Vec<TokenTree> = skeleton.into_iter().collect();
    if let Some(hole) = tokens.iter_mut().skip_while(|token| !syntax::is_in(token)).nth(1) {
        *hole = Group::new(Delimiter::None, quote::quote!(#first)).into();
    }
    tokens.into_iter().collect()
}
