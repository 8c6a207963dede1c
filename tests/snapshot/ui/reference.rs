use gen_runtime::{Snapshot, generator};

#[generator]
fn length(text: &str) -> impl Iterator<Item = usize> + Snapshot {
    yield_!(text.len());
}

#[generator]
fn lengths() -> impl Iterator<Item = usize> + Snapshot {
    let mut words = vec!["a", "b"];
    while let Some(word) = words.pop() {
        yield_!(word.len());
    }
}

#[generator]
fn names() -> impl Iterator<Item = &'static str> + Snapshot {
    for name in ["a", "b"] {
        yield_!(name);
    }
}

#[generator]
fn pairs() -> impl Iterator<Item = usize> + Snapshot {
    let pair = ("a", 1);
    yield_!(0);
    yield_!(pair.0.len() + pair.1);
}

fn main() {}
