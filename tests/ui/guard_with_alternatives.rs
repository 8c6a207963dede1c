// Rust runs a guard once for each alternative that fits.

use gen_runtime::{Generator, generator};

#[generator]
fn offers(pair: (u32, u32)) -> impl Generator<Yield = u32, Input = bool> {
    match pair {
        (number, _) | (_, number) if yield_!(number) == Some(true) => {}
        _ => {}
    }
}

const ONE: u32 = 1;
const UNIT: u32 = 1;

#[generator]
fn one_value_with_two_names(n: u32) -> impl Generator<Yield = u32, Input = bool> {
    match n {
        ONE | UNIT if yield_!(n) == Some(true) => {}
        _ => {}
    }
}

fn main() {}
