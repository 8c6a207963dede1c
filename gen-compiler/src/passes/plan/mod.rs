//! Pass 7: decides what each state stores, and patches the body so that it can be stored.
//!
//! A variable that is used again is stored, and one that has surely moved is not. Any other is kept to the end of its
//! scope unless the type checker finds it `Copy` or `Inert`. A wrong belief that it is still there is a borrow error,
//! never an early drop.

mod lazy;
mod ownership;
mod patch;
mod regions;
mod variable;

use std::collections::HashMap;

use proc_macro2::Ident;

use crate::ir::Unit;
use crate::ir::flow::{Event, Graph, Vertex};
use crate::ir::layout::{Field, Layout, StateLayout};
use crate::ir::tree::Block;
use crate::ir::vars::{Origin, VarId};
use crate::query::questions::{Questions, Verdict};
use ownership::Ownership;
use patch::Patches;
use variable::{Planner, TakenEarly};

pub fn plan(root: &mut Block, graph: &Graph, unit: &mut Unit) -> syn::Result<Layout> {
    let mut states = vec![StateLayout::default(); unit.yields.len() + 1];
    let arguments = unit.params.iter().map(|param| param.var);
    states[0] = StateLayout {
        is_reached: true,
        fields: arguments.clone().map(|var| Field { var, kept_if: None }).collect(),
        in_scope: arguments.collect(),
    };
    let mut heads: HashMap<Ident, Vec<Field>> = HashMap::new();
    let (mut questions, mut patches) = (Questions::knowing(unit, &graph.closures), Patches::default());
    let mut declared: Vec<(Vertex, VarId)> = graph.scopes.iter().map(|(&var, &(start, _))| (start, var)).collect();
    declared.sort();
    for (vertex, event) in graph.events.iter().enumerate() {
        if let Event::Suspend(state) = event {
            states[*state as usize].is_reached = !graph.predecessors[vertex].is_empty();
        }
    }
    let taken_early = take_early_operands(graph, &mut questions);
    for (_, var) in declared {
        let is_users = questions.unit.vars[var].origin == Origin::User;
        let keeps_all = is_users && questions.unit.options.keep_locals;
        let facts = Ownership::of(var, graph, !keeps_all, questions.unit.vars[var].kind.is_copy());
        let mut planner = Planner::new(var, &facts, graph, keeps_all, &mut questions, &mut patches);
        planner.patch_body();
        planner.taken_early = taken_early.iter().filter(|taken| taken.owner == var).collect();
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
    }
    for &(borrower, owner, span) in &graph.borrows {
        let assignments =
            graph.events.iter().filter(|event| matches!(event, Event::Assign { var, .. } if *var == borrower));
        let in_use = Field { var: borrower, kept_if: None };
        if states.iter().any(|state| state.fields.contains(&in_use)) && assignments.count() == 1 {
            questions.refuse_borrow_of(owner, span);
        }
    }
    let (mut changed, exposed) = (std::mem::take(&mut patches.changed), std::mem::take(&mut patches.exposed));
    patches.apply(root, unit)?;
    let regions = regions::regions(root, &states, &heads, unit);
    changed.extend(regions.values().flat_map(|region| &region.riders));
    Ok(Layout { states, regions, changed, exposed })
}

/// Answers which operands are read before a yield, and gives the variables that this may move.
fn take_early_operands<'a>(graph: &'a Graph, questions: &mut Questions<'_>) -> Vec<TakenEarly<'a>> {
    let mut taken = Vec::new();
    for operand in std::mem::take(&mut questions.unit.early_operands) {
        let moves = questions.answer_early(&operand);
        if let (Verdict::Typed(_), Some(owner), Some(value)) = (&moves, operand.root, operand.value) {
            taken.push(TakenEarly { owner, moves, value: Ownership::of(value, graph, true, false) });
        }
    }
    taken
}
