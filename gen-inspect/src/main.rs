//! Prints the machines that `#[generator]` builds.

fn main() {}
