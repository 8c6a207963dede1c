//! Reads the tokens of `gen_block!` and `genexpr!` as a body.

use proc_macro2::{Delimiter, Group, Span, TokenStream, TokenTree};
use quote::{quote, quote_spanned};
use syn::parse::{ParseStream, Parser};
use syn::visit::{self, Visit};
use syn::{Block, Error, Expr, Pat, Stmt, Token, parse_quote};

use crate::ir::signature::{Interface, Signature};
use crate::query::macros::{self, MacroKind};
use crate::query::point::{Point, PointKind};
use crate::syntax;

/// Takes the word off `gen_block!(pinned { .. })` or `genexpr!(pinned, ..)`, and says whether it was there.
pub fn take_pinned(tokens: &mut TokenStream) -> bool {
    let parts: Vec<TokenTree> = tokens.clone().into_iter().collect();
    let rest = match parts.as_slice() {
        [TokenTree::Ident(word), ..] if word != "pinned" => return false,
        [TokenTree::Ident(_), block @ TokenTree::Group(body)] if body.delimiter() == Delimiter::Brace => quote!(#block),
        [TokenTree::Ident(_), TokenTree::Punct(comma), rest @ ..] if comma.as_char() == ',' => quote!(#(#rest)*),
        _ => return false,
    };
    *tokens = rest;
    true
}

/// The body of `gen_block! { .. }` or `gen_block!({ .. })`.
pub fn block(tokens: TokenStream) -> syn::Result<Block> {
    let first = tokens.clone().into_iter().next().map_or_else(Span::call_site, |first| first.span());
    let mut stmts = Block::parse_within.parse2(tokens)?;
    match stmts.as_mut_slice() {
        [Stmt::Expr(Expr::Block(inner), None)] if inner.label.is_none() => Ok(match inner.block.stmts.len() {
            // The user's own braces around one expression would be called needless where this block ends up.
            1 => syntax::braces(std::mem::take(&mut inner.block.stmts)),
            _ => syntax::take_block(&mut inner.block),
        }),
        [_] => Ok(syntax::braces(stmts)),
        // A block's braces decide when the temporaries of its tail are dropped.
        _ => Ok(Block { brace_token: syn::token::Brace(first), stmts }),
    }
}

/// Takes the `async` off the body of `gen_block!(async { .. })`, and says whether there was one.
pub fn take_async(body: &mut Block) -> bool {
    let [Stmt::Expr(Expr::Async(inner), None)] = body.stmts.as_mut_slice() else { return false };
    *body = syntax::braces(std::mem::take(&mut inner.block.stmts));
    true
}

/// The first iterable of a `genexpr!`, and the body that loops over `first` in its place.
pub fn expression(tokens: TokenStream, first: &Expr) -> syn::Result<(Expr, Block)> {
    let mut parts = clauses(tokens).into_iter();
    let element: Expr = syn::parse2(parts.next().unwrap_or_default())?;
    let span = syn::spanned::Spanned::span(&element);
    let (mut first_iterable, mut heads) = (None, Vec::new());
    for clause in parts {
        let head = |input: ParseStream<'_>| {
            if first_iterable.is_some() && input.parse::<Option<Token![if]>>()?.is_some() {
                let cond = input.parse()?;
                // As a tree it is printed with the parentheses that a struct needs there.
                let (attrs, if_token, then_branch) = (Vec::new(), Default::default(), syntax::braces(Vec::new()));
                let test = syn::ExprIf { attrs, if_token, cond, then_branch, else_branch: None };
                let mut tokens: Vec<TokenTree> = quote!(#test).into_iter().collect();
                tokens.pop();
                return Ok(tokens.into_iter().collect());
            }
            input.parse::<Token![for]>()?;
            let pat = Pat::parse_multi_with_leading_vert(input)?;
            input.parse::<Token![in]>()?;
            let iterable: Expr = input.parse()?;
            if first_iterable.is_some() {
                return Ok(quote!(for #pat in (#iterable)));
            }
            first_iterable = Some(iterable);
            Ok(quote!(for #pat in #first))
        };
        heads.push(head.parse2(clause)?);
    }
    let missing = "a generator expression needs a `for`, as in `genexpr!(x * x for x in 0..9 if x > 2)`";
    let first_iterable = first_iterable.ok_or_else(|| Error::new(Span::call_site(), missing))?;
    let body = heads.iter().rfold(quote_spanned!(span=> yield_!(#element);), |body, head| quote!(#head { #body }));
    Ok((first_iterable, syn::parse2(quote!({ #body }))?))
}

/// The tokens of a `genexpr!`, with its first iterable in an invisible group.
pub fn with_first_grouped(tokens: TokenStream) -> TokenStream {
    let mut parts = clauses(tokens);
    if let Some(clause) = parts.get_mut(1) {
        let mut head: Vec<TokenTree> = std::mem::take(clause).into_iter().collect();
        let iterable = head.split_off(head.iter().position(syntax::is_in).map_or(0, |at| at + 1));
        clause.extend(head.into_iter().chain([Group::new(Delimiter::None, iterable.into_iter().collect()).into()]));
    }
    parts.into_iter().collect()
}

/// Splits before each `for` and each `if` that follows a whole expression.
fn clauses(tokens: TokenStream) -> Vec<TokenStream> {
    let mut parts = vec![TokenStream::new()];
    let mut expects_operand = true;
    let tokens: Vec<TokenTree> = tokens.into_iter().collect();
    for (at, token) in tokens.iter().enumerate() {
        let is_word =
            |words: &[&str]| matches!(&token, TokenTree::Ident(ident) if words.iter().any(|word| ident == word));
        if is_word(&["for"]) || is_word(&["if"]) && !expects_operand {
            parts.push(TokenStream::new());
        }
        // A range may end at its dots, and an expression at its `?` or at the `>` of a type.
        let is_operator = matches!(&token, TokenTree::Punct(punct) if !".?>".contains(punct.as_char()) || starts_with_if_else(&tokens[at + 1..]));
        expects_operand = is_operator || is_word(&["else", "in", "if"]);
        parts.last_mut().into_iter().for_each(|part| part.extend([token.clone()]));
    }
    parts
}

fn starts_with_if_else(tokens: &[TokenTree]) -> bool {
    let has_else = |input: ParseStream<'_>| {
        let branch: syn::ExprIf = input.parse()?;
        input.parse::<TokenStream>().map(|_| branch.else_branch.is_some())
    };
    matches!(tokens.first(), Some(TokenTree::Ident(word)) if word == "if")
        && has_else.parse2(tokens.iter().cloned().collect()).unwrap_or(false)
}

/// The signature of an inline generator, from its opened body.
///
/// If it can raise and yields an `Ok(..)` or an `Err(..)`, its error is its last item, as in a function that returns
/// an iterator over results.
pub fn signature(body: &Block, is_async: bool) -> Signature {
    #[derive(Default)]
    struct Survey {
        raises: bool,
        yields_results: bool,
        returns_value: bool,
    }
    impl Visit<'_> for Survey {
        fn visit_expr(&mut self, expr: &Expr) {
            match expr {
                Expr::Closure(_) | Expr::Async(_) => return,
                Expr::Try(_) => self.raises = true,
                Expr::Return(syn::ExprReturn { expr: Some(value), .. }) if is_call_of(value, &["Err"]) => {
                    self.raises = true
                }
                Expr::Return(syn::ExprReturn { expr: Some(_), .. }) => self.returns_value = true,
                Expr::Call(call) if Point::of(expr).is_some_and(|point| point.kind == PointKind::Yield) => {
                    self.yields_results |= call.args.iter().any(|value| is_call_of(value, &["Ok", "Err"]));
                }
                _ => self.raises |= matches!(macros::kind(expr), Some(MacroKind::Raise | MacroKind::Foreign)),
            }
            visit::visit_expr(self, expr);
        }

        fn visit_item(&mut self, _: &syn::Item) {}
    }
    let mut survey = Survey::default();
    survey.visit_block(body);
    let yields_results = survey.raises && survey.yields_results;
    let returns = !yields_results && (survey.returns_value || has_value(body));
    let mut signature = plain_signature();
    signature.returns = returns.then(|| parse_quote!(_));
    if yields_results {
        signature.interface = Interface::Iterator;
        signature.yields = parse_quote!(::core::result::Result<_, _>);
        signature.yields_results = true;
    }
    if is_async {
        return Signature { interface: Interface::Iterator, is_async, returns: None, clone: false, ..signature };
    }
    signature
}

/// The signature of an inline generator that neither raises nor returns a value.
pub fn plain_signature() -> Signature {
    Signature {
        function: None,
        receiver: None,
        generics: Vec::new(),
        has_type_parameters: false,
        has_several_lifetimes: false,
        interface: Interface::Generator,
        boxed: false,
        alias: None,
        is_async: false,
        is_unpin: false,
        yields: parse_quote!(_),
        input: None,
        returns: None,
        error: None,
        lent: None,
        yields_results: false,
        clone: true,
        debug: true,
        snapshot: false,
    }
}

fn is_call_of(expr: &Expr, names: &[&str]) -> bool {
    names.iter().any(|name| syntax::argument_of(expr, name).is_some())
}

/// Whether a block's tail could be something other than `()`.
fn has_value(block: &Block) -> bool {
    match block.stmts.last() {
        Some(Stmt::Expr(Expr::Loop(endless), None)) => {
            let gives_value = |expr: &Expr| matches!(expr, Expr::Break(jump) if jump.expr.is_some());
            crate::query::point::contains(&syntax::block_expr(endless.body.clone()), &gives_value)
        }
        Some(Stmt::Expr(tail, None)) => {
            let is_yield = Point::of(tail).is_some_and(|point| point.kind == PointKind::Yield);
            !is_yield && !macros::diverges(tail) && !matches!(tail, Expr::ForLoop(_) | Expr::While(_))
        }
        _ => false,
    }
}
