// The closure needs `move`.

use gen_runtime::generator;

#[generator]
fn tickets() -> impl Iterator<Item = u32> {
    let mut issued = 0;
    let mut next = || {
        issued += 1;
        issued
    };
    yield_!(next());
    yield_!(next());
}

fn main() {}
