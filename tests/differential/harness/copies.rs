//! `Copy` values, which a later operand may change after an earlier one has read them.

use std::ops::Range;

use super::values::{Guard, Record, guard, mix, note, perhaps};

pub struct Node {
    pub value: u32,
    pub cells: [u32; 3],
}

static NODES: [Node; 3] =
    [Node { value: 0, cells: [1, 2, 3] }, Node { value: 1, cells: [4, 5, 6] }, Node { value: 2, cells: [7, 8, 9] }];

pub fn node(tag: u32) -> &'static Node {
    &NODES[tag as usize % 3]
}

impl Node {
    pub fn plus(&self, value: u32) -> u32 {
        mix(self.value, value)
    }
}

pub fn view(value: &u32, other: u32) -> u32 {
    mix(*value, other)
}

/// Each gives the tag of the next.
pub fn function(tag: u32) -> fn(u32) -> u32 {
    if tag.is_multiple_of(2) { |value| value % 50 * 2 + 1 } else { |value| value % 50 * 2 }
}

#[derive(Clone, Copy)]
pub struct Cursor {
    pub pos: u32,
    pub at: usize,
    pub step: fn(u32) -> u32,
    pub node: &'static Node,
}

pub fn cursor(tag: u32) -> Cursor {
    Cursor { pos: tag, at: 0, step: function(tag), node: node(tag) }
}

/// Methods that copy their receiver.
pub trait Copied: Sized {
    fn joined(self, value: u32) -> u32;

    fn checked(self, value: u32) -> Option<u32> {
        perhaps(self.joined(value))
    }

    fn upto(self, value: u32) -> Range<u32> {
        0..self.joined(value) % 3
    }
}

impl Copied for u32 {
    fn joined(self, value: u32) -> u32 {
        mix(self, value)
    }
}

impl Copied for Cursor {
    fn joined(self, value: u32) -> u32 {
        mix(self.pos, value)
    }
}

/// Changes a value, and each `Copy` field of it.
pub trait Shift {
    fn shift(&mut self) -> u32;

    /// The same, with a temporary to show for it.
    fn shifted(&mut self) -> Guard {
        guard(self.shift())
    }
}

impl Shift for u32 {
    fn shift(&mut self) -> u32 {
        *self += 1;
        note(*self)
    }
}

impl Shift for usize {
    fn shift(&mut self) -> u32 {
        *self = (*self + 1) % 3;
        1
    }
}

impl Shift for [u32; 3] {
    fn shift(&mut self) -> u32 {
        self.iter_mut().map(Shift::shift).sum()
    }
}

impl Shift for fn(u32) -> u32 {
    fn shift(&mut self) -> u32 {
        *self = function(self(0));
        2
    }
}

impl Shift for &'static Node {
    fn shift(&mut self) -> u32 {
        *self = node(self.value + 1);
        3
    }
}

impl Shift for Cursor {
    fn shift(&mut self) -> u32 {
        self.pos.shift() + self.at.shift() + self.step.shift() + self.node.shift()
    }
}

impl Shift for Record {
    fn shift(&mut self) -> u32 {
        self.count.shift()
    }
}
