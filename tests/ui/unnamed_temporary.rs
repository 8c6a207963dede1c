// A temporary would have to live through a yield, and cannot be given a name.
use gen_runtime::generator;

struct Guard;

impl Drop for Guard {
    fn drop(&mut self) {}
}

impl Guard {
    fn numbers(&self) -> Vec<u8> {
        vec![1]
    }
}

#[generator]
fn constant_with_a_drop() -> impl Iterator<Item = u8> {
    for n in Guard.numbers() {
        yield_!(n);
    }
}

macro_rules! borrow {
    ($value:expr) => {
        &$value
    };
}

#[generator]
fn extended_by_a_macro() -> impl Iterator<Item = usize> {
    let text = borrow!(String::new());
    let length = text.len();
    yield_!(length);
}

#[generator]
fn extended_with_no_variable() -> impl Iterator<Item = usize> {
    let _ = borrow!(String::new());
    yield_!(1);
}

#[generator]
fn format_arguments(n: u8) -> impl Iterator<Item = String> {
    let text = format_args!("{n}");
    yield_!(text.to_string());
}

fn main() {}
