//! Each body, written once. A contender passes the name of a macro that turns `fn name(arguments) -> Item { body }`
//! into its own kind of generator.
//!
//! The type annotations and rebindings are for diapause, which reads types off the syntax.

use std::collections::HashSet;
use std::hash::{BuildHasherDefault, DefaultHasher};

/// A set with fixed hash keys, so that every run does the same work.
pub type Seen = HashSet<u64, BuildHasherDefault<DefaultHasher>>;

/// The length of an array of `u64` that fills 4 KiB.
pub const WINDOW: usize = 512;

/// The value of a yield: an `Option` in our generators, and a plain number in the peers.
pub trait Sent {
    /// The number that was sent.
    fn number(self) -> u64;
}

impl Sent for u64 {
    #[inline(always)]
    fn number(self) -> u64 {
        self
    }
}

impl Sent for Option<u64> {
    #[inline(always)]
    fn number(self) -> u64 {
        self.unwrap_or(0)
    }
}

/// The bodies that use no other generator.
#[macro_export]
macro_rules! flat_bodies {
    ($define:ident) => {
        $define! { fn squares(size: u64) -> u64 {
            for i in 0u64..size {
                yield_!(i * i);
            }
        }}

        $define! { fn nested(rows: u64, columns: u64) -> u64 {
            for row in 0u64..rows {
                for column in 0u64..columns {
                    yield_!(row ^ column);
                }
            }
        }}

        $define! { fn filter(numbers: &'static [u64]) -> u64 {
            for number in numbers {
                if *number & 7 != 0 {
                    yield_!(*number);
                }
            }
        }}

        $define! { fn flatten(rows: &'static [Vec<u64>]) -> u64 {
            for row in rows {
                let cells: &'static [u64] = row;
                for cell in cells {
                    if *cell & 15 != 0 {
                        yield_!(*cell);
                    }
                }
            }
        }}

        $define! { fn triples(numbers: &'static [u64]) -> u64 {
            for number in numbers {
                let value: u64 = *number;
                yield_!(value);
                yield_!(value + 1);
                yield_!(value * 2);
            }
        }}

        $define! { fn varint(numbers: &'static [u64]) -> u64 {
            for number in numbers {
                let mut rest: u64 = *number;
                while rest >= 0x80 {
                    yield_!(rest & 0x7f | 0x80);
                    rest >>= 7;
                }
                yield_!(rest);
            }
        }}

        $define! { fn run_lengths(bytes: &'static [u8]) -> u64 {
            let mut current: u8 = 0;
            let mut length: u64 = 0;
            for byte in bytes {
                let next: u8 = *byte;
                if length > 0 && next != current {
                    yield_!(length);
                    length = 0;
                }
                current = next;
                length += 1;
            }
            if length > 0 {
                yield_!(length);
            }
        }}

        $define! { fn merge(left: &'static [u64], right: &'static [u64]) -> u64 {
            let mut i: usize = 0;
            let mut j: usize = 0;
            while i < left.len() && j < right.len() {
                if left[i] <= right[j] {
                    yield_!(left[i]);
                    i += 1;
                } else {
                    yield_!(right[j]);
                    j += 1;
                }
            }
            let rest: &'static [u64] = if i < left.len() { &left[i..] } else { &right[j..] };
            for number in rest {
                yield_!(*number);
            }
        }}

        $define! { fn words(text: &'static str) -> String {
            let mut word: String = String::new();
            let letters: std::str::Chars<'static> = text.chars();
            for letter in letters {
                if letter == ' ' {
                    yield_!(std::mem::take(&mut word));
                } else {
                    word.push(letter);
                }
            }
        }}

        $define! { fn distinct(numbers: &'static [u64]) -> u64 {
            let mut seen: Seen = Seen::default();
            for number in numbers {
                if seen.insert(*number) {
                    yield_!(*number);
                }
            }
        }}

        $define! { fn window(numbers: &'static [u64]) -> u64 {
            let mut recent: [u64; WINDOW] = [0; WINDOW];
            let mut oldest: usize = 0;
            let mut total: u64 = 0;
            for number in numbers {
                total = total + *number - recent[oldest];
                recent[oldest] = *number;
                oldest = (oldest + 1) % WINDOW;
                yield_!(total);
            }
        }}

        $define! { fn bits(numbers: &'static [u64]) -> u64 {
            for number in numbers {
                let value: u64 = *number;
                for shift in 0u32..8 {
                    yield_!(value >> shift & 1);
                }
            }
        }}

        $define! { fn pairs(numbers: &'static [u64]) -> u64 {
            let mut rest: std::slice::Iter<'static, u64> = numbers.iter();
            let mut last: Option<u64> = None;
            while let Some(number) = rest.next() {
                if let Some(before) = last.replace(*number) {
                    yield_!(before.abs_diff(*number));
                }
            }
        }}

        $define! { fn breadth_first(root: &'static Node) -> u64 {
            let mut queue: std::collections::VecDeque<&'static Node> = [root].into();
            while let Some(node) = queue.pop_front() {
                if let Some(left) = node.left {
                    queue.push_back(left);
                }
                if let Some(right) = node.right {
                    queue.push_back(right);
                }
                yield_!(node.value);
            }
        }}
    };
}

