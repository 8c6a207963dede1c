//! Compares a generator with its twin: the same body as a plain function, whose yields call the consumer.
//!
//! Both are stopped at each yield in turn, the generator by a drop and its twin by unwinding.

use std::cell::Cell;
use std::fmt::Debug;
use std::panic::{self, AssertUnwindSafe};

use gen_runtime::{Generator, Step};

use super::journal::{Guard, note, notes};

/// Makes a test of a body that yields `i32`s. `#[calls(..)]` lists the arguments of each call.
macro_rules! like_its_twin {
    (fn $name:ident() $body:tt) => {
        like_its_twin! { #[calls(())] fn $name() $body }
    };
    (#[calls($($arguments:tt),+)] fn $name:ident $parameters:tt $body:tt) => {
        #[test]
        fn $name() {
            generator! { fn machine $parameters -> impl Iterator<Item = i32> $body }
            macro_rules! yield_ {
                ($value:expr) => {{ let value = $value; twin::consume(value); }};
            }
            fn function $parameters $body
            $(
                twin::compare(|| function $arguments, || machine $arguments.try_for_each(twin::receive_only));
                twin::compare_whole(|| function $arguments, || machine $arguments.for_each(|item| _ = twin::receive(item)));
            )+
        }
    };
}

/// The same for a body that is sent values. Its yields give 1, 2, 3 and so on.
macro_rules! like_its_twin_when_sent {
    (fn $name:ident() $body:tt) => {
        like_its_twin_when_sent! { #[calls(())] fn $name() $body }
    };
    (#[calls($($arguments:tt),+)] fn $name:ident $parameters:tt $body:tt) => {
        #[test]
        fn $name() {
            generator! { fn machine $parameters -> impl Generator<Yield = i32, Input = i32> $body }
            macro_rules! yield_ {
                ($value:expr) => {{ let value = $value; Some(twin::consume(value)) }};
            }
            fn function $parameters $body
            $(twin::compare(|| function $arguments, || twin::converse(machine $arguments));)+
        }
    };
}

thread_local! {
    /// How many items the consumer has had, and at which it stops.
    static RECEIVED: Cell<i32> = const { Cell::new(0) };
    static LAST: Cell<i32> = const { Cell::new(0) };
}

struct Stop;

/// The consumer. It gives the value to send, or `None` to stop.
pub fn receive(item: i32) -> Option<i32> {
    note(format!("got {item}"));
    RECEIVED.set(RECEIVED.get() + 1);
    Some(RECEIVED.get()).filter(|&count| count != LAST.get())
}

pub fn receive_only(item: i32) -> Option<()> {
    receive(item).map(drop)
}

/// A twin's yield.
pub fn consume(item: i32) -> i32 {
    receive(item).unwrap_or_else(|| panic::resume_unwind(Box::new(Stop)))
}

pub fn converse(mut generator: impl Generator<Yield = i32, Input = i32>) -> Option<()> {
    let mut step = generator.resume();
    while let Step::Yielded(item) = step {
        step = generator.send(receive(item)?).unwrap();
    }
    Some(())
}

/// The effects of `run`, if the consumer stops at item number `last`.
fn effects<T>(last: i32, run: impl Fn() -> T) -> String {
    RECEIVED.set(0);
    LAST.set(last);
    if let Err(payload) = panic::catch_unwind(AssertUnwindSafe(run)) {
        assert!(payload.is::<Stop>(), "the body panicked");
    }
    notes()
}

pub fn compare_whole<T>(function: impl Fn(), machine: impl Fn() -> T) {
    assert_eq!(effects(0, machine), effects(0, function), "the generator (left) ran to its end");
    assert_ne!(RECEIVED.get(), 0, "the body should yield");
}

pub fn compare<T>(function: impl Fn(), machine: impl Fn() -> T) {
    compare_whole(&function, &machine);
    for last in 1..=RECEIVED.get() {
        assert_eq!(effects(last, &machine), effects(last, &function), "the generator (left) stopped at item {last}");
    }
}

/// Records that `value` was evaluated.
pub fn seen<T: Debug>(value: T) -> T {
    note(format!("saw {value:?}"));
    value
}

pub fn eat(guard: Guard) {
    note(format!("eat {}", guard.0));
}
