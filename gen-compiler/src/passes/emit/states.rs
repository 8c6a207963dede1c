//! The values and patterns of the states.

use std::collections::{HashMap, HashSet};

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::ext::IdentExt;

use super::accessors;
use super::frame::{FrameCode, Unused};
use super::loans::Loans;
use super::naming::FinalNames;
use crate::ir::layout::{Field, Layout, Shape, Storage};
use crate::ir::vars::{InMacro, Kind, Origin, VarId};
use crate::ir::{Captured, Unit};
use crate::names::{Hygienic, Names, generated_at, respanned};
use crate::query::point::PointKind;

/// How many states a later one is compared with, for the place of its errors.
const MAX_COMPARED_STATES: u32 = 32;

pub struct States<'a> {
    pub unit: &'a Unit,
    pub layout: &'a Layout,
    pub names: &'a FinalNames,
    /// The kind of each state's point. State `k` is at index `k - 1`.
    kinds: Vec<PointKind>,
    pub loans: Loans,
    pub enumeration: Ident,
    pub frame: Option<FrameCode<'a>>,
    /// The field that holds a delegate.
    pub delegate: Ident,
    /// The name of each stored value between its variant and its variable.
    pub carriers: HashMap<VarId, Ident>,
    stand_ins: HashMap<VarId, Ident>,
    /// The runtime's `Keeper` for each field that is stored only for its drop.
    pub keepers: Vec<(&'a Field, Ident)>,
    /// One type parameter for each distinct field, so that inference ties the variants together.
    parameters: HashMap<(VarId, Option<Ident>), Ident>,
    delegate_parameters: HashMap<u32, Ident>,
    /// The step closure's `&mut` to the enum, and to the enum with its frame.
    pub state: Ident,
    pub whole: Ident,
}

impl<'a> States<'a> {
    pub fn new(
        layout: &'a Layout,
        names: &'a FinalNames,
        kinds: Vec<PointKind>,
        loans: Loans,
        unit: &'a mut Unit,
    ) -> Self {
        let function = unit.signature.function.as_ref().map_or("block".to_owned(), |name| name.unraw().to_string());
        let type_name =
            |suffix: &str, names: &mut Names| names.fresh(&(camel_case(&function).unwrap_or_default() + suffix));
        let enumeration = type_name("State", &mut unit.names);
        let frame =
            layout.frame.as_ref().map(|frame| FrameCode::new(frame, type_name("Locals", &mut unit.names), names, unit));
        let (mut carriers, mut keepers, mut parameters) = (HashMap::new(), Vec::new(), HashMap::new());
        let (stand_ins, mut questions) = (stand_ins(names, unit), HashSet::new());
        for field in layout.fields().filter(|field| field.storage != Storage::Closure) {
            let stem = names[&field.var].unraw().to_string().trim_matches('_').to_lowercase();
            carriers.entry(field.var).or_insert_with(|| {
                stand_ins.get(&field.var).cloned().unwrap_or_else(|| unit.names.fresh(&format!("{stem}_")))
            });
            parameters.entry((field.var, field.kept_if.clone())).or_insert_with(|| {
                // The first local that a question keeps has that question as its keeper.
                keepers.extend(field.kept_if.as_ref().map(|question| match questions.insert(question) {
                    true => (field, question.clone()),
                    false => (field, unit.names.fresh(&format!("keeps_{stem}"))),
                }));
                unit.names.fresh(&camel_case(&stem).filter(|name| name != "Self").unwrap_or("Local".to_owned()))
            });
        }
        let delegating = (1..).zip(&kinds).filter(|(_, kind)| **kind == PointKind::Delegate);
        let delegate_parameters = delegating.map(|(state, _)| (state, unit.names.fresh("Delegate"))).collect();
        let [delegate, state] = ["delegate", "state"].map(|hint| unit.names.fresh(hint));
        let whole = if frame.is_some() { unit.names.fresh("locals") } else { state.clone() };
        // rustc quotes the runtime's line for them only if they seem to be the user's.
        let users = unit.yields.first().map_or(Span::call_site(), |first| Span::call_site().resolved_at(first.span));
        let [state, whole] = [state, whole].map(|name| respanned(&name, users));
        Self {
            unit,
            layout,
            names,
            kinds,
            loans,
            enumeration,
            frame,
            delegate,
            carriers,
            stand_ins,
            keepers,
            parameters,
            delegate_parameters,
            state,
            whole,
        }
    }

    pub fn variant(&self, state: u32) -> Ident {
        format_ident!("S{state}")
    }

    pub fn numbers(&self) -> std::ops::Range<u32> {
        0..self.layout.states.len() as u32
    }

