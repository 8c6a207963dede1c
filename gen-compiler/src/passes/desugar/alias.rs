//! The forms whose meaning depends on the signature, where that is an alias and only the type checker can read it.

use proc_macro2::Span;
use quote::quote;
use syn::Expr;

use super::Desugar;
use super::exits::Exit;
use crate::names::Fixed;
use crate::syntax::{self, template};

impl Desugar<'_> {
    /// The value of a yield, from the `Option` of what was sent.
    pub fn received(&self, sent: Expr) -> Expr {
        let Fixed { rt, types, .. } = &self.fixed;
        if self.unit.signature.alias.is_none() {
            return sent;
        }
        template!({ (&&#rt::Declared(#types)).received(__0) }, sent)
    }

    /// A thrown error as the body's own. The two types differ in an iterator over results.
    pub fn injected(&self, error: Expr) -> Expr {
        let Fixed { rt, types, .. } = &self.fixed;
        if self.unit.signature.alias.is_none() {
            return error;
        }
        template!({ #rt::injected(#types, __0) }, error)
    }

    /// What a failure of `?` does: it raises, or on `None` it may finish.
    pub fn failed(&mut self, failure: Expr, place: Span) -> Expr {
        let Fixed { rt, types, .. } = &self.fixed;
        let decision = syntax::users_call(place, rt, quote!(failed), vec![syntax::path(types.clone()), failure]);
        self.return_or(decision, Self::raise)
    }

    /// What `return Err(..)` does: it raises past every `try_!`, unless the generator returns a `Result`.
    pub fn returned_err(&mut self, written: Expr) -> Expr {
        let Fixed { rt, types, .. } = &self.fixed;
        let decision = template!({ #rt::returned_err(#types, __0) }, written);
        self.return_or(decision, |this, error| this.exit(Exit::Raise(None), Some(error)))
    }

    /// Returns the `Ok` of `decision`, or raises its `Err`.
    fn return_or(&mut self, decision: Expr, raise: impl FnOnce(&mut Self, Expr) -> Expr) -> Expr {
        let ((value_pat, value), (error_pat, error)) = (self.temporary("value"), self.temporary("error"));
        let (finish, raise, rt) = (self.exit(Exit::Return, Some(value)), raise(self, error), &self.fixed.rt);
        template!({ match __0 { #rt::Ok(#value_pat) => __1, #rt::Err(#error_pat) => __2 } }, decision, finish, raise)
    }
}
