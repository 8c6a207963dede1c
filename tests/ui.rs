//! The error for each mistake. After a change, `TRYBUILD=overwrite cargo test --test ui` rewrites the expected ones:
//! read each as a newcomer would. It must point at their code and name the remedy.

use std::fs;

#[test]
fn each_mistake_has_its_message() {
    trybuild::TestCases::new().compile_fail("tests/ui/*.rs");
}

#[test]
fn the_manual_quotes_real_messages() {
    let files =
        fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/ui")).unwrap().map(|entry| entry.unwrap().path());
    let expected = files.filter(|path| path.extension().is_some_and(|extension| extension == "stderr"));
    let messages: String = expected.map(|path| fs::read_to_string(path).unwrap()).collect();
    let blocks: Vec<_> = include_str!("../docs/refusals.md").split("```text\n").skip(1).collect();
    assert!(!blocks.is_empty());
    for line in blocks.iter().flat_map(|block| block.lines().take_while(|line| *line != "```")) {
        for quote in line.split("...").map(str::trim) {
            assert!(messages.contains(quote), "no error says: {quote}");
        }
    }
}
