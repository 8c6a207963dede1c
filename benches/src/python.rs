//! The sum of a million squares, here and in CPython.

use std::process::Command;

use anyhow::{Result, bail, ensure};
use harness::contender::Cell;
use harness::drivers::Output;
use harness::input::Input;
use harness::measure::{Job, race};

use crate::markdown::{figure, line, section};
use crate::subprocess::{in_benches, output};

/// Prints the table.
pub fn report() -> Result<()> {
    let input = Input::new(1_000_000);
    let answer = output(Command::new("python3").arg(in_benches("sum_of_squares.py")).arg(input.size.to_string()))?;
    let [version, sum, nanoseconds] = answer.split_whitespace().collect::<Vec<_>>()[..] else {
        bail!("cannot read Python's answer: {answer}");
    };
    let cell = Cell { body: "squares", driver: "sum", run: ours::sum_of_squares };
    ensure!((cell.run)(&input) == Output::Number(sum.parse()?), "Python's sum, {sum}, differs from ours");

    let mut groups = [vec![Job::cell(cell, &input)]];
    race(&mut groups);
    let (ours, theirs) = (groups[0][0].nanoseconds(), nanoseconds.parse::<f64>()?);
    let lines = [
        line(&["ours", &format!("Python {version}"), "ratio"], []),
        [ours / 1e6, theirs / 1e6, theirs / ours].map(figure).to_vec(),
    ];
    section("The sum of a million squares", "Milliseconds.", &lines);
    Ok(())
}
