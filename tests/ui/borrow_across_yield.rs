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

#[generator]
fn used_after_the_yield() -> impl Iterator<Item = usize> {
    let names = vec![String::new()];
    for name in &names {
        yield_!(0);
        yield_!(name.len());
    }
}

#[generator]
fn entries(mut counts: std::collections::HashMap<u8, u8>) -> impl Iterator<Item = u8> {
    if let Some(count) = counts.get_mut(&1) {
        yield_!(*count);
        *count += 1;
    }
}

#[generator]
fn head_and_rest(mut items: impl Iterator<Item = u8>) -> impl Iterator<Item = u8> {
    for item in items.by_ref().take(2) {
        yield_!(item * 2);
    }
    yield_from!(items);
}

fn main() {}
