//! The data that the bodies read. It is leaked, since some peers cannot borrow.

use std::iter;

/// A binary tree.
pub struct Node {
    /// What an in-order walk gives between the two subtrees.
    pub value: u64,
    /// The earlier subtree.
    pub left: Option<&'static Node>,
    /// The later subtree.
    pub right: Option<&'static Node>,
}

/// Data from which each body makes about `size` items.
pub struct Input {
    /// The number of items.
    pub size: u64,
    /// Rows and columns whose product is about `size`.
    pub grid: (u64, u64),
    /// `size` pseudo-random numbers of 20 bits.
    pub numbers: &'static [u64],
    /// The first third of `numbers`, for the bodies that yield about three items for each.
    pub third: &'static [u64],
    /// The first eighth of them, and at least one.
    pub eighth: &'static [u64],
    /// `numbers` in rows of 1 to 16.
    pub rows: &'static [Vec<u64>],
    /// The two halves of `numbers`, each sorted.
    pub sorted: (&'static [u64], &'static [u64]),
    /// `size` runs of 1 to 4 equal bytes.
    pub runs: &'static [u8],
    /// `size` words, each followed by a space.
    pub text: &'static str,
    /// A balanced tree of `size` nodes.
    pub tree: &'static Node,
}

impl Input {
    /// The same data on every run.
    ///
    /// # Panics
    ///
    /// `size` is zero.
    pub fn new(size: u64) -> Self {
        let numbers = &*pseudo_random().take(size as usize).collect::<Vec<_>>().leak();
        let (front, back) = numbers.split_at(numbers.len() / 2);
        let runs = numbers.iter().enumerate().flat_map(|(index, n)| iter::repeat_n(index as u8, *n as usize % 4 + 1));
        Self {
            size,
            grid: (size.isqrt(), size / size.isqrt()),
            numbers,
            third: &numbers[..numbers.len() / 3],
            eighth: &numbers[..numbers.len().div_ceil(8)],
            rows: ragged_rows(numbers).leak(),
            sorted: (sorted(front), sorted(back)),
            runs: runs.collect::<Vec<_>>().leak(),
            text: numbers.iter().map(|n| format!("{n:x} ")).collect::<String>().leak(),
            tree: balanced_tree(numbers).expect("the size is not zero"),
        }
    }
}

/// The top bits of a linear congruential generator.
fn pseudo_random() -> impl Iterator<Item = u64> {
    let step = |state: &u64| Some(state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1));
    iter::successors(Some(1), step).skip(1).map(|state| state >> 44)
}

fn ragged_rows(mut numbers: &[u64]) -> Vec<Vec<u64>> {
    let mut rows = Vec::new();
    while let Some(&first) = numbers.first() {
        let (row, rest) = numbers.split_at(numbers.len().min(first as usize % 16 + 1));
        rows.push(row.to_vec());
        numbers = rest;
    }
    rows
}

fn sorted(numbers: &[u64]) -> &'static [u64] {
    let copy = numbers.to_vec().leak();
    copy.sort_unstable();
    copy
}

fn balanced_tree(numbers: &[u64]) -> Option<&'static Node> {
    let (left, rest) = numbers.split_at(numbers.len() / 2);
    let (&value, right) = rest.split_first()?;
    Some(Box::leak(Box::new(Node { value, left: balanced_tree(left), right: balanced_tree(right) })))
}