/// Generators that each loop over the one before.
#[macro_export]
macro_rules! pipeline_bodies {
    ($define:ident) => {
        $define! { fn read(numbers: &'static [u64]) -> u64 {
            for number in numbers {
                yield_!(*number);
            }
        }}

        $define! { fn select(upstream: impl Iterator<Item = u64> + 'static) -> u64 {
            for number in upstream {
                if number & 15 != 0 {
                    yield_!(number);
                }
            }
        }}

        $define! { fn scale(upstream: impl Iterator<Item = u64> + 'static) -> u64 {
            for number in upstream {
                yield_!(number * 3 + 1);
            }
        }}

        $define! { fn accumulate(upstream: impl Iterator<Item = u64> + 'static) -> u64 {
            let mut total: u64 = 0;
            for number in upstream {
                total += number;
                yield_!(total);
            }
        }}

        // A stage over an upstream generator that is too large to copy for each item.
        fn large_upstream(numbers: &'static [u64]) -> impl IntoIterator<Item = u64> {
            scale(window(numbers).into_iter())
        }

        fn ten_stages(numbers: &'static [u64]) -> impl IntoIterator<Item = u64> {
            let four = select(scale(scale(select(numbers.iter().copied()).into_iter()).into_iter()).into_iter());
            let eight = scale(select(scale(scale(four.into_iter()).into_iter()).into_iter()).into_iter());
            accumulate(select(eight.into_iter()).into_iter())
        }

        fn pipeline(numbers: &'static [u64]) -> impl IntoIterator<Item = u64> {
            accumulate(scale(select(read(numbers).into_iter()).into_iter()).into_iter())
        }
    };
}

/// Four levels of delegation around one loop. `$delegate` is the contender's `yield_from`.
#[macro_export]
macro_rules! delegating_bodies {
    ($define:ident, $delegate:ident) => {
        $define! { fn level_0(size: u64) -> u64 {
            for i in 0u64..size {
                yield_!(i * 3);
            }
        }}

        $crate::delegating_bodies!($define, $delegate, level_1 calls level_0);
        $crate::delegating_bodies!($define, $delegate, level_2 calls level_1);
        $crate::delegating_bodies!($define, $delegate, level_3 calls level_2);
        $crate::delegating_bodies!($define, $delegate, delegation calls level_3);
    };
    ($define:ident, $delegate:ident, $outer:ident calls $inner:ident) => {
        $define! { fn $outer(size: u64) -> u64 {
            $delegate!($inner(size.saturating_sub(1)));
            yield_!(size);
        }}
    };
}

/// The bodies that call themselves. A contender that has to box the call passes `box` as well.
#[macro_export]
macro_rules! recursive_bodies {
    ($define:ident, $delegate:ident $(, $boxed:tt)?) => {
        $define! { fn tree(node: &'static Node) -> u64 {
            if let Some(left) = node.left {
                $delegate!($($boxed)? tree(left));
            }
            yield_!(node.value);
            if let Some(right) = node.right {
                $delegate!($($boxed)? tree(right));
            }
        }}
    };
    // Yields without end from the bottom of a recursion. The last yield keeps the call from being a tail call.
    (descend: $define:ident, $delegate:ident $(, $boxed:tt)?) => {
        $define! { fn descend(depth: u64) -> u64 {
            if depth == 0 {
                for i in 0u64..u64::MAX {
                    yield_!(i);
                }
            } else {
                $delegate!($($boxed)? descend(depth - 1));
            }
            yield_!(depth);
        }}
    };
}

/// The bodies that are sent numbers. `$define` makes a function that starts one and returns its `send` as a closure.
#[macro_export]
macro_rules! send_bodies {
    ($define:ident) => {
        $define! { fn totals() {
            let mut total: u64 = 0;
            loop {
                let sent = yield_!(total);
                total += sent.number();
            }
        }}

        $define! { fn frames() {
            let mut checksum: u64 = 0;
            loop {
                let header = yield_!(checksum);
                let mut remaining: u64 = header.number() % 4 + 8;
                checksum = 0;
                while remaining > 0 {
                    let payload = yield_!(remaining);
                    checksum ^= payload.number();
                    remaining -= 1;
                }
            }
        }}
    };
}
