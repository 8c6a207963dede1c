//! The error for each mistake. After a change, `TRYBUILD=overwrite cargo test --test ui` rewrites the expected ones:
//! read each as a newcomer would. It must point at their code and name the remedy.

#[test]
fn each_mistake_has_its_message() {
    trybuild::TestCases::new().compile_fail("tests/ui/*.rs");
}
