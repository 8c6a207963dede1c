//! What each state holds, and what passes through each region's dispatch.

use std::collections::{BTreeMap, HashSet};

use proc_macro2::Ident;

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
}

#[derive(Default)]
pub struct RegionLayout {
    /// The outer variables that are needed at some of its entry points and not at others. The borrow checker cannot
    /// tell the entry points apart, so these are passed to its dispatch in a value, and assigned there.
    pub riders: Vec<VarId>,
    /// Those of them that are needed at its head.
    pub at_head: Vec<Field>,
}

pub struct Layout {
    /// Indexed by state number.
    pub states: Vec<StateLayout>,
    pub regions: BTreeMap<Ident, RegionLayout>,
    /// The variables that generated code changes, whatever the user wrote.
    pub changed: HashSet<VarId>,
    /// Those that it names in the midst of the user's code, where a namesake could hide them.
    pub exposed: HashSet<VarId>,
}

impl Layout {
    /// The fields of every state and of every region's head, with repeats.
    pub fn fields(&self) -> impl Iterator<Item = &Field> {
        let at_heads = self.regions.values().flat_map(|region| &region.at_head);
        self.states.iter().flat_map(|state| &state.fields).chain(at_heads)
    }
}
