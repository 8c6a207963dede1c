// Each form says what it takes.

use gen_runtime::{Generator, generator, genexpr};

#[generator]
fn forms() -> impl Generator<Yield = (u32, u32), Error = String> {
    yield_!(1, 2);
    yield_from!();
    raise!();
    try_!(risky(), String);
    finally!(|| => cleanup());
}

#[generator]
fn half_typed(text: String) -> impl Iterator<Item = usize> {
    let length = text.;
    yield_!(length);
}

fn main() {
    let _ = genexpr!(1 + 2);
}