    pub fn kind(&self, state: u32) -> Option<PointKind> {
        state.checked_sub(1).map(|index| self.kinds[index as usize])
    }

    pub fn delegates(&self, state: u32) -> bool {
        self.kind(state) == Some(PointKind::Delegate)
    }

    pub fn has_delegates(&self) -> bool {
        self.kinds.contains(&PointKind::Delegate)
    }

    /// What a state holds, in its variant or in the frame, in the order of their drops.
    pub fn fields(&self, state: u32) -> impl Iterator<Item = &'a Field> + use<'a> {
        self.layout.states[state as usize].fields.iter().rev().filter(|field| field.storage != Storage::Closure)
    }

    pub fn in_variant(&self, state: u32) -> impl Iterator<Item = &'a Field> + use<'a> {
        self.fields(state).filter(|field| field.storage == Storage::Variant)
    }

    /// The name of a variable's field. Lints take it for generated.
    pub fn member(&self, var: VarId) -> Ident {
        let (info, name) = (&self.unit.vars[var], &self.names[&var]);
        // Hygiene does not tell fields apart.
        let is_namesake = *name == info.spelling && Hygienic::of(name) != Hygienic::of(&info.spelling);
        // A field's name is also used as a binding, where one with a capital could mean a constructor.
        let has_capital = name.to_string().starts_with(char::is_uppercase);
        respanned(if is_namesake || has_capital { &self.carriers[&var] } else { name }, Span::call_site())
    }

    pub fn parameter(&self, field: &Field) -> &Ident {
        &self.parameters[&(field.var, field.kept_if.clone())]
    }

    pub fn delegate_parameter(&self, state: u32) -> Option<&Ident> {
        self.delegate_parameters.get(&state)
    }

    /// The type parameters of the enum, or with `with_frame` of the type that the driver holds.
    pub fn parameters(&self, with_frame: bool) -> Vec<&Ident> {
        let of_state = |state| {
            let fields = self.fields(state).filter(move |field| with_frame || field.storage == Storage::Variant);
            self.delegate_parameter(state).into_iter().chain(fields.map(|field| self.parameter(field)))
        };
        distinct(self.numbers().flat_map(of_state))
    }

    /// The type that the driver holds: the enum, or the enum with its frame.
    pub fn whole_type(&self) -> &Ident {
        self.frame.as_ref().map_or(&self.enumeration, |frame| &frame.holder)
    }

    /// The struct that holds the enum and its frame. Where that need implement nothing, it is a tuple with no name.
    pub fn holder(&self) -> Option<&Ident> {
        self.frame.as_ref().filter(|_| self.is_stateful()).map(|frame| &frame.holder)
    }

    /// Whether the enum has so many type parameters that the body must use it through `accessors`.
    pub fn is_wide(&self) -> bool {
        self.parameters.len() + self.delegate_parameters.len() > accessors::MAX_NAMED_PARAMETERS
            && !self.parameters(false).is_empty()
    }

    /// Whether the driver is a step closure and its state, with nothing added.
    pub fn is_bare(&self) -> bool {
        let Unit { signature, captured, lent, .. } = self.unit;
        !signature.is_inspectable()
            && *captured == Captured::Nothing
            && lent.is_none()
            && !self.is_recursive()
            && !self.releases_captures()
    }

    /// Whether the step closure owns the state, which it can if a drop runs none of the body. If that state needs
    /// closing, it takes a second closure, which is worth its lines only to the stage of a pipeline.
    pub fn is_plain(&self) -> bool {
        self.is_bare()
            && !self.unit.yields.iter().any(|point| point.is_guarded)
            && (self.unit.signature.has_type_parameters || !self.needs_closing())
    }

    /// Whether the runtime needs to know anything of the state.
    pub fn is_stateful(&self) -> bool {
        !self.is_plain() || self.needs_closing()
    }

    fn needs_closing(&self) -> bool {
        self.drops_in_turn() || self.unit.yields.iter().any(|point| point.handles)
    }

    /// What goes before `name` to make it a `&mut`. It is one already, unless the closure owns what it names.
    pub fn borrow(&self, name: &Ident) -> Option<TokenStream> {
        (*name == self.whole && !self.is_stateful()).then(|| quote_spanned!(name.span()=> &mut))
    }

    /// Whether the step closure owns an argument that must be dropped when the body finishes.
    pub fn releases_captures(&self) -> bool {
        self.unit.recursive_callees.is_empty()
            && self.layout.captured.iter().any(|&var| self.unit.vars[var].kind == Kind::Unknown)
    }

