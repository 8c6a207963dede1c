// Both back ends refuse it.

use gen_runtime::generator;

#[generator]
fn movable() -> impl Iterator<Item = u32> {
    yield_!(std::future::ready(1).await);
}

#[generator(pinned)]
fn pinned() -> impl Iterator<Item = u32> {
    yield_!(std::future::ready(1).await);
}

fn main() {}
