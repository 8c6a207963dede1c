// Each is refused once. The calls in `main` add no error.

use gen_runtime::{Generator, generator};

#[generator]
struct NotAFunction;

#[generator(boxed)]
fn unknown_option() -> impl Iterator<Item = u32> {
    yield_!(1);
}

#[generator]
fn no_return_type() {
    yield_!(1);
}

#[generator]
fn returns_the_item() -> u32 {
    yield_!(1);
}

#[generator]
fn unknown_type() -> impl Generator<Item = u32> {
    yield_!(1);
}

#[generator]
fn no_item() -> impl Iterator {
    yield_!(1);
}

#[generator]
async fn asynchronous() -> impl Iterator<Item = u32> {
    yield_!(1);
}

#[generator]
const fn constant() -> impl Generator<Yield = u32> {
    yield_!(1);
}

fn main() {
    let _ = NotAFunction;
    let _: u32 = unknown_option().chain(asynchronous()).sum();
    no_return_type();
    no_item().count();
    let _: u32 = returns_the_item();
    let _ = constant().resume();
}

#[generator]
fn not_a_box() -> Vec<u32> {
    yield_!(1);
}

#[generator]
fn no_length() -> impl ExactSizeIterator<Item = u32> {
    yield_!(1);
}

#[generator(len = 1)]
fn saved_with_length() -> impl Iterator<Item = u32> + gen_runtime::Snapshot {
    yield_!(1);
}
