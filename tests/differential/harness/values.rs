//! The values and effects that bodies are made of. Each writes to the trace. This file compiles in both editions.

use std::cell::RefCell;
use std::ops::{Add, AddAssign, Range};
use std::{fmt, panic};

/// All that one run of a body can read or change.
#[derive(Default)]
pub struct World {
    pub trace: Vec<String>,
    pub luck: u64,
    pub guards: u32,
    pub laps: u32,
}

thread_local! {
    pub static WORLD: RefCell<World> = RefCell::default();
}

pub fn log(event: String) {
    WORLD.with_borrow_mut(|world| {
        if world.trace.len() > 100_000 {
            eprintln!("the body does not end: {:?}", &world.trace[..100]);
            std::process::exit(1);
        }
        world.trace.push(event);
    });
}

fn one_in(odds: u64) -> bool {
    WORLD.with_borrow_mut(|world| {
        world.luck = world.luck.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (world.luck >> 33).is_multiple_of(odds)
    })
}

pub fn coin() -> bool {
    one_in(2)
}

/// The condition of a loop. In the end it is always false.
pub fn more() -> bool {
    let laps = WORLD.with_borrow_mut(|world| {
        world.laps += 1;
        world.laps
    });
    laps < 10 && !one_in(4)
}

/// Stands before a `continue`, which may skip every way out of its loop. In the end it panics.
pub fn again() {
    if WORLD.with_borrow(|world| world.trace.len()) > 2_000 {
        panic::resume_unwind(Box::new(()));
    }
    log("again".into());
}

pub fn note(value: u32) -> u32 {
    log(format!("note {value}"));
    value % 100
}

pub fn mix(left: u32, right: u32) -> u32 {
    note(left * 3 + right)
}

pub fn say(text: &str) -> u32 {
    log(format!("say {text}"));
    text.len() as u32
}

pub fn slot(value: u32) -> usize {
    note(value) as usize % 3
}

/// Sometimes panics.
pub fn risk(value: u32) -> u32 {
    if one_in(5) {
        panic::resume_unwind(Box::new(()));
    }
    value
}

#[derive(Debug)]
pub struct Fault(pub u32);

impl From<u32> for Fault {
    fn from(code: u32) -> Self {
        Self(note(code))
    }
}

pub fn attempt<T>(value: T) -> Result<T, u32> {
    perhaps(value).ok_or(7)
}

pub fn perhaps<T>(value: T) -> Option<T> {
    (!one_in(4)).then_some(value)
}

/// A value whose creation, uses and drop are all seen.
#[derive(Debug)]
pub struct Guard {
    pub id: u32,
}

pub fn guard(tag: u32) -> Guard {
    let id = WORLD.with_borrow_mut(|world| {
        world.guards += 1;
        world.guards
    });
    log(format!("g{id} = guard({tag})"));
    Guard { id }
}

impl Drop for Guard {
    fn drop(&mut self) {
        log(format!("drop g{}", self.id));
    }
}

// Some names suggest the wrong kind of receiver, so that a guess from the name would be caught.
impl Guard {
    pub fn peek(&self) -> u32 {
        self.plus(0)
    }

    pub fn plus(&self, value: u32) -> u32 {
        log(format!("use g{} with {value}", self.id));
        (self.id + value) % 100
    }

    pub fn bump(&mut self, value: u32) -> u32 {
        self.plus(value)
    }

    #[expect(clippy::wrong_self_convention)]
    pub fn into_number(&self) -> u32 {
        self.peek()
    }

    pub fn len(self) -> u32 {
        self.peek()
    }

    pub fn finish(self, value: u32) -> u32 {
        self.plus(value)
    }

    pub fn with(self, value: u32) -> Self {
        self.plus(value);
        self
    }

    pub fn approves(&self, other: Self, one: u32, two: u32) -> bool {
        is_even(other, self.plus(one), two)
    }

    pub fn judges(self, other: Self, one: u32, two: u32) -> bool {
        self.approves(other, one, two)
    }

