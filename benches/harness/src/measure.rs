//! The clock. Every contender is called through the same loop, by a pointer that the optimizer cannot see through.

use std::hint::black_box;
use std::time::{Duration, Instant};

use crate::contender::Cell;
use crate::input::Input;

/// The shortest sample: long beside the clock's own cost, and short enough to fit between interruptions.
const SAMPLE: Duration = Duration::from_micros(200);
/// A job gets this many samples, unless they would take longer than [`BUDGET`].
const MOST_ROUNDS: usize = 15;
const FEWEST_ROUNDS: usize = 3;
const BUDGET: Duration = Duration::from_millis(30);

/// Something to time, and its best time so far.
pub struct Job<'a> {
    repeat: Box<dyn FnMut(u32) + 'a>,
    repeats: u32,
    spent: Duration,
    best: f64,
}

impl<'a> Job<'a> {
    fn new<T>(mut once: impl FnMut() -> T + 'a) -> Self {
        let repeat = Box::new(move |repeats| (0..repeats).for_each(|_| drop(black_box(once()))));
        Self { repeat, repeats: 1, spent: Duration::ZERO, best: f64::INFINITY }
    }

    /// A whole run of a cell.
    pub fn cell(cell: Cell, input: &'a Input) -> Self {
        let run = black_box(cell.run);
        Self::new(move || run(black_box(input)))
    }

    /// One item from an iterator that does not end.
    pub fn item(mut items: Box<dyn Iterator<Item = u64>>) -> Self {
        Self::new(move || items.next())
    }

    /// The best time of one repeat, in nanoseconds.
    pub fn nanoseconds(&self) -> f64 {
        self.best
    }

    fn time(&mut self) -> Duration {
        let start = Instant::now();
        (self.repeat)(self.repeats);
        start.elapsed()
    }

    /// Takes a sample, first doubling its length for as long as it is too short.
    fn sample(&mut self) {
        let mut elapsed = self.time();
        while elapsed < SAMPLE {
            self.repeats *= 2;
            elapsed = self.time();
        }
        self.spent += elapsed;
        self.best = self.best.min(elapsed.as_secs_f64() * 1e9 / f64::from(self.repeats));
    }
}

/// Times groups of rivals. Each round visits them all, so a busy moment on the machine spoils only one sample of each,
/// and rivals take turns to go first, which warms the cache for the rest.
pub fn race(groups: &mut [Vec<Job<'_>>]) {
    // An indirect call is fastest while it has had only one target, which would favor the very first job.
    for job in groups.iter_mut().take(1).flatten() {
        job.sample();
        job.best = f64::INFINITY;
    }
    for round in 0..MOST_ROUNDS {
        for rivals in groups.iter_mut() {
            let count = rivals.len();
            for turn in 0..count {
                let job = &mut rivals[(turn + round) % count];
                if round < FEWEST_ROUNDS || job.spent < BUDGET {
                    job.sample();
                }
            }
        }
    }
}

/// Runs a cell once. Callgrind counts the instructions inside this function, which it finds by name.
#[inline(never)]
pub fn counted(cell: Cell, input: &Input) {
    drop(black_box((cell.run)(black_box(input))));
}
