use gen_runtime::{Snapshot, generator};

#[generator]
fn plain() -> impl Iterator<Item = u32> {
    yield_!(1);
}

#[generator]
fn parent() -> impl Iterator<Item = u32> + Snapshot {
    yield_from!(plain());
}

fn main() {}
