// The array's elements need one lifetime, and the signature has none that fits both.

use gen_runtime::generator;

#[generator]
fn lengths(left: &str, right: &str) -> impl Iterator<Item = usize> {
    for text in [left, right] {
        yield_!(text.len());
    }
}

fn main() {}
