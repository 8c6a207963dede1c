// The state would hold both the `&mut` and what it has lent.

use gen_runtime::generator;

#[generator]
fn drain(numbers: &mut Vec<u32>) -> impl Iterator<Item = u32> {
    for n in numbers.iter() {
        yield_!(*n);
    }
    numbers.clear();
}

struct Store {
    names: std::collections::BTreeSet<String>,
    listed: usize,
}

impl Store {
    #[generator]
    fn list_and_clear(&mut self) -> impl Iterator<Item = usize> {
        for name in self.names.iter() {
            self.listed += 1;
            yield_!(name.len());
        }
        self.names.clear();
    }
}

fn main() {}
