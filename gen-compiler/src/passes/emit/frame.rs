//! The frame's type, and the code that reaches its slots.
//!
//! A local in the frame has two variables: a guard that empties its slot where its scope ends, and a reference.

use std::collections::HashMap;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote, quote_spanned};
use syn::ext::IdentExt;

use super::naming::FinalNames;
use crate::ir::Unit;
use crate::ir::layout::{Frame, Opened, Shape};
use crate::ir::vars::{Origin, VarId};
use crate::names::{generated_at, respanned};

pub struct FrameCode<'a> {
    pub layout: &'a Frame,
    rt: Ident,
    /// The type that holds the enum and the frame.
    pub holder: Ident,
    /// The step closure's `&mut` to the frame.
    pub variable: Ident,
    pub slots: HashMap<VarId, SlotCode>,
    /// The variable for each part, and where that is.
    parts: HashMap<usize, (Ident, Path)>,
    arguments: HashMap<VarId, Path>,
}

pub struct SlotCode {
    pub guard: Ident,
    pub reference: Ident,
    is_mutable: bool,
    place: Path,
}

/// The way to a piece of the frame.
#[derive(Clone)]
struct Path {
    variable: Ident,
    steps: Vec<(&'static str, IsShared)>,
}

/// Whether a step chooses one of the pieces that share a space.
type IsShared = bool;

/// Whether a piece is reached for a scope that starts, or for one that was suspended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Visit {
    Start,
    Resume,
}

impl Path {
    fn new(variable: &Ident) -> Self {
        Self { variable: variable.clone(), steps: Vec::new() }
    }

    fn then(&self, step: &'static str, is_shared: IsShared) -> Self {
        Self { variable: self.variable.clone(), steps: [&self.steps[..], &[(step, is_shared)]].concat() }
    }

