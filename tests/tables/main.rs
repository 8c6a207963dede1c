//! Each step that a random program takes must be in its own state table, on both back ends. Its explanation must be whole.
//!
//! The programs have handlers, cleanups and delegation, and are resumed, sent to, thrown to and closed. `GEN_SEED` is
//! the first seed, and `GEN_COUNT` the number of programs.

#[path = "../seeded/batch.rs"]
mod batch;
#[path = "../cpython/program.rs"]
mod program;
#[expect(dead_code, reason = "the programs are driven in another way here")]
#[path = "../cpython/rust.rs"]
mod rust;
#[expect(dead_code, reason = "the cases use it, and it is a module here so that it is formatted and linted")]
mod scripts;
#[path = "../seeded/mod.rs"]
mod seeded;
#[path = "../seeded/table.rs"]
mod table;

use std::collections::BTreeSet;

use gen_compiler::Edition;
use program::Program;
use seeded::Failure;

const HARNESS: &str = concat!(
    include_str!("../cpython/harness.rs"),
    concat!("pub mod scripts {\n", include_str!("scripts.rs"), "}"),
    concat!("pub mod table {\n", include_str!("../seeded/table.rs"), "}"),
);

/// A case that checks each of the program's functions, and prints how many steps they took.
fn source(program: &Program, pinned: bool) -> String {
    let run = |(index, function): (usize, &program::Function)| {
        let input = if function.signature.has_input { "7" } else { "()" };
        let error = function.signature.error.map_or("None".to_owned(), |error| format!("Some({error:?}(8))"));
        format!("scripts::run(|| f{index}(2), {input}, || {error}, &{:?})", program.scripts)
    };
    let runs: Vec<String> = program.functions.iter().enumerate().map(run).collect();
    let functions = rust::functions(program, pinned).concat();
    format!("{functions}pub fn run() {{ print!(\"\\n{{}}\", {}); }}", runs.join(" + "))
}

fn check_tables(pinned: bool) {
    let programs: Vec<Program> = seeded::seeds(30).map(Program::random).collect();
    let (mut failures, mut steps) = (Vec::new(), 0);
    for programs in programs.chunks(batch::SIZE) {
        let outputs = batch::run(2024, HARNESS, programs.iter().map(|program| (program.seed, source(program, pinned))));
        for program in programs {
            match &outputs[&program.seed] {
                Ok(printed) => steps += printed.lines().last().unwrap().parse::<usize>().unwrap(),
                Err(problem) => failures.push(Failure {
                    seed: program.seed,
                    source: rust::functions(program, pinned).concat(),
                    problem: problem.clone(),
                }),
            }
        }
    }
    seeded::assert_none(failures);
    println!("{steps} steps of {} programs are in their tables", programs.len());
    assert!(steps > programs.len());
}

#[test]
fn enum_generators_follow_their_tables() {
    check_tables(false);
}

#[test]
fn pinned_generators_follow_their_tables() {
    check_tables(true);
}

/// The word after each `prefix` in `text`.
fn words_after<'a>(text: &'a str, prefix: &str) -> BTreeSet<&'a str> {
    let word = |rest: &'a str| rest.split(|c: char| !c.is_alphanumeric() && c != '_').next();
    text.split(prefix).skip(1).filter_map(word).collect()
}

#[test]
fn an_explanation_has_each_label_and_each_state_that_it_goes_to() {
    for program in seeded::seeds(100).map(Program::random) {
        for source in rust::functions(&program, true) {
            let (_attribute, function) = source.split_once('\n').unwrap();
            let compiled =
                gen_compiler::compile(quote::quote!(pinned), function.parse().unwrap(), Edition::E2024, &|_| true);
            let description = compiled.unwrap().description;
            let text: String =
                gen_compiler::explain(&description).into_iter().map(|paragraph| paragraph.text).collect();
            let context = format!("GEN_SEED={}\n{source}\n{text}", program.seed);

            assert_eq!(words_after(&text, "goto '"), words_after(&text, "\n'"), "{context}");
            let next = description.states.iter().flat_map(|state| &state.next);
            let listed: BTreeSet<String> = next.filter_map(|next| Some(next.state()?.to_string())).collect();
            assert!(words_after(&text, "state = S").iter().eq(&listed), "{context}");
            let rows: String = description.states.iter().map(|state| state.runs_text()).collect();
            assert!(!["__", "gen_rt"].iter().any(|name| text.contains(name) || rows.contains(name)), "{context}");
        }
    }
}
