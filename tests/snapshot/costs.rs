//! The memory that a restore takes follows the size of the snapshot, whatever numbers it holds.

use gen_runtime::{Snapshot, generator};
use serde_json::{Value, json};

#[generator]
fn in_a_loop(words: Vec<String>) -> impl Iterator<Item = (usize, String)> + Snapshot {
    for pair in words.into_iter().enumerate() {
        yield_!(pair);
    }
}

#[generator]
fn named_first(words: Vec<String>) -> impl Iterator<Item = (usize, String)> + Snapshot {
    let numbered = words.into_iter().enumerate();
    yield_from!(numbered);
}

#[generator]
fn in_a_local(words: Vec<String>) -> impl Iterator<Item = (usize, String)> + Snapshot {
    let mut numbered = words.into_iter().enumerate();
    loop {
        let Some(pair) = numbered.next() else { return };
        yield_!(pair);
    }
}

/// Restores the iterator in `entry` at `index`, with one item of 100 kB. Gives the most bytes that were in use.
fn restored_at<G>(index: usize, entry: &str, make: fn(Vec<String>) -> G) -> Result<u64, serde_json::Error>
where
    G: Snapshot + Iterator<Item = (usize, String)>,
{
    let mut generator = make(vec![String::new(), "x".repeat(100_000)]);
    generator.next();
    let mut snapshot: Value = json!(generator);
    snapshot[1][0][1][entry]["index"] = index.into();
    let mut result = Ok(());
    let memory = allocation_counter::measure(|| result = generator.restore(&snapshot));
    result?;
    assert!(generator.map(|(index, word)| (index, word.len())).eq([(index, 100_000)]));
    Ok(memory.bytes_max)
}

#[test]
fn a_loop_or_a_delegate_resumes_at_any_index() {
    for index in [10_000, usize::MAX - 1] {
        assert!(restored_at(index, "for", in_a_loop).unwrap() < 1_000_000);
        assert!(restored_at(index, "yield_from!", named_first).unwrap() < 1_000_000);
    }
    assert!(restored_at(usize::MAX, "for", in_a_loop).is_err());
}

#[test]
fn a_local_takes_empty_stand_ins_up_to_a_limit() {
    assert!(restored_at(10_000, "numbered", in_a_local).unwrap() < 1_000_000);
    let refusal = restored_at(usize::MAX - 1, "numbered", in_a_local).unwrap_err().to_string();
    assert!(refusal.contains("over 32 MiB"), "{refusal}");
}

#[test]
fn a_local_past_that_limit_fails_the_save() {
    #[generator]
    fn far_along() -> impl Iterator<Item = usize> + Snapshot {
        let mut numbered = vec![(); 40 << 20].into_iter().enumerate();
        numbered.nth((40 << 20) - 2);
        yield_!(0);
        yield_!(numbered.count());
    }
    let mut generator = far_along();
    generator.next();
    assert!(serde_json::to_string(&generator).unwrap_err().to_string().starts_with("the local `numbered`"));
}

#[test]
fn another_type_s_enumerate_is_left_alone() {
    struct Roll(u32);
    impl Roll {
        fn enumerate(self) -> std::ops::Range<u32> {
            0..self.0
        }
    }
    #[generator]
    fn roll() -> impl Iterator<Item = u32> + Snapshot {
        yield_from!(Roll(2).enumerate());
        for n in Roll(1).enumerate() {
            yield_!(n);
        }
    }
    crate::formats::resumes_anywhere(roll, [0, 1, 0]);
}
