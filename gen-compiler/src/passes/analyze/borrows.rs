//! Spots the commonest borrows of a local, so that storing one can be refused in plain words.

use proc_macro2::Span;
use syn::Expr;

use super::graph::Builder;
use crate::ir::vars::VarId;
use crate::query::kinds;
use crate::syntax;

/// The methods of std's strings and collections whose result borrows from them.
const BORROWING: &str = "as_bytes as_slice as_str bytes char_indices chars chunks chunks_exact drain iter iter_mut keys \
                         lines matches rsplit split split_ascii_whitespace split_inclusive split_terminator \
                         split_whitespace splitn trim values values_mut windows";

impl Builder<'_> {
    pub fn note_borrow(&mut self, left: &Expr, right: &Expr) {
        if let (Some(borrower), Some((owner, span))) = (self.vars.of_expr(left), self.borrowed_by(right)) {
            self.graph.borrows.push((borrower, owner, span));
        }
    }

    fn borrowed_by(&self, value: &Expr) -> Option<(VarId, Span)> {
        if let Some(inner) = kinds::passed_iterator(value, self.vars) {
            return self.borrowed_by(inner);
        }
        let owner = match syntax::bare(value) {
            Expr::MethodCall(call) if kinds::is_adaptor(call) => {
                return self.borrowed_by(&call.receiver);
            }
            Expr::MethodCall(call) if BORROWING.split(' ').any(|name| call.method == name) => &call.receiver,
            Expr::Reference(reference) => &reference.expr,
            _ => return None,
        };
        let name = syntax::as_ident(syntax::bare(owner))?;
        self.vars.of_ident(name).filter(|var| self.graph.scopes.contains_key(var)).map(|var| (var, name.span()))
    }
}
