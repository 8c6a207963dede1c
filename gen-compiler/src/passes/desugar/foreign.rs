//! Macros that we cannot see into. What one may hide must reach its handler, or fail to build.

use proc_macro2::Ident;
use quote::quote_spanned;
use syn::spanned::Spanned;
use syn::{Expr, Stmt};

use super::{Desugar, is_finally};
use crate::ir::marks::Role;
use crate::ir::vars::VarId;
use crate::query::macros::{self, MacroKind};
use crate::query::point::stmt_suspends;
use crate::syntax::{self, template};

/// The borrow checker prints these names, and has no other place for a remedy.
const HIDDEN_DROP: &str = "this_macro_declares_a_local_that_a_yield_would_drop__write_it_out_or_use_generator_pinned";
const HIDDEN_SHADOW: &str = "this_macro_declares_a_local_that_is_used_after_it__write_it_out_or_use_generator_pinned";

impl Desugar<'_> {
    /// Runs a macro in a closure, so that a `return` in it cannot skip a handler.
    pub fn contained(&mut self, expansion: Expr) -> Expr {
        let rt = self.fixed.rt.clone();
        let ((value_pat, value), (error_pat, error)) = (self.temporary("value"), self.temporary("error"));
        let raise = self.raise(error);
        let expansion = self.unit.marks.put(Role::Operand, expansion);
        let run = template!({ #rt::contain(|| #rt::Ok(#rt::Ran(__0))) }, expansion);
        let run = template!({ match __0 { #rt::Ok(#rt::Ran(#value_pat)) => #value, #rt::Err(#error_pat) => __1 } }, run, raise);
        self.unit.marks.put(Role::Wrapper, run)
    }

    /// The statement that replaces a macro statement, if what the macro declares cannot stay in scope for `rest`.
    pub fn macro_statement(&mut self, stmt: &mut Stmt, rest: &[Stmt]) -> Option<Stmt> {
        let Stmt::Expr(call, Some(_)) = stmt else { return None };
        let Some((MacroKind::Foreign, mac)) = macros::opened(call) else { return None };
        let (span, is_handled) = (mac.path.span(), self.is_error_handled());
        if !is_handled && (self.unit.options.pinned || !rest.iter().any(|stmt| stmt_suspends(stmt) || is_finally(stmt)))
        {
            return None;
        }
        self.unit.may_raise |= !is_handled;
        *call = self.unit.marks.put(Role::Operand, syntax::take(call));
        let statement = if rest.is_empty() {
            syntax::block(vec![syntax::statement(syntax::take(call))])
        } else {
            let used_later = self.unit.vars.named_in(&syntax::block(rest.to_vec()));
            let mut named = self.unit.vars.named_in(call);
            named.retain(|var| used_later.contains(var));
            named.sort();
            named.dedup();
            self.without_locals(syntax::take(call), &named, span)
        };
        let statement = self.unit.marks.put(Role::Wrapper, statement);
        // As a tail, a macro that diverges still makes its block diverge.
        Some(syntax::tail(if is_handled { self.contained(statement) } else { statement }))
    }

    /// Puts a macro statement in a block of its own, and has the borrow checker confirm that this changes nothing.
    ///
    /// If a local with a drop ends with the block, that drop could unwind, and `watch` would then be dropped after what
    /// it borrows. With no such local nothing can unwind before `watch` is forgotten. And if the macro declares one of
    /// the `named` variables again, the borrow of that name does not outlive the block.
    fn without_locals(&mut self, call: Expr, named: &[VarId], span: proc_macro2::Span) -> Expr {
        let (rt, names) = (&self.fixed.rt, &self.unit.names);
        let (watch, watched) = (names.local("watch"), Ident::new(HIDDEN_DROP, span));
        let place = crate::names::generated_at(span);
        let shadow = Ident::new(HIDDEN_SHADOW, span);
        let named = named.iter().map(|var| var.at(self.unit.vars[*var].spelling.span().located_at(span)));
        let declare = quote_spanned! {place=>
            let (mut #watch, mut #shadow) = (#rt::Watch(#rt::None), #rt::Watch(#rt::None));
            let #watched = #rt::Watch::<()>(#rt::None)
        };
        let borrow = quote_spanned!(place=> #shadow.0 = #rt::Some((#(&#named,)*)); #watch.0 = #rt::Some(&#watched));
        let release = quote_spanned!(place=> #rt::forget(#watch));
        let [declare, borrow, release] = [declare, borrow, release].map(Expr::Verbatim);
        let inner = syntax::block(vec![syntax::statement(call), syntax::statement(borrow)]);
        let mut block =
            syntax::block(vec![syntax::statement(declare), syntax::tail(inner), syntax::statement(release)]);
        syntax::attributes(&mut block).into_iter().for_each(|attrs| {
            attrs.push(syn::parse_quote!(#[allow(non_snake_case, unused_assignments, unused_variables)]))
        });
        syntax::block(vec![syntax::statement(block)])
    }
}
