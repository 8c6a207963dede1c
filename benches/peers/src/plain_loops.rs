//! The bodies as ordinary functions, with the consumer's code in the place of each yield.

use harness::drivers::{Item, Output};
use harness::prelude::*;

/// The consumer.
trait Sink<T> {
    fn put(&mut self, item: T);
}

struct Total(u64);

impl<T: Item> Sink<T> for Total {
    #[inline(always)]
    fn put(&mut self, item: T) {
        self.0 = item.add_to(self.0);
    }
}

impl<T> Sink<T> for Vec<T> {
    #[inline(always)]
    fn put(&mut self, item: T) {
        self.push(item);
    }
}

#[inline(always)]
fn fold(body: impl FnOnce(&mut Total), _: &Input) -> Output {
    let mut total = Total(0);
    body(&mut total);
    Output::Number(total.0)
}

#[inline(always)]
fn collect<T: Item>(body: impl FnOnce(&mut Vec<T>), _: &Input) -> Output {
    let mut items = Vec::new();
    body(&mut items);
    T::collected(items)
}

macro_rules! function {
    (fn $name:ident $parameters:tt -> $item:ty { $($body:tt)* }) => {
        fn $name<S: Sink<$item>> $parameters -> impl FnOnce(&mut S) {
            move |sink: &mut S| {
                #[allow(unused_macros, reason = "not every body delegates")]
                macro_rules! call {
                    ($callee:ident($argument:expr)) => {
                        $callee::<S>($argument)(sink)
                    };
                }

                macro_rules! yield_ {
                    ($value:expr) => {
                        sink.put($value)
                    };
                }

                $($body)*
            }
        }
    };
}

flat_bodies!(function);
delegating_bodies!(function, call);
recursive_bodies!(function, call);

function! { fn pipeline(numbers: &'static [u64]) -> u64 {
    let mut total = 0;
    for number in numbers {
        if number & 15 != 0 {
            total += number * 3 + 1;
            yield_!(total);
        }
    }
}}

function! { fn ten_stages(numbers: &'static [u64]) -> u64 {
    let mut total = 0;
    for &first in numbers {
        let second = first * 9 + 4;
        let third = second * 9 + 4;
        if first & 15 != 0 && second & 15 != 0 && third & 15 != 0 && (third * 3 + 1) & 15 != 0 {
            total += third * 3 + 1;
            yield_!(total);
        }
    }
}}

function! { fn large_upstream(numbers: &'static [u64]) -> u64 {
    let (mut recent, mut total) = ([0; WINDOW], 0);
    for (index, &number) in numbers.iter().enumerate() {
        total = total + number - std::mem::replace(&mut recent[index % WINDOW], number);
        yield_!(total * 3 + 1);
    }
}}

cells!(mod by_fold, "fold", super::fold, {});
cells!(mod by_collect, "collect", super::collect, {});

pub fn contender() -> Contender {
    Contender {
        name: "loops",
        role: Role::Baseline,
        cells: [by_fold::CELLS, by_collect::CELLS].concat(),
        descend: None,
    }
}
