use crate::support::{FIXTURES, Outcome, assert_contains, folder_with, generator_named, inspect_in};

const REFUSED: &str = "#[generator]\nfn refused() -> impl Iterator<Item = u8> {\n    let f = || yield_!(1);\n}\n";

#[track_caller]
fn assert_fails(outcome: &Outcome, message: &str) {
    assert!(!outcome.is_success);
    assert_contains(&outcome.stderr, message);
}

#[test]
fn a_missing_file_is_named() {
    let outcome = inspect_in(FIXTURES, "table missing.rs");
    assert_fails(&outcome, "missing.rs: error: ");
    assert_eq!(outcome.stderr.lines().count(), 1);
}

#[test]
fn an_unclosed_brace_is_pointed_at() {
    let folder = folder_with(&[("a.rs", "\nfn f() {\n")]);
    assert_fails(&inspect_in(&folder, "table a.rs"), "a.rs:2:8: error: an unmatched bracket");
}

#[test]
fn an_unknown_name_lists_the_known_ones() {
    let message = "awkward.rs: error: no generator is named `arkup`; there are: markup, größe\n";
    assert_fails(&inspect_in(FIXTURES, "graph awkward.rs arkup"), message);
}

#[test]
fn faults_have_places_and_the_other_generators_still_print() {
    let mixed = REFUSED.to_owned() + &generator_named("accepted");
    let folder = folder_with(&[("broken.rs", "fn f() {\n    let = 1;\n}"), ("mixed.rs", &mixed)]);
    for command in ["explain .", "table .", "table --json .", "expand .", "graph --format dot .", "report ."] {
        let outcome = inspect_in(&folder, command);
        assert_fails(&outcome, "broken.rs:2:9: error: ");
        assert_fails(&outcome, "mixed.rs:3:16: error: ");
        assert_contains(&outcome.stdout, "accepted");
    }
    assert_contains(&inspect_in(&folder, "table mixed.rs accepted").success(), "yields 1, state 1");
}

#[test]
fn a_whole_file_keeps_a_refused_generator_as_written() {
    let folder = folder_with(&[("a.rs", REFUSED)]);
    let outcome = inspect_in(&folder, "expand --whole-file a.rs");
    assert_fails(&outcome, "a.rs:3:16: error: ");
    assert_eq!(outcome.stdout, REFUSED);
}

#[test]
fn bad_arguments_say_what_to_write() {
    assert_fails(&inspect_in(FIXTURES, "expand --whole-file ."), "`--whole-file` takes one Rust file");
    assert_fails(&inspect_in(FIXTURES, "table shapes.rs --cfg feature=std"), r#"name="value""#);
    assert_fails(&inspect_in(FIXTURES, "table shapes.rs -o missing/out.txt"), "out.txt: error: ");
}

#[test]
fn a_broken_manifest_is_named() {
    let folder = folder_with(&[("Cargo.toml", "[package"), ("a.rs", &generator_named("f"))]);
    assert_fails(&inspect_in(&folder, "table a.rs"), "Cargo.toml: error: ");
    assert_contains(&inspect_in(&folder, "table a.rs --edition 2024").success(), "yields 1, state 1");
}
