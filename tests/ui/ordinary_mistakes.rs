// What Rust refuses in a function, it refuses in a generator.

use gen_runtime::generator;

#[generator]
fn assigns_to_immutable() -> impl Iterator<Item = u32> {
    let n = 1;
    yield_!(n);
    n = 2;
    yield_!(n);
}

#[generator]
fn uses_after_move(text: String, give: bool) -> impl Iterator<Item = usize> {
    if give {
        drop(text);
    }
    yield_!(0);
    yield_!(text.len());
}

#[generator]
fn sends_an_rc() -> impl Iterator<Item = u32> + Send {
    let _shared = std::rc::Rc::new(1);
    yield_!(1);
}

fn main() {}
