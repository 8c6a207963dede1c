//! A producer and a consumer that take turns: one reads lines, and the other prints them in batches.
//!
//! ```text
//! seq 7 | cargo run --example producer_consumer
//! ```

use std::io::{self, BufRead};

use gen_runtime::{Generator, generator};

const BATCH_SIZE: usize = 3;

/// Yields the lines that are not blank.
#[generator]
fn producer(input: impl BufRead) -> impl Generator<Yield = String, Error = io::Error> {
    for line in input.lines() {
        let line = line?;
        if !line.trim().is_empty() {
            yield_!(line);
        }
    }
}

/// Prints what it is sent, a batch at a time. However it ends, the last short batch is not lost.
#[generator]
fn consumer() -> impl Generator<Input = String, Error = io::Error> {
    let mut batch: Vec<String> = Vec::new();
    finally!({
        if !batch.is_empty() {
            println!("{}", batch.join(", "));
        }
    });
    loop {
        batch.extend(yield_!(()));
        if batch.len() == BATCH_SIZE {
            println!("{}", batch.join(", "));
            batch.clear();
        }
    }
}

fn main() -> io::Result<()> {
    // `feed` primes the consumer, sends it each line, throws it the producer's error, and closes it at the end.
    producer(io::stdin().lock()).feed(consumer()).results().collect()
}
