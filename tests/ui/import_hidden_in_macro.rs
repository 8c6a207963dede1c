use gen_runtime::generator;

fn max(_: u8, _: u8) -> u8 {
    0
}

macro_rules! comparisons {
    () => {
        use std::cmp::*;
    };
}

#[generator]
fn largest() -> impl Iterator<Item = u8> {
    comparisons!();
    yield_!(0);
    yield_!(max(1, 2));
}

fn main() {}
