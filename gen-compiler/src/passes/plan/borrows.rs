//! Refuses, in plain words, the borrows of locals that are sure to be in use at a yield.

use quote::quote_spanned;

use super::patch::Patches;
use crate::ir::flow::{Borrow, BorrowKind, BorrowedPlace, Event, Graph};
use crate::ir::layout::{Field, StateLayout};
use crate::ir::vars::Kind;
use crate::names::{generated_at, respanned};
use crate::query::patterns;
use crate::query::questions::{Questions, Verdict};

pub fn refuse_stored(graph: &Graph, states: &[StateLayout], questions: &mut Questions<'_>) {
    // One error for each local is enough.
    let mut asked = Vec::new();
    for Borrow { borrower, owners, kind, span } in &graph.borrows {
        let is_assignment = |event: &&Event| matches!(event, Event::Assign { var, .. } if var == borrower);
        let is_in_use = |field: &Field| field.var == *borrower && field.kept_if.is_none();
        let state = states.iter().skip(1).position(|state| state.fields.iter().any(is_in_use));
        let Some(index) = state.filter(|_| graph.events.iter().filter(is_assignment).count() == 1) else { continue };

        if asked.contains(&(owners, kind)) {
            continue;
        }
        asked.push((owners, kind));

        let crossed = questions.unit.yields[index].span;
        if let [(owner, _)] = owners[..]
            && matches!(kind, BorrowKind::Plain | BorrowKind::Lookup | BorrowKind::Exclusive)
            && questions.unit.vars[owner].kind == Kind::MutRef
            // One that is assigned again may no longer be the reference that has lent.
            && questions.unit.vars[owner].mutability.is_none()
            && states[index + 1].fields.contains(&Field::new(owner, None))
        {
            let ty = questions.type_of(owner);
            let is_sure = questions.has(&ty, "is_lending_ref");
            questions.refuse_at(is_sure, "lent_reference", &ty, *span, crossed);
        }

        // Only a string, a collection or a number is sure to be borrowed, and not a reference to one.
        let (mut is_sure, mut witness) = (Verdict::Known(false), None);
        for &(owner, may_be_moved) in owners {
            if !matches!(questions.unit.vars[owner].kind, Kind::Unknown | Kind::Array | Kind::Number) {
                continue;
            }
            let ty = witness.insert(questions.type_of(owner));
            if *kind == BorrowKind::Exclusive {
                let is_own_iterator = questions.has(ty, "is_iterator").and(questions.has(ty, "is_mut_ref").not());
                questions.refuse_at(is_own_iterator, "borrowed_iterator", ty, *span, crossed);
            }
            let is_lent = Verdict::Known(!may_be_moved).or(questions.has(ty, "is_copy"));
            let keeps_position = Verdict::Known(*kind == BorrowKind::Position).and(questions.has(ty, "is_list"));
            let is_number = Verdict::Known(*kind == BorrowKind::Closure).and(questions.has(ty, "is_primitive"));
            is_sure = is_sure.or(questions.has(ty, "is_owner").or(is_number).and(is_lent).and(keeps_position.not()));
        }
        let refusal = if *kind == BorrowKind::Closure { "borrowing_closure" } else { "borrowed_local" };
        witness.into_iter().for_each(|ty| questions.refuse_at(is_sure.clone(), refusal, &ty, *span, crossed));
    }
}

/// Has rustc confirm the names on which it depends what closures take, and that what one only borrows is still there.
pub fn confirm_captures(graph: &Graph, questions: &mut Questions<'_>, patches: &mut Patches) {
    patterns::rely_on_bindings(&graph.bound_in_closures, questions.unit);
    for BorrowedPlace { var, path, closure, .. } in &graph.unconfirmed {
        let is_inert = questions.releases(*var);
        if !matches!(is_inert, Verdict::Known(true)) {
            let (may_take, name) = (questions.ask("may_take", *var, is_inert), questions.unit.vars.ident(*var));
            let span = generated_at(name.span());
            let rt = respanned(&questions.unit.fixed.rt, span);
            let check = quote_spanned!(span=> #rt::if_a_closure_consumes_it__write_move_before_the_closure!(#may_take, #name #(.#path)*););
            patches.exposed.insert(*var);
            patches.after_closure(*closure, check, || questions.witness("closure"));
        }
    }
}
