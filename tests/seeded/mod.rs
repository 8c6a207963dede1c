//! What the seeded tests share: which seeds to run, and how failures are reported.

use std::{env, ops::Range};

/// The seeds to run: `GEN_COUNT` of them, starting at `GEN_SEED`.
pub fn seeds(default_count: u64) -> Range<u64> {
    let number = |name| env::var(name).ok().map(|text| text.parse().expect("GEN_SEED and GEN_COUNT are numbers"));
    let first = number("GEN_SEED").unwrap_or(0);
    first..first + number("GEN_COUNT").unwrap_or(default_count)
}

/// A case that went wrong.
pub struct Failure {
    pub seed: u64,
    pub source: String,
    pub problem: String,
}

/// Fails if there are failures. The shortest come first, since they are the easiest to understand.
pub fn assert_none(mut failures: Vec<Failure>) {
    failures.sort_by_key(|failure| failure.source.len());
    for Failure { seed, source, problem } in &failures {
        let source = syn::parse_file(source).map_or_else(|_| source.clone(), |file| prettyplease::unparse(&file));
        println!("==== GEN_SEED={seed} GEN_COUNT=1\n{source}\n{problem}");
    }
    let seeds: Vec<u64> = failures.iter().map(|failure| failure.seed).collect();
    assert!(seeds.is_empty(), "{} seeds failed: {seeds:?}", seeds.len());
}
