//! Opens each macro call (see `query::macros`), numbers the yields, and refuses the forms that stand where they cannot.

use proc_macro2::{Ident, Span, TokenStream};
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::spanned::Spanned;
use syn::visit_mut::{self, VisitMut};
use syn::{Block, Error, Expr, Item, LitStr, Macro, Stmt};

use super::cfg::Configure;
use super::limits::{MAX_WRAPPERS, MAX_YIELDS};
use super::{arguments, canonical, select};
use crate::ir::Yield;
use crate::ir::snapshot::Sources;
use crate::query::macros::{self, MacroKind};
use crate::query::point::{self, Point, PointKind};
use crate::query::sources;
use crate::syntax;

/// Macros that are taken to declare items, which code on both sides of a yield must see. Emission confirms it.
const ITEM_MACROS: [&str; 3] = ["thread_local", "lazy_static", "bitflags"];

/// Whose code is being read.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Owner {
    Generator,
    /// A closure or the like, by its description.
    Other(&'static str),
    /// An inline generator, which is compiled by its own macro.
    Nested,
}

struct Opener<'a, 'b> {
    configure: &'a mut Configure<'b>,
    /// It is there if the generator is a `Snapshot`.
    sources: Option<&'a mut Sources>,
    is_async: bool,
    owner: Owner,
    yields: Vec<Yield>,
    /// The `finally!` blocks and the yielding guards.
    wrappers: Vec<Span>,
    /// The names that the body has defined as macros or modules, or has imported.
    own_names: Vec<Ident>,
    errors: Vec<Error>,
}

/// Gives the yields in source order, or all the misuses.
pub fn open(
    body: &mut Block,
    configure: &mut Configure<'_>,
    sources: Option<&mut Sources>,
    is_async: bool,
) -> syn::Result<Vec<Yield>> {
    let mut opener = Opener {
        configure,
        sources,
        is_async,
        owner: Owner::Generator,
        yields: Vec::new(),
        wrappers: Vec::new(),
        own_names: Vec::new(),
        errors: Vec::new(),
    };
    opener.visit_block_mut(body);
    if let Some(extra) = opener.yields.get(MAX_YIELDS) {
        let message = format!("a generator can have {MAX_YIELDS} yields: move some to another, and `yield_from!` it");
        opener.errors.push(Error::new(extra.span, message));
    }
    if let Some(&extra) = opener.wrappers.get(MAX_WRAPPERS) {
        let message = format!(
            "a generator can have {MAX_WRAPPERS} `finally!` blocks and guards that yield: move some to another, and `yield_from!` it"
        );
        opener.errors.push(Error::new(extra, message));
    }
    syntax::all_errors(opener.errors).map(|()| opener.yields)
}

impl Opener<'_, '_> {
    fn within(&mut self, owner: Owner, visit: impl FnOnce(&mut Self)) {
        let outer = self.owner;
        self.owner = if outer == Owner::Nested { outer } else { owner };
        visit(self);
        self.owner = outer;
    }

    /// Whether a form may stand here.
    fn allows(&mut self, name: &str, span: Span) -> bool {
        if let Owner::Other(place) = self.owner {
            let remedy = match place {
                "a closure" => "write a `for` loop instead, or make the closure return a `gen_block!`",
                _ => "move it out",
            };
            self.errors.push(Error::new(span, format!("`{name}` cannot be used in {place}: {remedy}")));
        }
        self.owner == Owner::Generator
    }

    fn point(&mut self, kind: PointKind, span: Span, operand: Expr) -> Expr {
        self.yields.push(Yield { span, handles: false, is_guarded: false, may_recurse: false, has_namesake: false });
        Point { kind, state: self.yields.len() as u32 }.with(span, [operand])
    }

