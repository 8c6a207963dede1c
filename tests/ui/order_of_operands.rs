// Rust's order could not be kept around the yield.
use gen_runtime::{Generator, generator};

struct Part(std::fs::File);

impl Part {
    fn finish(self, _: Option<u8>) {}
    fn fill<const N: usize>(self, _: Option<u8>) {}
}

#[generator]
fn consumes_a_field(whole: (Part, Part)) -> impl Generator<Yield = u8, Input = u8> {
    whole.0.finish(yield_!(1));
}

#[generator]
fn has_a_const_argument(part: Part) -> impl Generator<Yield = u8, Input = u8> {
    part.fill::<2>(yield_!(1));
}

fn advance(rest: &mut &[u8]) -> u8 {
    *rest = &rest[1..];
    0
}

#[generator]
fn repoints_its_receiver(mut rest: &[u8]) -> impl Generator<Yield = u8, Input = u8> {
    let _ = (*rest).contains(&yield_!(advance(&mut rest)).unwrap());
}

#[generator]
fn assigns_together(mut one: Part, mut other: Part, new: (Part, Part)) -> impl Iterator<Item = u8> {
    if std::hint::black_box(true) {
        drop(one);
    }
    yield_!(1);
    (one, other) = new;
    drop((one, other));
}

fn main() {}
