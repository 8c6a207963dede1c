//! corosensei, which gives each coroutine a stack. A delegate is a plain call on that stack.

use std::cell::RefCell;

use corosensei::stack::DefaultStack;
use corosensei::{Coroutine, Yielder};
use harness::prelude::*;

thread_local! {
    /// Mapping a stack takes system calls, so a program that makes many coroutines reuses them.
    static SPARE_STACKS: RefCell<Vec<DefaultStack>> = const { RefCell::new(Vec::new()) };
}

/// A coroutine that hands its stack back when it is dropped.
struct Pooled<I: 'static, Y: 'static>(Option<Coroutine<I, Y, ()>>);

impl<I, Y> Pooled<I, Y> {
    fn new(body: impl FnOnce(&Yielder<I, Y>) + 'static) -> Self {
        let stack = SPARE_STACKS.with_borrow_mut(Vec::pop).unwrap_or_default();
        Self(Some(Coroutine::with_stack(stack, |yielder, _| body(yielder))))
    }

    #[inline(always)]
    fn resume(&mut self, input: I) -> Option<Y> {
        self.0.as_mut()?.resume(input).as_yield()
    }
}

impl<Y> Iterator for Pooled<(), Y> {
    type Item = Y;

    #[inline(always)]
    fn next(&mut self) -> Option<Y> {
        self.resume(())
    }
}

impl<I, Y> Drop for Pooled<I, Y> {
    fn drop(&mut self) {
        if let Some(mut coroutine) = self.0.take() {
            coroutine.force_unwind();
            SPARE_STACKS.with_borrow_mut(|spare| spare.push(coroutine.into_stack()));
        }
    }
}

macro_rules! iterator {
    (fn $name:ident($($parameter:ident: $type:ty),*) -> $item:ty { $($body:tt)* }) => {
        #[allow(dead_code, reason = "of a delegate, only `body` is called")]
        fn $name($($parameter: $type),*) -> impl Iterator<Item = $item> {
            Pooled::new(move |yielder| $name::body(yielder, $($parameter),*))
        }

        mod $name {
            use super::*;

            pub fn body(yielder: &Yielder<(), $item>, $($parameter: $type),*) {
                forms!(yielder);
                $($body)*
            }
        }
    };
}

macro_rules! receiver {
    (fn $name:ident() { $($body:tt)* }) => {
        fn $name() -> impl FnMut(u64) -> Option<u64> {
            let mut coroutine = Pooled::new(|yielder: &Yielder<u64, u64>| {
                forms!(yielder);
                $($body)*
            });
            coroutine.resume(0);
            move |number| coroutine.resume(number)
        }
    };
}

macro_rules! forms {
    ($yielder:ident) => {
        #[allow(unused_macros, reason = "not every body delegates")]
        macro_rules! yield_from {
            ($callee:ident($argument:expr)) => {
                $callee::body($yielder, $argument)
            };
        }

        macro_rules! yield_ {
            ($value:expr) => {
                $yielder.suspend($value)
            };
        }
    };
}

iterator_cells! {
    flat_bodies!(iterator);
    pipeline_bodies!(iterator);
    delegating_bodies!(iterator, yield_from);
    recursive_bodies!(iterator, yield_from);
}
send_cells! { send_bodies!(receiver); }
recursive_bodies!(descend: iterator, yield_from);

pub fn contender() -> Contender {
    let cells = [iterator_cells(), send_cells()].concat();
    Contender { name: "corosensei", role: Role::Peer, cells, descend: Some(|depth| Box::new(descend(depth))) }
}
