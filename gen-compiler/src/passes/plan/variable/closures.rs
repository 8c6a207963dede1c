//! What a closure takes of a variable, and whether calling one consumes it.

use proc_macro2::{Ident, TokenStream};
use syn::Member;

use super::Planner;
use crate::ir::flow::{Graph, NodeId};
use crate::ir::vars::VarId;
use crate::passes::plan::patch::{Patch, Patches};
use crate::query::questions::{Questions, Verdict};

/// Whether the closure in `var` calls a method that consumes one of its captures.
pub fn consumes_a_capture(var: VarId, graph: &Graph, questions: &mut Questions<'_>, patches: &mut Patches) -> Verdict {
    if let Some(known) = patches.spent_by_method.get(&var) {
        return known.clone();
    }
    let mut any = Verdict::Known(false);
    for (capture, call, signature) in graph.closures.get(&var).into_iter().flat_map(|found| &found.calls) {
        let (receiver, mut matters) = (questions.type_of(*capture), questions.releases(*capture).not());
        if questions.holds_closures(*capture) {
            matters = matters.and(questions.may_be_copy(*capture).not());
        }
        let (consumes, types) = questions.method_consumes(&receiver, signature, matters);
        patches.at_node(*call, Patch::Call { types, afterwards: TokenStream::new() });
        any = any.or(consumes);
    }
    patches.spent_by_method.insert(var, any.clone());
    any
}

impl Planner<'_, '_> {
    /// Whether a closure that takes a field must take the whole variable, and whether that field moves.
    pub(super) fn is_captured_whole(&mut self, closure: NodeId, is_move: bool, path: &[Member]) -> (Verdict, Verdict) {
        let whole = self.questions.type_of(self.var);
        // A capture ends at the first reference on its path, which is only copied.
        let mut moves = Verdict::Known(true);
        for length in 1..=path.len() {
            let (tie, field) = self.type_of_part(&path[..length]);
            self.after_closure(closure, tie);
            moves = moves.and(self.questions.moves(&field));
        }
        if !is_move {
            return (self.questions.is_box(&whole).and(moves.clone()), moves);
        }
        // A field with a number is taken for a wrapper's own, and the borrow checker confirms that the rest is there.
        let is_named = matches!(path.first(), Some(Member::Named(_)));
        let is_behind_deref = self.questions.has(&whole, if is_named { "is_deref" } else { "is_pointer" });
        (is_behind_deref.or(self.questions.has(&whole, "is_drop").and(moves.clone())), moves)
    }

    pub(super) fn confirm_behind_deref(&mut self, closure: NodeId, field: &Ident) {
        let (rt, whole) = (self.questions.unit.fixed.rt.clone(), self.questions.type_of(self.var));
        let is_wrapper = self.questions.has(&whole, "is_deref").and(self.questions.has(&whole, "is_pointer").not());
        let matters = is_wrapper.and(self.keeps(Verdict::Known(true)));
        let (ask, span) = (self.questions.ask("derefs", self.var, matters), crate::names::generated_at(field.span()));
        self.after_closure(closure, quote::quote_spanned!(span=> #rt::has_field_behind_deref!(#ask, #whole, #field);));
    }

    pub(super) fn after_closure(&mut self, closure: NodeId, stmts: TokenStream) {
        self.patches.after_closure(closure, stmts, || self.questions.witness("closure"));
    }
}
