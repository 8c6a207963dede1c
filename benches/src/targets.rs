//! The summary, which holds each target against its figure.

use crate::markdown::{figure, line, section};

/// What a figure should be.
#[derive(Clone, Copy)]
pub enum Bound {
    AtLeast(f64),
    AtMost(f64),
}

/// A figure and its bound.
pub struct Target {
    pub measure: String,
    pub bound: Bound,
    pub figure: f64,
    /// What lies behind the figure, such as its worst row.
    pub detail: String,
}

/// Prints the summary.
pub fn print(targets: &[Target]) {
    let mut lines = vec![line(&["measure", "target", "figure", "met", "detail"], [])];
    for target in targets {
        let (bound, met) = match target.bound {
            Bound::AtLeast(least) => (format!("at least {least}"), target.figure >= least),
            Bound::AtMost(most) => (format!("at most {most}"), target.figure <= most),
        };
        let met = if met { "yes" } else { "**no**" };
        lines.push(line(&[&target.measure, &bound, &figure(target.figure), met, &target.detail], []));
    }
    section(
        "Targets",
        "A lead is the fastest generator peer's cost divided by ours. Means are geometric, of ratios capped at 10.",
        &lines,
    );
}
