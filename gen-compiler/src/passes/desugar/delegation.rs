//! `yield_from!(operand)` is a point whose value tells how the delegate ended, and a `match` that acts on it.

use syn::Expr;

use super::Desugar;
use crate::query::point::{self, Point, PointKind};
use crate::syntax;

impl Desugar<'_> {
    pub fn delegation(&mut self, point: Point, operand: Expr) -> Expr {
        let rt = self.fixed.rt.clone();
        let is_guarded = self.is_error_handled() || self.is_interrupt_handled();
        let site = &mut self.unit.yields[point.state as usize - 1];
        (site.handles, site.is_guarded) = (true, is_guarded);
        let span = crate::names::generated_at(site.span);
        let is_recursion = matches!(syntax::bare(&operand), Expr::Call(call) if self.is_self_call(call, point));
        let suspend = match syntax::bare(&operand) {
            Expr::Call(call) if self.is_self_call(call, point) && self.unit.signature.boxed => {
                self.unit.yields[point.state as usize - 1].may_recurse = true;
                self.unit.recursive_callees.push((*call.func).clone());
                point.with(span, [operand])
            }
            Expr::Call(call) if self.is_self_call(call, point) => {
                self.unit.recursive_callees.push((*call.func).clone());
                Point { kind: PointKind::Recurse, ..point }.with(span, call.args.iter().cloned())
            }
            other => {
                if self.may_be_self_call(other) {
                    self.unit.yields[point.state as usize - 1].may_recurse = true;
                    let itself = self.unit.signature.path_to_itself();
                    self.unit.recursive_callees.push(syn::parse_quote!(#itself));
                }
                point.with(span, [operand])
            }
        };
        let (binding, outcome) = self.typed_temporary("outcome", None, suspend);

        let (pat, value) = self.temporary("value");
        let mut arms = vec![syntax::arm(syn::parse_quote!(#rt::Outcome::Returned(#pat)), self.renewing(value))];
        let has_error = self.unit.signature.error.is_some();
        // Without an `Error`, a recursive call cannot fail: an iterator's errors are items.
        if has_error || !is_recursion {
            let (pat, fault) = self.temporary("fault");
            let error = syntax::users_call(
                self.unit.yield_at(point.state).span,
                &rt,
                quote::quote!(IntoError::into_error),
                vec![fault],
            );
            let raise = self.raise(error);
            arms.push(syntax::arm(syn::parse_quote!(#rt::Outcome::Failed(#pat)), self.renewing(raise)));
        }
        if has_error {
            let (pat, error) = self.temporary("error");
            let raise = self.rethrow(error);
            arms.push(syntax::arm(syn::parse_quote!(#rt::Outcome::Thrown(#pat)), self.renewing(raise)));
        }
        arms.push(syntax::arm(syntax::wildcard(), self.close()));
        let act = syntax::match_on(outcome, arms);
        syntax::block(vec![binding, syntax::tail(act)])
    }

    /// Whether `operand` calls a method of this one's name. Its arguments will be written twice, which a closure cannot.
    fn may_be_self_call(&self, operand: &Expr) -> bool {
        let (signature, Expr::MethodCall(call)) = (&self.unit.signature, operand) else { return false };
        signature.receiver.is_some()
            && Some(&call.method) == signature.function.as_ref()
            && call.args.len() + 1 == self.unit.params.len()
            && !call.args.iter().any(|argument| point::contains(argument, &|part| matches!(part, Expr::Closure(_))))
            && !self.unit.options.pinned
            && !signature.boxed
    }

    /// Whether a call is spelled as one of this very function.
    ///
    /// The type checker confirms it through the opaque return type. A boxed one is confirmed by the callee's full name,
    /// and has one instance. A pinned generator has no states to stack, and delegates to a new box.
    fn is_self_call(&self, call: &syn::ExprCall, point: Point) -> bool {
        let (signature, Expr::Path(callee)) = (&self.unit.signature, &*call.func) else { return false };
        let Some(function) = &signature.function else { return false };
        let names: Vec<_> = callee.path.segments.iter().map(|segment| &segment.ident).collect();
        let is_named = match names.as_slice() {
            [name] => {
                *name == function
                    && signature.receiver.is_none()
                    && !self.unit.yield_at(point.state).has_namesake
                    && !self.unit.vars.declared.contains(&name.to_string())
            }
            [owner, name] => *owner == "Self" && *name == function,
            _ => false,
        };
        is_named
            && callee.qself.is_none()
            && call.args.len() == self.unit.params.len()
            && !self.unit.options.pinned
            && !(signature.boxed && signature.has_type_parameters)
    }
}