    /// A `&mut` to the piece.
    fn borrowed(&self, visit: Visit) -> TokenStream {
        let steps = self.steps.iter().map(|&(step, is_shared)| {
            let step = if is_shared && visit == Visit::Start {
                format_ident!("start_{step}")
            } else {
                format_ident!("{step}")
            };
            if is_shared { quote!(.#step()) } else { quote!(.#step) }
        });
        if self.steps.is_empty() {
            let variable = &self.variable;
            return quote!(&mut *#variable);
        }
        let (variable, borrow) = (&self.variable, matches!(self.steps.last(), Some((_, false))).then(|| quote!(&mut)));
        quote!(#borrow #variable #(#steps)*)
    }
}

impl<'a> FrameCode<'a> {
    pub fn new(layout: &'a Frame, holder: Ident, names: &FinalNames, unit: &mut Unit) -> Self {
        let (variable, rt) = (unit.names.fresh("frame"), unit.fixed.rt.clone());
        let root = Path::new(&variable);
        let (slots, parts, arguments) = Default::default();
        let mut code = Self { layout, rt, holder, variable, slots, parts, arguments };
        code.name(&layout.shape, root, names, unit);
        code
    }

    fn name(&mut self, shape: &Shape, path: Path, names: &FinalNames, unit: &mut Unit) {
        match shape {
            Shape::Argument(var) => _ = self.arguments.insert(*var, path),
            Shape::Slot(var) => {
                let stem = names[var].unraw().to_string();
                let stem = stem.trim_matches('_').to_lowercase();
                let (guard, reference) =
                    (unit.names.fresh(&format!("{stem}_slot")), reference(*var, &stem, names, unit));
                // An error about the slot then points at its local.
                let guard = respanned(&guard, generated_at(names[var].span()));
                let is_mutable = unit.vars[*var].mutability.is_some();
                self.slots.insert(*var, SlotCode { guard, reference, is_mutable, place: path });
            }
            // Fields can be borrowed apart, so a part that shares its space with nothing needs no variable.
            Shape::Part(_, inner) if path.steps.iter().all(|(_, is_shared)| !is_shared) => {
                self.name(inner, path, names, unit)
            }
            Shape::Part(part, inner) => {
                let variable = unit.names.fresh("part");
                self.parts.insert(*part, (variable.clone(), path));
                self.name(inner, Path::new(&variable), names, unit);
            }
            Shape::Both(halves) => {
                for (half, step) in halves.iter().zip(["earlier", "later"]) {
                    self.name(half, path.then(step, false), names, unit);
                }
            }
            Shape::Either(halves) => {
                for (half, step) in halves.iter().zip(["first", "second"]) {
                    self.name(half, path.then(step, true), names, unit);
                }
            }
        }
    }

    pub fn part(&self, part: usize) -> Option<&Ident> {
        self.parts.get(&part).map(|(variable, _)| variable)
    }

    pub fn open(&self, what: Opened, visit: Visit) -> TokenStream {
        match what {
            Opened::Part(part) => {
                let (variable, place) = &self.parts[&part];
                let place = place.borrowed(visit);
                quote!(#variable = #place)
            }
            Opened::Slot(var) => {
                let (rt, SlotCode { guard, place, .. }) = (&self.rt, &self.slots[&var]);
                let (rt, place) = (respanned(rt, guard.span()), place.borrowed(visit));
                quote_spanned!(guard.span()=> #guard = #rt::Slot(#place))
            }
        }
    }

    /// Points the reference at the value in an open slot.
    pub fn borrow(&self, var: VarId) -> TokenStream {
        let SlotCode { guard, reference, is_mutable, .. } = &self.slots[&var];
        let get = Ident::new(if *is_mutable { "get_mut" } else { "get" }, guard.span());
        quote_spanned!(guard.span()=> #reference = #guard.#get())
    }

    /// The arguments of `move_in!` and `reopen!`: a slot's place, its guard and its reference.
    pub fn slot_names(&self, var: VarId, visit: Visit) -> TokenStream {
        let SlotCode { guard, reference, is_mutable, place } = &self.slots[&var];
        let (variable, shared) = (&place.variable, (!is_mutable).then(|| quote!(ref)));
        let place = match place.steps[..] {
            [(half, false)] => {
                let half = format_ident!("{half}");
                quote!(#variable.#half)
            }
            _ => place.borrowed(visit),
        };
        quote!(#place, #guard, #shared #reference)
    }

    pub fn take_argument(&self, var: VarId) -> TokenStream {
        let (rt, place) = (&self.rt, self.arguments[&var].borrowed(Visit::Resume));
        quote!(#rt::take(#place))
    }

    /// The same type as `ty` gives, in the notation of `locals!`.
    pub fn short_ty(&self, parameter: &dyn Fn(VarId) -> Ident) -> TokenStream {
        fn pieces(shape: &Shape, is_nested: bool, parameter: &dyn Fn(VarId) -> Ident) -> TokenStream {
            let (halves, operator) = match shape {
                Shape::Argument(var) | Shape::Slot(var) => return parameter(*var).into_token_stream(),
                Shape::Part(_, inner) => return pieces(inner, is_nested, parameter),
                Shape::Both(halves) => (halves, quote!(&)),
                Shape::Either(halves) => (halves, quote!(|)),
            };
            let [one, other] = halves.each_ref().map(|half| pieces(half, true, parameter));
            if is_nested { quote!((#one #operator #other)) } else { quote!(#one #operator #other) }
        }
        pieces(&self.layout.shape, false, parameter)
    }

    pub fn ty(&self, shape: &Shape, parameter: &dyn Fn(VarId) -> Ident) -> TokenStream {
        let rt = &self.rt;
        match shape {
            Shape::Argument(var) | Shape::Slot(var) => {
                let parameter = parameter(*var);
                quote!(#rt::Option<#parameter>)
            }
            Shape::Part(_, inner) => self.ty(inner, parameter),
            Shape::Both(halves) | Shape::Either(halves) => {
                let [one, other] = halves.each_ref().map(|half| self.ty(half, parameter));
                if let Shape::Both(_) = shape {
                    quote!(#rt::Both<#one, #other>)
                } else {
                    quote!(#rt::Either<#one, #other>)
                }
            }
        }
    }

    /// A pattern or a value for the frame. `slot` gives one for each slot that is in use, and the rest is `unused`.
    pub fn with(&self, slot: &dyn Fn(&Shape) -> Option<TokenStream>, unused: Unused) -> TokenStream {
        self.used(&self.layout.shape, slot, unused).unwrap_or_else(|| self.unused(unused))
    }

    fn used(&self, shape: &Shape, slot: &dyn Fn(&Shape) -> Option<TokenStream>, unused: Unused) -> Option<TokenStream> {
        let rt = &self.rt;
        let rt = (!matches!(unused, Unused::IgnoredInDrops)).then(|| quote!(#rt::));
        match shape {
            Shape::Argument(_) | Shape::Slot(_) => slot(shape),
            Shape::Part(_, inner) => self.used(inner, slot, unused),
            Shape::Both(halves) => {
                let found = halves.each_ref().map(|half| self.used(half, slot, unused));
                found.iter().flatten().next()?;
                let [earlier, later] = found.map(|half| half.unwrap_or_else(|| self.unused(unused)));
                Some(quote!(#rt Both { earlier: #earlier, later: #later }))
            }
            Shape::Either(halves) => {
                let first = self.used(&halves[0], slot, unused).map(|first| quote!(#rt First(#first)));
                first.or_else(|| self.used(&halves[1], slot, unused).map(|second| quote!(#rt Second(#second))))
            }
        }
    }

    fn unused(&self, unused: Unused) -> TokenStream {
        let rt = &self.rt;
        match unused {
            Unused::Ignored | Unused::IgnoredInDrops => quote!(_),
            Unused::Empty => quote!(#rt::Vacant::VACANT),
        }
    }
}

/// What stands for the slots that a state does not use.
#[derive(Clone, Copy)]
pub enum Unused {
    Ignored,
    /// The same for `impl_state!`, which has the frame's constructors in scope.
    IgnoredInDrops,
    Empty,
}

/// Where hygiene can tell the two apart, the reference is spelled as the local is, so that errors name that.
fn reference(var: VarId, stem: &str, names: &FinalNames, unit: &mut Unit) -> Ident {
    let name = &names[&var];
    let is_unique = names.values().filter(|other| *other == name).count() == 1;
    if unit.vars[var].origin == Origin::User
        && is_unique
        && unit.names.has_hygiene()
        && super::naming::is_same(name, &unit.vars[var].spelling)
    {
        return respanned(name, name.span().resolved_at(Span::mixed_site()));
    }
    unit.names.fresh(&format!("{stem}_ref"))
}
