//! The pinned back end: the lifted body in an `async` block, with an `.await` at each point.

use std::collections::HashSet;

use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, quote};
use syn::visit_mut::{self, VisitMut};
use syn::{Block, Expr};

use super::respell::Respell;
use super::{Emitted, code, naming};
use crate::description::Description;
use crate::ir::Unit;
use crate::ir::signature::{Interface, Lent, Signature};
use crate::ir::vars::Origin;
use crate::names::{Fixed, generated_at, respanned};
use crate::query::macros::{self, MacroKind};
use crate::query::point::{self, Point, PointKind};
use crate::query::questions::{Questions, Verdict};
use crate::syntax::{self, template};

pub fn pinned(mut body: Block, description: Option<&Description>, unit: &mut Unit) -> Emitted {
    for operand in std::mem::take(&mut unit.early_operands) {
        Questions::new(unit).answer_early(&operand, Verdict::Known(false));
    }
    let names = naming::choose(None, &HashSet::new(), &[], unit);
    let (value, taken) = (unit.names.fresh("value"), unit.names.fresh("arguments"));
    // A macro may hide `return;` only where the body has nothing to return or to raise, and no cleanup to skip.
    let may_return_unit = unit.has_foreign_macros
        && !unit.has_macros_after_finally
        && !unit.signature.is_fallible()
        && unit.signature.returns.is_none();
    // Only the whole protocol shows whether that ended a close.
    let closed =
        (may_return_unit && unit.signature.interface == Interface::Generator).then(|| unit.names.fresh("closed"));
    let flag = may_return_unit.then(|| closed.as_ref().map_or(quote!(false), ToTokens::to_token_stream));
    Await { unit, value: &value, closed: flag.as_ref() }.visit_block_mut(&mut body);

    // As a tuple, last first, the arguments are dropped in the right order if the body never starts.
    let (mut arguments, mut bindings) = (Vec::new(), Vec::new());
    // `self` cannot be bound again, and a macro from outside an inline generator would not see a variable that is. The
    // block captures those, and so drops them after its own locals, in the order in which it names them.
    let is_shared = unit.may_share_variables();
    let count = if is_shared { unit.params.len() } else { usize::from(unit.signature.receiver.is_some()) };
    let (captured, others) = unit.params.split_at(count);
    let captured: Vec<&Ident> = captured.iter().rev().map(|param| &unit.vars[param.var].spelling).collect();
    for (position, param) in others.iter().rev().enumerate() {
        let (info, position) = (&unit.vars[param.var], syn::Index::from(position));
        arguments.push(if info.origin == Origin::User { &info.spelling } else { &names[&param.var] }.clone());
        bindings.extend(param.pattern.clone().map(|pattern| syntax::local(pattern, Some(unit.vars.expr(param.var)))));
        let (mutability, name) = (info.mutability, unit.vars.ident(param.var));
        bindings.push(syn::parse_quote!(let #mutability #name = #taken.#position;));
    }
    body.stmts.splice(0..0, bindings.into_iter().rev());
    let mut respell = Respell::new(unit, &names);
    respell.visit_block_mut(&mut body);
    let (questions, answers) = super::questions::around(unit, &[]);

    let (Fixed { rt, cx, types, .. }, cleans_up, stmts) = (&unit.fixed, unit.cleans_up, &body.stmts);
    let code = description
        .filter(|_| unit.signature.is_inspectable())
        .map(|description| code::code(description, unit))
        // As a pointer it adds nothing to the type's name, which a stream keeps short without `named`.
        .map_or(quote!(()), |code| quote!((#code) as fn() -> &'static #rt::Code));
    let driver = if unit.signature.is_async {
        let runs_on_drop = cleans_up || unit.yields.iter().any(|point| point.handles);
        quote!(streaming::<_, _, _, _, #runs_on_drop>)
    } else {
        let has_handlers = has_handlers(unit);
        quote!(pinned::<_, _, _, _, #cleans_up, #has_handlers>)
    };
    let exit = match &flag {
        Some(flag) => quote!(#rt::Conclude::output(#types, #rt::exit(#types), &mut #flag)),
        None => quote!(#rt::exit(#types)),
    };
    let lease = unit.lent.as_ref().map(Lent::binding).map(|loan| quote!(let #loan = #rt::Lease::default();));
    let mut run = quote! {
        if false { return #exit; }
        let #taken = #taken;
        #lease
        #questions #(#stmts)* #answers
    };
    if let Some(closed) = &closed {
        let inner = super::as_users(quote!({ #run }), unit);
        run = quote! {
            let mut #closed = false;
            let output = #rt::then(#[inline(always)] async #inner, ()).await;
            #rt::Conclude::run(#types, output, #closed)
        };
    }
    let block = super::as_users(quote!({ let _ = (&#taken, #(&#captured),*); #run }), unit);
    let block = quote!(#[inline(always)] async move #block);
    let block =
        if flag.is_some() && closed.is_none() { quote!(concluding(#block, #types)) } else { quote!(then(#block, ())) };
    let named = (!unit.signature.is_async).then(|| quote!(.named(|| #rt::unreachable!())));
    let value = quote!(#rt::#driver(#types, #code, move |#cx| #rt::#block) #named);
    let value = super::returned(
        value,
        super::lints(
            [
                quote!(clippy::await_holding_lock),
                quote!(clippy::await_holding_refcell_ref),
                quote!(clippy::needless_continue),
                quote!(clippy::no_effect_underscore_binding),
            ]
            .into_iter()
            .chain(respell.misled_lint())
            .collect(),
            unit,
        ),
        unit,
    );
    let (preamble, declared) = (super::preamble(unit, &respell), super::types(unit));
    let code = quote!(#preamble let #types = #declared; #[allow(clippy::used_underscore_binding)] let #taken = (#(#arguments,)*); #value);
    let runtime = &unit.options.runtime;
    let code = if unit.signature.is_async { quote!(#runtime::__private::needs_stream! { #code }) } else { code };
    arguments.extend(captured.into_iter().cloned());
    arguments.reverse();
    Emitted { code, arguments, standalone: None, keeps_own_self: true }
}

fn has_handlers(unit: &Unit) -> bool {
    // Only the body knows the type of its loan, which its delegates may need.
    unit.lent.is_some() || unit.yields.iter().any(|point| point.is_guarded)
}

struct Await<'a> {
    unit: &'a Unit,
    value: &'a Ident,
    /// If the body's own `return`s give `()`, the place that says whether one of them ended a close.
    closed: Option<&'a TokenStream>,
}

impl Await<'_> {
    fn may_suspend(&self, operand: &Expr) -> bool {
        let hides_await = |part: &Expr| self.unit.signature.is_async && macros::kind(part) == Some(MacroKind::Foreign);
        point::contains(operand, &|part| matches!(part, Expr::Await(_)) || hides_await(part))
    }

    /// Whether a delegate may hold this very generator, which then needs a box. A wrong guess costs only that box.
    fn may_recurse(&self, operand: &Expr) -> bool {
        let Signature { function, is_unpin, .. } = &self.unit.signature;
        !is_unpin && syntax::find_ident(operand.to_token_stream(), &|name| Some(name) == function.as_ref()).is_some()
    }
}

impl VisitMut for Await<'_> {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        if let Expr::Closure(_) | Expr::Async(_) = expr {
            return;
        }
        visit_mut::visit_expr_mut(self, expr);
        if let (Some(closed), Expr::Return(syn::ExprReturn { expr: Some(run), .. })) = (self.closed, &mut *expr) {
            let Fixed { rt, types, .. } = &self.unit.fixed;
            **run = template!({ #rt::Conclude::output(#types, __0, &mut #closed) }, syntax::take(run));
        }
        let Some(Point { kind, state }) = Point::of(expr) else { return };
        let (Fixed { rt, cx, .. }, value) = (&self.unit.fixed, self.value);
        let item = super::item(value, quote!(__0), self.unit);
        let handles = self.unit.yield_at(state).handles;
        let closed_by_driver = handles && has_handlers(self.unit);
        let number = proc_macro2::Literal::u32_unsuffixed(state);
        let point = quote!(#rt::Point { state: #number, handles: #handles, closed_by_driver: #closed_by_driver });
        let operand = point::take_operands(expr).pop().unwrap_or_else(syntax::unit);
        let outbox = if self.unit.signature.is_async { quote!(#rt::outbox!(#cx)) } else { quote!(#cx.outbox().await) };
        let end_lease = self.unit.lent.as_ref().map(|Lent { loan, .. }| {
            let place = self.unit.yield_at(state).span;
            let loan = respanned(loan, loan.span().located_at(place));
            quote::quote_spanned!(generated_at(place)=> #loan.end();)
        });
        *expr = if kind == PointKind::Yield && (end_lease.is_some() || self.may_suspend(&operand)) {
            // The outbox cannot be held while the operand suspends, nor a loan while the outbox is awaited.
            template!({ { #item if #outbox.offer(#point, #value) { #end_lease #rt::pause().await } } }, operand)
        } else if kind == PointKind::Yield {
            template!({ if #outbox.offer(#point, { #item #value }) { #rt::pause().await } }, operand)
        } else if end_lease.is_some() {
            let delegate = super::delegate(value, state, self.unit);
            template!({ match __0 { #value => {
                let #value = { let #value = #value; #delegate };
                #end_lease
                #cx.delegate_with(#point, #value).await
            } } }, operand)
        } else if self.unit.signature.is_async {
            let mut delegate = super::delegate(value, state, self.unit);
            if self.may_recurse(&operand) {
                delegate = quote!(#rt::Box::pin(#delegate));
            }
            template!({ match __0 { #value => {
                let #value = { use #rt::async_choices::*; let #value = #value; #delegate };
                #cx.delegate_async(#point, #value).await
            } } }, operand)
        } else {
            // The `match` keeps the operand's temporaries alive, as the head of a `for` would.
            let delegate = super::delegate(value, state, self.unit);
            let label = syn::Lifetime { apostrophe: value.span(), ident: self.unit.names.local("delegation") };
            // A variable that has been borrowed takes up room until its scope ends, even after it has moved.
            template!({ match __0 { #value => #label: {
                let #value = { let #value = #value; #delegate };
                let #value = match #cx.outbox().await.enter(#value) { #rt::Ok(#value) => break #label #value, #rt::Err(#value) => #value };
                #cx.delegate(#point, #value).await
            } } }, operand)
        };
    }

    fn visit_item_mut(&mut self, _: &mut syn::Item) {}
}
