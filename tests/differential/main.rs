//! Random bodies must do what they do as plain functions whose yields call the consumer.
//!
//! `GEN_SEED` is the first seed, and `GEN_COUNT` the number of bodies for each back end:
//!
//! ```sh
//! GEN_SEED=1000 GEN_COUNT=5000 cargo test --test differential random -- --nocapture
//! ```

#[path = "../seeded/batch.rs"]
mod batch;
mod body;
mod case;
#[expect(dead_code, reason = "the cases use it, and it is a module here so that it is formatted and linted")]
mod harness;
mod regressions;
#[path = "../seeded/mod.rs"]
mod seeded;

use body::Function;

fn compare_random_bodies(pinned: bool, default_count: u64) {
    let functions: Vec<Function> = seeded::seeds(default_count).map(|seed| Function::random(seed, pinned)).collect();
    let (traces, failures) = case::compare(&functions);
    println!("{} of {} bodies agree, in {traces} traces", functions.len() - failures.len(), functions.len());
    seeded::assert_none(failures);
}

#[test]
fn random_enum_generators_match_plain_functions() {
    compare_random_bodies(false, 200);
}

#[test]
fn random_pinned_generators_match_plain_functions() {
    compare_random_bodies(true, 100);
}
