// Rust runs a guard once for each alternative that fits.

use gen_runtime::{Generator, generator};

#[generator]
fn offers(pair: (u32, u32)) -> impl Generator<Yield = u32, Input = bool> {
    match pair {
        (number, _) | (_, number) if yield_!(number) == Some(true) => {}
        _ => {}
    }
}

fn main() {}
