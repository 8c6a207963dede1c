//! One process saves a generator, and another resumes it.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::example_command::example;

/// The first numbers whose Collatz sequences are longer than any before them.
const RECORDS: [u64; 16] = [1, 2, 3, 6, 7, 9, 18, 25, 27, 54, 73, 97, 129, 171, 231, 313];

fn survives_being_killed(file: &str) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(file);
    let run = |limit: &str| {
        let mut command = example("checkpoint", b"");
        command.arg(&path).arg(limit).stdout(Stdio::piped());
        command.spawn().unwrap()
    };
    let numbers = |child: &mut std::process::Child| {
        let lines = BufReader::new(child.stdout.take().unwrap()).lines();
        lines.map(|line| number(&line.unwrap()))
    };

    let mut first = run("1000000000000");
    let mut printed = numbers(&mut first);
    let mut before: Vec<u64> = printed.by_ref().take(RECORDS.len()).collect();
    first.kill().unwrap();
    assert!(!first.wait().unwrap().success());
    before.extend(printed);
    assert_eq!(before[..RECORDS.len()], RECORDS);

    // A new job with this limit would print nothing.
    let mut second = run("0");
    let mut printed = numbers(&mut second);
    let after: Vec<u64> = printed.by_ref().take(2).collect();
    second.kill().unwrap();
    second.wait().unwrap();

    // The kill may have come between a line and its checkpoint, and that line is then printed again.
    let resumed = after.into_iter().find(|number| Some(number) != before.last()).unwrap();
    let fresh =
        example("checkpoint", b"").arg(folder.path().join("fresh")).arg((resumed + 1).to_string()).output().unwrap();
    let uninterrupted = String::from_utf8(fresh.stdout).unwrap();
    before.push(resumed);
    assert_eq!(uninterrupted.lines().map(number).collect::<Vec<_>>(), before);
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
    let run = |checkpoints: &str| {
        let output =
            example("checkpoint", b"").arg(folder.path().join("job")).args(["10", checkpoints]).output().unwrap();
        let [printed, logged] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        (printed.lines().map(number).collect::<Vec<_>>(), logged)
    };
    assert_eq!(run("2"), (vec![1, 2], String::new()));
    assert_eq!(run("99"), (vec![3, 6, 7, 9], "the search is over\n".into()));
    assert_eq!(run("99"), (vec![], String::new()));
}
