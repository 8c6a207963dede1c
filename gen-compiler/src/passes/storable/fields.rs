//! Splits a `&mut` variable into a reborrow for each field, so that one field can be lent across a yield while the
//! others are still used.
//!
//! ```text
//! for x in &mut self.items { yield_!(*x); }      let self_items = &mut self.items;
//! self.count += 1;                               let self_count = &mut self.count;
//!                                                for x in &mut *self_items { yield_!(*x); }
//!                                                *self_count += 1;
//! ```

use syn::ext::IdentExt;
use syn::visit::{self, Visit};
use syn::visit_mut::{self, VisitMut};
use syn::{Block, Expr, Member, Stmt};

use crate::ir::Unit;
use crate::ir::vars::{Kind, Origin, Var, VarId, Vars};
use crate::names::respanned;
use crate::query::macros::{self, MacroKind};
use crate::query::point::{Point, PointKind, block_suspends, stmt_suspends, suspends};
use crate::syntax::{self, template};

/// Methods whose result borrows nothing, by convention. A wrong guess here costs a refusal and never a wrong result.
const OWNED_RESULTS: [&str; 20] = [
    "len",
    "is_empty",
    "is_some",
    "is_none",
    "contains",
    "contains_key",
    "clone",
    "cloned",
    "copied",
    "to_owned",
    "to_string",
    "to_vec",
    "pop",
    "pop_front",
    "pop_back",
    "remove",
    "take",
    "next",
    "count",
    "sum",
];

pub fn split_borrows(body: &mut Block, unit: &mut Unit) {
    let references: Vec<VarId> =
        unit.params.iter().map(|param| param.var).filter(|&var| unit.vars[var].kind == Kind::MutRef).collect();
    for var in references.into_iter().filter(|&var| unit.vars[var].usage.mentions > 1).collect::<Vec<_>>() {
        split(var, body, &mut unit.vars);
    }
    super::lenders::each(body, &mut unit.vars, split);
}

