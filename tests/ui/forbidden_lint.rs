// The machine has code that never runs. A `forbid` on the function itself is softened, but one further out cannot be.
#![forbid(unreachable_code)]

use gen_runtime::generator;

#[generator]
fn lengths(names: Vec<String>) -> impl Iterator<Item = usize> {
    for name in names {
        yield_!(name.len());
    }
}

fn main() {}