    pub fn child(&self) -> Self {
        guard(self.peek())
    }

    pub fn range(&self) -> Range<u32> {
        0..self.peek() % 3
    }

    pub fn poll(&self) -> Option<u32> {
        more().then(|| self.peek())
    }

    pub fn ticks(self) -> Ticks {
        Ticks(self)
    }
}

impl Clone for Guard {
    fn clone(&self) -> Self {
        self.child()
    }
}

impl Add for Guard {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.with(other.id)
    }
}

impl AddAssign<u32> for Guard {
    fn add_assign(&mut self, value: u32) {
        self.bump(value);
    }
}

impl PartialEq for Guard {
    fn eq(&self, other: &Self) -> bool {
        self.plus(other.id).is_multiple_of(2)
    }
}

impl fmt::Display for Guard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.peek().fmt(f)
    }
}

/// An iterator whose steps and drop are seen.
pub struct Ticks(Guard);

impl Iterator for Ticks {
    type Item = u32;

    fn next(&mut self) -> Option<u32> {
        self.0.poll()
    }
}

pub fn eat(guard: Guard) -> u32 {
    guard.peek()
}

pub fn eat_both(first: Guard, value: u32, second: Guard) -> u32 {
    first.plus(second.plus(value))
}

pub fn is_even(guard: Guard, one: u32, other: u32) -> bool {
    guard.plus(mix(one, other)).is_multiple_of(2)
}

pub fn spend(guard: Guard, one: u32, other: u32) {
    guard.plus(mix(one, other));
}

pub fn look(guard: &Guard, value: u32) -> u32 {
    guard.plus(value)
}

pub fn derived(source: &Guard) -> Guard {
    source.child()
}

pub fn last(list: &mut [Guard]) -> &mut Guard {
    list.last_mut().unwrap()
}

pub fn reader(tag: u32) -> impl Fn(u32) -> u32 {
    let held = guard(tag);
    move |value| held.plus(value)
}

pub fn apply(function: impl FnOnce(u32) -> u32, value: u32) -> u32 {
    function(note(value))
}

pub struct Borrows<'a> {
    pub number: u32,
    pub guard: &'a Guard,
}

pub fn maybe(tag: u32) -> Option<Guard> {
    more().then(|| guard(tag))
}

pub fn list(tag: u32) -> Vec<Guard> {
    vec![guard(tag), guard(tag)]
}

pub struct Record {
    pub name: String,
    pub items: Vec<Guard>,
    pub guard: Guard,
    pub spare: Option<Guard>,
    pub count: u32,
}

pub fn record(tag: u32) -> Record {
    Record { name: tag.to_string(), items: list(tag), guard: guard(tag), spare: Some(guard(tag)), count: tag }
}

impl Record {
    pub fn total(&self) -> u32 {
        self.guard.plus(say(&self.name) + self.items.len() as u32 + self.count + u32::from(self.spare.is_some()))
    }

    pub fn items(self) -> Vec<Guard> {
        self.items
    }
}

pub enum Choice {
    Empty,
    One(Guard),
    Two(Guard, Guard),
    Named { name: String, guard: Guard },
}

pub fn choice(tag: u32) -> Choice {
    match (coin(), coin()) {
        (false, false) => Choice::Empty,
        (false, true) => Choice::One(guard(tag)),
        (true, false) => Choice::Two(guard(tag), guard(tag)),
        (true, true) => Choice::Named { name: tag.to_string(), guard: guard(tag) },
    }
}

/// Makes a number of a yield's value, whether or not there is an `Input`.
pub trait Heard {
    fn heard(self) -> u32;
}

impl Heard for () {
    fn heard(self) -> u32 {
        1
    }
}

impl Heard for Option<Guard> {
    fn heard(self) -> u32 {
        self.map_or(0, eat)
    }
}

pub fn heard(input: impl Heard) -> u32 {
    input.heard()
}