fn split(var: VarId, body: &mut Block, vars: &mut Vars) {
    let Some(last_yield) = body.stmts.iter().rposition(stmt_suspends) else { return };
    let survey = |(index, stmt)| {
        let mut uses =
            Uses { var, vars, yield_follows: index < last_yield, whole: false, lends: false, fields: Vec::new() };
        uses.visit_stmt(stmt);
        (uses.whole, uses.lends, uses.fields)
    };
    let surveys: Vec<_> = body.stmts.iter().enumerate().map(survey).collect();
    let after_whole_uses = surveys.iter().rposition(|(whole, ..)| *whole).map_or(0, |last| last + 1);
    let Some(start) = (after_whole_uses..surveys.len()).find(|&index| surveys[index].1) else { return };
    let mut fields: Vec<(Member, VarId)> = Vec::new();
    for field in surveys[start..].iter().flat_map(|(.., fields)| fields) {
        if !fields.iter().any(|(known, _)| known == field) {
            let name = match field {
                Member::Named(name) => name.unraw().to_string(),
                Member::Unnamed(position) => position.index.to_string(),
            };
            let name =
                proc_macro2::Ident::new(&format!("{}_{name}", vars[var].spelling.unraw()), vars[var].spelling.span());
            let part = vars.add(Var { kind: Kind::MutRef, part_of: Some(var), ..Var::new(name, Origin::Temporary) });
            fields.push((field.clone(), part));
        }
    }
    if fields.len() < 2 {
        return;
    }
    body.stmts[start..].iter_mut().for_each(|stmt| Redirect { var, vars, fields: &fields }.visit_stmt_mut(stmt));
    let whole = vars.ident(var);
    let reborrows =
        fields.iter().map(|(field, part)| syntax::local(vars.pat(*part), Some(template!({ &mut #whole.#field }))));
    // Through a `DerefMut` they conflict, even if one is used only in code that cannot run.
    let parts = fields.iter().map(|(_, part)| vars.ident(*part));
    let check = macros::generated(vars.runtime(), "are_disjoint", whole.span(), quote::quote!(#(#parts),*), Vec::new());
    body.stmts.splice(start..start, reborrows.chain([syntax::statement(check)]));
}

/// How a statement uses the reference.
struct Uses<'a> {
    var: VarId,
    vars: &'a Vars,
    yield_follows: bool,
    whole: bool,
    /// Whether something that may be alive at a yield may borrow a field.
    lends: bool,
    fields: Vec<Member>,
}

impl Uses<'_> {
    fn may_lend_out(&self, operand: &Expr, point: &Expr) -> bool {
        let is_yield = Point::of(point).is_some_and(|point| point.kind == PointKind::Yield);
        self.may_borrow(operand)
            && (!is_yield || matches!(syntax::bare(operand), Expr::Reference(_) | Expr::MethodCall(_)))
    }

    fn may_borrow(&self, value: &Expr) -> bool {
        match syntax::bare(value) {
            Expr::MethodCall(call) if OWNED_RESULTS.iter().any(|name| call.method == name) => false,
            Expr::MethodCall(call) if ["unwrap", "expect"].iter().any(|name| call.method == name) => {
                self.may_borrow(&call.receiver)
            }
            Expr::Try(inner) => self.may_borrow(&inner.expr),
            Expr::Binary(_) | Expr::Cast(_) | Expr::Range(_) | Expr::Field(_) | Expr::Index(_) | Expr::Unary(_) => {
                false
            }
            call if macros::kind(call)
                .is_some_and(|kind| matches!(kind, MacroKind::Format | MacroKind::Write { before: 1 })) =>
            {
                false
            }
            other => self.vars.named_in(other).contains(&self.var),
        }
    }
}

impl Visit<'_> for Uses<'_> {
    fn visit_block(&mut self, block: &Block) {
        let (outer, last_yield) = (self.yield_follows, block.stmts.iter().rposition(stmt_suspends));
        for (index, stmt) in block.stmts.iter().enumerate() {
            self.yield_follows = Some(index) < last_yield;
            self.visit_stmt(stmt);
        }
        self.yield_follows = outer;
    }

    fn visit_stmt(&mut self, stmt: &Stmt) {
        if let Stmt::Local(syn::Local { init: Some(init), .. }) = stmt {
            self.lends |= self.yield_follows && self.may_borrow(&init.expr);
        }
        visit::visit_stmt(self, stmt);
    }

    fn visit_expr(&mut self, expr: &Expr) {
        let heads = |condition: &Expr| {
            let tests = syntax::conjuncts(condition.clone());
            tests.iter().any(|test| matches!(test, Expr::Let(test) if self.may_borrow(&test.expr)))
        };
        self.lends |= match expr {
            Expr::ForLoop(each) => self.may_borrow(&each.expr) && block_suspends(&each.body),
            Expr::Match(matched) => self.may_borrow(&matched.expr) && suspends(expr),
            Expr::If(syn::ExprIf { cond, .. }) | Expr::While(syn::ExprWhile { cond, .. }) => {
                heads(cond) && suspends(expr)
            }
            // A yielded value may borrow a field for as long as the caller likes.
            Expr::Call(call) if Point::of(expr).is_some() => {
                call.args.iter().any(|operand| self.may_lend_out(operand, expr))
            }
            _ => false,
        };
        let quotes_arguments = |(kind, mac): (_, &syn::Macro)| {
            matches!(kind, MacroKind::Foreign | MacroKind::Inline) || syntax::last_name(&mac.path) == "dbg"
        };
        let is_opaque = macros::opened(expr).is_some_and(quotes_arguments)
            || matches!(expr, Expr::Closure(syn::ExprClosure { capture: Some(_), .. }) | Expr::Async(_));
        match expr {
            _ if is_opaque => self.whole |= self.vars.named_in(expr).contains(&self.var),
            Expr::Field(field) if self.vars.of_expr(&field.base) == Some(self.var) => {
                self.fields.push(field.member.clone())
            }
            _ if self.vars.of_expr(expr) == Some(self.var) => self.whole = true,
            _ => visit::visit_expr(self, expr),
        }
    }
}

struct Redirect<'a> {
    var: VarId,
    vars: &'a Vars,
    fields: &'a [(Member, VarId)],
}

impl VisitMut for Redirect<'_> {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        if let Expr::Field(field) = expr
            && self.vars.of_expr(&field.base) == Some(self.var)
            && let Some((_, part)) = self.fields.iter().find(|(member, _)| *member == field.member)
        {
            let (span, name) = (syntax::first_span(&field.base), self.vars.ident(*part));
            let name = respanned(&name, name.span().located_at(syn::spanned::Spanned::span(&field.member)));
            *expr = syn::parse_quote_spanned!(crate::names::generated_at(span)=> (*#name));
        }
        visit_mut::visit_expr_mut(self, expr);
    }
}
