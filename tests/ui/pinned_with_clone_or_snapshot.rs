// The compiler stores a pinned generator's locals, so nothing can copy or save them.

use gen_runtime::generator;

#[generator(pinned)]
fn forked() -> impl Iterator<Item = u32> + Clone {
    yield_!(1);
}

#[generator(pinned)]
fn saved() -> impl Iterator<Item = u32> + Snapshot {
    yield_!(1);
}

fn main() {
    let _: u32 = forked().clone().chain(saved()).sum();
}
