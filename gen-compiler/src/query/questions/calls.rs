//! The questions whether a call consumes its callee or its receiver.

use proc_macro2::{Ident, Span};
use quote::{format_ident, quote};
use syn::Expr;
use syn::ext::IdentExt;

use super::{Questions, Verdict};
use crate::edition::Edition;
use crate::ir::Unit;
use crate::ir::checks::{CallTypes, EarlyOperand, TakenBy};
use crate::ir::flow::{ClosureShape, MethodCall};
use crate::ir::vars::VarId;
use crate::names::{generated_at, respanned};
use crate::query::macros;
use crate::syntax::{self, template};

impl Questions<'_> {
    /// Whether calling `var` consumes it.
    pub fn call_consumes(&mut self, var: VarId, arguments: usize) -> Verdict {
        match self.closures_of(var) {
            Some(closures) if closures.shape == ClosureShape::Literal => {
                self.of_captures(var, closures.consumed.clone(), Self::may_stay).not()
            }
            Some(closures) if closures.shape != ClosureShape::Called => Verdict::Known(false),
            _ => {
                let witness = self.type_of(var);
                self.is_called_once(&witness, arguments)
            }
        }
    }

    pub fn is_called_once(&self, callee: &Ident, arguments: usize) -> Verdict {
        let (rt, arguments) = (&self.unit.fixed.rt, proc_macro2::Literal::usize_unsuffixed(arguments));
        self.has(&quote!(#rt::Callee::<_, #arguments>(#callee)), "is_consumed")
    }

    /// The witnesses that `method_consumes` needs, which the caller ties with `tie_call`.
    pub fn call_types(&mut self, call: &MethodCall) -> CallTypes {
        let result = self.witness(&call.name.unraw().to_string());
        CallTypes { result, arguments: (0..call.arguments).map(|_| self.witness("argument")).collect() }
    }

    /// Whether a method takes `receiver` by value, if that `matters`. The caller ties the call's types, if there are any.
    pub fn method_consumes(
        &mut self,
        receiver: &Ident,
        call: &MethodCall,
        matters: Verdict,
    ) -> (Verdict, Option<CallTypes>) {
        let (receiver, matters) = if call.is_dereferenced {
            let rt = &self.unit.fixed.rt;
            let (is_box, contents) = (self.is_box(receiver), quote!(#rt::ask!(#receiver, unboxed).1));
            let contents = self.name("contents_type", contents);
            (&contents.clone(), matters.and(is_box).and(self.moves(&contents)))
        } else {
            (receiver, matters)
        };
        // References have this by value too, which would mislead a replay.
        if call.name == "into_iter" && call.arguments == 0 {
            // Before 2024 a method call passes over the implementation for a boxed slice.
            let is_passed_over =
                Verdict::Known(self.unit.edition == Edition::E2021).and(self.has(receiver, "is_boxed_slice"));
            return (matters.and(self.has(receiver, "is_into_iterator")).and(is_passed_over.not()), None);
        }
        let types = self.call_types(call);
        (self.replay(receiver, call, &types, matters, None), Some(types))
    }

    /// Where the borrow checker would not confirm a no, `strict` is the runtime's fallback that does.
    fn replay(
        &mut self,
        receiver: &Ident,
        call: &MethodCall,
        types: &CallTypes,
        matters: Verdict,
        strict: Option<&str>,
    ) -> Verdict {
        let name = call.name.unraw().to_string();
        let is_ord = matches!((name.as_str(), call.arguments), ("max" | "min", 1) | ("clamp", 2));
        let is_ord = if is_ord { self.has(receiver, "is_ord") } else { Verdict::Known(false) };
        let open = self.tokens(matters.clone().and(is_ord.clone().not()));
        let (rt, CallTypes { result, arguments }, given) = (&self.unit.fixed.rt, types, &call.generics);
        let method = respanned(&call.name, generated_at(call.name.span()));
        let generics = (0..given.len()).map(|index| format_ident!("G{index}"));
        let turbofish = (!given.is_empty()).then(|| quote!(::<#(#generics = #given),*>));
        let strict = strict.map(|fallback| format_ident!("{fallback}")).into_iter();
        let replay =
            quote!(#rt::consumes!(#open, #receiver.#method #turbofish (#(#arguments),*) -> #result #(, or #strict)*));
        self.named(&format!("{name}_consumes"), self.unit.imports.seen_by(&call.name, replay)).or(matters.and(is_ord))
    }

    /// A receiver for a replay that `matters`, and whether it still does. One with no size is never taken by value.
    pub fn if_sized(&mut self, ty: &Ident, matters: Verdict) -> (Ident, Verdict) {
        let matters = matters.and(self.has(ty, "is_sized"));
        let (picks, rt) = (self.tokens(matters.clone()), &self.unit.fixed.rt);
        (self.name("receiver", quote!(#picks.pick(#ty, #rt::TypeOf::<()>::UNKNOWN))), matters)
    }

    /// Answers whether an operand is read before the yield, and gives whether that moves it. A closure
    /// `is_spent_by_method` if it calls one that consumes a capture.
    pub fn answer_early(&mut self, operand: &EarlyOperand, is_spent_by_method: Verdict) -> Verdict {
        let EarlyOperand { ty, is_whole, must_copy, may_move, .. } = operand;
        let closure = operand.root.filter(|&root| *is_whole && self.holds_closures(root));
        let (is_copy, is_inert) = match closure {
            Some(closure) => (self.is_copy(closure), self.releases(closure)),
            None => (self.has(ty, "is_copy"), self.is_freely_dropped(ty)),
        };
        let rt = &self.unit.fixed.rt;
        let is_wrapper = |owner: &Ident| self.has(&quote!(#rt::behind!(#owner)), "is_deref");
        let may_change = operand.owners.iter().map(is_wrapper).fold(Verdict::Known(*must_copy), Verdict::or);
        let (copy_shows, move_shows) = (may_change.and(is_copy), Verdict::Known(*may_move).and(is_inert.not()));
        let (copies, moves) = match &operand.taken_by {
            TakenBy::Comparison => (copy_shows, Verdict::Known(false)),
            TakenBy::Call(arguments) => match closure {
                Some(closure) => {
                    (copy_shows, move_shows.and(self.call_consumes(closure, *arguments).or(is_spent_by_method)))
                }
                None => (copy_shows, move_shows.and(self.is_called_once(ty, *arguments))),
            },
            TakenBy::Method(call, types) => {
                let (sized, matters) = self.if_sized(ty, copy_shows.clone().or(move_shows.clone()));
                let by_value =
                    self.replay(&sized, call, types, matters, Some("if_it_takes_self_by_value__yield_first_in_a_let"));
                // A reference is copied even if the method is found behind it.
                (copy_shows.and(by_value.clone().or(self.has(ty, "is_shared_ref"))), move_shows.and(by_value))
            }
        };
        if *is_whole {
            self.answer(&operand.is_early, copies.or(moves.clone()));
            return moves;
        }
        self.answer(&operand.is_early, copies);
        self.refuse_if(moves, "part_consumed_late", ty, operand.span);
        Verdict::Known(false)
    }

    /// Ties the types of the method call `expr`, and runs `afterwards` when it has returned. `shield` is given the call
    /// before it becomes an argument.
    ///
    /// Rust infers the arguments from the type that is expected of the call. A function around it passes that type on, but
    /// also coerces to it, which is right only if the call `is_coerced` where it stands.
    pub fn tie_call(
        &mut self,
        expr: &mut Expr,
        types: &CallTypes,
        afterwards: Expr,
        is_coerced: bool,
        shield: impl FnOnce(&mut Expr, &Unit),
    ) {
        let (rt, result, Expr::MethodCall(call)) = (self.unit.fixed.rt.clone(), &types.result, &mut *expr) else {
            return;
        };
        // A call that may be recursion must stay in view of `emit/self_call.rs`.
        let is_brief = call.args.iter().all(|argument| matches!(argument, Expr::Lit(_) | Expr::Path(_)))
            && Some(&call.method) != self.unit.signature.function.as_ref()
            && matches!(&afterwards, Expr::Block(code) if code.block.stmts.is_empty());
        for (argument, witness) in call.args.iter_mut().zip(&types.arguments) {
            *argument = if let Expr::Closure(_) = syntax::bare(argument) {
                self.expecting(witness, syntax::take(argument))
            } else {
                template!({ #rt::same!(#witness).tie(__0) }, syntax::take(argument))
            };
        }
        shield(expr, self.unit);
        *expr = if is_coerced && !types.arguments.is_empty() {
            template!({ #rt::same!(#result).as_expected(__0, __1) }, syntax::take(expr), afterwards)
        } else if is_brief {
            macros::generated(&rt, "typed", Span::call_site(), quote!(#result, _), vec![syntax::take(expr)])
        } else {
            template!({ #rt::same!(#result).exactly(__0, __1).0 }, syntax::take(expr), afterwards)
        };
    }

    /// Ties `witness` to the type that is expected of `value`. Passed through a function instead, a closure would not
    /// learn its signature from the parameter.
    pub fn expecting(&mut self, witness: &Ident, value: Expr) -> Expr {
        let label = self.unit.names.label("tie");
        template!({ #label: { if false { loop {} break #label #witness.value(); } __0 } }, value)
    }
}
