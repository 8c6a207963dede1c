//! One self-contained HTML page.
//!
//! Choosing an element with `data-state` highlights it, and every element whose `data-states` lists that state.

mod listing;

use std::path::Path;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::graph::svg::Drawing;
use crate::machine::{COLUMNS, Machine, cells};
use crate::problem::Problem;
use crate::wrap::wrap;

/// A browser would wrap a cell with no regard for its indentation.
const CELL_WIDTHS: [usize; 5] = [5, 56, 26, 8, 14];

pub fn render(path: &Path, machines: &[Machine], problems: &[Problem]) -> String {
    if machines.is_empty() {
        return String::new();
    }
    let title = format!("Generators in {}", path.display());
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                style { (PreEscaped(include_str!("report.css"))) }
            }
            body {
                header {
                    h1 { (title) }
                    p { "Choose a state in any pane to see " span.chosen { "the code that it runs" }
                        " and " span.yield.chosen { "the yield where it stands" } "." }
                    nav {
                        @for (index, machine) in machines.iter().enumerate() {
                            a href={ "#generator-" (index) } title=(machine.place()) { (machine.name) }
                        }
                    }
                    @for problem in problems { p.problem { (problem) } }
                }
                @for (index, machine) in machines.iter().enumerate() { (section(index, machine)) }
                script { (PreEscaped(include_str!("report.js"))) }
            }
        }
    };
    page.into_string() + "\n"
}

fn section(index: usize, machine: &Machine) -> Markup {
    let diagram = Drawing::of(machine)
        .map_or_else(|problem| html! { p.problem { (problem.into_note()) } }, |drawing| drawing.svg());
    let panes = [
        ("Explanation", listing::explanation(machine)),
        ("Source", listing::source(machine)),
        ("States", table(machine)),
        ("Diagram", diagram),
    ];
    html! {
        section id={ "generator-" (index) } {
            h2 { (machine.title()) }
            @for (heading, content) in panes {
                article class=(heading.to_lowercase()) { h3 { (heading) } .pane { (content) } }
            }
            details { summary { "Expansion" } .pane { (listing::expansion(machine)) } }
        }
    }
}

fn table(machine: &Machine) -> Markup {
    html! {
        table {
            thead { tr { @for heading in COLUMNS { th { (heading) } } } }
            tbody {
                @for (number, state) in machine.states().iter().enumerate() {
                    tr data-state=(number) tabindex="0" {
                        @for (cell, width) in cells(number, state).iter().zip(CELL_WIDTHS) { td { (wrap(cell, width)) } }
                    }
                }
            }
        }
    }
}
