//! Random bodies must do what they do as plain functions whose yields call the consumer.
//!
//! A body with a rare shape may be refused instead. No other may, and none may be wrong or make the macro panic.
//!
//! `GEN_SEED` is the first seed, and `GEN_COUNT` the number of bodies for each back end:
//!
//! ```sh
//! GEN_SEED=1000 GEN_COUNT=10000 cargo test --test differential random -- --nocapture
//! ```

#[path = "../seeded/batch.rs"]
mod batch;
mod body;
mod case;
mod contracts;
mod coverage;
#[expect(
    dead_code,
    unused_imports,
    reason = "the cases use it, and it is a module here so that it is formatted and linted"
)]
mod harness;
mod lent;
mod programs;
mod regressions;
#[path = "../seeded/mod.rs"]
mod seeded;
mod suspects;

use body::Function;
use case::Report;

fn compare_random_bodies(pinned: bool, default_count: u64) {
    let functions: Vec<Function> = seeded::seeds(default_count).map(|seed| Function::random(seed, pinned)).collect();
    let Report { agreed, traces, refused, failures } = case::compare(&functions);
    let (count, rare) = (functions.len(), functions.iter().filter(|function| function.may_be_refused()).count());
    println!("{agreed} of {count} bodies agree, in {traces} traces. {refused} are refused, of {rare} that may be");
    suspects::print(&functions, &failures);
    seeded::assert_none(failures);
}

#[test]
fn random_enum_generators_match_plain_functions() {
    compare_random_bodies(false, 60);
}

#[test]
fn random_pinned_generators_match_plain_functions() {
    compare_random_bodies(true, 30);
}

#[test]
fn each_way_to_fail_is_reported() {
    let bodies = [
        ("yield_!(⟦1¦2⟧);", "it is wrong"),
        ("let held = guard(1); ⟦drop(held);¦⟧ yield_!(2);", "it is wrong"),
        ("⟦missing();¦⟧", "it is refused"),
        ("missing();", "the plain twin does not build"),
    ];
    let functions: Vec<_> =
        (0..).zip(bodies).map(|(seed, (body, _))| Function::written(seed, 2024, false, body)).collect();
    let failures = case::compare(&functions).failures;
    assert_eq!(failures.len(), bodies.len());
    for (failure, (_, problem)) in failures.iter().zip(bodies) {
        assert!(failure.problem.contains(problem), "{}", failure.problem);
    }
}
