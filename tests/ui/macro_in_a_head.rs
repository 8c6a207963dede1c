// Each macro's value, or its `return`, would have to be taken apart where the attribute cannot see.

use gen_runtime::{Generator, generator};

macro_rules! first {
    ($items:expr) => {
        $items.into_iter().next()
    };
}

#[generator(pinned)]
fn guard_that_yields(names: Vec<String>) -> impl Generator<Yield = usize, Input = bool> {
    match first!(names) {
        Some(name) if yield_!(name.len()) == Some(true) => drop(name),
        _ => {}
    }
}

macro_rules! leave_if {
    ($test:expr) => {
        if $test {
            return;
        }
    };
}

#[generator]
fn plain_return(count: u8) -> impl Iterator<Item = u8> {
    leave_if!(count == 0);
    yield_!(count);
}

fn main() {}
