// Each mistake is reported at the user's own expression.

use gen_runtime::{Generator, generator};

#[generator]
fn wrong_item() -> impl Iterator<Item = u32> {
    yield_!("one");
}

#[generator]
fn iterator_with_a_tail() -> impl Iterator<Item = u32> {
    yield_!(1);
    2
}

#[generator]
fn question_mark_on_a_number(n: u32) -> impl Iterator<Item = u32> {
    yield_!(n?);
}

#[generator]
fn none_in_a_fallible_body(n: Option<u32>) -> impl Generator<Yield = u32, Error = String> {
    yield_!(n?);
}

#[generator]
fn none_in_a_handler(n: Option<u32>) -> impl Iterator<Item = bool> {
    yield_!(try_!(String, { n? }).is_ok());
}

#[generator]
fn error_with_nowhere_to_go(text: &str) -> impl Iterator<Item = u32> {
    yield_!(text.parse::<u32>()?);
}

#[generator]
fn takes_text() -> impl Generator<Yield = u32, Input = String> {
    yield_!(1);
}

#[generator]
fn delegate_with_another_input() -> impl Generator<Yield = u32, Input = u8> {
    yield_from!(takes_text());
}

#[generator]
fn unordered_assignment(mut texts: Vec<String>) -> impl Generator<Yield = u32, Input = &'static str> {
    texts[std::hint::black_box(0)] += yield_!(1).unwrap();
}

fn main() {}
