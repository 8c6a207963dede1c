//! Times async generators against async-stream, rustc's `async gen` and `stream::unfold`, and prints Markdown.
//! With the argument `build`, it times the build of a chain of streams instead.
#![feature(async_iterator, gen_blocks, yield_expr)]

mod bodies;
mod chain;
mod contenders;
#[path = "../../src/markdown.rs"]
mod markdown;

use anyhow::{Result, bail, ensure};
use harness::input::Input;
use harness::measure::{Job, race};

use crate::markdown::{figure, line, section};

const ITEMS: u64 = 20_000;

fn main() -> Result<()> {
    match std::env::args().nth(1).as_deref() {
        None => speed(),
        Some("build") => chain::report(),
        Some(_) => bail!("usage: benches/run streams [build]"),
    }
}

fn speed() -> Result<()> {
    let (input, contenders) = (Input::new(ITEMS), contenders::all());
    let rows = &contenders[0].1;
    let mut groups = Vec::new();
    for row in rows {
        // Only the last contender lacks some cells, so the columns stay in place.
        let cells = contenders.iter().flat_map(|(_, cells)| cells);
        let cells: Vec<_> = cells.filter(|cell| (cell.body, cell.driver) == (row.body, row.driver)).collect();
        let expected = (row.run)(&input);
        ensure!(cells.iter().all(|cell| (cell.run)(&input) == expected), "the contenders disagree on {}", row.body);
        groups.push(cells.into_iter().map(|&cell| Job::cell(cell, &input)).collect::<Vec<_>>());
    }
    race(&mut groups);

    let mut lines = vec![line(&["body", "polled", "lead"], contenders.iter().map(|&(name, _)| name.into()))];
    let lead = |jobs: &[Job<'_>]| jobs[1].nanoseconds() / jobs[0].nanoseconds();
    for driver in ["direct", "dynamic"] {
        let own: Vec<_> = rows.iter().zip(&groups).filter(|(row, _)| row.driver == driver).collect();
        for (row, jobs) in &own {
            let times = (0..contenders.len()).map(|at| figure(jobs.get(at).map(|job| job.nanoseconds() / 1e3)));
            lines.push(line(&[row.body, driver, &figure(lead(jobs))], times));
        }
        let mean = (own.iter().map(|(_, jobs)| lead(jobs).ln()).sum::<f64>() / own.len() as f64).exp();
        lines.push(line(&["geometric mean", driver, &figure(mean)], contenders.iter().map(|_| String::new())));
    }
    section("Streams", "Microseconds a run. A lead is async-stream's time divided by ours.", &lines);
    Ok(())
}
