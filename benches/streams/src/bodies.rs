//! Each body, written once, and the two ways in which it is polled.

use std::hint::black_box;
use std::pin::{Pin, pin};
use std::task::{Context, Poll, Waker};

use futures_util::Stream;
use harness::drivers::{Item, Output};

/// `$define` turns `fn name(arguments) -> Item { body }` into a contender's kind of stream. `$relay` defines a stream
/// that delegates to another and then yields once.
macro_rules! bodies {
    ($define:ident, $relay:ident) => {
        $define! { fn squares(size: u64) -> u64 {
            for i in 0..size {
                yield i * i;
            }
        }}

        $define! { fn varint(numbers: &'static [u64]) -> u64 {
            for number in numbers {
                let mut rest = *number;
                while rest >= 0x80 {
                    yield rest & 0x7f | 0x80;
                    rest >>= 7;
                }
                yield rest;
            }
        }}

        $define! { fn awaiting(numbers: &'static [u64]) -> u64 {
            for number in numbers {
                yield std::future::ready(*number).await;
            }
        }}

        $define! { fn pages(rows: &'static [Vec<u64>]) -> u64 {
            for row in rows {
                let page = $crate::bodies::fetch(row).await;
                for cell in page {
                    yield *cell;
                }
            }
        }}

        $define! { fn words(text: &'static str) -> String {
            for word in text.split(' ') {
                yield word.to_owned();
            }
        }}

        $define! { fn scale(upstream: impl Stream<Item = u64>) -> u64 {
            let mut upstream = std::pin::pin!(upstream);
            while let Some(number) = futures_util::StreamExt::next(&mut upstream).await {
                yield number * 3 + 1;
            }
        }}

        fn pipeline(size: u64) -> impl Stream<Item = u64> {
            scale(scale(scale(squares(size))))
        }

        $relay!(level_1 calls squares);
        $relay!(level_2 calls level_1);
        $relay!(delegation calls level_2);
    };
}
pub(crate) use bodies;

/// Defines `cells()`. Each driver gets its own copy of `$items`, so that a stream has one caller.
macro_rules! cells {
    ($items:tt all) => {
        $crate::bodies::cells!(
            $items squares(size) varint(third) awaiting(numbers) pages(rows) words(text) pipeline(size) delegation(size)
        );
    };
    ($items:tt $($body:ident($($argument:tt)*))*) => {
        $crate::bodies::cells!(@driver direct $items $($body($($argument)*))*);
        $crate::bodies::cells!(@driver dynamic $items $($body($($argument)*))*);

        pub fn cells() -> Vec<harness::contender::Cell> {
            [direct::CELLS, dynamic::CELLS].concat()
        }
    };
    (@driver $driver:ident { $($items:tt)* } $($body:ident($($argument:tt)*))*) => {
        mod $driver {
            use harness::contender::Cell;

            use super::*;

            $($items)*

            pub const CELLS: &[Cell] = &[$(Cell {
                body: stringify!($body),
                driver: stringify!($driver),
                run: |input| $crate::bodies::$driver($body(input.$($argument)*)),
            }),*];
        }
    };
}
pub(crate) use cells;

/// It is pending once.
pub async fn fetch(row: &[u64]) -> &[u64] {
    let mut is_ready = false;
    std::future::poll_fn(|_| if std::mem::replace(&mut is_ready, true) { Poll::Ready(row) } else { Poll::Pending })
        .await
}

#[inline(always)]
fn total<S: Stream<Item: Item> + ?Sized>(mut stream: Pin<&mut S>) -> Output {
    let (mut task, mut total) = (Context::from_waker(Waker::noop()), 0);
    loop {
        match stream.as_mut().poll_next(&mut task) {
            Poll::Ready(Some(item)) => total = item.add_to(total),
            Poll::Ready(None) => return Output::Number(total),
            Poll::Pending => {}
        }
    }
}

/// Polls it where the optimizer can see it.
#[inline(always)]
pub fn direct(stream: impl Stream<Item: Item>) -> Output {
    total(pin!(stream))
}

/// Polls it as a `dyn Stream` whose type the optimizer cannot see.
#[inline(always)]
pub fn dynamic<T: Item>(stream: impl Stream<Item = T>) -> Output {
    total(black_box::<Pin<&mut dyn Stream<Item = T>>>(pin!(stream)))
}
