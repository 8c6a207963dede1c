//! Reads each state's row from the outline.
//!
//! A row shows what follows `resume` and `send`. It adds `throw` and `close` where they run any of the body.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use proc_macro2::Span;

use super::build::YieldText;
use crate::description::{Next, Snippet, State};
use crate::ir::Unit;
use crate::ir::marks::Way;
use crate::ir::outline::{Arm, Block, BlockId, End, Outline};

/// Every row may reach every statement, and the table is compiled into the program, so a row's length is bounded.
const MAX_LINES: usize = 48;

pub fn states(outline: &Outline, yields: &[YieldText], can_fail: bool, unit: &Unit) -> Vec<State> {
    let start = unit.signature.function.as_ref().map_or_else(Span::call_site, |name| name.span());
    let spans = [start].into_iter().chain(unit.yields.iter().map(|point| point.span));
    let empty_row = |(span, text): (Span, &YieldText)| State {
        span,
        yield_text: text.whole.clone(),
        runs: Vec::new(),
        next: Vec::new(),
        stores: None,
    };
    let mut states: Vec<State> = spans.zip(yields).map(empty_row).collect();

    // The row of a yield that nothing reaches stays empty.
    let (mut pending, mut seen) = (vec![0], HashSet::from([0]));
    while let Some(state) = pending.pop() {
        let [resumed, reached] = [false, true].map(|is_signalled| reach(outline, state, is_signalled));
        let row = &mut states[state as usize];
        row.runs = runs(reached.iter().map(|&block| &outline.blocks[block]));

        let blocks = |ids: &[BlockId]| ids.iter().map(|&block| &outline.blocks[block]).collect::<Vec<_>>();
        let (resumed, reached) = (blocks(&resumed), blocks(&reached));
        let mut next_states: Vec<u32> = reached.iter().filter_map(|block| yields_at(block)).collect();
        next_states.sort();
        pending.extend(next_states.iter().filter(|&&next| seen.insert(next)));
        let yielding = |state: u32| Next::Yields { value: yields[state as usize].value.clone(), state };
        row.next.extend(next_states.into_iter().map(yielding));

        // A throw or a close that merely passes through a cleanup ends this state as it would end any other.
        let ends = |way| {
            finishes(&resumed, way) || finishes(&reached, way) && reached.iter().any(|block| block.starts == Some(way))
        };
        row.next.extend((finishes(&reached, Way::Return) || ends(Way::Close)).then_some(Next::Returns));
        row.next.extend((can_fail && ends(Way::Raise)).then_some(Next::Raises));
    }
    states
}

fn yields_at(block: &Block) -> Option<u32> {
    if let End::Yield { state, .. } = block.end { Some(state) } else { None }
}

fn finishes(blocks: &[&Block], wanted: Way) -> bool {
    blocks.iter().any(|block| matches!(block.end, End::Finish(way, _) if way == wanted))
}

fn runs<'a>(blocks: impl Iterator<Item = &'a Block>) -> Vec<Snippet> {
    let mut originals = HashSet::new();
    let mut shown =
        blocks.flat_map(|block| &block.shown).filter(|shown| shown.original.is_none_or(|it| originals.insert(it)));
    let (mut runs, mut room, mut left_out) = (Vec::<Snippet>::new(), MAX_LINES, 0);
    while room > 0
        && let Some(next) = shown.next()
    {
        let lines: Vec<&str> = next.text.lines().collect();
        let kept = lines.len().min(room);
        (room, left_out) = (room - kept, lines.len() - kept);
        let (start, end) = next.extent;
        runs.push(Snippet { text: lines[..kept].join("\n"), depth: next.depth, start, end });
    }
    let outermost = runs.iter().map(|snippet| snippet.depth).min().unwrap_or(0);
    runs.iter_mut().for_each(|snippet| snippet.depth -= outermost);
    left_out += shown.map(|shown| shown.text.lines().count()).sum::<usize>();
    if let Some(last) = runs.last().filter(|_| left_out > 0) {
        runs.push(Snippet { text: format!("and {left_out} more"), depth: 0, ..*last });
    }
    runs
}

/// The blocks that `state` may run, in the order in which it would. That is source order, but that the head of a loop
/// around its yield comes after the rest of that loop.
pub fn reach(outline: &Outline, state: u32, is_signalled: bool) -> Vec<BlockId> {
    let start = outline.resumes[state as usize];
    let entry = |id: BlockId| {
        let Block { position, loop_end, .. } = outline.blocks[id];
        let is_around = (position + 1..=loop_end).contains(&outline.blocks[start].position);
        Reverse((if is_around { loop_end } else { position }, is_around, id))
    };
    let (mut order, mut pending, mut seen) = (Vec::new(), BinaryHeap::from([entry(start)]), HashSet::from([start]));
    while let Some(Reverse((.., block))) = pending.pop() {
        order.push(block);
        let is_taken = |arm: &Arm| arm.signalled_at.is_none_or(|at| is_signalled && at == state);
        pending.extend(
            outline.blocks[block].successors(is_taken).into_iter().filter(|&next| seen.insert(next)).map(entry),
        );
    }
    order
}
