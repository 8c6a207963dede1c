//! Makes a loop over a borrowed local keep a position and no borrow, if the local turns out to be a `Vec` or the like.
//!
//! ```text
//! for x in &items { BODY }       { let mut iter = position!(&items, &items);
//!                                  while let Some(x) = next_in(&mut iter, &items) { BODY } }
//! ```

use syn::visit_mut::{self, VisitMut};
use syn::{Block, Expr, Pat, Stmt, Type};

use crate::ir::Unit;
use crate::ir::snapshot::Unnamed;
use crate::ir::vars::{Kind, Origin, Var, VarId};
use crate::names::{generated_at, respanned};
use crate::query::macros::{self, MacroKind};
use crate::query::point::{stmt_suspends, suspends};
use crate::syntax::{self, template};

pub fn keep_positions(body: &mut Block, unit: &mut Unit) {
    // A snapshot stores the iterator that the source names.
    if !unit.signature.snapshot {
        Loops { unit, lists: Vec::new() }.visit_block_mut(body);
    }
}

struct Loops<'a> {
    unit: &'a mut Unit,
    /// The variables that look like lists of their own. Calling `iter` on any other may borrow no local.
    lists: Vec<VarId>,
}

impl Loops<'_> {
    /// The list in the head of a loop: what is borrowed, or what `iter` is called on.
    fn list<'e>(&self, head: &'e mut Expr) -> Option<&'e mut Expr> {
        match syntax::bare_mut(head) {
            Expr::Reference(borrow) if borrow.mutability.is_none() => {
                let list = syntax::bare_mut(&mut borrow.expr);
                let is_computed = match macros::kind(list) {
                    Some(kind) => kind == MacroKind::Values,
                    None => matches!(list, Expr::Call(_) | Expr::MethodCall(_)),
                };
                (is_computed && !suspends(list) || self.unit.vars.of_expr(list).is_some()).then_some(list)
            }
            Expr::MethodCall(call) if call.args.is_empty() => {
                let is_list = |var| self.lists.contains(&var) || self.unit.vars[var].kind == Kind::Array;
                if call.method == "iter" && self.unit.vars.of_expr(&call.receiver).is_some_and(is_list) {
                    return Some(&mut call.receiver);
                }
                let is_direct = matches!(&*call.receiver, Expr::MethodCall(source) if source.method == "iter");
                if is_direct && call.method == "enumerate" { self.list(&mut call.receiver) } else { None }
            }
            _ => None,
        }
    }

    fn rewrite(&mut self, each: &mut syn::ExprForLoop) -> Option<Expr> {
        let list = self.list(&mut each.expr)?;
        let (vars, place) = (&mut self.unit.vars, generated_at(syntax::first_span(list)));
        let (owner, value) = match vars.of_expr(list) {
            // Rust would refuse a change to it, and a position would not.
            Some(var)
                if vars[var].mutability.is_some() && vars.named_in_statements(&each.body.stmts).contains(&var) =>
            {
                return None;
            }
            Some(_) => (list.clone(), None),
            None => {
                let var = vars.add(Var::new(proc_macro2::Ident::new("borrowed", place), Origin::Temporary));
                (vars.expr(var), Some((vars.pat(var), std::mem::replace(list, vars.expr(var)))))
            }
        };
        let unnamed = Some(Unnamed::Loop(each.for_token.span));
        let position = vars.add(Var { unnamed, ..Var::temporary("iter").mutable() });
        let span = generated_at(each.for_token.span);
        let rt = respanned(&self.unit.fixed.rt, span);
        let head = syntax::take(syntax::bare_mut(&mut each.expr));
        let lent = syntax::fill(syn::parse_quote_spanned!(place=> &__0), vec![Some(owner)]);
        let form = matches!(head, Expr::MethodCall(_)).then(|| quote::quote!(iter:));
        let start = macros::generated(&rt, "position", span, quote::quote!(#form _, _), vec![lent.clone(), head]);
        let (label, pat, name) = (&each.label, &each.pat, vars.ident(position));
        let mut turns =
            template!({ #label while let #rt::Some(#pat) = #rt::Positioned::next_in(&mut #name, __0) {} }, lent);
        if let Expr::While(turns) = &mut turns {
            (turns.attrs, turns.body) = (std::mem::take(&mut each.attrs), syntax::take_block(&mut each.body));
        }
        let whole = syntax::block(vec![syntax::local(vars.pat(position), Some(start)), syntax::tail(turns)]);
        Some(match value {
            // As a statement it drops the temporaries of its head where the `for` did.
            Some((pat, value)) => {
                syntax::block(vec![syntax::statement(syntax::match_on(value, vec![syntax::arm(pat, whole)]))])
            }
            None => whole,
        })
    }
}

impl VisitMut for Loops<'_> {
    fn visit_local_mut(&mut self, local: &mut syn::Local) {
        visit_mut::visit_local_mut(self, local);
        let (pat, ty) = match &local.pat {
            Pat::Type(typed) => (&*typed.pat, Some(&*typed.ty)),
            pat => (pat, None),
        };
        let is_list = ty.map_or_else(|| local.init.as_ref().is_some_and(|init| makes_list(&init.expr)), is_list_type);
        if let (Pat::Ident(syn::PatIdent { by_ref: None, ident, .. }), true) = (pat, is_list) {
            self.lists.extend(self.unit.vars.of_ident(ident));
        }
    }

    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        if let Expr::Closure(_) | Expr::Async(_) = expr {
            return;
        }
        visit_mut::visit_expr_mut(self, expr);
        if let Expr::ForLoop(each) = expr
            && goes_on_after_a_yield(&each.body)
            && let Some(rewritten) = self.rewrite(each)
        {
            *expr = rewritten;
        }
    }

    fn visit_item_mut(&mut self, _: &mut syn::Item) {}
}

/// Whether the loop may need its iterator after a yield in `block`. If not, it may borrow anything.
fn goes_on_after_a_yield(block: &Block) -> bool {
    fn goes_on(expr: &Expr) -> bool {
        match expr {
            Expr::Block(inner) => goes_on_after_a_yield(&inner.block),
            Expr::If(branch) if !suspends(&branch.cond) => {
                goes_on_after_a_yield(&branch.then_branch) || branch.else_branch.iter().any(|(_, other)| goes_on(other))
            }
            Expr::Match(matched) if !suspends(&matched.expr) => matched.arms.iter().any(|arm| goes_on(&arm.body)),
            other => suspends(other),
        }
    }
    let leaves = matches!(block.stmts.last(), Some(Stmt::Expr(Expr::Break(_) | Expr::Return(_), _)));
    !leaves
        && block
            .stmts
            .iter()
            .any(|stmt| if let Stmt::Expr(expr, _) = stmt { goes_on(expr) } else { stmt_suspends(stmt) })
}

fn is_list_type(ty: &Type) -> bool {
    matches!(ty, Type::Array(_)) || matches!(ty, Type::Path(path) if syntax::last_name(&path.path) == "Vec")
}

fn makes_list(value: &Expr) -> bool {
    match (macros::opened(value), value) {
        (Some((_, mac)), _) => mac.path.is_ident("vec"),
        (_, Expr::Array(_) | Expr::Repeat(_)) => true,
        (_, Expr::Call(call)) => {
            matches!(&*call.func, Expr::Path(syn::ExprPath { path, .. }) if path.segments[0].ident == "Vec" && syntax::last_name(path) != "leak")
        }
        (_, Expr::MethodCall(call)) => {
            let mut generics = call.turbofish.iter().flat_map(|turbofish| &turbofish.args);
            call.method == "to_vec"
                || call.method == "collect"
                    && generics.any(|ty| matches!(ty, syn::GenericArgument::Type(ty) if is_list_type(ty)))
        }
        _ => false,
    }
}
