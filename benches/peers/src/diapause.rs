//! diapause, which also rewrites a function into an enum.

use diapause::{Coroutine, CoroutineState};
use harness::prelude::*;

macro_rules! iterator {
    (fn $name:ident $parameters:tt -> $item:ty { $($body:tt)* }) => {
        #[diapause::coroutine(yield = $item)]
        fn $name $parameters { $($body)* }
    };
}

macro_rules! receiver {
    (fn $name:ident() { $($body:tt)* }) => {
        fn $name() -> impl FnMut(u64) -> Option<u64> {
            started($name::body())
        }

        mod $name {
            use super::*;

            #[diapause::coroutine(yield = u64, resume = u64)]
            pub fn body() { $($body)* }
        }
    };
}

fn started(mut coroutine: impl Coroutine<u64, Yield = u64, Return = ()>) -> impl FnMut(u64) -> Option<u64> {
    let _ = coroutine.start();
    move |number| match coroutine.resume(number) {
        CoroutineState::Yielded(reply) => Some(reply),
        CoroutineState::Complete(()) => None,
    }
}

iterator_cells! {
    flat_bodies!(iterator);
    pipeline_bodies!(iterator);
    delegating_bodies!(iterator, yield_all);
    recursive_bodies!(iterator, yield_all, box);
}
send_cells! { send_bodies!(receiver); }
recursive_bodies!(descend: iterator, yield_all, box);

pub fn contender() -> Contender {
    let cells = [iterator_cells(), send_cells()].concat();
    Contender { name: "diapause", role: Role::Peer, cells, descend: Some(|depth| Box::new(descend(depth).into_iter())) }
}
