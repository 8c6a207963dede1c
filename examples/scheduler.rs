//! A round-robin scheduler. Each task is a generator, and a yield is its call to the scheduler.
//!
//! ```text
//! cargo run --example scheduler
//! ```

use std::collections::VecDeque;

use gen_runtime::{BoxGenerator, Generator, generator};

type Task = BoxGenerator<'static, Call>;

enum Call {
    /// Lets the other tasks run.
    Pause,
    /// Starts another task.
    Spawn(Task),
}

fn run(first: Task) {
    let mut ready = VecDeque::from([first]);
    while let Some(mut task) = ready.pop_front() {
        match task.next() {
            Some(Call::Pause) => ready.push_back(task),
            Some(Call::Spawn(child)) => ready.extend([child, task]),
            None => {}
        }
    }
}

#[generator]
fn countdown(name: &'static str, from: u32) -> impl Generator<Yield = Call> + Send {
    for n in (1..=from).rev() {
        println!("{name}: {n}");
        yield_!(Call::Pause);
    }
    println!("{name}: done");
}

#[generator]
fn launch() -> impl Generator<Yield = Call> + Send {
    yield_!(Call::Spawn(countdown("fuel", 3).boxed()));
    yield_!(Call::Spawn(countdown("crew", 1).boxed()));
    yield_from!(countdown("launch", 2));
}

fn main() {
    run(launch().boxed());
}
