//! Spots the commonest borrows of a local, so that storing one can be refused in plain words.

use proc_macro2::Span;
use syn::{Expr, Pat};

use super::graph::Builder;
use crate::ir::flow::{Borrow, BorrowKind};
use crate::ir::vars::{Kind, Origin, VarId};
use crate::query::macros::{self, MacroKind};
use crate::query::{kinds, patterns};
use crate::syntax;

/// The methods of std's strings, collections and iterators whose result borrows from them.
const BORROWING: &str = "as_bytes as_slice as_str by_ref bytes char_indices chars chunks chunks_exact drain iter iter_mut keys \
                         lines matches rsplit split split_ascii_whitespace split_inclusive split_terminator \
                         split_whitespace splitn trim values values_mut windows";

/// Those whose result is an `Option` or an entry, in which each part borrows from them.
const LOOKUPS: &str =
    "entry first first_mut get get_mut last last_mut rsplit_once split_once strip_prefix strip_suffix";

impl Builder<'_> {
    /// Notes the variables that `pat` takes from the result of a lookup.
    pub fn note_borrowing_pattern(&mut self, pat: &Pat, scrutinee: &Expr) {
        if let Expr::Call(call) = scrutinee
            && matches!(&*call.func, Expr::Path(callee) if self.vars.is_runtimes(&callee.path) && syntax::last_name(&callee.path) == "next_in")
            && let (Some(owner), [item]) =
                (call.args.last().and_then(|list| self.borrowed_by(list)), &patterns::children(pat)[..])
        {
            // The first of a pair may be an index.
            let last = if let Pat::Tuple(pair) = item { pair.elems.last() } else { Some(*item) };
            return last.into_iter().for_each(|last| self.note_parts(last, owner, false));
        }
        let held = self.vars.of_expr(scrutinee).filter(|&holder| self.vars[holder].origin == Origin::Temporary);
        let held =
            self.graph.borrows.iter().find(|borrow| Some(borrow.borrower) == held && borrow.kind == BorrowKind::Lookup);
        if let Some(owner) = held.map(|held| (held.owners[0].0, held.span)).or_else(|| self.looked_up(scrutinee)) {
            let is_entry = matches!(pat, Pat::TupleStruct(_)) && patterns::std_variant(pat, self.vars).is_none();
            self.note_parts(pat, owner, is_entry);
        }
    }

    fn note_parts(&mut self, pat: &Pat, (owner, span): (VarId, Span), is_entry: bool) {
        // Behind a reference, `&` makes a binding a copy. So does `mut`, before edition 2024.
        let may_copy = |part: &Pat| match part {
            Pat::Ident(name) => name.mutability.is_some() && !is_entry,
            _ => matches!(part, Pat::Reference(_) | Pat::Guard(_)),
        };
        if patterns::any(pat, &may_copy) {
            return;
        }
        for bound in patterns::bindings(pat, self.vars) {
            if let Origin::Matched(borrower) = self.vars[bound].origin {
                self.graph.borrows.push(Borrow {
                    borrower,
                    owners: vec![(owner, false)],
                    kind: BorrowKind::Plain,
                    span,
                });
            }
        }
    }

    fn looked_up(&self, value: &Expr) -> Option<(VarId, Span)> {
        let Expr::MethodCall(call) = syntax::bare(value) else { return None };
        self.owner(&call.receiver).filter(|_| kinds::is_among(&call.method, LOOKUPS))
    }

    fn owner(&self, name: &Expr) -> Option<(VarId, Span)> {
        let is_mut_ref = |name: &Expr| self.vars.of_expr(name).is_some_and(|var| self.vars[var].kind == Kind::MutRef);
        let name = match syntax::bare(name) {
            Expr::Unary(syn::ExprUnary { op: syn::UnOp::Deref(_), expr, .. }) if is_mut_ref(expr) => expr,
            name => name,
        };
        let name = syntax::as_ident(name)?;
        self.vars.of_ident(name).filter(|var| self.graph.scopes.contains_key(var)).map(|var| (var, name.span()))
    }

    pub fn note_borrow(&mut self, left: &Expr, right: &Expr) {
        let Some(borrower) = self.vars.of_expr(left) else { return };
        let one = |(owner, span), kind| (vec![(owner, false)], kind, span);
        let found = match (macros::opened(right), syntax::bare(right)) {
            (Some((MacroKind::Generated, mac)), Expr::Call(call)) if syntax::last_name(&mac.path) == "position" => {
                call.args.first().and_then(|list| self.borrowed_by(list)).map(|found| one(found, BorrowKind::Position))
            }
            (_, Expr::Closure(closure)) if closure.capture.is_none() => {
                Some((self.lent_to(right), BorrowKind::Closure, syn::spanned::Spanned::span(&closure.inputs_begin)))
            }
            _ if self.looked_up(right).is_some() => self.looked_up(right).map(|found| one(found, BorrowKind::Lookup)),
            _ if self.held_by_ref(right).is_some() => {
                self.held_by_ref(right).map(|found| one(found, BorrowKind::Exclusive))
            }
            _ => self.borrowed_by(right).map(|found| one(found, self.kind_of(right))),
        };
        self.graph.borrows.extend(found.map(|(owners, kind, span)| Borrow { borrower, owners, kind, span }));
    }

    /// `value` without the adaptors around it.
    fn source<'e>(&self, value: &'e Expr) -> &'e Expr {
        match syntax::bare(value) {
            Expr::MethodCall(call) if kinds::is_adaptor(call) => self.source(&call.receiver),
            other => kinds::passed_iterator(other, self.vars).map_or(other, |inner| self.source(inner)),
        }
    }

    /// What `value` borrows, if it adapts the temporary that a `by_ref` gave.
    fn held_by_ref(&self, value: &Expr) -> Option<(VarId, Span)> {
        let holder = self.vars.of_expr(self.source(value)).filter(|&var| self.vars[var].origin == Origin::Temporary)?;
        let held = self.graph.borrows.iter().rfind(|borrow| borrow.borrower == holder)?;
        (held.kind == BorrowKind::Exclusive).then(|| (held.owners[0].0, held.span))
    }

    fn kind_of(&self, value: &Expr) -> BorrowKind {
        match self.source(value) {
            Expr::MethodCall(call) if call.method == "by_ref" => BorrowKind::Exclusive,
            Expr::Reference(syn::ExprReference { mutability: Some(_), .. }) => BorrowKind::Exclusive,
            _ => BorrowKind::Plain,
        }
    }

    fn borrowed_by(&self, value: &Expr) -> Option<(VarId, Span)> {
        let owner = match self.source(value) {
            Expr::MethodCall(call) if BORROWING.split(' ').any(|name| call.method == name) => &call.receiver,
            Expr::Reference(reference) => match syntax::bare(&reference.expr) {
                Expr::Index(item) => &item.expr,
                _ => &reference.expr,
            },
            _ => return None,
        };
        self.owner(owner)
    }
}
