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
fn inline_generators_are_named_after_their_macros() {
    let source = "fn f(n: u8) {
        let squares = gen_runtime::genexpr!(x * x for x in 0..n);
        assert!(gen_block!({ yield_from!(squares); #[cfg(loud)] yield 9; }).eq([]));
    }";
    let folder = folder_with(&[("a.rs", source)]);
    assert_eq!(names(inspect_in(&folder, "table --json a.rs")), ["f::<genexpr>", "f::<gen_block>"]);
    let table = inspect_in(&folder, "table a.rs gen_block --cfg loud").success();
    assert_contains(&table, "f::<gen_block> (a.rs:3)\n");
    assert_contains(&table, "yields 9, state 2");
    assert_contains(&inspect_in(&folder, "explain a.rs f::genexpr").success(), "return Yielded(x * x);");
    assert_contains(&inspect_in(&folder, "expand a.rs genexpr").success(), "// State 1 goes on from `yield_!(x * x)`");
    assert_contains(&inspect_in(&folder, "report a.rs").success(), r#"data-state="0">genexpr</span>"#);
    assert_eq!(inspect_in(&folder, "expand --whole-file a.rs").success(), source);
}

#[cfg(unix)]
#[test]
fn a_pipe_is_read() {
    let (reader, mut writer) = std::io::pipe().unwrap();
    std::io::Write::write_all(&mut writer, generator_named("piped").as_bytes()).unwrap();
    drop(writer);
    assert_eq!(names(Outcome::of(crate::support::command("table --json /dev/stdin").stdin(reader))), ["piped"]);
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
    for command in ["explain a.rs", "table --json a.rs", "expand --whole-file a.rs", "report a.rs"] {
        assert_eq!(inspect_in(&windows, command).success(), inspect_in(&clean, command).success());
    }
}
