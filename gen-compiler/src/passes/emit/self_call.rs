//! `yield_from!(child.walk())` inside the method `walk`. It is recursion exactly if the call has this function's own
//! opaque type, which only the type checker knows. So both ways are written, and its answer cuts one of them off.
//! A boxed generator's type tells nothing, so there the callee's full name chooses the way.

use proc_macro2::{Ident, TokenStream};
use quote::{quote, quote_spanned};
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, ExprMethodCall};

use super::states::States;
use crate::ir::layout::Storage;
use crate::ir::signature::Receiver;
use crate::ir::vars::VarId;
use crate::names::{Fixed, generated_at, respanned};
use crate::syntax::{self, template};

/// The statements that set the state `number` aside, and go on with the one in the variable `callee`.
pub fn call(number: u32, states: &States<'_>, callee: &Ident) -> TokenStream {
    let (States { unit, layout, state, whole, .. }, caller) = (states, states.value(number));
    let (Fixed { rt, calls, .. }, span) = (&unit.fixed, generated_at(unit.yield_at(number).span));
    // No guard may still borrow the frame when it moves.
    let is_unneeded =
        |var: &VarId| states.fields(number).all(|field| field.var != *var || field.storage == Storage::Variant);
    let slots = layout.states[number as usize].open.iter().filter_map(|open| open.what.slot());
    let unneeded = slots.filter(is_unneeded).filter_map(|var| states.guard(var, number));
    let (leave_slots, [rt, calls]) = (states.leave_slots(number), [rt, calls].map(|name| respanned(name, span)));
    quote_spanned! {span=>
        #rt::store(#rt::stored!(#state), #caller);
        #leave_slots
        #(#rt::drop(#unneeded);)*
        return #calls.call(#whole, #callee);
    }
}

/// An expression that gives the delegate of `operand`, or that calls the generator itself and returns from the step.
pub fn delegate_or_recurse(mut operand: Expr, number: u32, states: &States<'_>, value: &Ident) -> TokenStream {
    let (unit, delegate) = (states.unit, &states.delegate);
    if unit.signature.boxed {
        return by_full_name(operand, number, states, value);
    }
    let Fixed { rt, calls, types, .. } = &unit.fixed;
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
    let (adapted, call) = (super::delegate(value, number, unit), call(number, states, value));
    quote! {{
        use #rt::{Receiver as _, own_call::*};
        let (#is_self, #result) = (#rt::Ask::LATER, #rt::TypeOf::UNKNOWN);
        #(let #witnesses = #rt::TypeOf::UNKNOWN;)*
        if !#is_self.holds() {
            #is_self.no();
            let #value = #rt::same!(#result).tie(#operand);
            if false {
                loop {}
                #is_self.is((&&&&#rt::Replayed(#result, #itself(#(#parameters),*))).is_own());
            }
            let #value = #is_self.unless_own(#types, #value);
            #is_self.unless_recursive(#adapted)
        } else {
            #is_self.yes();
            let (#value, #delegate) = (#calls.callee(#callee), #is_self.cast(#rt::SelfCall));
            #call
        }
    }}
}

fn by_full_name(mut operand: Expr, number: u32, states: &States<'_>, value: &Ident) -> TokenStream {
    Branch { number, states, value }.visit_expr_mut(&mut operand);
    let (rt, adapted) = (&states.unit.fixed.rt, super::delegate(value, number, states.unit));
    quote!({ let #value = #operand; #rt::CallOr::Other(#adapted) })
}

/// Makes the outermost call by the function's own name recurse, if it is one of this function.
struct Branch<'a> {
    number: u32,
    states: &'a States<'a>,
    value: &'a Ident,
}

impl VisitMut for Branch<'_> {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        let Self { number, states, value } = *self;
        let (unit, delegate) = (states.unit, &states.delegate);
        let is_own = |callee: &Expr| matches!(callee, Expr::Path(callee) if callee.path.segments.last().map(|last| &last.ident) == unit.signature.function.as_ref());
        let (func, args) = match &*expr {
            Expr::Call(syn::ExprCall { func, args, .. }) if is_own(func) => (func, args),
            _ => return visit_mut::visit_expr_mut(self, expr),
        };
        let Fixed { rt, calls, .. } = &unit.fixed;
        let (callee, call) = (states.start(args.iter().map(|argument| quote!(#argument))), call(number, states, value));
        let argument = |var| states.carriers.get(var).unwrap_or(&states.names[var]);
        let (start, arguments) = (states.whole_pattern(0), unit.params.iter().map(|param| argument(&param.var)));
        *expr = Expr::Verbatim(quote! {{
            let #value = #calls.callee(#callee);
            if #rt::is_enclosing_function(&#func, || ()) {
                let #delegate = #rt::CallOr::Call;
                #call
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
