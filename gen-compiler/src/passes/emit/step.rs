//! The body of the step closure. The code stands once and in source order, and each block opens at the head of its
//! region, so that the dispatch can reach any yield by `break`:
//!
//! ```text
//! a();                's2: {
//! yield_!(1);             's1: { DISPATCH; a(); SUSPEND(1) }
//! b();                    b(); SUSPEND(2)
//! yield_!(2);         }
//! c();                c();
//! ```

use proc_macro2::{Ident, TokenStream};
use quote::{quote, quote_spanned};
use syn::visit_mut::VisitMut;

use super::accessors;
use super::dispatch::Dispatch;
use super::frame::{FrameCode, SlotCode, Visit};
use super::respell::Respell;
use super::self_call::{self, delegate_or_recurse};
use super::states::States;
use crate::ir::layout::{Field, Opened};
use crate::ir::tree::{Block, FrameStep, Node, Region, Suspend};
use crate::ir::vars::{Origin, VarId};
use crate::names::{Fixed, generated_at, respanned};
use crate::query::kinds;
use crate::query::point::PointKind;
use crate::query::tree::is_scope;

pub struct Step<'a> {
    pub states: &'a States<'a>,
    pub dispatch: Dispatch<'a>,
    /// A name for a value on its way out.
    pub value: Ident,
    pub outcomes: &'a [(u32, Ident)],
    /// The regions' entry enums.
    pub definitions: TokenStream,
    pub respell: Respell<'a>,
}

