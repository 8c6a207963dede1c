//! Which of the standard library's types are `Inert`.

use std::cell::RefCell;
use std::collections::{BTreeMap, BinaryHeap, HashMap, hash_map::Entry};
use std::{borrow::Cow, fmt::Debug, io, mem, path::Path, rc::Rc, sync};

use gen_runtime::Inert;

struct Probe<T>(T);

impl<T: Inert> Probe<T> {
    fn is_inert(&self) -> bool {
        true
    }
}

/// Method resolution comes here when the bound above does not hold.
trait NotInert {
    fn is_inert(&self) -> bool {
        false
    }
}

impl<T> NotInert for Probe<T> {}

macro_rules! check {
    ($expected:literal: $($value:expr),+ $(,)?) => {$(
        assert!(Probe($value).is_inert() == $expected, "{}", stringify!($value));
    )+};
}

fn shared() -> Vec<Rc<u8>> {
    vec![Rc::new(1)]
}

fn owning_closure<T>() -> impl Fn(T) -> bool {
    let held = shared();
    move |_| held.is_empty()
}

#[test]
fn a_container_is_as_inert_as_its_contents() {
    check!(true: vec!["a"], Some((1_u8, String::new())), Box::new([Cow::from("a")]), HashMap::from([('a', 1.0_f32)]));
    check!(true: vec!['a'].into_iter(), "x".parse::<u8>(), String::from_utf8(Vec::new()), RefCell::new(0..1_u8));
    check!(false: shared(), Some((1_u8, shared())), Box::new([shared()]), HashMap::from([('a', shared())]));
    check!(false: shared().into_iter(), io::read_to_string(io::empty()), Box::new(1_u8) as Box<dyn Debug>);
}

#[test]
fn a_borrower_is_inert_whatever_it_borrows() {
    let (mut list, mut map) = (shared(), BTreeMap::from([('a', shared())]));
    check!(true: &mut list, list.iter_mut(), list.chunks(2), list.split(|n| **n == 0), map.values(), map.entry('a'));
    check!(true: Path::new("a").components(), "a".char_indices());

    // An occupied entry is marked for any key, which is right only while it does not own one.
    let mut map = HashMap::from([(Rc::new(1_u8), ())]);
    let Entry::Occupied(entry) = map.entry(Rc::new(1)) else { panic!("the key is there") };
    check!(true: entry);
    assert!(!mem::needs_drop::<std::collections::hash_map::OccupiedEntry<Rc<u8>, ()>>());
    check!(false: map.entry(Rc::new(2)));
}

#[test]
fn a_search_is_inert_for_each_kind_of_pattern() {
    let (text, owned) = ("a b", String::from(" "));
    check!(true: text.split(' '), text.rsplit("ab"), text.splitn(2, &owned), text.matches(['a', 'b']));
    check!(true: text.split_inclusive(&['a'][..]), text.split(char::is_whitespace), text.split(|c| owned.contains(c)));
    check!(false: text.split(owning_closure::<char>()));
}

#[test]
fn an_adaptor_is_inert_unless_it_may_own_something_that_is_not() {
    let (list, held) = (shared(), shared());
    check!(true: list.iter().filter(|_| held.is_empty()).cloned().enumerate(), list.iter().peekable());
    check!(true: "a".lines().flat_map(str::chars).zip(0_u8..), [vec!['a']].into_iter().flatten());
    check!(false: list.iter().cloned().peekable(), list.iter().flat_map(|_| shared()));
    check!(false: list.iter().map(owning_closure()));
}

#[test]
fn a_type_whose_drop_can_be_observed_is_not_inert() {
    let (cell, lock) = (RefCell::new(1_u8), sync::Mutex::new(1_u8));
    let (mut list, mut heap) = (vec![1_u8], BinaryHeap::from([1_u8]));
    check!(false: Rc::new(1_u8), sync::Arc::new(1_u8), cell.borrow(), cell.borrow_mut(), lock.lock().unwrap());
    check!(false: list.drain(..), heap.peek_mut(), io::BufWriter::new(&mut list), sync::mpsc::channel::<u8>().0);
}
