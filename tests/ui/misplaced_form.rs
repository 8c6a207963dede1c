// All the mistakes of a body come in one build, and its caller gets no other.

use gen_runtime::{Generator, generator};

#[generator]
fn in_other_code(numbers: Vec<u32>) -> impl Generator<Yield = u32, Error = String> {
    numbers.iter().for_each(|n| yield_!(*n));
    let _ = async { raise!("failed") };
    fn helper() {
        yield_!(1);
    }
    macro_rules! emit {
        ($value:expr) => {
            yield_!($value)
        };
    }
    other::log!(level: yield_!(2));
    let _cleanup = finally!({});
}

#[generator]
fn in_a_destructuring_assignment(mut cells: [u32; 2]) -> impl Generator<Yield = u32, Input = usize> {
    (cells[yield_!(1).unwrap()], _) = (1, 2);
}

fn main() {
    for item in in_other_code(vec![1]).results() {
        let _: Result<u32, String> = item;
    }
}
