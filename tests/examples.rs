//! The small examples, run as programs.

mod example_command;

use std::process::Command;

use example_command::example;

/// Checks the standard output, and that the program succeeds or fails with a message that holds `error`.
#[track_caller]
fn check(command: &mut Command, stdout: &str, error: Option<&str>) {
    let output = command.output().unwrap();
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert_eq!(String::from_utf8_lossy(&output.stdout), stdout, "{stderr}");
    assert_eq!(output.status.success(), error.is_none(), "{stderr}");
    assert!(error.map_or(stderr.is_empty(), |error| stderr.contains(error)), "{stderr}");
}

#[test]
fn producer_consumer_keeps_the_last_batch() {
    check(&mut example("producer_consumer", b"1\n2\n\n3\n4\n5\n"), "1, 2, 3\n4, 5\n", None);
    check(&mut example("producer_consumer", b"1\n2\n3\n"), "1, 2, 3\n", None);
    check(&mut example("producer_consumer", b"1\n\xff\n2\n"), "1\n", Some("UTF-8"));
}

#[test]
fn running_average() {
    let expected = "10: the average is 10\n20: the average is 15\n60: the average is 30\n3 numbers, which total 90\n";
    check(example("running_average", b"").args(["10", "20", "60"]), expected, None);
    check(example("running_average", b"").arg("ten"), "", Some("ten is not a number"));
}

#[test]
fn walk_names_a_missing_root() {
    let root = tempfile::tempdir().unwrap();
    check(example("walk", b"").current_dir(&root).arg("absent"), "", Some("walk: absent: "));
}

#[cfg(unix)]
#[test]
fn walk_goes_on_after_an_error_and_skips_a_cycle() {
    use std::{fs, os::unix::fs::symlink};

    let root = tempfile::tempdir().unwrap();
    let at = |path| root.path().join(path);
    fs::create_dir_all(at("a/deep")).unwrap();
    fs::write(at("a/deep/one"), "1").unwrap();
    fs::write(at("b"), "22").unwrap();
    symlink("nowhere", at("a/broken")).unwrap();
    symlink("..", at("a/up")).unwrap();
    check(example("walk", b"").current_dir(&root), "1 ./a/deep/one\n2 ./b\n", Some("walk: ./a/broken: "));
}

#[test]
fn sans_io_parses_netstrings() {
    check(&mut example("sans_io", b"5:hello,0:,11:a,b:c\n12345,"), "hello\n\na,b:c\\n12345\n", None);
    let long = "x".repeat(10_000);
    check(&mut example("sans_io", format!("10000:{long},1:a,").as_bytes()), &format!("{long}\na\n"), None);
    check(&mut example("sans_io", b"1:a,3:ab"), "a\n", Some("ends inside a message"));
    check(&mut example("sans_io", b"1:ab"), "", Some("does not end with a comma"));
    check(&mut example("sans_io", b"x"), "", Some("expected a digit, found `x`"));
    check(&mut example("sans_io", b"99999999999999999999999:"), "", Some("longer than"));
}

#[test]
fn scheduler_takes_turns() {
    let turns = "fuel: 3,fuel: 2,crew: 1,launch: 2,fuel: 1,crew: done,launch: 1,fuel: done,launch: done,";
    check(&mut example("scheduler", b""), &turns.replace(',', "\n"), None);
}

#[test]
fn pagination_says_goodbye_after_a_close_and_after_a_timeout() {
    check(example("pagination", b"").arg("4"), "ant\nbee\ncat\ndog\nthe server says bye\n", None);
    check(&mut example("pagination", b""), "ant\nbee\ncat\ndog\neel\nfox\nthe server says bye\n", Some("TimedOut"));
}
