// The state would hold both a local and a borrow of it.

use gen_runtime::generator;

#[generator]
fn words(line: String) -> impl Iterator<Item = String> {
    for word in line.split_whitespace() {
        yield_!(word.to_owned());
    }
}

#[generator]
fn cells() -> impl Iterator<Item = u32> {
    let mut pair = (1, 2);
    let first = &mut pair.0;
    yield_!(*first);
    *first += 1;
}

fn main() {}
