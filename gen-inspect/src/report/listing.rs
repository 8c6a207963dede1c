//! Source and generated code, marked with the states that each piece belongs to.

use std::collections::BTreeSet;
use std::ops::Range;

use maud::{Markup, html};
use proc_macro2::LineColumn;

use crate::machine::Machine;
use crate::{expand, explain};

/// The function as it was written, with its line numbers.
pub fn source(machine: &Machine) -> Markup {
    let source = &machine.source;
    let (first, last) = (machine.span.start(), machine.span.end());
    let whole = source.offset(LineColumn { column: 0, ..first })..source.offset(last);
    let yields: Vec<_> = machine.states().iter().map(|state| source.range(state.span, state.span)).collect();
    let runs: Vec<(usize, Range<usize>)> = (machine.states().iter().enumerate())
        .flat_map(|(number, state)| state.runs.iter().map(move |run| (number, source.range(run.start, run.end))))
        .collect();

    let ranges = runs.iter().map(|(_, range)| range).chain(&yields).chain([&whole]);
    let cuts = ranges.flat_map(|range| [range.start, range.end]).filter(|cut| (whole.start..=whole.end).contains(cut));
    let cuts = Vec::from_iter(cuts.collect::<BTreeSet<_>>());
    let states_running = |at: usize| {
        let states = runs.iter().filter(|(_, range)| range.contains(&at)).map(|(number, _)| number.to_string());
        Some(states.collect::<Vec<_>>().join(" ")).filter(|states| !states.is_empty())
    };
    html! {
        pre.numbers { @for line in first.line..=last.line { (line) "\n" } }
        pre {
            @for piece in cuts.windows(2) {
                @let text = &source.text[piece[0]..piece[1]];
                span data-states=[states_running(piece[0])] {
                    @match yields.iter().position(|range| range.contains(&piece[0])) {
                        Some(number) => span.yield data-state=(number) { (text) },
                        None => (text),
                    }
                }
            }
        }
    }
}

/// The explanation, with each part marked with the states that run it.
pub fn explanation(machine: &Machine) -> Markup {
    html! {
        pre {
            @for paragraph in explain::paragraphs(machine) {
                @let states: Vec<_> = paragraph.states.iter().map(u32::to_string).collect();
                @match paragraph.arm_of {
                    Some(state) => span.part data-state=(state) { (paragraph.text) },
                    None => span.part data-states=[(!states.is_empty()).then(|| states.join(" "))] { (paragraph.text) },
                }
            }
        }
    }
}

/// The expansion, with each state's comments marked.
pub fn expansion(machine: &Machine) -> Markup {
    html! {
        pre {
            @for line in expand::formatted(machine, 0).split_inclusive('\n') {
                @match expand::state_named_by(line) {
                    Some(number) => span.comment data-state=(number) { (line) },
                    None => (line),
                }
            }
        }
    }
}
