//! genawaiter's two boxed generators. A delegate is an `async fn` that borrows its parent's `Co`, which costs less than
//! a second generator.

macro_rules! iterator {
    (fn $name:ident($($parameter:ident: $type:ty),*) -> $item:ty { $($body:tt)* }) => {
        #[allow(dead_code, reason = "of a delegate, only `body` is called")]
        fn $name($($parameter: $type),*) -> impl IntoIterator<Item = $item> {
            Gen::new(move |co| async move { $name::body(&co, $($parameter),*).await })
        }

        mod $name {
            use super::*;

            pub async fn body(co: &Co<$item>, $($parameter: $type),*) {
                forms!(co);
                $($body)*
            }
        }
    };
}

macro_rules! receiver {
    (fn $name:ident() { $($body:tt)* }) => {
        fn $name() -> impl FnMut(u64) -> Option<u64> {
            let mut generator = Gen::new(|co: Co<u64, u64>| async move {
                forms!(co);
                $($body)*
            });
            generator.resume_with(0);
            move |number| match generator.resume_with(number) {
                GeneratorState::Yielded(reply) => Some(reply),
                GeneratorState::Complete(()) => None,
            }
        }
    };
}

macro_rules! forms {
    ($co:ident) => {
        #[allow(unused_macros, reason = "not every body delegates")]
        macro_rules! yield_from {
            (box $callee:ident($argument:expr)) => {
                Box::pin($callee::body($co, $argument)).await
            };
            ($callee:ident($argument:expr)) => {
                $callee::body($co, $argument).await
            };
        }

        macro_rules! yield_ {
            ($value:expr) => {
                $co.yield_($value).await
            };
        }
    };
}

macro_rules! flavor {
    ($module:ident, $name:literal) => {
        pub mod $module {
            use genawaiter::GeneratorState;
            use genawaiter::$module::{Co, Gen};
            use harness::prelude::*;

            iterator_cells! {
                flat_bodies!(iterator);
                pipeline_bodies!(iterator);
                delegating_bodies!(iterator, yield_from);
                recursive_bodies!(iterator, yield_from, box);
            }
            send_cells! { send_bodies!(receiver); }
            recursive_bodies!(descend: iterator, yield_from, box);

            pub fn contender() -> Contender {
                let cells = [iterator_cells(), send_cells()].concat();
                let descend = |depth| Box::new(descend(depth).into_iter()) as _;
                Contender { name: $name, role: Role::Peer, cells, descend: Some(descend) }
            }
        }
    };
}

flavor!(rc, "genawaiter-rc");
flavor!(sync, "genawaiter-sync");
