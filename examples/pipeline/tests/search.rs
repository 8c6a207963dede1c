//! The program, run on real files.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Command, Output, Stdio};

use tempfile::TempDir;

/// A folder of files named `a`, `b` and so on.
fn folder(contents: &[&[u8]]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, content) in ('a'..).zip(contents) {
        fs::write(folder.path().join(name.to_string()), content).unwrap();
    }
    folder
}

fn pipeline(folder: &TempDir, arguments: &[&str]) -> Command {
    let input = folder.path().join("standard input");
    fs::write(&input, "piped cat\n").unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_pipeline"));
    command.current_dir(folder).args(arguments).stdin(fs::File::open(input).unwrap());
    command
}

/// Checks the output and the status, and gives the standard error.
#[track_caller]
fn check(contents: &[&[u8]], arguments: &[&str], expected: &[u8], expected_status: i32) -> String {
    let Output { status, stdout, stderr } = pipeline(&folder(contents), arguments).output().unwrap();
    assert_eq!(stdout.escape_ascii().to_string(), expected.escape_ascii().to_string());
    assert_eq!(status.code(), Some(expected_status));
    assert_eq!(stderr.is_empty(), expected_status != 2);
    String::from_utf8(stderr).unwrap()
}

#[test]
fn prints_each_matching_line_once_with_its_file_and_number() {
    check(&[b"cat\ndog\ncat cat\n", b"\n\nbobcat\n"], &["cat", "a", "b"], b"a:1:cat\na:3:cat cat\nb:3:bobcat\n", 0);
}

#[test]
fn no_match_is_status_one() {
    check(&[b"cat\n", b""], &["c.t", "a", "b"], b"", 1);
}

#[test]
fn lines_keep_their_bytes_and_gain_a_final_newline() {
    check(&[b"cat\r\n\xff\n\xfe cat\0\ncat"], &["cat", "a"], b"a:1:cat\r\na:3:\xfe cat\0\na:4:cat\n", 0);
}

#[test]
fn empty_text_matches_every_line() {
    check(&[b"x\n\ny\n", b""], &["", "a", "b"], b"a:1:x\na:2:\na:3:y\n", 0);
}

#[test]
fn each_line_of_the_text_is_an_alternative() {
    check(&[b"dog\neel\ncat\n"], &["cat\ndog", "a"], b"a:1:dog\na:3:cat\n", 0);
}

#[test]
fn reads_standard_input_for_a_dash_or_no_file() {
    check(&[b"cat\n"], &["cat", "a", "-"], b"a:1:cat\n(standard input):1:piped cat\n", 0);
    check(&[], &["cat"], b"(standard input):1:piped cat\n", 0);
}

#[test]
fn an_unreadable_file_is_named_and_the_others_still_run() {
    let stderr = check(&[b"cat\n"], &["cat", "absent", ".", "a"], b"a:1:cat\n", 2);
    let names: Vec<_> = stderr.lines().map(|line| line.split(": ").nth(1).unwrap()).collect();
    assert_eq!(names, ["absent", "."]);
}

#[test]
fn no_arguments_gives_the_usage() {
    assert!(check(&[], &[], b"", 2).starts_with("usage: "));
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let folder = folder(&[&b"cat\n".repeat(1_000_000)]);
    let mut child = pipeline(&folder, &["cat", "a"]).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((first.as_str(), output.status.code(), output.stderr.as_slice()), ("a:1:cat", Some(0), &b""[..]));
}

#[cfg(unix)]
#[test]
fn agrees_with_grep_across_blocks() {
    // Lines of many lengths, a few of them longer than a block, so that blocks end at all kinds of places.
    let mut content = Vec::new();
    for n in 0..20_000_usize {
        content.extend(b"-".repeat(if n % 7_000 == 1 { 200_000 } else { n * n % 61 }));
        content.extend(n.to_string().bytes());
        content.extend([&b"\n"[..], b"\r\n", b"\xff\n", b"\n\n"][n % 4]);
    }
    content.extend(b"17 ends with no newline");
    let folder = folder(&[&content]);
    for text in ["17", "-1", "\r", "", "001\n999", "absent"] {
        let mut grep = Command::new("grep");
        let theirs = grep.current_dir(&folder).env("LC_ALL", "C").args(["-aHnF", "-e", text, "a"]).output().unwrap();
        let ours = pipeline(&folder, &[text, "a"]).output().unwrap();
        assert!(ours == theirs, "the output or the status differs for {text:?}");
    }
}
