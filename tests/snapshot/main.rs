//! Saving generators and restoring them.

mod costs;
mod deploys;
mod exactness;
mod failures;
mod fingerprint;
mod formats;
mod golden;
mod golden_bodies;
mod processes;
mod random;
mod resuming;
mod values;

#[path = "../example_command/mod.rs"]
mod example_command;

#[test]
fn what_cannot_be_saved_is_a_compile_error() {
    trybuild::TestCases::new().compile_fail("tests/snapshot/ui/*.rs");
}
