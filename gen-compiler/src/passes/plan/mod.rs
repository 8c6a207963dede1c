//! Pass 7: decides what each state stores, and patches the body so that it can be stored.
//!
//! A variable that is used again is stored, and one that has surely moved is not. Any other is kept to the end of its
//! scope unless the type checker finds it `Copy` or `Inert`. A wrong belief that it is still there is a borrow error,
//! never an early drop.

mod in_place;
mod lazy;
mod ownership;
mod parking;
mod patch;
mod questions;
mod regions;
mod variable;

use std::collections::HashMap;

use proc_macro2::Ident;

use crate::ir::Unit;
use crate::ir::flow::{Event, Graph, Vertex};
use crate::ir::layout::{Field, Layout, StateLayout};
use crate::ir::tree::Block;
use crate::ir::vars::{Origin, VarId};
use ownership::Ownership;
use patch::Patches;
use questions::Questions;
use variable::Planner;

pub fn plan(root: &mut Block, graph: &Graph, unit: &mut Unit) -> Layout {
    let mut states = vec![StateLayout::default(); unit.yields.len() + 1];
    let arguments = unit.params.iter().map(|param| param.var);
    states[0] = StateLayout {
        is_reached: true,
        fields: arguments.clone().map(|var| Field { var, kept_if: None }).collect(),
        in_scope: arguments.collect(),
        in_place: None,
    };
    let mut heads: HashMap<Ident, Vec<Field>> = HashMap::new();
    let (mut questions, mut patches) = (Questions::new(unit, &graph.closures), Patches::default());
    let mut declared: Vec<(Vertex, VarId)> = graph.scopes.iter().map(|(&var, &(start, _))| (start, var)).collect();
    declared.sort();
    for (vertex, event) in graph.events.iter().enumerate() {
        if let Event::Suspend(state) = event {
            states[*state as usize].is_reached = !graph.predecessors[vertex].is_empty();
        }
    }
    let mut candidates = in_place::Candidates::new(graph);
    let mut parkable = Vec::new();
    for (_, var) in declared {
        let is_users = questions.unit.vars[var].origin == Origin::User;
        let keeps_all = is_users && (questions.unit.options.keep_locals || questions.unit.vars[var].is_pointed_into);
        let facts = Ownership::of(var, graph, !keeps_all);
        let mut planner = Planner::new(var, &facts, graph, keeps_all, &mut questions, &mut patches);
        planner.patch_body();
        let mut is_introduced = false;
        for vertex in facts.scope() {
            match &graph.events[vertex] {
                Event::Assign { var: assigned, .. } => is_introduced |= *assigned == var,
                Event::Suspend(state) if states[*state as usize].is_reached => {
                    let state = &mut states[*state as usize];
                    state.fields.extend(planner.fields(vertex));
                    state.in_scope.extend((is_users && is_introduced).then_some(var));
                }
                Event::Head(region) => heads.entry(region.clone()).or_default().extend(planner.fields(vertex)),
                _ => {}
            }
        }
        candidates.check(var, &facts, questions.unit);
        parkable.extend(parking::is_candidate(var, &facts, graph, questions.unit).then_some(var));
    }
    for &(borrower, owner, span) in &graph.borrows {
        let assignments =
            graph.events.iter().filter(|event| matches!(event, Event::Assign { var, .. } if *var == borrower));
        let in_use = Field { var: borrower, kept_if: None };
        if states.iter().any(|state| state.fields.contains(&in_use)) && assignments.count() == 1 {
            questions.refuse_borrow_of(owner, span);
        }
    }
    let Questions { declarations, answers, witnesses, .. } = questions;
    patches.apply(root, unit);
    let regions = regions::regions(root, &mut states, &heads, &candidates.into_ids(), unit);
    parking::park(parkable, &states, &regions, unit);
    Layout { states, regions, questions: declarations, answers, witnesses }
}
