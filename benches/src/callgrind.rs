//! Counts instructions, by running the `once` command under callgrind.

use std::process::Command;
use std::{env, fs};

use anyhow::{Result, ensure};

use crate::rows::Row;
use crate::selection::Heat;
use crate::subprocess::{in_benches, output};

const COUNTED: &str = "harness::measure::counted";

/// The instructions of each cell in `heats`, which `filters` selected.
pub fn count(heats: &[Heat], filters: &[&str]) -> Result<Vec<Row>> {
    let profile = in_benches("target/callgrind.out");
    output(
        Command::new("valgrind")
            .args(["--tool=callgrind", "--collect-atstart=no", "--combine-dumps=yes"])
            .args([format!("--toggle-collect={COUNTED}"), format!("--dump-after={COUNTED}")])
            .arg(format!("--callgrind-out-file={}", profile.display()))
            .arg(env::current_exe()?)
            .arg("once")
            .args(filters),
    )?;
    let profile = fs::read_to_string(profile)?;
    let totals = profile.lines().filter_map(|line| line.strip_prefix("totals: "));
    let totals: Vec<f64> = totals.map(str::parse).collect::<Result<_, _>>()?;

    let cells: usize = heats.iter().map(|heat| heat.entries.len()).sum();
    // The last dump is the one at exit.
    ensure!(totals.len() == cells + 1, "callgrind made {} dumps for {cells} cells", totals.len());
    let mut totals = totals.into_iter();
    Ok(heats.iter().map(|heat| Row::new(heat, &mut totals)).collect())
}
