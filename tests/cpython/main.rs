//! Random programs, written in both Rust and Python and given the same calls, must print the same trace.
//!
//! `GEN_SEED` is the first seed, `GEN_COUNT` the number of programs, and `GEN_PYTHON` the interpreter:
//!
//! ```sh
//! GEN_PYTHON=python3.13 GEN_COUNT=2000 cargo test --test cpython -- --ignored --nocapture
//! ```

#[expect(dead_code, reason = "as for `harness`")]
mod async_harness;
#[path = "../seeded/batch.rs"]
mod batch;
#[expect(dead_code, reason = "the cases use it, and it is a module here so that it is formatted and linted")]
mod harness;
mod program;
mod python;
mod rust;
#[path = "../seeded/mod.rs"]
mod seeded;

use std::process::Command;
use std::{env, fs};

use program::Program;
use seeded::Failure;

const HARNESS: &str =
    concat!(include_str!("harness.rs"), "pub use waiting::*;\nmod waiting {\n", include_str!("async_harness.rs"), "}");

/// What CPython prints for each program.
fn python_traces(programs: &[Program]) -> Vec<String> {
    let script = tempfile::NamedTempFile::new().expect("a temporary file can be made");
    let cases: String = programs.iter().map(|program| python::source(program) + "print(end='\\0')\n").collect();
    let addition = if programs[0].is_async { include_str!("async_harness.py") } else { "" };
    fs::write(&script, format!("{}\n{addition}\n{cases}", include_str!("harness.py"))).expect("the file is writable");
    let interpreter = env::var_os("GEN_PYTHON").unwrap_or("python3".into());
    let ran = Command::new(interpreter).arg(script.path()).output().expect("GEN_PYTHON names CPython 3.13");
    assert!(ran.status.success(), "{}", String::from_utf8_lossy(&ran.stderr));
    let traces: Vec<String> = String::from_utf8_lossy(&ran.stdout).split_terminator('\0').map(str::to_owned).collect();
    assert_eq!(traces.len(), programs.len());
    traces
}

/// Each line of a trace is one script of calls.
fn first_difference(python: &str, rust: &str) -> String {
    let (python, rust) = python.lines().zip(rust.lines()).find(|(left, right)| left != right).unwrap_or((python, rust));
    format!("Python: {python}\nRust:   {rust}")
}

fn compare_with_cpython(random: fn(u64) -> Program, pinned: bool) {
    let programs: Vec<Program> = seeded::seeds(100).map(random).collect();
    let mut failures = Vec::new();
    for programs in programs.chunks(batch::SIZE) {
        let traces = python_traces(programs);
        let cases = programs.iter().map(|program| (program.seed, rust::source(program, pinned)));
        let outputs = batch::run(2024, HARNESS, cases);
        for (program, expected) in programs.iter().zip(traces) {
            let problem = match &outputs[&program.seed] {
                Ok(actual) if *actual == expected => continue,
                Ok(actual) => format!("{}{}", python::functions(program), first_difference(&expected, actual)),
                Err(problem) => problem.clone(),
            };
            failures.push(Failure { seed: program.seed, source: rust::functions(program, pinned).concat(), problem });
        }
    }
    println!("{} of {} programs agree", programs.len() - failures.len(), programs.len());
    seeded::assert_none(failures);
}

#[test]
#[ignore = "needs CPython 3.13"]
fn enum_generators_match_cpython() {
    compare_with_cpython(Program::random, false);
}

#[test]
#[ignore = "needs CPython 3.13"]
fn pinned_generators_match_cpython() {
    compare_with_cpython(Program::random, true);
}

#[test]
#[ignore = "needs CPython 3.13"]
fn async_generators_match_cpython() {
    compare_with_cpython(|seed| Program::of_kind(seed, true), false);
}
