//! The iterator of `for i in start..=end`.
//!
//! `RangeInclusive` ends in a `bool` and its padding. A state would hide its tag in that `bool` and copy the padding
//! in overlapping pieces, and the two together make each resume several times slower.

use core::ops::{Range, RangeInclusive};

/// The values before the last, and whether the last is still to come.
#[derive(Clone)]
pub struct Inclusive<T> {
    before_last: Range<T>,
    last_remains: u32,
}

/// `range` has not been iterated.
#[inline(always)]
pub fn inclusive<T: PartialOrd>(range: RangeInclusive<T>) -> Inclusive<T> {
    let (start, end) = range.into_inner();
    Inclusive { last_remains: u32::from(start <= end), before_last: start..end }
}

impl<T: Clone> Iterator for Inclusive<T>
where
    Range<T>: Iterator<Item = T>,
{
    type Item = T;

    #[inline(always)]
    fn next(&mut self) -> Option<T> {
        if let Some(value) = self.before_last.next() {
            return Some(value);
        }
        (core::mem::take(&mut self.last_remains) != 0).then(|| self.before_last.end.clone())
    }
}
