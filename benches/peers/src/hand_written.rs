//! The bodies as adaptor chains, or as closures that hold their own state where no chain fits.

use std::collections::VecDeque;
use std::{iter, mem};

use harness::prelude::*;

fn squares(size: u64) -> impl Iterator<Item = u64> {
    (0..size).map(|i| i * i)
}

fn nested(rows: u64, columns: u64) -> impl Iterator<Item = u64> {
    (0..rows).flat_map(move |row| (0..columns).map(move |column| row ^ column))
}

fn filter(numbers: &[u64]) -> impl Iterator<Item = u64> {
    numbers.iter().copied().filter(|number| number & 7 != 0)
}

fn flatten(rows: &[Vec<u64>]) -> impl Iterator<Item = u64> {
    rows.iter().flatten().copied().filter(|cell| cell & 15 != 0)
}

fn triples(numbers: &[u64]) -> impl Iterator<Item = u64> {
    numbers.iter().flat_map(|&value| [value, value + 1, value * 2])
}

fn varint(numbers: &[u64]) -> impl Iterator<Item = u64> {
    let mut numbers = numbers.iter();
    // What is left of a number after a byte with the top bit set is never zero.
    let mut rest = 0;
    iter::from_fn(move || {
        let value = if rest == 0 { *numbers.next()? } else { rest };
        rest = value >> 7;
        Some(if rest == 0 { value } else { value & 0x7f | 0x80 })
    })
}

fn run_lengths(bytes: &[u8]) -> impl Iterator<Item = u64> {
    bytes.chunk_by(u8::eq).map(|run| run.len() as u64)
}

fn merge(mut left: &'static [u64], mut right: &'static [u64]) -> impl Iterator<Item = u64> {
    iter::from_fn(move || match (left, right) {
        ([a, ..], [b, ..]) if a > b => right.split_off_first().copied(),
        ([], _) => right.split_off_first().copied(),
        _ => left.split_off_first().copied(),
    })
}

fn words(text: &str) -> impl Iterator<Item = String> {
    text.split_ascii_whitespace().map(String::from)
}

fn distinct(numbers: &[u64]) -> impl Iterator<Item = u64> {
    let mut seen = Seen::default();
    numbers.iter().copied().filter(move |&number| seen.insert(number))
}

fn window(numbers: &[u64]) -> impl Iterator<Item = u64> {
    let mut recent = [0; WINDOW];
    let mut total = 0;
    numbers.iter().enumerate().map(move |(index, &number)| {
        total = total + number - mem::replace(&mut recent[index % WINDOW], number);
        total
    })
}

fn bits(numbers: &[u64]) -> impl Iterator<Item = u64> {
    numbers.iter().flat_map(|&number| (0..8).map(move |shift| number >> shift & 1))
}

fn pairs(numbers: &[u64]) -> impl Iterator<Item = u64> {
    numbers.windows(2).map(|pair| pair[0].abs_diff(pair[1]))
}

fn breadth_first(root: &Node) -> impl Iterator<Item = u64> {
    let mut queue = VecDeque::from([root]);
    iter::from_fn(move || {
        let node = queue.pop_front()?;
        [node.left, node.right].into_iter().flatten().for_each(|child| queue.push_back(child));
        Some(node.value)
    })
}

fn ten_stages(numbers: &[u64]) -> impl Iterator<Item = u64> {
    let (mut total, is_selected, scale) = (0, |number: &u64| number & 15 != 0, |number: u64| number * 3 + 1);
    let four = numbers.iter().copied().filter(is_selected).map(scale).map(scale).filter(is_selected);
    four.map(scale).map(scale).filter(is_selected).map(scale).filter(is_selected).map(move |number| {
        total += number;
        total
    })
}

fn large_upstream(numbers: &[u64]) -> impl Iterator<Item = u64> {
    window(numbers).map(|number| number * 3 + 1)
}

fn pipeline(numbers: &[u64]) -> impl Iterator<Item = u64> {
    let mut total = 0;
    numbers.iter().filter(|&number| number & 15 != 0).map(|number| number * 3 + 1).map(move |number| {
        total += number;
        total
    })
}

fn delegation(size: u64) -> impl Iterator<Item = u64> {
    (0..size.saturating_sub(4)).map(|i| i * 3).chain((0..4).rev().map(move |level| size.saturating_sub(level)))
}

fn tree(root: &Node) -> impl Iterator<Item = u64> {
    let mut ancestors = Vec::new();
    let mut unvisited = Some(root);
    iter::from_fn(
        #[inline(always)]
        move || {
            while let Some(node) = unvisited {
                ancestors.push(node);
                unvisited = node.left;
            }
            let node = ancestors.pop()?;
            unvisited = node.right;
            Some(node.value)
        },
    )
}

fn totals() -> impl FnMut(u64) -> Option<u64> {
    let mut total = 0;
    move |number| {
        total += number;
        Some(total)
    }
}

fn frames() -> impl FnMut(u64) -> Option<u64> {
    let (mut remaining, mut checksum) = (0, 0);
    move |number| {
        (remaining, checksum) = if remaining == 0 { (number % 4 + 8, 0) } else { (remaining - 1, checksum ^ number) };
        Some(if remaining == 0 { checksum } else { remaining })
    }
}

iterator_cells! {}
send_cells! {}

pub fn contender() -> Contender {
    Contender { name: "hand", role: Role::Baseline, cells: [iterator_cells(), send_cells()].concat(), descend: None }
}
