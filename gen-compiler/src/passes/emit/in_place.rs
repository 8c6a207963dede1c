//! A loop that runs on its state where it lies (see `plan::in_place`).
//!
//! ```text
//! 'enter: { ..; *state = S1 { iter, total }; }
//! let resident = Resident::new(state, || Done);      // A return or a panic in the loop finishes the state.
//! { let S1 { iter, total } = resident.state; loop { .. *total += ..; return resident.suspend(value); } }
//! let S1 { iter, total } = resident.leave();
//! ```

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::dispatch::Dispatch;
use super::states::States;
use crate::ir::layout::Field;
use crate::ir::vars::VarId;
use crate::names::generated_at;

pub struct InPlaceLoop<'a> {
    pub states: &'a States<'a>,
    pub number: u32,
}

impl InPlaceLoop<'_> {
    fn resident(&self) -> Ident {
        self.states.unit.names.local("resident")
    }

    fn is_inside(&self, field: &Field) -> bool {
        self.states.layout.states[self.number as usize].is_inside_in_place(field.var)
    }

    fn outside(&self) -> impl Iterator<Item = &Field> {
        self.states.fields(self.number).filter(|field| !self.is_inside(field))
    }

    /// The variables that are references inside the loop.
    pub fn referenced(&self) -> Vec<VarId> {
        self.outside().filter(|field| field.kept_if.is_none()).map(|field| field.var).collect()
    }

    /// The statement that stores the state before the first turn.
    pub fn enter(&self) -> TokenStream {
        let (rt, state) = (&self.states.unit.fixed.rt, &self.states.state);
        let value = self.states.value(self.number);
        quote!(#rt::store(#state, #value);)
    }

    /// The loop, between the code that borrows the fields and the code that takes them back.
    pub fn around(&self, repeat: &TokenStream, dispatch: &Dispatch<'_>) -> TokenStream {
        let (States { unit, enumeration, names, carriers, .. }, state) = (self.states, &self.states.state);
        let (rt, resident, variant) = (&unit.fixed.rt, self.resident(), self.states.variant(self.number));
        let borrowed = self.states.fields(self.number).filter_map(|field| {
            let name = match field.kept_if {
                None => &names[&field.var],
                Some(_) => self.is_inside(field).then(|| &carriers[&field.var])?,
            };
            let member = self.states.member(field.var);
            Some(if *name == member { quote!(#name) } else { quote!(#member: #name) })
        });
        // An immutable number stays immutable.
        let is_constant = |var: &VarId| unit.vars[*var].kind.is_copy() && unit.vars[*var].mutability.is_none();
        let constants = self.referenced().into_iter().filter(is_constant).map(|var| &names[&var]);
        let (pattern, restores) =
            (self.states.pattern(self.number, quote!()), self.outside().map(|field| dispatch.restore(field)));
        quote! {{
            let #resident = #rt::Resident::new(#state, || #enumeration::Done);
            {
                #[allow(unused_variables)]
                let #enumeration::#variant { #(#borrowed,)* .. } = &mut *#resident.state else { return #rt::Ok(#rt::Turn::Exit) };
                #(#[allow(unused_variables)] let #constants = &*#constants;)*
                #repeat
            }
            let #pattern = #resident.leave() else { return #rt::Ok(#rt::Turn::Exit) };
            #[allow(unused_assignments)]
            { #(#restores)* };
        }}
    }

    /// The statements that suspend with `value`.
    pub fn suspend(&self, value: &Ident) -> TokenStream {
        let (rt, resident) = (&self.states.unit.fixed.rt, self.resident());
        let span = generated_at(self.states.unit.yield_at(self.number).span);
        let stores = self.states.fields(self.number).filter(|field| self.is_inside(field)).map(|field| {
            let (carrier, stored) = (&self.states.carriers[&field.var], self.states.stored(field, span));
            quote!(*#carrier = #rt::Some(#stored);)
        });
        quote!(#(#stores)* return #resident.suspend(#value))
    }
}
