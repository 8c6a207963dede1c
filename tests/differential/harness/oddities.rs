//! Items whose names suggest something that they are not, and other rare things.

#![expect(non_camel_case_types, non_snake_case, non_upper_case_globals)]

use std::future::Future;
use std::ops::{Deref, DerefMut, Index, IndexMut};
use std::pin::pin;
use std::task::{Context, Poll, Waker};

pub use Switch::{off, on};

use super::values::{Guard, coin, guard, log};

pub type u16 = Guard;

pub const HELD: Guard = Guard { id: 900 };
pub const spare_guard: Guard = Guard { id: 901 };
pub const ONE: usize = 1;
pub const limit: u32 = 2;

/// Its unit variants have a drop.
pub enum Switch {
    on,
    off,
    Raw,
}

impl Drop for Switch {
    fn drop(&mut self) {
        log("drop switch".into());
    }
}

impl Deref for Switch {
    type Target = Guard;

    fn deref(&self) -> &Guard {
        static INNER: Guard = Guard { id: 902 };
        &INNER
    }
}

pub fn switch() -> Switch {
    if coin() { on } else { off }
}

/// A wrapper whose dereferences are seen.
pub struct Traced<T>(pub T);

pub fn traced<T>(value: T) -> Traced<T> {
    Traced(value)
}

impl<T> Deref for Traced<T> {
    type Target = T;

    fn deref(&self) -> &T {
        log("deref".into());
        &self.0
    }
}

impl<T> DerefMut for Traced<T> {
    fn deref_mut(&mut self) -> &mut T {
        log("deref_mut".into());
        &mut self.0
    }
}

/// A collection whose lookups are seen.
pub struct Cells(pub [u32; 3]);

impl Index<usize> for Cells {
    type Output = u32;

    fn index(&self, at: usize) -> &u32 {
        log(format!("index {at}"));
        &self.0[at]
    }
}

impl IndexMut<usize> for Cells {
    fn index_mut(&mut self, at: usize) -> &mut u32 {
        log(format!("index_mut {at}"));
        &mut self.0[at]
    }
}

pub struct Token;

impl Drop for Token {
    fn drop(&mut self) {
        log("drop token".into());
    }
}

pub struct wrap<T>(pub T);
pub struct Wrap<T>(pub T);

pub fn Measure(guard: &Guard) -> u32 {
    guard.peek()
}

pub fn Make(tag: u32) -> Guard {
    guard(tag)
}

/// Bodies also give this name to a local.
pub fn size(value: u32) -> u32 {
    value + 100
}

pub enum Odd {
    Some(u32),
    Ok(u32, Guard),
    None(Guard),
}

pub fn odd(tag: u32) -> Odd {
    match (coin(), coin()) {
        (true, true) => Odd::Some(tag),
        (true, false) => Odd::Ok(tag, guard(tag)),
        (false, _) => Odd::None(guard(tag)),
    }
}

pub mod mimic {
    use super::Guard;

    pub fn drop(guard: &Guard) {
        guard.peek();
    }

    pub fn Some(guard: &Guard) -> Option<u32> {
        guard.poll()
    }

    pub struct String(pub Guard);

    impl String {
        pub fn new() -> Self {
            Self(super::guard(0))
        }
    }
}

/// Points into a buffer, with no lifetime to show it.
pub struct Handle(pub *const u32);

pub fn handle(buffer: &[u32]) -> Handle {
    Handle(buffer.as_ptr())
}

/// Runs a future that never waits.
pub fn complete<T>(future: impl Future<Output = T>) -> T {
    match pin!(future).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(value) => value,
        Poll::Pending => unreachable!(),
    }
}