    fn open_macro(&mut self, mut mac: Macro, is_statement: bool) -> Expr {
        if let Some(selection) = self.selection(&mac) {
            return selection;
        }
        let is_users =
            mac.path.segments.first().is_some_and(|first| self.own_names.iter().any(|own| own.unraw() == first.ident));
        let kind =
            Some(MacroKind::named(&mac.path)).filter(|kind| !(is_users && kind.is_std())).unwrap_or(MacroKind::Foreign);
        let span = mac.path.segments.last().map_or_else(Span::call_site, |segment| segment.ident.span());
        let name = format!("{}!", syntax::last_name(&mac.path));
        let is_ours = kind.is_form() && self.allows(&name, span);
        self.wrappers.extend((is_ours && kind == MacroKind::Finally).then_some(span));
        if is_ours && kind == MacroKind::Finally && !is_statement {
            self.errors.push(Error::new(
                span,
                "`finally!` is a statement: write `finally!({ .. });` in the block that it guards",
            ));
        }
        let (skeleton, mut arguments) = match arguments::parse(kind, &mac) {
            Ok(Some(parsed)) => parsed,
            Err(error) if is_ours => {
                self.errors.push(usage(kind, &name, &error, span));
                return syntax::unit();
            }
            _ => {
                self.refuse_forms_in(mac.tokens.clone(), &format!("the arguments of `{name}`"));
                return macros::open(mac, MacroKind::Foreign, Vec::new());
            }
        };
        arguments.iter_mut().for_each(|argument| self.configure.visit_expr_mut(argument));
        let mut opened = match (kind, is_ours) {
            (MacroKind::Yield, true) => self.point(PointKind::Yield, span, arguments.remove(0)),
            (MacroKind::YieldFrom, true) => self.point(PointKind::Delegate, span, arguments.remove(0)),
            _ => {
                mac.tokens = skeleton;
                macros::open(mac, kind, arguments)
            }
        };
        for argument in point::operands_mut(&mut opened) {
            let is_nested = kind == MacroKind::Inline && matches!(argument, Expr::Closure(_));
            self.within(if is_nested { Owner::Nested } else { self.owner }, |opener| opener.visit_expr_mut(argument));
        }
        opened
    }

    /// A `select!`, with its arms opened.
    fn selection(&mut self, mac: &Macro) -> Option<Expr> {
        let is_waiting = self.is_async && self.owner == Owner::Generator;
        let (call, mut choice) = is_waiting.then(|| select::split(mac)).flatten()?;
        self.refuse_forms_in(call.tokens.clone(), "the futures of `select!`");
        self.configure.visit_expr_mut(&mut choice.arms);
        self.visit_expr_mut(&mut choice.arms);
        Some(choice.after(macros::open(call, MacroKind::Foreign, Vec::new())))
    }

    fn refuse_forms_in(&mut self, tokens: TokenStream, place: &str) {
        let has_own_generator = |ident: &Ident| ["generator", "gen_block", "genexpr"].iter().any(|name| ident == name);
        if self.owner == Owner::Nested || syntax::find_ident(tokens.clone(), &has_own_generator).is_some() {
            return;
        }
        if let Some(form) = syntax::find_ident(tokens, &|ident| ident == "yield_" || ident == "yield_from") {
            let remedy = match place {
                "a nested function" => "give that function a `#[generator]` of its own, and `yield_from!` it",
                "a macro definition" => "write it out where the macro is used",
                _ => "yield first, as in `let sent = yield_!(..);`, or write the macro out",
            };
            self.errors.push(Error::new(form.span(), format!("`{form}!` cannot be used in {place}: {remedy}")));
        }
    }
}

impl VisitMut for Opener<'_, '_> {
    fn visit_stmt_mut(&mut self, stmt: &mut Stmt) {
        match stmt {
            Stmt::Macro(call) if ITEM_MACROS.contains(&syntax::last_name(&call.mac.path).as_str()) => {
                let (attrs, mac, semi_token) = (call.attrs.clone(), call.mac.clone(), call.semi_token);
                *stmt = Stmt::Item(Item::Macro(syn::ItemMacro { attrs, ident: None, mac, semi_token }));
            }
            Stmt::Macro(call) => {
                let mut opened = self.open_macro(call.mac.clone(), true);
                syntax::attributes(&mut opened).into_iter().for_each(|attrs| attrs.append(&mut call.attrs));
                *stmt = Stmt::Expr(opened, call.semi_token);
            }
            Stmt::Expr(Expr::Macro(call), semicolon) => {
                *stmt = Stmt::Expr(self.open_macro(call.mac.clone(), true), *semicolon)
            }
            _ => visit_mut::visit_stmt_mut(self, stmt),
        }
    }

