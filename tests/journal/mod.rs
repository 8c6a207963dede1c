//! Records the effects of a generator's body, so that a test can check their order.

use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};

thread_local! {
    static NOTES: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

/// Records an effect.
pub fn note(effect: impl Into<String>) {
    NOTES.with_borrow_mut(|notes| notes.push(effect.into()));
}

/// The effects on this thread since the last call, joined by commas.
pub fn notes() -> String {
    NOTES.take().join(", ")
}

/// Records its own drop.
#[derive(Debug)]
pub struct Guard(pub &'static str);

impl Drop for Guard {
    fn drop(&mut self) {
        note(format!("drop {}", self.0));
    }
}

/// The message with which `action` panics.
pub fn panic_message<T>(action: impl FnOnce() -> T) -> String {
    let payload = panic::catch_unwind(AssertUnwindSafe(action)).err().expect("it should have panicked");
    match payload.downcast::<String>() {
        Ok(message) => *message,
        Err(payload) => payload.downcast::<&str>().unwrap().to_string(),
    }
}
