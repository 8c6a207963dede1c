use gen_runtime::{Snapshot, generator};

struct Connection(u32);

#[generator]
fn used_again() -> impl Iterator<Item = u32> + Snapshot {
    let connection = Connection(1);
    yield_!(0);
    yield_!(connection.0);
}

#[generator]
fn held_for_its_drop() -> impl Iterator<Item = u32> + Snapshot {
    let _guard = Connection(1);
    yield_!(0);
}

fn main() {}
