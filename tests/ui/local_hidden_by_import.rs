use gen_runtime::generator;

#[generator]
fn larger(max: fn(u32, u32) -> u32) -> impl Iterator<Item = u32> {
    yield_!(max(1, 2));
    {
        use std::cmp::*;
        yield_!(max(3, 4));
    }
}

fn main() {}
