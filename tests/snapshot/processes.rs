//! One process saves a generator, and another resumes it.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::example_command::example;

/// The first numbers whose Collatz sequences are longer than any before them.
const RECORDS: [u64; 16] = [1, 2, 3, 6, 7, 9, 18, 25, 27, 54, 73, 97, 129, 171, 231, 313];

fn survives_being_killed(file: &str) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(file);
    let long_input = numbers_below(3_000_000, folder.path());
    let run = || {
        let mut command = example("checkpoint", b"");
        command.arg(&path).arg(&long_input).stdout(Stdio::piped());
        command.spawn().unwrap()
    };
    let numbers = |child: &mut std::process::Child| {
        let lines = BufReader::new(child.stdout.take().unwrap()).lines();
        lines.map(|line| number(&line.unwrap()))
    };

    let mut first = run();
    let mut printed = numbers(&mut first);
    let mut before: Vec<u64> = printed.by_ref().take(RECORDS.len()).collect();
    first.kill().unwrap();
    assert!(!first.wait().unwrap().success());
    before.extend(printed);
    assert_eq!(before[..RECORDS.len()], RECORDS);

    let mut second = run();
    let mut printed = numbers(&mut second);
    let after: Vec<u64> = printed.by_ref().take(2).collect();
    second.kill().unwrap();
    second.wait().unwrap();

    // The kill may have come between a line and its checkpoint, and that line is then printed again.
    let resumed = after.into_iter().find(|number| Some(number) != before.last()).unwrap();
    let short_input = numbers_below(resumed + 1, folder.path());
    let fresh = example("checkpoint", b"").arg(folder.path().join("fresh")).arg(short_input).output().unwrap();
    let uninterrupted = String::from_utf8(fresh.stdout).unwrap();
    before.push(resumed);
    assert_eq!(uninterrupted.lines().map(number).collect::<Vec<_>>(), before);
}

/// A file that counts from 1.
fn numbers_below(limit: u64, folder: &std::path::Path) -> std::path::PathBuf {
    let path = folder.join(format!("below-{limit}.txt"));
    std::fs::write(&path, (1..limit).map(|number| format!("{number}\n")).collect::<String>()).unwrap();
    path
}

fn number(line: &str) -> u64 {
    line.split(' ').next().unwrap().parse().unwrap()
}

#[test]
fn a_killed_job_goes_on_from_json() {
    survives_being_killed("job.json");
}

#[test]
fn a_killed_job_goes_on_from_postcard() {
    survives_being_killed("job.postcard");
}

#[test]
fn a_paused_job_cleans_up_once_at_its_true_end() {
    let folder = tempfile::tempdir().unwrap();
    let input = numbers_below(10, folder.path());
    let run = |checkpoints: &str| {
        let output =
            example("checkpoint", b"").arg(folder.path().join("job")).arg(&input).arg(checkpoints).output().unwrap();
        let [printed, logged] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        (printed.lines().map(number).collect::<Vec<_>>(), logged)
    };
    assert_eq!(run("2"), (vec![1, 2], String::new()));
    assert_eq!(run("99"), (vec![3, 6, 7, 9], "the search is over\n".into()));
    assert_eq!(run("99"), (vec![], String::new()));
}
