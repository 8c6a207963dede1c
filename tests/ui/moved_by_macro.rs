// The attribute cannot see the move, so it tries to keep the value until its scope ends.

use gen_runtime::generator;

macro_rules! close {
    ($file:expr) => {
        drop($file)
    };
}

#[generator]
fn closes(file: std::fs::File) -> impl Iterator<Item = u32> {
    close!(file);
    yield_!(1);
}

fn main() {}
