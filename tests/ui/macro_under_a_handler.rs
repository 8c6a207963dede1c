// Under a handler a macro runs in a closure, and its error could mean two things where `Return` is a `Result`.
use gen_runtime::{Generator, generator};

macro_rules! first {
    ($items:expr) => {
        $items[0]
    };
}

macro_rules! close {
    ($file:expr) => {
        drop($file)
    };
}

macro_rules! bail {
    ($error:expr) => {
        return Err($error)
    };
}

#[generator]
fn changes_a_place(mut numbers: [u8; 2]) -> impl Generator<Yield = u8, Error = u8> {
    let _ = try_!({
        first!(numbers).clone_from(&{
            yield_!(1);
            2
        });
    });
}

#[generator]
fn moves_a_local(file: std::fs::File, _later: String) -> impl Generator<Yield = u8, Error = u8> {
    let _ = try_!({
        yield_!(1);
        close!(file);
    });
}

#[generator]
fn returns_a_result() -> impl Generator<Return = Result<(), u8>, Error = u8> {
    bail!(1);
}

type Outcome = Result<(), u8>;

#[generator]
fn returns_an_alias() -> impl Generator<Return = Outcome, Error = u8> {
    bail!(1);
}

fn main() {}
