// The state would hold both the `&mut` and what it has lent.

use gen_runtime::generator;

#[generator]
fn drain(numbers: &mut Vec<u32>) -> impl Iterator<Item = u32> {
    for n in numbers.iter() {
        yield_!(*n);
    }
    numbers.clear();
}

fn main() {}
