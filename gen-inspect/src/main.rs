//! Prints the explanations, state tables, expansions and diagrams of the generators in Rust source files.
//!
//! `files` and `source` read the input, `find` picks out its generators, and `machine` runs the macro's own compiler on
//! each. `explain`, `table`, `json`, `expand`, `graph` and `report` print the result.

mod args;
mod cfg;
mod expand;
mod explain;
mod files;
mod find;
mod graph;
mod json;
mod load;
mod machine;
mod problem;
mod report;
mod source;
mod stage;
mod table;
mod whole_file;
mod wrap;

use std::io::{self, Write};
use std::process::ExitCode;
use std::{fs, panic, thread};

use clap::Parser;

use args::{Args, Command};
use problem::Problem;

/// Parsing and formatting recurse once for each nested block, and an expansion has a block for each yield.
const STACK_BYTES: usize = 256 << 20;

fn main() -> ExitCode {
    let args = Args::parse();
    let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || run(&args));
    worker.expect("a thread can be started").join().unwrap_or_else(|payload| panic::resume_unwind(payload))
}

fn run(args: &Args) -> ExitCode {
    let mut problems = Vec::new();
    let text = render(&args.command, &mut problems);
    match &args.output {
        // An input that could not be read must not cost the user an earlier result.
        Some(_) if text.is_empty() => {}
        Some(path) => problems.extend(fs::write(path, text).err().map(|error| Problem::in_file(path, error))),
        None => {
            let failure = io::stdout().write_all(text.as_bytes()).err();
            let failure = failure.filter(|error| error.kind() != io::ErrorKind::BrokenPipe);
            problems.extend(failure.map(|error| Problem::in_file("standard output".as_ref(), error)));
        }
    }
    for problem in &problems {
        eprintln!("{problem}");
    }
    if problems.iter().any(Problem::is_error) { ExitCode::FAILURE } else { ExitCode::SUCCESS }
}

fn render(command: &Command, problems: &mut Vec<Problem>) -> String {
    match command {
        Command::Explain { input } => explain::render(&load::machines(input, problems)),
        Command::Table { input, json: true, .. } => json::render(&load::machines(input, problems)),
        Command::Table { input, width, .. } => table::render(&load::machines(input, problems), *width),
        Command::Expand { input, stage: Some(pass), .. } => stage::render(input, pass, problems),
        Command::Expand { input, whole_file: true, .. } => whole_file::render(input, problems),
        Command::Expand { input, .. } => expand::render(&load::machines(input, problems)),
        Command::Graph { input, format } => graph::render(&load::machines(input, problems), *format, problems),
        Command::Report { input } => report::render(&input.path, &load::machines(input, problems), problems),
    }
}