impl Step<'_> {
    pub fn body(&mut self, root: Block) -> TokenStream {
        let (States { unit, enumeration, delegate, state, .. }, Self { value, .. }) = (self.states, &*self);
        let Fixed { rt, cx, calls, .. } = &unit.fixed;
        let table = accessors::variable(unit);
        // A delegate is resumed where it lies, before anything moves out of the state.
        let delegations = self.outcomes.iter().map(|(number, ended)| {
            let (variant, span) = (self.states.variant(*number), generated_at(unit.yield_at(*number).span));
            let forward = match (unit.lent.as_ref().map(|lent| &lent.loan), unit.yield_at(*number).may_recurse) {
                (None, true) => quote_spanned!(span=> #calls.forward(&mut #cx, #delegate)),
                (None, false) => quote_spanned!(span=> #cx.forward(#delegate)),
                (Some(loan), true) => quote_spanned!(span=> #loan.forward_call(&mut #calls, &mut #cx, #delegate)),
                (Some(loan), false) => quote_spanned!(span=> #loan.forward(&mut #cx, #delegate)),
            };
            let stored = if self.states.is_wide() {
                let borrow = accessors::delegate(*number);
                quote!(#rt::Some(#delegate) = (#table.#borrow)(#state))
            } else {
                quote!(#enumeration::#variant { #delegate, .. } = #state)
            };
            quote! {
                let mut #ended = #rt::None;
                if let #stored {
                    match #forward {
                        #rt::Progress::Yielded(#value) => return #rt::Ok(#rt::Turn::Yield(#value)),
                        #rt::Progress::Ended(#value) => #ended = #rt::Some(#value),
                    }
                }
            }
        });
        let delegations: TokenStream = delegations.collect();
        let (questions, answers) = super::questions(unit);
        let code = self.contents(root, self.dispatch.outer());
        let keepers =
            self.states.keepers.iter().map(|(Field { kept_if, .. }, name)| quote!(let #name = #kept_if.keeper();));
        let parts = self.states.frame.as_ref().map(|FrameCode { holder, variable, .. }| {
            // A borrow of the frame that is stored is reported here, and the attribute would be no help.
            let place = unit.signature.function.as_ref().map_or(unit.body_span, Ident::span);
            let placed = |name: &Ident| respanned(name, name.span().located_at(place));
            let (state, frame) = (shorthand("state", &placed(state)), shorthand("frame", &placed(variable)));
            let whole = &self.states.whole;
            quote!(let #holder { #state, #frame } = #whole;)
        });
        let table = self.states.is_wide().then(|| quote!(let #table = #state.accessors();));
        quote!({ #parts #table #questions #(#keepers)* #delegations #code #answers })
    }

    fn declarations(&self, var: VarId) -> TokenStream {
        let (layout, frame) = (self.states.layout, self.states.frame.as_ref());
        let own = (!layout.captured.contains(&var) && !layout.is_always_in_frame(var)).then(|| self.declaration(var));
        let slot = frame.and_then(|frame| frame.slots.get(&var)).map(|SlotCode { guard, reference, .. }| {
            let is_set_again = layout.regions.values().any(|region| region.handed_in.contains(&var));
            let mutability = is_set_again.then(|| quote!(mut));
            quote_spanned!(guard.span()=> let (mut #guard, #mutability #reference);)
        });
        quote!(#own #slot)
    }

    fn declaration(&self, var: VarId) -> TokenStream {
        let (rt, info, name) = (&self.states.unit.fixed.rt, &self.states.unit.vars[var], &self.states.names[&var]);
        let ty = info.ty.iter();
        let value = matches!(info.origin, Origin::RestOf(_)).then(|| quote!(= #rt::None));
        // With the name's span the pattern is the user's, and the borrow checker calls the variable by its name.
        let is_changed = self.states.layout.changed.contains(&var);
        let forced = is_changed.then(|| syn::Token![mut](name.span()));
        let is_users = info.origin == Origin::User;
        let unused_mut = (is_users && is_changed).then(|| quote!(unused_mut,));
        let unused = (is_users && (info.usage.mentions == 0 || info.usage.has_guard || info.spelling == "self"))
            .then(|| quote!(unused_variables, unused_assignments,));
        let allow = (unused_mut.is_some() || unused.is_some()).then(|| quote!(#[allow(#unused_mut #unused)]));
        let mutability = info.mutability.or(forced);
        quote!(#allow let #mutability #name #(: #ty)* #value;)
    }

    /// What is inside the braces of `block`, which encloses the `earlier` code of its region.
    fn contents(&mut self, block: Block, earlier: TokenStream) -> TokenStream {
        let rt = &self.states.unit.fixed.rt;
        let mut head: TokenStream = block.locals.iter().map(|&var| self.declarations(var)).collect();
        let witness =
            |var: &VarId| self.states.unit.asked.witnesses.get(var).map(|witness| (witness, &self.states.names[var]));
        let (witnesses, witnessed): (Vec<_>, Vec<_>) =
            block.locals.iter().filter(|&&var| !self.states.layout.is_always_in_frame(var)).filter_map(witness).unzip();
        if !witnesses.is_empty() {
            head.extend(quote!(#rt::tie!(#(#witnesses = #witnessed),*);));
        }
        for mut item in block.items {
            self.respell.visit_stmt_mut(&mut item);
            head.extend(quote!(#item));
        }
        let mut code = earlier;
        for node in block.nodes {
            let suspends = node.suspends();
            match node {
                Node::Leaf(mut stmt) => {
                    self.respell.visit_stmt_mut(&mut stmt);
                    code.extend(quote!(#stmt));
                }
                Node::Suspend(suspend) => code = self.suspend(suspend, code),
                Node::Block(inner) if suspends => code = self.block(inner, code),
                Node::Block(inner) => code.extend(self.block(inner, TokenStream::new())),
                Node::Region(region) => code = self.region(region, code, &mut head),
                Node::Frame(step) => code.extend(self.frame_step(step, &mut head)),
            }
        }
        head.extend(code);
        head
    }

    fn frame_step(&mut self, step: FrameStep, head: &mut TokenStream) -> Option<TokenStream> {
        let States { unit, names, frame, .. } = self.states;
        let frame = frame.as_ref()?;
        Some(match step {
            FrameStep::OpenPart(part) => {
                let variable = frame.part(part);
                head.extend(quote!(let #variable;));
                frame.open(Opened::Part(part), Visit::Start)
            }
            FrameStep::MoveIn(var, mut value) => {
                let is_constant = kinds::is_constant(&value, unit);
                self.respell.visit_expr_mut(&mut value);
                let SlotCode { guard, reference, .. } = &frame.slots[&var];
                self.respell.in_frame.insert(var, reference);
                let (rt, open, borrow) =
                    (&unit.fixed.rt, frame.open(Opened::Slot(var), Visit::Start), frame.borrow(var));
                let ty = unit.vars[var].ty.iter();
                let value = quote!(#rt::Some #(::<#ty>)* (#value));
                // A constant is copied straight to its place, even in a debug build.
                let value = if is_constant { quote!(const { #value }) } else { value };
                let witness =
                    unit.asked.witnesses.get(&var).filter(|_| self.states.layout.is_always_in_frame(var)).into_iter();
                quote!(#open *#guard.0 = #value; #borrow #(#rt::tie!(#witness = *#reference);)*)
            }
            FrameStep::MoveOut(var) => {
                self.respell.in_frame.remove(&var);
                let (name, guard) = (&names[&var], &frame.slots[&var].guard);
                quote!(#name = { #guard }.take();)
            }
        })
    }

    fn block(&mut self, block: Block, earlier: TokenStream) -> TokenStream {
        let (is_scope, label, unsafety) = (is_scope(&block), block.label.clone().into_iter(), block.unsafety);
        let given = block.gives.map(|var| &self.states.names[&var]);
        self.respell.value_labels.extend(given.and(block.label.clone()));
        let contents = self.contents(block, earlier);
        match given {
            // Without the `match`, the first value would fix the variable's type.
            Some(name) => quote!(#name = match () { () => #(#label:)* { #contents } };),
            None if is_scope => quote!(#(#label:)* #unsafety { #contents }),
            None => contents,
        }
    }

    fn region(&mut self, region: Region, earlier: TokenStream, head: &mut TokenStream) -> TokenStream {
        let entrance = self.dispatch.routes.entrances.get(&region.id());
        let [definition, enter, dispatch] = self.dispatch.of_region(&region.id()).unwrap_or_default();
        self.definitions.extend(definition);
        if let Some((_, entry)) = entrance.and_then(|entrance| entrance.entry.as_ref()) {
            let mutability = region.is_loop.then(|| quote!(mut));
            head.extend(quote!(let #mutability #entry;));
        }
        let (label, body) = (region.label, self.block(region.body, dispatch));
        let body = if region.is_loop { quote!(#label: loop { #body #enter }) } else { quote!({ #body }) };
        match entrance.map(|entrance| &entrance.label) {
            Some(label) => quote!(#label: { #earlier #enter } #body),
            None => quote!(#earlier #body),
        }
    }

    fn suspend(&mut self, mut suspend: Suspend, earlier: TokenStream) -> TokenStream {
        suspend.operands.iter_mut().for_each(|operand| self.respell.visit_expr_mut(operand));
        let (States { unit, delegate, state, .. }, Self { value, .. }) = (self.states, &*self);
        let (Fixed { rt, cx, calls, .. }, number, operands) = (&unit.fixed, suspend.point.state, &suspend.operands);
        let (label, next, span) =
            (unit.names.state_label(number), self.states.value(number), generated_at(unit.yield_at(number).span));
        let at_yield = |name: &Ident| respanned(name, span);
        let (rt_here, cx_here, value) = (at_yield(rt), at_yield(cx), at_yield(value));
        let state = quote_spanned!(span=> #rt_here::stored!(#state));
        let leave_slots = self.states.leave_slots(number);
        let store = quote_spanned!(span=> #leave_slots return #rt_here::suspend(#state, #next, #value));
        let code = match suspend.point.kind {
            PointKind::Yield => {
                let item = super::item(&value, quote!(#(#operands)*), unit);
                quote! {
                    #item
                    if let #rt::Some(#value) = #cx.offer(#value) { #store; }
                }
            }
            PointKind::Delegate => {
                let ended = self.outcomes.iter().filter(|(state, _)| *state == number).map(|(_, ended)| ended);
                let (operand, adapted) = match operands.first().filter(|_| unit.yield_at(number).may_recurse) {
                    Some(call) => (delegate_or_recurse(call.clone(), number, self.states, &value), quote!(#value)),
                    None => (quote!(#(#operands)*), super::delegate(&value, number, unit)),
                };
                let enter = match unit.lent.as_ref().map(|lent| &lent.loan) {
                    Some(loan) => quote_spanned!(span=> #loan.enter(&mut #cx_here, #adapted)),
                    None => quote_spanned!(span=> #cx_here.enter(#adapted)),
                };
                let start = quote_spanned!(span=> #leave_slots return #rt_here::start_delegate(#state, #next));
                quote! {
                    let #value = #operand;
                    match #enter {
                        #rt::Ok(#value) => #(#ended)* = #rt::Some(#value),
                        #rt::Err(#delegate) => { #start }
                    }
                }
            }
            PointKind::Recurse => {
                let argument = |operand| match unit.signature.has_type_parameters {
                    true => quote!(#rt::of_same_type(#operand)),
                    false => quote!(#operand),
                };
                let (callee, calls) = (self.states.start(operands.iter().map(argument)), at_yield(calls));
                let call = self_call::call(number, self.states, &value);
                quote_spanned!(span=> let #value = #calls.callee(#callee); #call)
            }
        };
        quote!(#label: { #earlier #code })
    }
}

fn shorthand(member: &str, variable: &Ident) -> TokenStream {
    let member = quote::format_ident!("{member}");
    if member == *variable { quote!(#variable) } else { quote!(#member: #variable) }
}
