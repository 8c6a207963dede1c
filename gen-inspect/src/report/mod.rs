//! One self-contained HTML page.
//!
//! Choosing an element with `data-state` highlights it, and every element whose `data-states` lists that state.

mod listing;

use std::path::Path;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::graph::svg::Drawing;
use crate::machine::{COLUMNS, Machine, cells};
use crate::problem::Problem;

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
                    p { "Choose a state in a table or a diagram to see " span.chosen { "the code that it runs" }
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
        ("Source", listing::source(machine)),
        ("States", table(machine)),
        ("Diagram", diagram),
        ("Expansion", listing::expansion(machine)),
    ];
    html! {
        section id={ "generator-" (index) } {
            h2 { (machine.title()) }
            @for (heading, content) in panes {
                article class=(heading.to_lowercase()) { h3 { (heading) } .pane { (content) } }
            }
        }
    }
}

fn table(machine: &Machine) -> Markup {
    html! {
        table {
            thead { tr { @for heading in COLUMNS { th { (heading) } } } }
            tbody {
                @for (number, state) in machine.states().iter().enumerate() {
                    tr data-state=(number) tabindex="0" { @for cell in cells(number, state) { td { (cell) } } }
                }
            }
        }
    }
}
