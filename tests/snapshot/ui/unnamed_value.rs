use gen_runtime::{Generator, Snapshot, generator};

struct Opaque;

#[generator]
fn adaptor(n: u32) -> impl Iterator<Item = u32> + Snapshot {
    for square in (0..n).map(u32::isqrt) {
        yield_!(square);
    }
}

#[generator]
fn operand() -> impl Iterator<Item = u32> + Snapshot {
    drop((Box::new(Opaque), yield_!(1)));
}

#[generator]
fn pending() -> impl Generator<Yield = u32, Return = Opaque> + Snapshot {
    finally!({
        yield_!(1);
    });
    Opaque
}

fn main() {}
