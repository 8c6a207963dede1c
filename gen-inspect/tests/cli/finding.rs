use serde_json::Value;

use crate::support::{FIXTURES, Outcome, assert_contains, fixture, folder_with, generator_named, inspect_in};

fn names(outcome: Outcome) -> Vec<String> {
    let generators: Vec<Value> = serde_json::from_str(&outcome.success()).unwrap();
    generators.iter().map(|generator| generator["name"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn methods_modules_and_renamed_attributes_are_found() {
    let walks = ["forest::Tree::walk", "forest::Poem::walk"];
    assert_eq!(names(inspect_in(FIXTURES, "table --json shapes.rs")), ["my_gen", "total", walks[0], walks[1]]);
    assert_eq!(names(inspect_in(FIXTURES, "table --json shapes.rs walk")), walks);
    assert_eq!(names(inspect_in(FIXTURES, "table --json shapes.rs Tree::walk")), walks[..1]);
}

#[test]
fn a_crate_is_searched_without_its_build_output() {
    let folder = folder_with(&[
        ("Cargo.toml", "[package]\nname = 'a'"),
        ("src/lib.rs", &format!("fn outer() {{ {} }}", generator_named("local"))),
        ("src/target/mod.rs", &generator_named("nested")),
        ("target/debug/made.rs", &generator_named("built")),
        (".hidden/old.rs", &generator_named("hidden")),
    ]);
    for path in [".", "Cargo.toml"] {
        assert_eq!(names(inspect_in(&folder, &format!("table --json {path}"))), ["outer::local", "nested"]);
    }
}

#[test]
fn a_generator_inside_a_macro_gets_a_note() {
    let folder = folder_with(&[("a.rs", &format!("macro_rules! m {{ () => {{\n{} }} }}", generator_named("$name")))]);
    let outcome = inspect_in(&folder, "table a.rs");
    assert_contains(&outcome.stderr, "a.rs:2:2: note: this generator is inside a macro");
    assert_eq!(outcome.success(), "");
}

#[test]
fn the_edition_comes_from_the_nearest_manifest() {
    // The editions drop the temporaries of an `if let` at different places.
    let source = "#[generator] fn f() -> impl Iterator<Item = u8> {
        if let Some(n) = guard().get() { yield_!(n); } else { yield_!(0); }
    }";
    let folder = folder_with(&[
        ("w/Cargo.toml", "[workspace.package]\nedition = '2021'"),
        ("w/inherits/Cargo.toml", "[package]\nedition.workspace = true"),
        ("w/inherits/src/a.rs", source),
        ("w/new/Cargo.toml", "[package]\nedition = '2024'"),
        ("w/new/src/a.rs", source),
        ("loose/src/a.rs", source),
    ]);
    let expand = |package: &str, options: &str| {
        inspect_in(folder.path().join(package), &format!("expand src/a.rs{options}")).success()
    };
    let (old, new) = (expand("w/new", " --edition 2021"), expand("w/inherits", " --edition 2024"));
    assert_ne!(old, new);
    assert_eq!(expand("w/inherits", ""), old);
    assert_eq!(expand("w/new", ""), new);
    assert_eq!(expand("loose", ""), new);
}

#[test]
fn a_byte_order_mark_and_crlf_change_nothing() {
    let text = fixture("shapes.rs") + &fixture("awkward.rs");
    let clean = folder_with(&[("a.rs", &text)]);
    let windows = folder_with(&[("a.rs", &format!("\u{feff}{}", text.replace('\n', "\r\n")))]);
    for command in ["table --json a.rs", "expand --whole-file a.rs", "report a.rs"] {
        assert_eq!(inspect_in(&windows, command).success(), inspect_in(&clean, command).success());
    }
}
