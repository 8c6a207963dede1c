//! The compiler's unstable generators. They have no delegation, so they loop over the delegate.

macro_rules! yield_ {
    ($value:expr) => {
        yield $value
    };
}

macro_rules! yield_each {
    (box $delegate:expr) => {
        yield_each!(Box::new($delegate))
    };
    ($delegate:expr) => {
        for item in $delegate {
            yield item;
        }
    };
}

macro_rules! all_iterators {
    ($define:ident) => {
        iterator_cells! {
            flat_bodies!($define);
            pipeline_bodies!($define);
            delegating_bodies!($define, yield_each);
            recursive_bodies!($define, yield_each, box);
        }
        recursive_bodies!(descend: $define, yield_each, box);
    };
}

pub mod gen_blocks {
    use harness::prelude::*;

    macro_rules! iterator {
        (fn $name:ident $parameters:tt -> $item:ty { $($body:tt)* }) => {
            fn $name $parameters -> impl Iterator<Item = $item> {
                gen move { $($body)* }
            }
        };
    }

    all_iterators!(iterator);

    pub fn contender() -> Contender {
        let cells = iterator_cells();
        Contender { name: "gen", role: Role::Peer, cells, descend: Some(|depth| Box::new(descend(depth))) }
    }
}

#[cfg(feature = "all")]
pub mod coroutines {
    use std::ops::{Coroutine, CoroutineState};
    use std::pin::Pin;

    use harness::prelude::*;

    macro_rules! iterator {
        (fn $name:ident $parameters:tt -> $item:ty { $($body:tt)* }) => {
            fn $name $parameters -> impl Iterator<Item = $item> {
                std::iter::from_coroutine(#[coroutine] move || { $($body)* })
            }
        };
    }

    macro_rules! receiver {
        (fn $name:ident() { $($body:tt)* }) => {
            fn $name() -> impl FnMut(u64) -> Option<u64> {
                started(#[coroutine] |_: u64| { $($body)* })
            }
        };
    }

    fn started(mut coroutine: impl Coroutine<u64, Yield = u64, Return = ()> + Unpin) -> impl FnMut(u64) -> Option<u64> {
        let _ = Pin::new(&mut coroutine).resume(0);
        move |number| match Pin::new(&mut coroutine).resume(number) {
            CoroutineState::Yielded(reply) => Some(reply),
            CoroutineState::Complete(()) => None,
        }
    }

    all_iterators!(iterator);
    send_cells! { send_bodies!(receiver); }

    pub fn contender() -> Contender {
        let cells = [iterator_cells(), send_cells()].concat();
        Contender { name: "coroutine", role: Role::Peer, cells, descend: Some(|depth| Box::new(descend(depth))) }
    }
}
