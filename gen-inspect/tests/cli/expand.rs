use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use serde_json::Value;

use crate::support::{Outcome, assert_contains, fixture, folder_with, inspect};

static RUNTIME_LIBRARY: LazyLock<PathBuf> = LazyLock::new(|| {
    let arguments = ["build", "--offline", "--package=gen-runtime", "--message-format=json"];
    let messages = Outcome::of(Command::new(env!("CARGO")).args(arguments)).success();
    let mut messages = messages.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let built = messages.rfind(|message| message["target"]["name"] == "gen_runtime").unwrap();
    built["filenames"][0].as_str().unwrap().into()
});

/// Compiles a program, and gives what it prints.
fn output_of(program: &str, options: &[&str]) -> String {
    let folder = folder_with(&[("program.rs", program)]);
    let mut rustc = Command::new(Path::new(env!("CARGO")).with_file_name("rustc"));
    rustc.current_dir(&folder).args(["program.rs", "--edition=2024"]).args(options);
    rustc.arg(format!("--extern=gen_runtime={}", RUNTIME_LIBRARY.display()));
    Outcome::of(rustc.arg("-L").arg(RUNTIME_LIBRARY.with_file_name("deps"))).success();
    Outcome::of(&mut Command::new(folder.path().join("program"))).success()
}

#[test]
fn each_state_has_comments_that_name_its_yield() {
    let expansion = inspect("expand shapes.rs my_gen");
    assert_contains(&expansion, "/// State 0 stands at the start, line 5.\n");
    assert_contains(&expansion, "/// State 2 stands at `yield_!(2)`, line 9.\n");
    let in_order = [
        "// State 0 goes on from the start, line 5.\n",
        r#"println!("start");"#,
        "// State 1 goes on from `yield_!(1)`, line 7.\n",
        r#"println!("middle");"#,
        "// State 2 goes on from `yield_!(2)`, line 9.\n",
        r#"println!("end");"#,
    ];
    assert!(in_order.map(|part| expansion.find(part).expect(part)).is_sorted(), "{expansion}");
}

#[test]
fn a_pinned_generator_has_comments_too() {
    assert_contains(
        &inspect("expand shapes.rs Poem::walk"),
        "// State 1 goes on from `yield_!(line.len())`, line 57.\n",
    );
}

#[test]
fn a_whole_file_behaves_as_its_source_does() {
    let expanded = inspect("expand --whole-file shapes.rs");
    assert_contains(&expanded, "// A comment, which `--whole-file` keeps.\n");
    assert!(!["#[generator", "#[lazy", "#[gen_runtime::generator"].iter().any(|mark| expanded.contains(mark)));
    let expected = output_of(&fixture("shapes.rs"), &[]);
    assert_contains(&expected, "[1, 2, 3] [3, 5]");
    assert_eq!(output_of(&expanded, &[]), expected);
}

#[test]
fn a_whole_file_has_a_copy_for_each_configuration() {
    let expanded = inspect("expand --whole-file conditional.rs");
    assert_eq!(expanded.matches("fn steps()").count(), 3);
    let (loud, extra) = ("--cfg=loud", r#"--cfg=feature="extra""#);
    assert_eq!(output_of(&expanded, &[]), "[\"always\"]\n");
    assert_eq!(output_of(&expanded, &[extra]), "[\"quiet extra\", \"always\"]\n");
    assert_eq!(output_of(&expanded, &[loud, extra]), "[\"loud\", \"always\"]\n");
}

#[test]
fn a_name_limits_a_whole_file_to_that_generator() {
    assert_eq!(inspect("expand --whole-file awkward.rs markup").matches("#[generator]").count(), 1);
}

#[test]
fn a_stage_is_the_body_after_one_pass() {
    let source = "#[generator]
        fn sum(mut total: u8) -> impl Generator<Yield = u8, Input = u8> { loop { total += yield_!(total).unwrap_or(0); } }
        #[generator(pinned)]
        fn nothing() -> impl Iterator<Item = u8> {}";
    let folder = folder_with(&[("sum.rs", source)]);
    let after = |pass: &str| crate::support::inspect_in(&folder, &format!("expand sum.rs --stage {pass}"));
    assert_contains(&after("resolve").success(), "total_0 += __gen_yield_1(total_0).unwrap_or(0);");
    assert_contains(&after("lift").success(), "total_0 += temporary_1.unwrap_or(0);");
    let planned = after("plan");
    assert_contains(&planned.stderr, "a pinned generator skips `plan`");
    assert_contains(&planned.success(), "stores(total_0);");
    assert_contains(&after("emit").stderr, "resolve, storable, desugar, lift, lower, plan");
}
