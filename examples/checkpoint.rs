//! A long job that can be killed at any moment, and goes on from its last checkpoint when it is run again.
//!
//! It prints each number below a limit whose Collatz sequence is longer than any before it. The checkpoint is JSON if
//! its name ends in `.json`, and postcard otherwise. A third argument makes it pause after so many
//! checkpoints:
//!
//! ```sh
//! cargo run --release --example checkpoint job.json 1000000000
//! cargo run --release --example checkpoint job.json 1000000000 20
//! ```

use std::error::Error;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::{env, process::ExitCode};

use gen_runtime::{Snapshot, generator};

enum Event {
    Record {
        start: u64,
        steps: u32,
    },
    /// Records grow rare, and a generator can be saved only at a yield.
    Progress,
}

#[generator]
fn collatz_records(limit: u64) -> impl Iterator<Item = Event> + Snapshot {
    finally!({
        eprintln!("the search is over");
    });
    let mut longest = None;
    for start in 1..limit {
        let steps = steps_to_one(start);
        if Some(steps) > longest {
            longest = Some(steps);
            yield_!(Event::Record { start, steps });
        } else if start % 1_000_000 == 0 {
            yield_!(Event::Progress);
        }
    }
}

fn steps_to_one(start: u64) -> u32 {
    let (mut n, mut steps) = (u128::from(start), 0);
    while n != 1 {
        n = if n % 2 == 0 { n / 2 } else { 3 * n + 1 };
        steps += 1;
    }
    steps
}

fn is_json(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == "json")
}

fn load(job: &mut impl Snapshot, path: &Path) -> Result<(), Box<dyn Error>> {
    match fs::read(path) {
        Ok(bytes) if is_json(path) => job.restore(&mut serde_json::Deserializer::from_slice(&bytes))?,
        // Postcard's own errors have no room for a message.
        Ok(bytes) => job.restore_detailed(&mut postcard::Deserializer::from_bytes(&bytes))?,
        Err(error) if error.kind() == io::ErrorKind::NotFound => {}
        Err(error) => return Err(error.into()),
    }
    Ok(())
}

/// A rename is atomic, so the file is always one whole checkpoint.
fn save(job: &impl Snapshot, path: &Path) -> Result<(), Box<dyn Error>> {
    let bytes = if is_json(path) { serde_json::to_vec(job)? } else { postcard::to_allocvec(job)? };
    let mut draft = path.as_os_str().to_owned();
    draft.push(".draft");
    let mut file = File::create(&draft)?;
    file.write_all(&bytes)?;
    file.sync_all()?;
    Ok(fs::rename(draft, path)?)
}

fn work(job: &mut (impl Iterator<Item = Event> + Snapshot), path: &Path, turns: usize) -> Result<(), Box<dyn Error>> {
    for _ in 0..turns {
        match job.next() {
            // Printing comes first, so a kill can repeat a line but never lose one.
            Some(Event::Record { start, steps }) => writeln!(io::stdout(), "{start} takes {steps} steps")?,
            Some(Event::Progress) => {}
            None => return save(job, path),
        }
        save(job, path)?;
    }
    Ok(())
}

fn run() -> Result<(), Box<dyn Error>> {
    let arguments = Vec::from_iter(env::args().skip(1));
    let (path, limit, turns) = match &arguments[..] {
        [path, limit] => (Path::new(path), limit.parse()?, usize::MAX),
        [path, limit, turns] => (Path::new(path), limit.parse()?, turns.parse()?),
        _ => return Err("usage: checkpoint FILE LIMIT [CHECKPOINTS]".into()),
    };
    // A checkpoint holds its own limit, which replaces this one.
    let mut job = collatz_records(limit);
    load(&mut job, path)?;
    let outcome = work(&mut job, path, turns);
    // A drop would close the job and run its `finally!`, although the next run goes on with it.
    job.put_away();
    outcome
}

fn main() -> ExitCode {
    run().inspect_err(|error| eprintln!("checkpoint: {error}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
