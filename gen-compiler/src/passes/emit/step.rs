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
use syn::Expr;
use syn::visit_mut::VisitMut;

use super::accessors;
use super::dispatch::Dispatch;
use super::frame::{FrameCode, SlotCode, Visit};
use super::respell::Respell;
use super::self_call::{self, delegate_or_recurse};
use super::states::States;
use crate::ir::layout::Opened;
use crate::ir::snapshot::Unnamed;
use crate::ir::tree::{Block, FrameStep, Node, Region, Suspend};
use crate::ir::vars::{Kind, Origin, VarId};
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
        let States { unit, enumeration, delegate, state, .. } = self.states;
        let Fixed { rt, cx, calls, .. } = &unit.fixed;
        let table = accessors::variable(unit);
        // A delegate is resumed where it lies, before anything moves out of the state.
        let delegations = self.outcomes.iter().map(|(number, ended)| {
            let (variant, span) = (self.states.variant(*number), generated_at(unit.yield_at(*number).span));
            let forward = match (unit.lent.as_ref().map(|lent| &lent.loan), unit.yield_at(*number).may_recurse) {
                (None, true) => quote_spanned!(span=> #calls.forward(#cx, #delegate)),
                (None, false) => quote_spanned!(span=> #cx.forward(#delegate)),
                (Some(loan), true) => quote_spanned!(span=> #loan.forward_call(&mut #calls, #cx, #delegate)),
                (Some(loan), false) => quote_spanned!(span=> #loan.forward(#cx, #delegate)),
            };
            let stored = if self.states.is_wide() {
                let borrow = accessors::delegate(*number);
                quote!(#rt::Some(#delegate) = (#table.#borrow)(#state))
            } else {
                quote!(#enumeration::#variant { #delegate, .. } = #state)
            };
            quote! {
                let mut #ended = #rt::None;
                if let #stored { #ended = #rt::ended_or_yield!(#forward); }
            }
        });
        let delegations: TokenStream = delegations.collect();
        let keepers = self.states.keepers.iter().filter_map(|(field, name)| Some((field.kept_if.as_ref()?, name)));
        let (questions, answers) = super::questions::around(unit, &keepers.collect::<Vec<_>>());
        let code = self.contents(root, self.dispatch.outer());
        let parts = self.states.frame.as_ref().map(|FrameCode { variable, .. }| {
            // A borrow of the frame that is stored is reported here, and the attribute would be no help.
            let function = unit.signature.function.as_ref().map(Ident::span);
            let place = self.states.loans.crossed.or(function).unwrap_or(unit.body_span);
            let [state, frame] = [state, variable].map(|name| respanned(name, name.span().located_at(place)));
            let (borrow, whole) = (self.states.borrow(&self.states.whole), &self.states.whole);
            let holder = self.states.holder();
            quote!(let #holder(#state, #frame) = #borrow #whole;)
        });
        let table = self.states.is_wide().then(|| quote!(let #table = #state.accessors();));
        quote!(#parts #table #questions #delegations #code #answers)
    }

    fn declare(&self, var: VarId, block: &Block, head: &mut Head) {
        let (layout, frame) = (self.states.layout, self.states.frame.as_ref());
        if !layout.captured.contains(&var) && !layout.is_always_in_frame(var) {
            let moves_in = |node: &Node| matches!(node, Node::Frame(FrameStep::MoveIn(moved, value)) if *moved == var && self.is_plain_move(var, value));
            self.declare_own(var, block.nodes.iter().any(moves_in), head);
        }
        if let Some(SlotCode { guard, reference, .. }) = frame.and_then(|frame| frame.slots.get(&var)) {
            let is_set_again = layout.regions.values().any(|region| region.handed_in.contains(&var));
            let mutability = is_set_again.then(|| quote!(mut));
            head.share(quote_spanned!(guard.span()=> mut #guard));
            head.share(quote!(#mutability #reference));
        }
    }

    /// Whether `move_in!` can fill the slot of `var`, since `value` is that variable.
    fn is_plain_move(&self, var: VarId, value: &Expr) -> bool {
        let vars = &self.states.unit.vars;
        vars.of_expr(value) == Some(var) && vars[var].ty.is_none()
    }

    fn declare_own(&self, var: VarId, moves_in: bool, head: &mut Head) {
        let (rt, info, name) = (&self.states.unit.fixed.rt, &self.states.unit.vars[var], &self.states.names[&var]);
        let ty = info.ty.iter();
        let value = matches!(info.origin, Origin::RestOf(_)).then(|| quote!(= #rt::None));
        // With the name's span the pattern is the user's, and the borrow checker calls the variable by its name.
        let is_changed = self.states.layout.changed.contains(&var);
        let forced = is_changed.then(|| syn::Token![mut](name.span()));
        let is_users = info.origin == Origin::User;
        let unused_mut =
            (is_users && is_changed && !(moves_in && info.mutability.is_some())).then(|| quote!(unused_mut,));
        let unused = (is_users && (info.usage.mentions == 0 || info.usage.has_guard || info.spelling == "self"))
            .then(|| quote!(unused_variables, unused_assignments,));
        let allow = (unused_mut.is_some() || unused.is_some()).then(|| quote!(#[allow(#unused_mut #unused)]));
        let mutability = info.mutability.or(forced);
        // rustc reports a type that it cannot infer at the whole pattern, so such a variable has a `let` of its own.
        let is_inferred = info.kind != Kind::Unknown
            || matches!(info.unnamed, Some(Unnamed::Loop(_)))
            || self.states.is_bound_by_pattern(var)
            || self.states.unit.params.iter().any(|param| param.var == var);
        if is_inferred && allow.is_none() && info.ty.is_none() && value.is_none() {
            head.share(quote!(#mutability #name));
        } else {
            head.push(quote!(#allow let #mutability #name #(: #ty)* #value;));
        }
    }

    /// What is inside the braces of `block`, which encloses the `earlier` code of its region.
    fn contents(&mut self, block: Block, earlier: TokenStream) -> TokenStream {
        let rt = &self.states.unit.fixed.rt;
        let mut head = Head::default();
        block.locals.iter().for_each(|&var| self.declare(var, &block, &mut head));
        let witness =
            |var: &VarId| self.states.unit.asked.witnesses.get(var).map(|witness| (witness, &self.states.names[var]));
        let (witnesses, witnessed): (Vec<_>, Vec<_>) =
            block.locals.iter().filter(|&&var| !self.states.layout.is_always_in_frame(var)).filter_map(witness).unzip();
        let mut before = if witnesses.is_empty() { quote!() } else { quote!(#rt::tie!(#(#witnesses = #witnessed),*);) };
        for mut item in block.items {
            self.respell.visit_stmt_mut(&mut item);
            before.extend(quote!(#item));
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
        let head = head.finish();
        quote!(#head #before #code)
    }

    fn frame_step(&mut self, step: FrameStep, head: &mut Head) -> Option<TokenStream> {
        let States { unit, names, frame, .. } = self.states;
        let frame = frame.as_ref()?;
        Some(match step {
            FrameStep::OpenPart(part) => {
                let variable = frame.part(part)?;
                head.share(quote!(#variable));
                let open = frame.open(Opened::Part(part), Visit::Start);
                quote!(#open;)
            }
            FrameStep::MoveIn(var, mut value) => {
                let (is_constant, is_plain) = (kinds::is_constant(&value, unit), self.is_plain_move(var, &value));
                self.respell.visit_expr_mut(&mut value);
                let SlotCode { guard, reference, .. } = &frame.slots[&var];
                self.respell.in_frame.insert(var, reference);
                let rt = &unit.fixed.rt;
                if is_plain {
                    let slot = frame.slot_names(var, Visit::Start);
                    return Some(quote!(#rt::move_in!(#value => #slot);));
                }
                let (open, borrow) = (frame.open(Opened::Slot(var), Visit::Start), frame.borrow(var));
                let ty = unit.vars[var].ty.iter();
                let value = quote!(#rt::Some #(::<#ty>)* (#value));
                // A constant is copied straight to its place, even in a debug build.
                let value = if is_constant { quote!(const { #value }) } else { value };
                let witness =
                    unit.asked.witnesses.get(&var).filter(|_| self.states.layout.is_always_in_frame(var)).into_iter();
                quote!(#open; *#guard.0 = #value; #borrow; #(#rt::tie!(#witness = *#reference);)*)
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

    fn region(&mut self, region: Region, earlier: TokenStream, head: &mut Head) -> TokenStream {
        let entrance = self.dispatch.routes.entrances.get(&region.id());
        let [definition, enter, dispatch] = self.dispatch.of_region(&region.id()).unwrap_or_default();
        self.definitions.extend(definition);
        if let Some(entry) = entrance.and_then(|entrance| entrance.entry.as_ref()) {
            let mutability = region.is_loop.then(|| quote!(mut));
            head.share(quote!(#mutability #entry));
        }
        // A turn's locals must be gone before a variable that they may borrow moves to the entry value.
        let needs_braces = region.body.label.is_some()
            || region.body.unsafety.is_some()
            || self.dispatch.carries_to_head(&region.id());
        let label = region.label;
        let body = if needs_braces { self.block(region.body, dispatch) } else { self.contents(region.body, dispatch) };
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
        let borrow = self.states.borrow(state);
        let state = borrow.map_or(quote_spanned!(span=> #rt_here::stored!(#state)), |borrow| quote!(#borrow #state));
        let leave_slots = self.states.leave_slots(number);
        // A variant with fields is built in a statement of its own, since the call would otherwise take many lines.
        let has_fields = self.states.delegates(number) || self.states.in_variant(number).next().is_some();
        let (leave, next) = match at_yield(&unit.names.local("next")) {
            name if has_fields => (quote_spanned!(span=> #leave_slots let #name = #next;), quote!(#name)),
            _ => (leave_slots, next),
        };
        let store = quote_spanned!(span=> #leave return #rt_here::suspend(#state, #next, #value));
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
                let delegate_here = at_yield(delegate);
                let enter = match unit.lent.as_ref().map(|lent| &lent.loan) {
                    Some(loan) => quote_spanned!(span=> #loan.enter(#cx_here, #delegate_here)),
                    None => quote_spanned!(span=> #cx_here.enter(#delegate_here)),
                };
                let start = quote_spanned!(span=> #leave return #rt_here::start_delegate(#state, #next));
                quote! {
                    let #value = #operand;
                    let #delegate_here = #adapted;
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

/// The declarations at the head of a block. Neighbours that can share a `let` do, as far as its line has room.
#[derive(Default)]
struct Head {
    stmts: TokenStream,
    sharing: Vec<TokenStream>,
}

impl Head {
    const MAX_SHARING: usize = 6;

    fn share(&mut self, binding: TokenStream) {
        if self.sharing.len() == Self::MAX_SHARING {
            self.push(quote!());
        }
        self.sharing.push(binding);
    }

    fn push(&mut self, stmt: TokenStream) {
        self.stmts.extend(match &std::mem::take(&mut self.sharing)[..] {
            [] => stmt,
            [binding] => quote!(let #binding; #stmt),
            bindings => quote!(let (#(#bindings),*); #stmt),
        });
    }

    fn finish(mut self) -> TokenStream {
        self.push(quote!());
        self.stmts
    }
}
