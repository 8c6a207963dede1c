//! The output that the documentation shows is the program's own.

use std::fs;
use std::path::Path;

use crate::support::{assert_contains, folder_with, inspect_in};

/// Saves a page's first Rust example as `file`, and checks that the page has the output of each command in a fence.
fn check(page: &str, file: &str, commands: &[(&str, &str)]) {
    let page = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(page);
    let page = fs::read_to_string(page).unwrap().replace("\r\n", "\n");
    let example = page.split_once("```rust\n").and_then(|(_, rest)| rest.split("```").next()).unwrap();
    let folder = folder_with(&[(file, example)]);
    for (language, command) in commands {
        assert_contains(&page, &format!("gen-inspect {command}"));
        assert_contains(&page, &format!("```{language}\n{}```", inspect_in(&folder, command).success()));
    }
}

#[test]
fn the_readme_shows_a_real_explanation_and_diagram() {
    check("README.md", "runs.rs", &[("text", "explain runs.rs"), ("mermaid", "graph runs.rs")]);
}

#[test]
fn the_manual_shows_a_real_explanation_and_table() {
    check("docs/inspection.md", "total.rs", &[("text", "explain total.rs"), ("text", "table total.rs --width 100")]);
}
