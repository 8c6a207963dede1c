//! `yield_from!(child.walk())` inside the method `walk`. It is recursion exactly if the call has this function's own
//! opaque type, which only the type checker knows. So both ways are written, and its answer cuts one of them off.
//! A boxed generator's type tells nothing, so there the callee's full name chooses the way.

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, ExprMethodCall};

use super::states::States;
use crate::ir::signature::Receiver;
use crate::names::Fixed;
use crate::syntax::{self, template};

/// An expression that gives the delegate of `operand`, or that calls the generator itself and returns from the step.
pub fn delegate_or_recurse(
    mut operand: Expr,
    number: u32,
    states: &States<'_>,
    state: &Ident,
    value: &Ident,
) -> TokenStream {
    let (unit, delegate) = (states.unit, &states.delegate);
    if unit.signature.boxed {
        return by_full_name(operand, number, states, state, value);
    }
    let Fixed { rt, calls, .. } = &unit.fixed;
    let [is_self, result] = ["is_self", "type_of_call"].map(|hint| unit.names.local(hint));
    let witnesses: Vec<Ident> =
        (1..unit.params.len()).map(|index| unit.names.local(&format!("type_of_argument{index}"))).collect();
    let mut finder = TieArguments { rt, function: unit.signature.function.as_ref(), witnesses: &witnesses, call: None };
    finder.visit_expr_mut(&mut operand);
    let Some(ExprMethodCall { receiver, args, .. }) = finder.call else { return quote!(#operand) };

    let coerced = |receiver: Expr, ty| quote!(#is_self.cast(#rt::same!(#is_self.answer().expects(#rt::TypeOf::<#ty>::UNKNOWN)).tie(#receiver)));
    let receiver = match unit.signature.receiver {
        Some(Receiver::Shared) => coerced(template!({ __0.as_shared_receiver() }, *receiver), quote!(&Self)),
        Some(Receiver::Exclusive) => coerced(template!({ __0.as_exclusive_receiver() }, *receiver), quote!(&mut Self)),
        _ => quote!(#is_self.unwrap(#receiver)),
    };

    let arguments = [receiver].into_iter().chain(args.iter().map(|argument| quote!(#is_self.cast(#argument))));
    let callee = states.start(arguments);
    let (itself, parameters) =
        (unit.signature.path_to_itself(), unit.params.iter().map(|param| &states.names[&param.var]));
    let (adapted, caller) = (super::delegate(value, number, unit), states.value(number));
    quote! {{
        use #rt::{Hit as _, Miss as _, Receiver as _};
        let (#is_self, #result) = (#rt::Ask::LATER, #rt::TypeOf::UNKNOWN);
        #(let #witnesses = #rt::TypeOf::UNKNOWN;)*
        if !#is_self.holds() {
            #is_self.no();
            let #value = #rt::same!(#result).tie(#operand);
            #is_self.unless_recursive(#adapted)
        } else {
            #is_self.yes();
            if false {
                loop {}
                #is_self.is((&&#rt::Replayed(#result, #itself(#(#parameters),*))).hit());
            }
            let (#value, #delegate) = (#calls.callee(#callee), #is_self.cast(#rt::SelfCall));
            return #calls.call(#state, #value, #caller);
        }
    }}
}

fn by_full_name(mut operand: Expr, number: u32, states: &States<'_>, state: &Ident, value: &Ident) -> TokenStream {
    Branch { number, states, state, value }.visit_expr_mut(&mut operand);
    let (rt, adapted) = (&states.unit.fixed.rt, super::delegate(value, number, states.unit));
    quote!({ let #value = #operand; #rt::CallOr::Other(#adapted) })
}

/// Makes the outermost call by the function's own name recurse, if it is one of this function.
struct Branch<'a> {
    number: u32,
    states: &'a States<'a>,
    state: &'a Ident,
    value: &'a Ident,
}

impl VisitMut for Branch<'_> {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        let Self { number, states, state, value } = *self;
        let (unit, delegate) = (states.unit, &states.delegate);
        let is_own = |callee: &Expr| matches!(callee, Expr::Path(callee) if callee.path.segments.last().map(|last| &last.ident) == unit.signature.function.as_ref());
        let (func, args) = match &*expr {
            Expr::Call(syn::ExprCall { func, args, .. }) if is_own(func) => (func, args),
            _ => return visit_mut::visit_expr_mut(self, expr),
        };
        let Fixed { rt, calls, .. } = &unit.fixed;
        let (callee, caller) = (states.start(args.iter().map(|argument| quote!(#argument))), states.value(number));
        let (start, arguments) =
            (states.pattern(0, quote!()), unit.params.iter().map(|param| &states.carriers[&param.var]));
        *expr = Expr::Verbatim(quote! {{
            let #value = #calls.callee(#callee);
            if #rt::is_enclosing_function(&#func, || ()) {
                let #delegate = #rt::CallOr::Call;
                return #calls.call(#state, #value, #caller);
            }
            let #start = #value else { #rt::unreachable!() };
            #func(#(#arguments),*)
        }});
    }
}

/// Finds the outermost call of the method, and ties its arguments to witnesses, which give their copies a type.
struct TieArguments<'a> {
    rt: &'a Ident,
    function: Option<&'a Ident>,
    witnesses: &'a [Ident],
    call: Option<ExprMethodCall>,
}

impl VisitMut for TieArguments<'_> {
    fn visit_expr_method_call_mut(&mut self, call: &mut ExprMethodCall) {
        if self.call.is_some() || Some(&call.method) != self.function {
            return visit_mut::visit_expr_method_call_mut(self, call);
        }
        let rt = self.rt;
        for (argument, witness) in call.args.iter_mut().zip(self.witnesses) {
            *argument = template!({ #rt::same!(#witness).tie(__0) }, syntax::take(argument));
        }
        self.call = Some(call.clone());
    }
}
