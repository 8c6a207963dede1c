//! Steps through a delegating generator, and prints its chain of frames at each yield.

use gen_runtime::{Generator, Step, generator};

#[generator]
fn countdown(from: u32) -> impl Generator<Yield = String, Return = u32> {
    let mut left = from;
    while left > 0 {
        yield_!(format!("{left}..."));
        left -= 1;
    }
    from
}

#[generator]
fn launch(rocket: &str) -> impl Generator<Yield = String> {
    let seconds = yield_from!(countdown(2));
    yield_!(format!("{rocket} is off"));
    println!("{rocket} took {seconds} seconds");
}

fn main() {
    let mut launch = launch("Ariane");
    println!("{launch:?}\n");
    while let Step::Yielded(call) = launch.resume() {
        println!("yielded {call:?}");
        if let Some(frame) = launch.frame() {
            println!("{}\n", frame.traceback());
        }
    }
    println!("{launch:?}");
}
