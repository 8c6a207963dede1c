//! The consumer's plan, and its answer to each value. The generator and the plain twin share them.

use std::cell::{Cell, RefCell};
use std::{panic, thread};

use super::values::{Fault, Guard, guard, log};

/// What the consumer does once it has had `Plan::steps` values, each from a call of its own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Then {
    Fold,
    FoldAndPanic,
    Search,
    Collect,
    Drop,
    Close,
    Throw,
}

#[derive(Clone, Copy, Debug)]
pub struct Plan {
    pub luck: u64,
    pub steps: u32,
    pub then: Then,
}

thread_local! {
    pub static PLAN: Cell<Plan> = const { Cell::new(Plan { luck: 0, steps: 0, then: Then::Fold }) };
    /// The values that a `collect` has taken. Its caller sees them only afterwards.
    pub static COLLECTED: RefCell<Vec<u32>> = const { RefCell::new(Vec::new()) };
    pub static RECEIVED: Cell<u32> = const { Cell::new(0) };
}

pub const THROWN: Fault = Fault(9);

/// What a `finally!` yields. The consumer always resumes it, since its twin is a destructor, which cannot jump.
pub const ASIDE: u32 = u32::MAX;

/// What happens at a yield.
pub enum Reply {
    Resume,
    Throw,
    Close,
    /// It yielded while it was being dropped, so only destructors run.
    Abandon,
}

/// Takes a value, for either form.
pub fn receive(value: u32) -> Reply {
    let Plan { steps, then, .. } = PLAN.get();
    if then == Then::Collect && is_due() {
        COLLECTED.with_borrow_mut(|values| values.push(value));
        return Reply::Resume;
    }
    RECEIVED.set(RECEIVED.get() + u32::from(value != ASIDE));
    if is_abandoned() {
        return Reply::Abandon;
    }
    log(format!("yield {value}"));
    match then {
        _ if value == ASIDE => Reply::Resume,
        Then::FoldAndPanic if RECEIVED.get() > steps => panic::resume_unwind(Box::new(())),
        Then::Drop | Then::Close if RECEIVED.get() == steps => Reply::Close,
        Then::Throw if RECEIVED.get() == steps => Reply::Throw,
        _ => Reply::Resume,
    }
}

pub fn is_due() -> bool {
    RECEIVED.get() >= PLAN.get().steps
}

/// False once the generator is being dropped.
pub fn is_listening() -> bool {
    PLAN.get().then != Then::Drop || !is_due()
}

pub fn is_abandoned() -> bool {
    PLAN.get().then == Then::Drop && RECEIVED.get() > PLAN.get().steps
}

/// What the consumer sends. It cannot send while it folds.
pub fn input() -> Option<Guard> {
    (RECEIVED.get() % 2 == 1 && !is_due()).then(|| guard(0))
}

/// The twin of a `finally!`.
pub struct Finally<F: FnMut()>(pub F);

impl<F: FnMut()> Drop for Finally<F> {
    fn drop(&mut self) {
        if !thread::panicking() && !is_abandoned() {
            self.0();
        }
    }
}
