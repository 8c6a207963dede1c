// Python raises "generator already executing" here.

use gen_runtime::{Generator, generator};

#[generator]
fn count() -> impl Generator<Yield = u32> {
    yield_!(1);
}

fn main() {
    let mut count = count();
    count.run_to_end(&mut |_| _ = count.resume());
}
