//! The iterator of a `for` over a borrowed local. For a list it is a position, which borrows nothing and can be stored.

use core::{iter::Enumerate, marker::PhantomData, slice};

use crate::Inert;
use crate::typeck::List;

/// While this is in scope, a call of another trait's `iter` on a list is ambiguous, and so cannot be taken for std's.
pub trait IteratesAll: List {
    /// What the method of a slice gives.
    #[inline(always)]
    fn iter(&self) -> slice::Iter<'_, Self::Item> {
        self.items().iter()
    }
}

impl<L: List> IteratesAll for L {}

/// The same for an `iter` that takes the list by value, and so would be found first.
pub trait TakesAll: Sized {
    /// It is never called.
    fn iter(self) {}
}

impl<L: List> TakesAll for L {}

/// The same for one that borrows it mutably, and so would be found before that of a slice.
pub trait ChangesAll {
    /// It is never called.
    fn iter(&mut self) {}
}

impl<L: List> ChangesAll for L {}

/// The iterator `I` of a loop over an `L`. Which `start` is found depends on those types.
pub struct LoopOver<L, I>(PhantomData<L>, I);

/// The loop over `list` whose head is `items`.
#[inline(always)]
pub fn loop_over<L, I: IntoIterator>(_list: &L, items: I) -> LoopOver<L, I::IntoIter> {
    LoopOver(PhantomData, items.into_iter())
}

/// The index of a list's next item.
#[derive(Clone, Copy)]
pub struct Position(usize);

/// The same, for a loop that is given each item with its index.
#[derive(Clone, Copy)]
pub struct Numbered(Position);

/// Any other iterator, as it is.
#[derive(Clone)]
pub struct Borrowing<I>(I);

impl<I: Inert> Inert for Borrowing<I> {}

impl<T, L: List<Item = T>> LoopOver<L, slice::Iter<'_, T>> {
    /// The first position.
    #[inline(always)]
    pub fn start(self) -> Position {
        Position(0)
    }
}

impl<T, L: List<Item = T>> LoopOver<L, Enumerate<slice::Iter<'_, T>>> {
    /// The first position.
    #[inline(always)]
    pub fn start(self) -> Numbered {
        Numbered(Position(0))
    }
}

/// Starts a loop over anything else.
pub trait StartsBorrowing<I> {
    /// The iterator.
    fn start(self) -> Borrowing<I>;
}

impl<L, I> StartsBorrowing<I> for LoopOver<L, I> {
    #[inline(always)]
    fn start(self) -> Borrowing<I> {
        Borrowing(self.1)
    }
}

/// An iterator that is lent its list for each item.
pub trait Positioned<'a, L> {
    /// What the loop is given.
    type Item;

    /// The next item.
    fn next_in(&mut self, list: &'a L) -> Option<Self::Item>;
}

impl<'a, L: List<Item: 'a>> Positioned<'a, L> for Position {
    type Item = &'a L::Item;

    #[inline(always)]
    fn next_in(&mut self, list: &'a L) -> Option<Self::Item> {
        list.items().get(self.0).inspect(|_| self.0 += 1)
    }
}

impl<'a, L: List<Item: 'a>> Positioned<'a, L> for Numbered {
    type Item = (usize, &'a L::Item);

    #[inline(always)]
    fn next_in(&mut self, list: &'a L) -> Option<Self::Item> {
        Some((self.0.0, self.0.next_in(list)?))
    }
}

impl<L, I: Iterator> Positioned<'_, L> for Borrowing<I> {
    type Item = I::Item;

    #[inline(always)]
    fn next_in(&mut self, _: &L) -> Option<I::Item> {
        self.0.next()
    }
}

/// Starts the loop over `$list` whose head is `$items`. In the first form that head calls `iter`.
#[doc(hidden)]
#[macro_export]
macro_rules! __position {
    (iter: $list:expr, $items:expr) => {{
        $crate::__position!(@beside TakesAll, $list);
        $crate::__position!(@beside ChangesAll, $list);
        {
            use $crate::__private::IteratesAll as _;
            $crate::__position!($list, $items)
        }
    }};
    (@beside $rival:ident, $list:expr) => {
        if false {
            use $crate::__private::$rival as _;
            loop {}
            let _ = (*$list).iter();
        }
    };
    ($list:expr, $items:expr) => {{
        use $crate::__private::StartsBorrowing as _;
        $crate::__private::loop_over($list, $items).start()
    }};
}
