//! The bodies as `#[generator]` functions, on both back ends.

use std::hint::black_box;

use gen_runtime::{Generator, Step, generator};
use harness::drivers::Output;
use harness::prelude::*;

macro_rules! back_end {
    ($module:ident, $name:literal, $d:tt, $($attribute:tt)*) => {
        mod $module {
            use super::*;

            macro_rules! iterator {
                (fn $d name:ident $d parameters:tt -> $d item:ty { $d($d body:tt)* }) => {
                    #[$($attribute)*]
                    fn $d name $d parameters -> impl Iterator<Item = $d item> { $d($d body)* }
                };
            }

            macro_rules! receiver {
                (fn $d name:ident() { $d($d body:tt)* }) => {
                    fn $d name() -> impl FnMut(u64) -> Option<u64> {
                        #[$($attribute)*]
                        fn body() -> impl Generator<Yield = u64, Input = u64> { $d($d body)* }
                        started(body())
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
                Contender { name: $name, role: Role::Ours, cells, descend: Some(|depth| Box::new(descend(depth))) }
            }
        }
    };
}

// The `$` lets the macro define macros that have repetitions of their own.
back_end!(machine, "ours", $, generator);
#[cfg(feature = "pinned")]
back_end!(pinned, "pinned", $, generator(pinned));

fn started(mut generator: impl Generator<Yield = u64, Input = u64>) -> impl FnMut(u64) -> Option<u64> {
    let _ = generator.resume();
    move |number| match generator.send(number) {
        Ok(Step::Yielded(reply)) => Some(reply),
        _ => None,
    }
}

/// Our back ends, the enum machine first.
pub fn contenders() -> Vec<Contender> {
    vec![
        machine::contender(),
        #[cfg(feature = "pinned")]
        pinned::contender(),
    ]
}

/// The program that CPython runs too. Without `black_box`, LLVM would use the formula for the sum.
#[inline(never)]
pub fn sum_of_squares(input: &Input) -> Output {
    Output::Number(squares(input.size).map(black_box).sum())
}

#[generator]
fn squares(size: u64) -> impl Iterator<Item = u64> {
    for i in 0..size {
        yield_!(i * i);
    }
}
