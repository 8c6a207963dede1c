//! A random body, as a stream and as a plain `async fn`, must do the same whichever poll it is dropped after.
//!
//! `GEN_SEED` is the first seed, and `GEN_COUNT` the number of bodies:
//!
//! ```sh
//! GEN_COUNT=2000 cargo test --test cancellation -- --nocapture
//! ```

#[path = "../seeded/batch.rs"]
mod batch;
mod body;
#[expect(dead_code, reason = "the cases use it, and it is a module here so that it is formatted and linted")]
mod harness;
#[path = "../seeded/mod.rs"]
mod seeded;

use seeded::Failure;

#[test]
fn a_stream_is_cancelled_as_an_async_fn_is() {
    let seeds: Vec<u64> = seeded::seeds(100).collect();
    let (mut failures, mut drops) = (Vec::new(), 0);
    for (seeds, edition) in seeds.chunks(batch::SIZE).zip([2024, 2021].into_iter().cycle()) {
        let cases = seeds.iter().map(|&seed| (seed, body::case(seed)));
        for (seed, output) in batch::run(edition, include_str!("harness.rs"), cases) {
            match output {
                Ok(count) => drops += count.trim().parse::<usize>().expect("a case prints how many drops it tried"),
                Err(problem) => {
                    failures.push(Failure { seed, source: body::case(seed), problem: format!("{edition}: {problem}") })
                }
            }
        }
    }
    println!("{} of {} bodies agree, over {drops} drops", seeds.len() - failures.len(), seeds.len());
    seeded::assert_none(failures);
    assert!(drops >= seeds.len());
}
