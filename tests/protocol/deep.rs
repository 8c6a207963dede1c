//! A million levels of recursion on a small stack. A pinned generator takes a stack frame a level, so it is not here.

use std::{cell::Cell, thread};

use gen_runtime::generator;

use crate::prelude::*;

const DEPTH: u32 = 1_000_000;

fn on_a_small_stack(test: fn()) {
    thread::Builder::new().stack_size(256 * 1024).spawn(test).unwrap().join().unwrap();
}

/// Counts the levels that have been left, and checks that they are left innermost first.
struct Level<'a>(u32, &'a Cell<u32>);

impl Drop for Level<'_> {
    fn drop(&mut self) {
        assert_eq!(self.1.replace(self.0 + 1), self.0);
    }
}

#[generator]
fn countdown(level: u32, left: &Cell<u32>) -> impl Iterator<Item = u32> {
    let _level = Level(level, left);
    yield_!(level);
    if level > 0 {
        yield_from!(countdown(level - 1, left));
    }
}

#[generator]
fn dive(level: u32, cleaned: &Cell<u32>) -> impl Generator<Yield = u32, Input = u32, Return = u32, Error = Text> {
    finally!({
        drop(Level(level, cleaned));
    });
    if level == 0 { yield_!(0).unwrap_or(0) } else { yield_from!(dive(level - 1, cleaned)) + 1 }
}

#[test]
fn an_iterator_runs_folds_and_drops() {
    on_a_small_stack(|| {
        let left = Cell::new(0);
        assert!(countdown(DEPTH, &left).eq((0..=DEPTH).rev()));
        assert_eq!(left.take(), DEPTH + 1);
        assert_eq!(countdown(DEPTH, &left).last(), Some(0));
        assert_eq!(left.take(), DEPTH + 1);
        assert_eq!(countdown(DEPTH, &left).find(|level| *level == 0), Some(0));
        assert_eq!(left.take(), DEPTH + 1);
    });
}

#[test]
fn a_generator_returns_raises_closes_and_drops() {
    on_a_small_stack(|| {
        let cleaned = Cell::new(0);
        let at_the_bottom = || after(1, dive(DEPTH, &cleaned));
        assert_eq!((at_the_bottom().send(5), cleaned.take()), (Ok(Returned(DEPTH + 5)), DEPTH + 1));
        assert_eq!((at_the_bottom().throw("e"), cleaned.take()), (Raised("e"), DEPTH + 1));
        assert_eq!((at_the_bottom().close(), cleaned.take()), (Ok(None), DEPTH + 1));
        drop(at_the_bottom());
        assert_eq!(cleaned.take(), DEPTH + 1);
    });
}
