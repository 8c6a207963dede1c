//! The ways in which a generator is consumed. Each is inlined into its cell, as a caller's own loop would be.

use std::hint::black_box;

use crate::input::Input;

/// What a cell computes. All the contenders must agree on it.
#[derive(PartialEq)]
pub enum Output {
    /// The sum of the items' digests, or a size.
    Number(u64),
    /// The items, in order.
    Numbers(Vec<u64>),
    /// The items, in order.
    Words(Vec<String>),
}

/// What a body yields.
pub trait Item: Sized {
    /// Adds the item to a running total.
    fn add_to(self, total: u64) -> u64;

    /// Whether a filter lets it through.
    fn is_wanted(&self) -> bool;

    /// The output that holds `items`.
    fn collected(items: Vec<Self>) -> Output;
}

impl Item for u64 {
    /// With a plain sum, LLVM would replace some loops with a formula, and there would be nothing to time.
    #[inline(always)]
    fn add_to(self, total: u64) -> u64 {
        total.wrapping_add(self ^ (self >> 3))
    }

    #[inline(always)]
    fn is_wanted(&self) -> bool {
        self & 3 != 1
    }

    #[inline(always)]
    fn collected(items: Vec<Self>) -> Output {
        Output::Numbers(items)
    }
}

impl Item for String {
    #[inline(always)]
    fn add_to(self, total: u64) -> u64 {
        total.wrapping_add(black_box(self.as_str()).len() as u64)
    }

    #[inline(always)]
    fn is_wanted(&self) -> bool {
        self.bytes().next_back().is_some_and(|last| last & 3 != 1)
    }

    #[inline(always)]
    fn collected(items: Vec<Self>) -> Output {
        Output::Words(items)
    }
}

/// `fold`, on which `sum`, `count` and `for_each` are built.
#[inline(always)]
pub fn fold(items: impl IntoIterator<Item: Item>, _: &Input) -> Output {
    Output::Number(items.into_iter().fold(0, |total, item| item.add_to(total)))
}

/// A `for` loop.
#[inline(always)]
pub fn for_loop(items: impl IntoIterator<Item: Item>, _: &Input) -> Output {
    let mut total = 0;
    for item in items {
        total = item.add_to(total);
    }
    Output::Number(total)
}

/// A `for` loop over an adaptor, which drops one item in four.
#[inline(always)]
pub fn filtered(items: impl IntoIterator<Item: Item>, input: &Input) -> Output {
    for_loop(items.into_iter().filter(Item::is_wanted), input)
}

/// `collect` into a `Vec`.
#[inline(always)]
pub fn collect(items: impl IntoIterator<Item: Item>, _: &Input) -> Output {
    Item::collected(items.into_iter().collect())
}

/// A `for` loop over a `dyn Iterator` whose type the optimizer cannot see.
#[inline(always)]
pub fn dynamic<T: Item>(items: impl IntoIterator<Item = T>, input: &Input) -> Output {
    for_loop(black_box::<&mut dyn Iterator<Item = T>>(&mut items.into_iter()), input)
}

/// A loop that stops half way, and drops the suspended generator.
#[inline(always)]
pub fn early_exit(items: impl IntoIterator<Item: Item>, input: &Input) -> Output {
    for_loop(items.into_iter().take(input.size as usize / 2), input)
}

/// The bytes that the generator takes up in place.
pub fn size(items: impl IntoIterator, _: &Input) -> Output {
    Output::Number(size_of_val(&items.into_iter()) as u64)
}

/// Sends each number, and adds up the replies.
#[inline(always)]
pub fn send(mut send: impl FnMut(u64) -> Option<u64>, input: &Input) -> Output {
    let mut total = 0;
    for &number in input.numbers {
        let Some(reply) = send(number) else { break };
        total = reply.add_to(total);
    }
    Output::Number(total)
}

/// The same, with a virtual call for each number.
#[inline(always)]
pub fn dynamic_send(mut sender: impl FnMut(u64) -> Option<u64>, input: &Input) -> Output {
    send(black_box::<&mut dyn FnMut(u64) -> Option<u64>>(&mut sender), input)
}
