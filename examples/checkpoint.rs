//! A long job that can be killed at any moment, and goes on from its last checkpoint when it is run again.
//!
//! It reads a number from each line of a file, and prints those whose Collatz sequence is longer than any before. An open
//! file cannot be saved, so the job keeps only its offset, and is lent the file at each resume.
//!
//! The checkpoint is JSON if its name ends in `.json`, and postcard otherwise. A third argument makes it pause after so
//! many checkpoints:
//!
//! ```sh
//! seq 50000000 > numbers.txt
//! cargo run --release --example checkpoint job.json numbers.txt 20
//! cargo run --release --example checkpoint job.json numbers.txt
//! ```

use std::error::Error;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Seek, SeekFrom, Write};
use std::num::NonZeroU64;
use std::path::Path;
use std::{env, process::ExitCode};

use gen_runtime::{Generator, GeneratorWith, Snapshot, generator};

type Input = BufReader<File>;

/// Records grow rare, and a generator can be saved only at a yield. So it also yields after this many lines.
const LINES_PER_CHECKPOINT: usize = 1_000_000;

struct Record {
    start: NonZeroU64,
    steps: u32,
}

#[generator(with = input)]
fn collatz_records() -> impl GeneratorWith<Input, Yield = Option<Record>, Error = io::Error> + Snapshot {
    finally!({
        eprintln!("the search is over");
    });
    let (mut offset, mut longest) = (0, None);
    // After a restart, the file that is lent has just been opened.
    while input.seek(SeekFrom::Start(offset))? < input.get_ref().metadata()?.len() {
        let mut record = None;
        for line in input.lines().take(LINES_PER_CHECKPOINT) {
            let start = line?.trim().parse().map_err(io::Error::other)?;
            let steps = steps_to_one(start);
            if Some(steps) > longest {
                (longest, record) = (Some(steps), Some(Record { start, steps }));
                break;
            }
        }
        offset = input.stream_position()?;
        yield_!(record);
    }
}

fn steps_to_one(start: NonZeroU64) -> u32 {
    let (mut n, mut steps) = (u128::from(start.get()), 0);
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

fn work<J>(job: &mut J, input: &mut Input, path: &Path, turns: usize) -> Result<(), Box<dyn Error>>
where
    J: GeneratorWith<Input, Yield = Option<Record>, Error = io::Error> + Snapshot,
{
    for _ in 0..turns {
        match job.with(input).results().next().transpose()? {
            // Printing comes first, so a kill can repeat a line but never lose one.
            Some(Some(Record { start, steps })) => writeln!(io::stdout(), "{start} takes {steps} steps")?,
            Some(None) => {}
            None => return save(job, path),
        }
        save(job, path)?;
    }
    Ok(())
}

fn run() -> Result<(), Box<dyn Error>> {
    let arguments = Vec::from_iter(env::args().skip(1));
    let (path, input, turns) = match &arguments[..] {
        [path, input] => (Path::new(path), input, usize::MAX),
        [path, input, turns] => (Path::new(path), input, turns.parse()?),
        _ => return Err("usage: checkpoint CHECKPOINT INPUT [TURNS]".into()),
    };
    let mut input = BufReader::new(File::open(input)?);
    let mut job = collatz_records();
    load(&mut job, path)?;
    let outcome = work(&mut job, &mut input, path, turns);
    // A drop would close the job and run its `finally!`, although the next run goes on with it.
    job.put_away();
    outcome
}

fn main() -> ExitCode {
    run().inspect_err(|error| eprintln!("checkpoint: {error}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
