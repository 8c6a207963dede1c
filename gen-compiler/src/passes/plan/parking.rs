//! Gives a slot beside the enum to a local that may be large, and that a loop would copy out and back for each item.
//!
//! Its type is unknown, so it may have a drop. A guard in its place empties the slot at the end of its scope. When a
//! suspended generator is dropped the slots go last, so nothing with a drop may have been declared before it.

use std::collections::HashMap;

use proc_macro2::Ident;

use super::in_place::needs_value;
use super::ownership::Ownership;
use crate::ir::Unit;
use crate::ir::flow::{Event, Graph};
use crate::ir::layout::{RegionLayout, StateLayout};
use crate::ir::vars::{Kind, VarId};

/// Whether `var` is set once and never moved, and is used across a yield in a loop.
pub fn is_candidate(var: VarId, facts: &Ownership<'_>, graph: &Graph, unit: &Unit) -> bool {
    let is_set = |&vertex: &usize| matches!(&graph.events[vertex], Event::Assign { var: set, .. } if *set == var);
    let is_copied = |vertex: usize| {
        let is_in_loop =
            || graph.loops.iter().any(|(_, body)| body.contains(&vertex) && body.start > facts.scope().start);
        matches!(graph.events[vertex], Event::Suspend(_)) && facts.is_live(vertex) && is_in_loop()
    };
    unit.vars[var].looks_large
        && unit.can_have_slots()
        && facts.scope().filter(is_set).count() == 1
        && facts.scope().any(is_copied)
        && !facts.scope().any(|vertex| !is_set(&vertex) && needs_value(var, vertex, facts, graph, unit))
}

/// `candidates` are in the order of their declarations.
pub fn park(candidates: Vec<VarId>, states: &[StateLayout], regions: &HashMap<Ident, RegionLayout>, unit: &mut Unit) {
    for var in candidates {
        let vars = &mut unit.vars;
        let allows = |state: &StateLayout| {
            let Some(position) = state.fields.iter().position(|field| field.var == var) else { return true };
            let drops_freely = |var: VarId| vars[var].kind != Kind::Unknown && vars[var].guard.is_none();
            state.in_place.is_none() && state.fields[..position].iter().all(|earlier| drops_freely(earlier.var))
        };
        if vars.has_free_slot()
            && states.iter().all(allows)
            && !regions.values().any(|region| region.riders.contains(&var))
        {
            let hint = format!("{}_slot", syn::ext::IdentExt::unraw(&vars[var].spelling));
            vars[var].guard = Some(unit.names.fresh(&hint));
            vars.give_slot(var);
        }
    }
}
