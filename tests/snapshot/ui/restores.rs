use gen_runtime::{Snapshot, generator};

#[generator(restores = "18f1b3889ebe85ee/1")]
fn gained_a_yield() -> impl Iterator<Item = u32> + Snapshot {
    yield_!(1);
    yield_!(2);
}

#[generator(restores = "the old one")]
fn no_fingerprint() -> impl Iterator<Item = u32> + Snapshot {
    yield_!(1);
}

#[generator(restores = "18f1b3889ebe85ee/1")]
fn cannot_be_saved() -> impl Iterator<Item = u32> {
    yield_!(1);
}

fn main() {}