    /// Whether some state's drops must go back and forth between its frame and its variant, which is dropped first.
    pub fn drops_in_turn(&self) -> bool {
        self.numbers().any(|state| {
            let owning = self.fields(state).filter(|field| self.unit.vars[field.var].kind == Kind::Unknown);
            owning.skip_while(|field| field.storage == Storage::Variant).any(|field| field.storage == Storage::Variant)
        })
    }

    /// A variant with `part` of each field, as a value or as a pattern. `delegate` is used if the state has one.
    pub fn variant_with(&self, state: u32, delegate: TokenStream, part: &dyn Fn(&Field) -> TokenStream) -> TokenStream {
        let delegate = self.delegates(state).then(|| field_value(&self.delegate, delegate));
        let fields = self.in_variant(state).map(|field| field_value(&self.member(field.var), part(field)));
        let (name, variant, fields) =
            (&self.enumeration, self.variant(state), braced(delegate.into_iter().chain(fields)));
        quote!(#name::#variant #fields)
    }

    /// A pattern that binds each of a variant's locals to its carrier, and leaves its delegate.
    pub fn variant_pattern(&self, state: u32) -> TokenStream {
        let fields = self.in_variant(state).map(|field| field_value(&self.member(field.var), self.carrier(field)));
        let fields = braced(fields.chain(self.delegates(state).then(|| quote!(..))));
        let (name, variant) = (&self.enumeration, self.variant(state));
        quote!(#name::#variant #fields)
    }

    /// The frame with `slot` of each field that `state` has in it.
    pub fn frame_with(&self, state: u32, unused: Unused, slot: &dyn Fn(&Field) -> TokenStream) -> Option<TokenStream> {
        let in_use = |shape: &Shape| match shape {
            Shape::Argument(var) | Shape::Slot(var) if matches!(shape, Shape::Argument(_)) == (state == 0) => {
                self.fields(state).find(|field| field.var == *var && field.storage == Storage::Frame).map(slot)
            }
            _ => None,
        };
        Some(self.frame.as_ref()?.with(&in_use, unused))
    }

    /// As `variant_with`, for the type that the driver holds.
    pub fn whole_with(
        &self,
        state: u32,
        delegate: TokenStream,
        unused: Unused,
        part: &dyn Fn(&Field) -> TokenStream,
    ) -> TokenStream {
        let (rt, holder, variant) = (&self.unit.fixed.rt, self.holder(), self.variant_with(state, delegate, part));
        let filled = |field: &Field| {
            let value = part(field);
            quote!(#rt::Some(#value))
        };
        self.frame_with(state, unused, &filled).map_or(variant.clone(), |frame| quote!(#holder(#variant, #frame)))
    }

    pub fn is_recursive(&self) -> bool {
        !self.unit.recursive_callees.is_empty()
    }

    pub fn is_bound_by_pattern(&self, var: VarId) -> bool {
        self.stand_ins.contains_key(&var)
    }

    pub fn done(&self) -> TokenStream {
        let (rt, holder, enumeration) = (&self.unit.fixed.rt, self.holder(), &self.enumeration);
        match self.frame {
            Some(_) => quote!(#holder(#enumeration::Done, #rt::Vacant::VACANT)),
            None => quote!(#enumeration::Done),
        }
    }

    /// The first state, with these values for the arguments. They are evaluated in order.
    pub fn start(&self, values: impl Iterator<Item = TokenStream>) -> TokenStream {
        let values: Vec<(VarId, TokenStream)> = self.unit.params.iter().map(|param| param.var).zip(values).collect();
        let value =
            |var| values.iter().find(|(given, _)| *given == var).map(|(_, value)| value.clone()).unwrap_or_default();
        if self.in_variant(0).next().is_none() {
            return self.whole_with(0, quote!(), Unused::Empty, &|field| value(field.var));
        }
        let in_order = self.layout.states[0].fields.iter().filter(|field| field.storage == Storage::Variant);
        let fields = in_order.map(|field| field_value(&self.member(field.var), value(field.var)));
        let (rt, holder, enumeration) = (&self.unit.fixed.rt, self.holder(), &self.enumeration);
        let variant = quote!(#enumeration::S0 { #(#fields),* });
        if self.frame.is_some() { quote!(#holder(#variant, #rt::Vacant::VACANT)) } else { variant }
    }

    pub fn carrier(&self, field: &Field) -> TokenStream {
        quote::ToTokens::to_token_stream(&self.carriers[&field.var])
    }

    /// A pattern for the type that the driver holds, which binds each field to its carrier.
    pub fn whole_pattern(&self, state: u32) -> TokenStream {
        let delegate = &self.delegate;
        self.whole_with(state, quote!(#delegate), Unused::Ignored, &|field| self.carrier(field))
    }

    pub fn keeper(&self, field: &Field) -> Option<&Ident> {
        self.keepers.iter().find(|(kept, _)| *kept == field).map(|(_, keeper)| keeper)
    }

    /// The guard of `var`, if its slot is open in `state`.
    pub fn guard(&self, var: VarId, state: u32) -> Option<&Ident> {
        self.layout.states[state as usize].open_slot(var)?;
        Some(&self.frame.as_ref()?.slots[&var].guard)
    }

    /// The statements that leave in the frame what `state` has there.
    pub fn leave_slots(&self, state: u32) -> TokenStream {
        let (rt, staying) = (&self.unit.fixed.rt, self.fields(state).filter(|field| field.storage == Storage::Frame));
        let span = generated_at(self.unit.yield_at(state).span);
        let guards = staying.filter_map(|field| self.guard(field.var, state)).map(|guard| respanned(guard, span));
        match &guards.collect::<Vec<_>>()[..] {
            [] => quote!(),
            [guard] => quote!(#rt::forget(#guard);),
            guards => quote!(#rt::forget((#(#guards),*));),
        }
    }

    /// A variable as it is stored. It is taken from `guard` if it has one.
    pub fn stored(&self, field: &Field, guard: Option<&Ident>, span: Span) -> TokenStream {
        let (rt, name) = (respanned(&self.unit.fixed.rt, span), &self.names[&field.var]);
        let name = respanned(name, name.span().located_at(self.loans.of(field.var).unwrap_or(span)));
        let value = guard.map_or(quote!(#name), |guard| quote!(#guard.take()));
        let may_have_moved =
            self.unit.vars[field.var].usage.in_macro >= InMacro::Token || self.loans.doubtful.contains(&field.var);
        match self.keeper(field) {
            Some(keeper) if may_have_moved && guard.is_none() => quote_spanned! {span=>
                #rt::keep!(#keeper, #rt::unmoved!(#rt, #name))
            },
            Some(keeper) => quote_spanned!(span=> #rt::keep!(#keeper, #value)),
            None => value,
        }
    }

    /// The variant of a yield, built from the variables.
    pub fn value(&self, state: u32) -> TokenStream {
        // States with the same fields have the same faults, and rustc reports those once for each place.
        let fields = |state: u32| &self.layout.states[state as usize].fields;
        let first = (1..state.min(MAX_COMPARED_STATES))
            .find(|&earlier| fields(earlier) == fields(state) && !self.delegates(state));
        let span = generated_at(self.unit.yield_at(first.unwrap_or(state)).span);
        let part = |field: &Field| self.stored(field, self.guard(field.var, state), span);
        let delegate = &self.delegate;
        if self.is_wide() {
            let values =
                self.delegates(state).then(|| quote!(#delegate)).into_iter().chain(self.in_variant(state).map(part));
            let (table, new) = (accessors::variable(self.unit), accessors::constructor(state));
            return quote!((#table.#new)(#(#values),*));
        }
        // An error in the value then points at the yield.
        let rest = self.variant_with(state, quote!(#delegate), &part).into_iter().skip(1);
        let name = respanned(&self.enumeration, span);
        quote!(#name #(#rest)*)
    }
}

/// The generated name, such as `item_`, by which a pattern hands a value to each variable. A dispatch uses it too.
fn stand_ins(names: &FinalNames, unit: &Unit) -> HashMap<VarId, Ident> {
    let stand_in = |var| match unit.vars[var].origin {
        Origin::Matched(of) if names[&var] != unit.vars[of].spelling => {
            Some((of, respanned(&names[&var], Span::call_site())))
        }
        _ => None,
    };
    unit.vars.ids().filter_map(stand_in).collect()
}

pub fn distinct<'a>(names: impl Iterator<Item = &'a Ident>) -> Vec<&'a Ident> {
    let mut seen = HashSet::new();
    names.filter(|name| seen.insert(*name)).collect()
}

pub fn generics(parameters: &[&Ident]) -> Option<TokenStream> {
    (!parameters.is_empty()).then(|| quote!(<#(#parameters),*>))
}

pub fn braced(fields: impl Iterator<Item = TokenStream>) -> Option<TokenStream> {
    let mut fields = fields.peekable();
    fields.peek().is_some().then(|| quote!({ #(#fields),* }))
}

/// `MyGen` for `my_gen`, if that starts with a plain letter.
fn camel_case(name: &str) -> Option<String> {
    let capitalised =
        |word: &str| word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect::<String>();
    Some(name.split('_').map(capitalised).collect::<String>())
        .filter(|name| name.starts_with(|c: char| c.is_ascii_alphabetic()))
}

fn field_value(member: &Ident, value: TokenStream) -> TokenStream {
    if *member == value.to_string() { value } else { quote!(#member: #value) }
}
