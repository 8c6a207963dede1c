//! The names that a macro in statement position could declare, and that the rest of its block uses.

use std::collections::BTreeSet;

use proc_macro2::{Ident, Span, TokenTree};
use syn::visit::{self, Visit};
use syn::visit_mut::{self, VisitMut};
use syn::{Block, Expr, Stmt};

use crate::ir::Unit;
use crate::ir::vars::{Kind, VarId};
use crate::query::macros::{self, MacroKind, Mention};
use crate::query::{patterns, point};
use crate::syntax::{self, Position};

/// What would become of an item that a macro declares in a block.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Items {
    Kept,
    /// The block yields, and is cut in pieces.
    CutOff,
    /// The block calls or may move a local from around it, which a function of that name would hide.
    MayHideLocal,
}

pub fn items_among(block: &Block, unit: &Unit) -> Items {
    let is_macro =
        |stmt: &Stmt| matches!(stmt, Stmt::Expr(call, Some(_)) if macros::kind(call) == Some(MacroKind::Foreign));
    if unit.options.pinned || !block.stmts.iter().any(is_macro) {
        return Items::Kept;
    }
    if point::block_suspends(block) {
        return Items::CutOff;
    }
    let (block, vars) = (syntax::block_expr(block.clone()), &unit.vars);
    let own = patterns::declared_in(&block, vars);
    let is_outer =
        |name: &Expr| vars.of_expr(name).is_some_and(|var| vars[var].kind == Kind::Unknown && !own.contains(&var));
    // Each other mention could move it.
    let (mut mentions, mut kept) = (0, 0);
    point::each(&block, &mut |part| {
        mentions += usize::from(matches!(part, Expr::Path(_)) && is_outer(part));
        kept += in_place(part).into_iter().filter(|operand| is_outer(operand)).count();
    });
    if mentions > kept { Items::MayHideLocal } else { Items::Kept }
}

/// The operands of `expr` that no function could stand for, or that it does not move.
fn in_place(expr: &Expr) -> Vec<&Expr> {
    match expr {
        Expr::Call(call) if macros::kind(expr).is_some_and(|kind| kind != MacroKind::Values) => {
            call.args.iter().collect()
        }
        Expr::Assign(syn::ExprAssign { left: only, .. })
        | Expr::MethodCall(syn::ExprMethodCall { receiver: only, .. })
        | Expr::Reference(syn::ExprReference { expr: only, .. }) => vec![only],
        Expr::Binary(binary) => vec![&binary.left, &binary.right],
        other => syntax::place_base(other).into_iter().collect(),
    }
}

/// The locals that `call` could shadow.
pub fn locals(call: &Expr, rest: &[Stmt], unit: &Unit) -> BTreeSet<VarId> {
    let mentions = [Mention::Likely, Mention::Possible, Mention::Unlikely].into_iter();
    let mut given: BTreeSet<VarId> =
        mentions.flat_map(|mention| macros::given_whole(call, mention, &unit.vars)).collect();
    let used_later = if given.is_empty() { Vec::new() } else { unit.vars.named_in_statements(rest) };
    given.retain(|var| used_later.contains(var));
    given
}

/// The names of `locals`, for an error about them to point at `span`.
pub fn named_at(locals: &BTreeSet<VarId>, span: Span, unit: &Unit) -> Vec<Ident> {
    locals.iter().map(|var| var.at(unit.vars[*var].spelling.span().located_at(span))).collect()
}

/// Has rustc confirm that no macro in `closure` shadows a local that it seems to take.
pub fn confirm_captured(closure: &mut Expr, unit: &Unit) {
    struct Confirm<'a>(&'a Unit, Vec<VarId>);
    impl VisitMut for Confirm<'_> {
        fn visit_block_mut(&mut self, block: &mut Block) {
            visit_mut::visit_block_mut(self, block);
            let (Self(unit, own), mut stmts) = (&*self, &mut block.stmts[..]);
            while let Some((stmt, rest)) = stmts.split_first_mut() {
                if let Stmt::Expr(call, Some(_)) = stmt
                    && macros::is_foreign(call)
                {
                    let (span, mut shadowed) = (macros::place_of(call), locals(call, rest, unit));
                    shadowed.retain(|var| unit.vars[*var].kind == Kind::Unknown && !own.contains(var));
                    if !shadowed.is_empty() {
                        macros::check_statement(
                            &unit.fixed.rt,
                            "shadows_nothing",
                            call,
                            &named_at(&shadowed, span, unit),
                        );
                    }
                }
                stmts = rest;
            }
        }

        fn visit_item_mut(&mut self, _: &mut syn::Item) {}
    }
    if !unit.options.pinned {
        Confirm(unit, patterns::declared_in(closure, &unit.vars)).visit_expr_mut(closure);
    }
}

/// The functions that it could shadow, as in `bind!(step = || ..)`. In an inline generator they may be outer locals.
pub fn functions(call: &Expr, rest: &[Stmt], unit: &Unit) -> BTreeSet<Ident> {
    let Some((MacroKind::Foreign, mac)) = macros::opened(call) else { return BTreeSet::new() };
    let is_format = |token: &TokenTree| matches!(token, TokenTree::Literal(text) if text.to_string().contains('{'));
    let tokens: Vec<TokenTree> = mac.tokens.clone().into_iter().take_while(|token| !is_format(token)).collect();
    // There a name is checked as a value, and a generic function is none until it is called.
    let is_checkable = |at: &usize| {
        let is_group = |at: usize| matches!(tokens.get(at), Some(TokenTree::Group(_)));
        unit.signature.function.is_some() || !is_group(*at) && !is_group(at + 1)
    };
    let mut names = BTreeSet::new();
    let tokens = (0..tokens.len()).filter(is_checkable).map(|at| tokens[at].clone());
    syntax::names_in(tokens.collect(), &mut |name, position| {
        let is_variable_like = !name.to_string().starts_with(char::is_uppercase) && name != "self";
        names.extend((is_variable_like && position != Position::Member).then_some(name));
    });
    let mut used = Used(Vec::new());
    rest.iter().filter(|_| !names.is_empty()).for_each(|stmt| used.visit_stmt(stmt));
    names.retain(|name| used.0.contains(name));
    names
}

/// The single words that stand as values.
struct Used(Vec<Ident>);

impl Visit<'_> for Used {
    fn visit_expr(&mut self, expr: &Expr) {
        self.0.extend(syntax::as_ident(expr).cloned());
        visit::visit_expr(self, expr);
    }

    fn visit_item(&mut self, _: &syn::Item) {}
}
