//! Saving generators and restoring them.

mod failures;
mod fingerprint;
mod formats;
mod golden;
mod processes;
mod resuming;
mod values;

#[path = "../example_command/mod.rs"]
mod example_command;

#[test]
fn what_cannot_be_saved_is_a_compile_error() {
    trybuild::TestCases::new().compile_fail("tests/snapshot/ui/*.rs");
}
