//! `#[generator(len = ..)]`: counts a body's items, and holds it to the number that was declared.

use core::convert::Infallible;

use super::{Context, Driver, Machine, Outer, Sink, Types};
use crate::inspect::view::Visit;
use crate::inspect::{Code, Frame, Frames};
use crate::{Signal, Step};

/// How far a body is through its declared items.
#[derive(Clone)]
pub struct Count {
    declared: usize,
    yielded: usize,
    /// A close cuts the body short, so after one no number is wrong.
    is_closed: bool,
    /// Whether it has yielded too many. It is then finished, as after any other panic.
    has_overrun: bool,
}

impl Count {
    #[inline]
    pub(super) fn new(declared: usize) -> Self {
        Self { declared, yielded: 0, is_closed: false, has_overrun: false }
    }

    /// How many items are still to come from a body that has not finished.
    #[inline]
    pub(super) fn left(&self) -> usize {
        self.declared.saturating_sub(self.yielded)
    }

    #[inline(always)]
    pub(super) fn has_overrun(&self) -> bool {
        self.has_overrun
    }

    #[inline(always)]
    pub(super) fn note_signal<I, E>(&mut self, signal: &Signal<I, E>) {
        self.is_closed |= matches!(signal, Signal::Close);
    }

    #[inline(always)]
    fn note_item(&mut self) {
        if self.yielded == self.declared && !self.is_closed {
            self.has_overrun = true;
            too_many(self.declared);
        }
        self.yielded += 1;
    }

    #[inline(always)]
    fn passed<Y>(&mut self, item: Y) -> Y {
        self.note_item();
        item
    }

    /// Judges a run of a body that had not finished before it. An item that finishes the body is its error.
    #[inline(always)]
    pub(super) fn note_step<Y, R, E>(&mut self, step: &Step<Y, R, E>, is_finished: bool) {
        match step {
            Step::Yielded(_) if !is_finished => self.note_item(),
            Step::Returned(_) | Step::Exhausted if is_finished && self.yielded < self.declared && !self.is_closed => {
                too_few(self.declared, self.yielded)
            }
            _ => {}
        }
    }
}

#[cold]
fn too_many(declared: usize) -> ! {
    panic!("a generator's `len` is {declared}, but its body yielded at least {} items", declared as u128 + 1)
}

#[cold]
fn too_few(declared: usize, yielded: usize) -> ! {
    panic!("a generator's `len` is {declared}, but its body ended after {yielded} of them")
}

/// A driver whose items are counted.
#[derive(Clone)]
pub struct Counted<D> {
    driver: D,
    count: Count,
}

impl<D> Machine<(), D> {
    /// The same generator, which must yield `len` items.
    #[inline]
    pub fn counted(self, len: usize) -> Machine<(), Counted<D>> {
        Machine(Counted { driver: self.0, count: Count::new(len) }, self.1)
    }
}

impl<P: Types, D: Driver<Types = P>> Counted<D> {
    /// Counts what `run` gives to the sink or to its caller.
    #[inline(always)]
    pub(super) fn counting(
        &mut self,
        context: Context<'_, P>,
        run: impl FnOnce(&mut D, Context<'_, P>) -> Outer<P>,
    ) -> Outer<P> {
        if self.is_finished() {
            return Step::Exhausted;
        }
        let (Self { driver, count }, Context { signal, sink }) = (self, context);
        count.note_signal(&signal);
        let mut counting = sink.map(|sink| |value| sink(count.passed(value)));
        let step = run(driver, Context { signal, sink: counting.as_mut().map(|sink| sink as Sink<'_, P::Yield>) });
        count.note_step(&step, driver.is_finished());
        step
    }
}

impl<D: Driver> Driver for Counted<D> {
    type Types = D::Types;

    #[inline(always)]
    fn run(&mut self, context: Context<'_, D::Types>) -> Outer<D::Types> {
        self.counting(context, D::run)
    }

    #[inline(always)]
    fn is_finished(&self) -> bool {
        self.count.has_overrun() || self.driver.is_finished()
    }

    #[inline]
    fn items_left(&self) -> Option<usize> {
        Some(if self.is_finished() { 0 } else { self.count.left() })
    }
}

impl<D: Frames> Frames for Counted<D> {
    fn code(&self) -> &'static Code {
        self.driver.code()
    }

    #[inline(always)]
    fn state(&self, level: usize) -> Option<u32> {
        self.driver.state(level).filter(|_| !self.count.has_overrun())
    }

    fn view<'a>(&'a self, level: usize, visit: Visit<'_, 'a>) -> Option<Frame<'a>> {
        self.driver.view(level, visit)
    }
}

impl<D: Driver<Types: Types<Thrown = Infallible>>> ExactSizeIterator for Machine<(), Counted<D>> {}

/// A name that an argument's pattern binds, as `len` sees it: `(&Part(name)).value()` is a copy if the type allows
/// one, and otherwise a reference.
pub struct Part<'a, T>(pub &'a T);

impl<T: Copy> Part<'_, T> {
    /// The copy.
    #[inline(always)]
    pub fn value(&self) -> T {
        *self.0
    }
}

/// The choice for a type that is not `Copy`.
pub trait BorrowedPart<'a, T> {
    /// The reference.
    fn value(&self) -> &'a T;
}

impl<'a, T> BorrowedPart<'a, T> for Part<'a, T> {
    #[inline(always)]
    fn value(&self) -> &'a T {
        self.0
    }
}