    fn visit_block_mut(&mut self, block: &mut Block) {
        self.configure.filter_items(block);
        for stmt in &block.stmts {
            match stmt {
                Stmt::Item(Item::Macro(definition)) => self.own_names.extend(definition.ident.clone()),
                Stmt::Item(Item::Mod(module)) => self.own_names.push(module.ident.clone()),
                Stmt::Item(Item::Use(import)) => {
                    self.own_names.extend(syntax::imported(&import.tree).into_iter().cloned())
                }
                _ => {}
            }
        }
        let last = block.stmts.len().saturating_sub(1);
        for (index, stmt) in block.stmts.iter_mut().enumerate() {
            // Opened, `name! { .. }` is a call, and needs a semicolon unless it is the tail.
            if let Stmt::Macro(call) = stmt
                && index < last
            {
                call.semi_token.get_or_insert_default();
            }
            self.visit_stmt_mut(stmt);
        }
    }

    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        let table = self.sources.as_mut().filter(|_| self.owner == Owner::Generator && sources::may_wait(expr));
        let mark = table.map(|table| table.add(LitStr::new(&canonical::text(expr.to_token_stream()), expr.span())));
        match expr {
            Expr::Macro(call) => *expr = self.open_macro(call.mac.clone(), false),
            Expr::Yield(keyword) if self.allows("yield", keyword.yield_token.span) => {
                let (span, operand) = (keyword.yield_token.span, keyword.expr.take());
                *expr = self.point(PointKind::Yield, span, operand.map_or_else(syntax::unit, |operand| *operand));
                if let Expr::Call(call) = expr {
                    call.args.iter_mut().for_each(|operand| self.visit_expr_mut(operand));
                }
            }
            Expr::Await(awaited) if self.owner == Owner::Generator && !self.is_async => {
                let message = "only an async generator can `.await`: write `async fn` and return `impl Stream<Item = T>`, or write `gen_block!(async { .. })`";
                self.errors.push(Error::new(awaited.await_token.span, message));
            }

            Expr::Closure(_) => {
                self.within(Owner::Other("a closure"), |opener| visit_mut::visit_expr_mut(opener, expr))
            }
            Expr::Async(_) => {
                self.within(Owner::Other("an `async` block"), |opener| visit_mut::visit_expr_mut(opener, expr))
            }
            Expr::Const(_) => {}
            Expr::Repeat(repeat) => self.visit_expr_mut(&mut repeat.expr),
            _ => visit_mut::visit_expr_mut(self, expr),
        }
        sources::put_mark(expr, mark);
    }

    fn visit_arm_mut(&mut self, arm: &mut syn::Arm) {
        visit_mut::visit_arm_mut(self, arm);
        self.wrappers.extend(point::guard_suspends(arm).then_some(arm.fat_arrow_token.spans[0]));
    }

    fn visit_item_mut(&mut self, item: &mut Item) {
        match item {
            // An attribute on it could be ours under another name.
            Item::Fn(function) if function.attrs.is_empty() => {
                self.refuse_forms_in(item.to_token_stream(), "a nested function")
            }
            Item::Macro(definition) => self.refuse_forms_in(definition.mac.tokens.clone(), "a macro definition"),
            _ => {}
        }
    }

    fn visit_member_mut(&mut self, member: &mut syn::Member) {
        *member = syntax::plain_member(member.clone());
    }

    fn visit_lifetime_mut(&mut self, label: &mut syn::Lifetime) {
        label.ident = syntax::plainly_spelled(&label.ident);
    }

    fn visit_type_mut(&mut self, _: &mut syn::Type) {}
    fn visit_generic_argument_mut(&mut self, _: &mut syn::GenericArgument) {}
    fn visit_attribute_mut(&mut self, _: &mut syn::Attribute) {}
}

fn usage(kind: MacroKind, name: &str, error: &Error, span: Span) -> Error {
    let shape = match kind {
        MacroKind::Yield => "one value, as in `yield_!(x)` or `yield_!((x, y))`",
        MacroKind::YieldFrom => "one generator or iterable",
        MacroKind::Raise => "one error",
        MacroKind::Try => "a block, as in `try_!({ .. })` or `try_!(Error, { .. })`",
        _ => "a block in braces",
    };
    // An error at the end of the input has no place of its own.
    let span = if error.to_string().starts_with("unexpected end of input") { span } else { error.span() };
    Error::new(span, format!("`{name}` takes {shape}: {error}"))
}
