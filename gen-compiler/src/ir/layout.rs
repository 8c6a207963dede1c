//! What each state holds, and what passes through each region's dispatch.

use std::collections::HashMap;

use proc_macro2::{Ident, TokenStream};

use super::vars::VarId;

/// A variable in a state.
#[derive(Clone, PartialEq, Eq)]
pub struct Field {
    pub var: VarId,
    /// For a variable that is not used again, the question whose answer says whether it is kept.
    pub kept_if: Option<Ident>,
}

#[derive(Default, Clone)]
pub struct StateLayout {
    /// Whether any path leads to its yield.
    pub is_reached: bool,
    /// In the order of their declarations. They are dropped last first.
    pub fields: Vec<Field>,
    /// The user's variables that are in scope there, stored or not.
    pub in_scope: Vec<VarId>,
    pub in_place: Option<InPlace>,
}

/// The state of a loop that runs on it where it lies.
#[derive(Clone)]
pub struct InPlace {
    /// The variables that the loop itself declares. Their fields are `Option`s.
    pub inside: Vec<VarId>,
}

impl StateLayout {
    pub fn is_inside_in_place(&self, var: VarId) -> bool {
        self.in_place.as_ref().is_some_and(|in_place| in_place.inside.contains(&var))
    }
}

#[derive(Default)]
pub struct RegionLayout {
    /// The outer variables that are needed at some of its entry points and not at others. The borrow checker cannot
    /// tell the entry points apart, so these are passed to its dispatch in a value, and assigned there.
    pub riders: Vec<VarId>,
    /// Those of them that are needed at its head.
    pub at_head: Vec<Field>,
    /// Its one state, if it is a loop that runs in place.
    pub in_place: Option<u32>,
}

pub struct Layout {
    /// Indexed by state number.
    pub states: Vec<StateLayout>,
    pub regions: HashMap<Ident, RegionLayout>,
    /// The statements that declare the questions for the type checker, and those that answer them.
    pub questions: TokenStream,
    pub answers: TokenStream,
    /// The witness of each variable whose type is asked about.
    pub witnesses: HashMap<VarId, Ident>,
}

impl Layout {
    /// The fields of every state and of every region's head, with repeats.
    pub fn fields(&self) -> impl Iterator<Item = &Field> {
        let at_heads = self.regions.values().flat_map(|region| &region.at_head);
        self.states.iter().flat_map(|state| &state.fields).chain(at_heads)
    }
}
