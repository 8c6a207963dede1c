//! Decides what each state stores, and patches the body so that it can be stored.
//!
//! A variable that is used again is stored, and one that has surely moved is not. Any other is kept to the end of its
//! scope unless the type checker finds it `Copy` or `Inert`. A wrong belief that it is still there is a borrow error,
//! never an early drop.

mod bindings;
mod borrows;
mod captures;
mod frame;
mod jumps;
mod lazy;
mod listing;
mod ownership;
mod patch;
mod regions;
mod residence;
mod surroundings;
mod variable;

use std::collections::HashMap;

use proc_macro2::Ident;

use crate::ir::Unit;
use crate::ir::checks::TakenBy;
use crate::ir::flow::{Event, Graph, Vertex};
use crate::ir::layout::{Field, Layout, StateLayout, Storage};
use crate::ir::tree::Block;
use crate::ir::vars::{Kind, Origin, VarId};
use crate::query::questions::{Questions, Verdict};
use ownership::Ownership;
use patch::Patches;
use variable::{Planner, TakenEarly, consumes_a_capture};

pub fn plan(root: &mut Block, graph: &Graph, unit: &mut Unit) -> syn::Result<Layout> {
    let mut states = vec![StateLayout::default(); unit.yields.len() + 1];
    let captured = captures::choose(root, graph, unit)?;
    let argument = |var| {
        let storage = if captured.contains(&var) { Storage::Closure } else { Storage::Variant };
        Field { var, kept_if: None, storage }
    };
    let arguments = unit.params.iter().map(|param| param.var);
    states[0] = StateLayout {
        is_reached: true,
        fields: arguments.clone().map(argument).collect(),
        in_scope: arguments.collect(),
        open: Vec::new(),
    };
    let mut residences = Vec::new();
    let mut heads: HashMap<Ident, Vec<Field>> = HashMap::new();
    let (mut questions, mut patches) = (Questions::knowing(unit, &graph.closures), Patches::default());
    let mut declared: Vec<(Vertex, VarId)> = graph.scopes.iter().map(|(&var, &(start, _))| (start, var)).collect();
    declared.sort();
    for (vertex, event) in graph.events.iter().enumerate() {
        if let Event::Suspend(state) = event {
            states[*state as usize].is_reached = !graph.predecessors[vertex].is_empty();
        }
    }
    let taken_early = take_early_operands(graph, &mut questions, &mut patches);
    for (_, var) in declared {
        let is_users = questions.unit.vars[var].origin == Origin::User;
        let keeps_all = is_users && questions.unit.options.keep_locals && !questions.unit.is_lent(var);
        let info = questions.unit.vars[var].clone();
        let facts = Ownership::of(var, &info, graph, !keeps_all);
        if info.kind == Kind::Unknown || keeps_all {
            let doubted = graph.hidden_jumps.iter().filter(|hidden| jumps::would_lose_value(hidden, &facts));
            patches.closed_to_jumps.extend(doubted.map(|hidden| hidden.repeat));
        }
        let mut planner = Planner::new(var, &facts, graph, keeps_all, &mut questions, &mut patches);
        planner.taken_early = taken_early.iter().filter(|taken| taken.owner == var).collect();
        let is_captured = captured.contains(&var);
        if !is_captured {
            planner.patch_body();
        }
        let residence = residence::choose(var, &info, &facts, graph).filter(|_| !is_captured && planner.stays_whole());
        let is_resident = |vertex| residence.as_ref().is_some_and(|residence| residence.vertices.contains(&vertex));
        let mut fields = |vertex, is_yield: bool| match (is_resident(vertex), facts.is_live(vertex)) {
            _ if is_captured => (is_yield && (facts.is_live(vertex) || keeps_all || !info.kind.is_copy()))
                .then(|| argument(var))
                .into_iter()
                .collect(),
            (true, true) => vec![Field { var, kept_if: None, storage: Storage::Frame }],
            (true, false) if !is_yield => Vec::new(),
            _ => planner.fields(vertex),
        };
        let mut is_introduced = false;
        for vertex in facts.scope() {
            match &graph.events[vertex] {
                Event::Assign { var: assigned, .. } => is_introduced |= *assigned == var,
                Event::Suspend(state) if states[*state as usize].is_reached => {
                    let state = &mut states[*state as usize];
                    state.fields.extend(fields(vertex, true));
                    state.in_scope.extend((is_users && is_introduced).then_some(var));
                }
                Event::Head(region) => heads.entry(region.clone()).or_default().extend(fields(vertex, false)),
                _ => {}
            }
        }
        residences.extend(residence);
    }
    borrows::confirm_captures(graph, &mut questions, &mut patches);
    borrows::refuse_stored(graph, &states, &mut questions);
    let (mut changed, exposed) = (std::mem::take(&mut patches.changed), std::mem::take(&mut patches.exposed));
    patches.apply(root, unit)?;
    let frame = frame::lay_out(root, &residences, &mut states, &unit.vars);
    let regions = regions::regions(root, &states, &heads, &captured, unit);
    changed.extend(regions.values().flat_map(|region| &region.handed_in));
    changed.extend(residences.iter().map(|residence| residence.var));
    Ok(Layout { states, regions, frame, captured, changed, exposed })
}

/// Answers which operands are read before a yield, and gives the variables that this may move.
fn take_early_operands<'a>(
    graph: &'a Graph,
    questions: &mut Questions<'_>,
    patches: &mut Patches,
) -> Vec<TakenEarly<'a>> {
    let mut taken = Vec::new();
    for operand in std::mem::take(&mut questions.unit.early_operands) {
        let is_spent_by_method = match (operand.root, &operand.taken_by) {
            (Some(callee), TakenBy::Call(_)) => consumes_a_capture(callee, graph, questions, patches),
            _ => Verdict::Known(false),
        };
        let moves = questions.answer_early(&operand, is_spent_by_method);
        if let (Verdict::Typed(_) | Verdict::Negated(_), Some(owner), Some(value)) =
            (&moves, operand.root, operand.value)
        {
            let value = Ownership::of(value, &questions.unit.vars[value], graph, true);
            taken.push(TakenEarly { owner, moves, value });
        }
    }
    taken
}
