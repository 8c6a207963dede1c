//! Drives the Rust programs, and prints what harness.py prints for the Python ones.

use std::cell::Cell;

pub use gen_runtime::Generator;

thread_local! {
    static LAPS: Cell<u32> = const { Cell::new(0) };
}

#[derive(Debug)]
pub struct Fault(pub u32);

#[derive(Debug)]
pub struct Glitch(pub u32);

impl From<Glitch> for Fault {
    fn from(Glitch(code): Glitch) -> Self {
        Self(code + 100)
    }
}

impl From<Fault> for Glitch {
    fn from(Fault(code): Fault) -> Self {
        Self(code + 100)
    }
}

pub struct Guard(pub u32);

impl Drop for Guard {
    fn drop(&mut self) {
        print!("drop {}; ", self.0);
    }
}

pub fn note(value: u32) -> u32 {
    print!("note {value}; ");
    value
}

pub fn zero((): ()) -> u32 {
    0
}

/// The condition of a loop. In the end it is always false.
pub fn more() -> bool {
    LAPS.set(LAPS.get() + 1);
    !LAPS.get().is_multiple_of(3) && LAPS.get() < 12
}

pub fn check(code: u32) -> Result<u32, u32> {
    if code.is_multiple_of(3) { Err(code) } else { Ok(code) }
}

pub fn start(script: &str) {
    LAPS.set(0);
    print!("script {script}; ");
}

#[gen_runtime::generator]
fn through_enum<T>(items: impl Iterator<Item = T>) -> impl Iterator<Item = T> {
    for item in items {
        yield_!(item);
    }
}

#[gen_runtime::generator(pinned)]
fn through_pinned<T>(items: impl Iterator<Item = T>) -> impl Iterator<Item = T> {
    for item in items {
        yield_!(item);
    }
}

fn is_wanted(item: &Result<u32, Fault>) -> bool {
    item.as_ref().is_ok_and(|value| value.is_multiple_of(2))
}

pub fn drive<G: Generator<Yield = u32, Input = u32, Return = u32, Error = Fault>>(make: fn() -> G, scripts: &[&str]) {
    for script in scripts {
        start(script);
        let mut generator = make();
        for (number, call) in (50..).zip(script.chars()) {
            let answer = match call {
                'r' => format!("{:?}", generator.resume()),
                's' => format!("{:?}", generator.send(number)),
                't' => format!("{:?}", generator.throw(Fault(number))),
                'e' => format!("{:?}", generator.run_to_end(&mut |value| print!("Yielded({value}); "))),
                'l' => format!("{:?}", (&mut generator).results().collect::<Vec<_>>()),
                'f' => format!("{:?}", through_enum((&mut generator).results()).find(is_wanted)),
                'p' => format!("{:?}", through_pinned((&mut generator).results()).find(is_wanted)),
                _ => format!("{:?}", generator.close()),
            };
            print!("{call}: {answer} {:?}; ", generator.status());
        }
        drop(generator);
        println!();
    }
}
