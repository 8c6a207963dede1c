use std::ops::{Deref, Index};

use gen_runtime::{Generator, generator};

struct Settings {
    limit: u32,
}

struct Shared(Settings);

impl Deref for Shared {
    type Target = Settings;

    fn deref(&self) -> &Settings {
        &self.0
    }
}

struct Grid(Vec<[u32; 2]>);

impl Index<usize> for Grid {
    type Output = [u32; 2];

    fn index(&self, row: usize) -> &[u32; 2] {
        &self.0[row]
    }
}

fn apply(_: &Settings, _: Option<u32>) {}

fn compare(_: &u32, _: Option<u32>) {}

#[generator]
fn coerced(shared: Shared) -> impl Generator<Yield = u32, Input = u32> {
    apply(&shared, yield_!(1));
}

#[generator]
fn field(shared: Shared) -> impl Generator<Yield = u32, Input = u32> {
    compare(&shared.limit, yield_!(1));
}

#[generator]
fn indexed_twice(grid: Grid) -> impl Generator<Yield = u32, Input = usize> {
    let cell = grid[0][yield_!(1).unwrap()];
    yield_!(cell);
}

#[generator]
fn updated_by_a_reference(mut counts: Vec<u32>) -> impl Generator<Yield = u32, Input = &'static u32> {
    *counts.last_mut().unwrap() += yield_!(1).unwrap();
}

#[generator]
fn index_by_an_operator(mut names: Vec<String>, at: Offset) -> impl Generator<Yield = u32, Input = &'static str> {
    names[at + 1] += yield_!(1).unwrap();
}

#[derive(Clone, Copy)]
struct Offset(usize);

impl std::ops::Add<usize> for Offset {
    type Output = usize;

    fn add(self, steps: usize) -> usize {
        self.0 + steps
    }
}

static SHARED: Shared = Shared(Settings { limit: 1 });

fn apply_all(_: &[&Settings], _: Option<u32>) {}

#[generator]
fn coerced_in_a_constant() -> impl Generator<Yield = u32, Input = u32> + gen_runtime::Snapshot {
    apply_all(&[&SHARED], yield_!(1));
}

fn main() {}
