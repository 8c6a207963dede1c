//! Runs the benchmarks, and prints their results as Markdown.

mod build_time;
mod callgrind;
mod depth;
mod footprint;
mod markdown;
mod python;
mod rows;
mod selection;
mod speed;
mod subprocess;
mod targets;

use std::env;
use std::process::ExitCode;

use anyhow::Result;
use harness::measure::counted;

use crate::selection::Selection;

const HELP: &str = "\
usage: benches/run [--quick | --debug] [COMMAND] [FILTER...]

With no command: times the cells, recursion by depth and CPython, and gives sizes and allocations.
With a filter it times only the cells that match.

  count      counts the cells' instructions with callgrind, which a busy machine does not disturb
  once       warms each cell up and runs it once inside `harness::measure::counted`, for a profiler
  check      only checks that the contenders give the same results
  depth      times an item by depth of recursion
  footprint  gives sizes and allocations
  python     times the sum of a million squares here and in CPython
  build      times debug builds
  streams    times async generators, or with `streams build` the build of a chain of them
  list       names the bodies, drivers and contenders

A filter is the name of a body, a driver or a contender, or a number of items. `ours` always runs.
--quick builds only `ours`, `gen`, `hand` and `loops`. --debug builds those with no optimization.
A cell's code is the function `ours::machine::by_DRIVER::cell::BODY` of benches/target/release/gen-bench.";

/// The numbers of items, where no filter gives one. Callgrind is too slow for a million.
const TIMED_SIZES: [u64; 2] = [10, 1_000_000];
const COUNTED_SIZES: [u64; 2] = [10, 10_000];

fn main() -> ExitCode {
    let arguments: Vec<String> = env::args().skip(1).collect();
    if let Err(error) = run(&arguments.iter().map(String::as_str).collect::<Vec<_>>()) {
        eprintln!("error: {error:#}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn run(words: &[&str]) -> Result<()> {
    let everything = Selection::new(&[], &TIMED_SIZES)?;
    match words[..] {
        ["help" | "--help" | "-h"] => println!("{HELP}"),
        ["list"] => println!("{}", everything.names()),
        ["count", ref filters @ ..] => {
            let heats = Selection::new(filters, &COUNTED_SIZES)?.checked_heats()?;
            let rows = callgrind::count(&heats, filters)?;
            speed::print_tables(&rows, "instructions");
            targets::print(&speed::targets(&rows));
            speed::print_losses(&rows);
        }
        ["once", ref filters @ ..] => {
            for heat in Selection::new(filters, &COUNTED_SIZES)?.heats() {
                for entry in &heat.entries {
                    // Otherwise the first contender pays for filling the allocator's caches.
                    (entry.cell.run)(heat.input);
                    counted(entry.cell, heat.input);
                }
            }
        }
        ["check", ref filters @ ..] => {
            let heats = Selection::new(filters, &TIMED_SIZES)?.checked_heats()?;
            println!("The contenders agree on all {} rows.", heats.len());
        }
        ["depth"] => targets::print(&depth::report(&everything.contenders)?),
        ["footprint"] => targets::print(&footprint::report(&everything)?),
        ["python"] => python::report()?,
        ["build"] => targets::print(&build_time::report()?),
        ref filters => time(filters)?,
    }
    Ok(())
}

fn time(filters: &[&str]) -> Result<()> {
    let selection = Selection::new(filters, &TIMED_SIZES)?;
    let rows = rows::time(&selection.checked_heats()?);
    speed::print_tables(&rows, "ns");
    let is_debug = cfg!(debug_assertions);
    let mut targets = if is_debug { speed::debug_target(&rows).into_iter().collect() } else { speed::targets(&rows) };
    if filters.is_empty() && !is_debug {
        targets.extend(depth::report(&selection.contenders)?);
        targets.extend(footprint::report(&selection)?);
        python::report()?;
    }
    targets::print(&targets);
    speed::print_losses(&rows);
    Ok(())
}
