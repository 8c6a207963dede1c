//! Each value is dropped where Rust drops it, however the body ends.

use super::prelude::*;

struct Pair {
    left: Guard,
    right: Guard,
}

fn pair() -> Pair {
    Pair { left: Guard("left"), right: Guard("right") }
}

struct Lease {
    id: i32,
    range: (i32, i32),
}

impl Lease {
    fn new(id: i32) -> Self {
        Self { id, range: (id, id + 1) }
    }

    fn ids(&self) -> Vec<i32> {
        vec![self.id, -self.id]
    }

    fn finish(self) {
        note("finish");
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        note(format!("release {}", self.id));
    }
}

#[test]
fn a_guard_outlives_its_last_mention() {
    #[apply(generator!)]
    fn guarded(_argument: Guard) -> impl Iterator<Item = i32> {
        let _local = Guard("local");
        yield_!(1);
        note("end");
    }

    let mut items = guarded(Guard("argument"));
    assert_eq!((items.next(), &*notes()), (Some(1), ""));
    assert_eq!((items.next(), &*notes()), (None, "end, drop local, drop argument"));
}

#[test]
fn a_panic_drops_each_local_once_and_finishes_the_generator() {
    #[apply(generator!)]
    fn falls(_argument: Guard) -> impl Iterator<Item = i32> {
        let _held = Guard("held");
        yield_!(1);
        let _fresh = Guard("fresh");
        assert!(false, "on purpose");
        yield_!(2);
    }

    let mut items = falls(Guard("argument"));
    items.next();
    assert_eq!(panic_message(|| items.next()), "on purpose");
    assert_eq!(items.next(), None);
    drop(items);
    assert_eq!(notes(), "drop fresh, drop held, drop argument");
}

#[apply(like_its_twin!)]
#[calls((Guard("first"), Guard("wildcard"), (Guard("a"), Guard("b")), pair(), Guard("used")))]
fn arguments_of_every_pattern(first: Guard, _: Guard, (a, b): (Guard, Guard), Pair { right, left }: Pair, used: Guard) {
    let local = Guard("local");
    yield_!(1);
    seen((&used, &a));
    yield_!(2);
}

#[apply(like_its_twin!)]
fn guards_inside_other_values() {
    let whole = pair();
    let option = Some(Guard("option"));
    let tuple = (1, Guard("tuple"));
    let array = [Guard("0"), Guard("1")];
    let erased: Box<dyn Send> = Box::new(Guard("box"));
    yield_!(tuple.0 + option.is_some() as i32);
    yield_!(array.len() as i32);
}

#[apply(like_its_twin!)]
#[calls((Guard("argument")))]
fn shadowed_guards(guard: Guard) {
    yield_!(1);
    let guard = Guard("first");
    let guard = Guard("second");
    {
        let guard = 7;
        yield_!(guard);
        let guard = Guard("inner");
        yield_!(2);
    }
    seen(&guard);
    yield_!(3);
}

#[apply(like_its_twin!)]
#[calls((true), (false))]
fn a_move_on_one_path(gives: bool) {
    let (before, maybe, after) = (Guard("before"), Guard("maybe"), Guard("after"));
    yield_!(1);
    if gives {
        eat(maybe);
    }
    yield_!(2);
}

#[apply(like_its_twin!)]
#[calls((true), (false))]
fn variables_that_are_set_later(flag: bool) {
    let (declared_first, sometimes, number);
    let declared_last = Guard("last");
    yield_!(1);
    if flag {
        sometimes = Guard("sometimes");
        number = 10;
        yield_!(2);
    } else {
        yield_!(3);
        number = 20;
    }
    declared_first = Guard("first");
    yield_!(number);
}

#[apply(like_its_twin!)]
fn reassignment_and_refilling() {
    let mut slot = Guard("one");
    let neighbour = Guard("neighbour");
    yield_!(1);
    slot = Guard("two");
    yield_!(2);
    eat(slot);
    yield_!(3);
    slot = Guard("three");
    slot = {
        yield_!(4);
        Guard("four")
    };
    yield_!(5);
}

#[apply(like_its_twin!)]
fn underscores_and_bare_names() {
    let _kept = Guard("kept");
    let _ = Guard("unbound");
    let (ignored, assigned, stated) = (Guard("ignored"), Guard("assigned"), Guard("stated"));
    let _ = ignored;
    _ = assigned;
    #[allow(path_statements)]
    stated;
    yield_!(1);
    let (renamed, _between) = (Guard("renamed"), Guard("between"));
    let _again = renamed;
    yield_!(2);
}

#[apply(like_its_twin!)]
fn a_last_use_that_borrows_copies_or_consumes() {
    let (borrowed, consumed, read, matched) = (Lease::new(1), Lease::new(2), Lease::new(3), Lease::new(4));
    yield_!(0);
    borrowed.ids();
    consumed.finish();
    let id = read.id;
    let Lease { range: (_, high), .. } = matched;
    yield_!(id + high);
}

#[apply(like_its_twin!)]
fn the_rest_of_a_value_after_a_field_has_moved() {
    let listing = (vec![Guard("a"), Guard("b")], Guard("folder"));
    for file in listing.0 {
        yield_!(1);
    }
    yield_!(2);
}

#[apply(like_its_twin!)]
fn temporaries_in_heads_and_operands() {
    for id in Lease::new(1).ids() {
        yield_!(id);
    }
    match Lease::new(2).id {
        id => yield_!(id),
    }
    if let Some(id) = Lease::new(3).ids().pop() {
        yield_!(id);
    }
    yield_!(Lease::new(4).id);
}

#[apply(like_its_twin!)]
fn jumps_leave_exactly_their_scopes() {
    let whole = Guard("whole");
    'rows: for row in 0..4 {
        let per_row = Guard("row");
        for column in 0..3 {
            let per_cell = Guard("cell");
            if column == 0 {
                continue;
            }
            yield_!(10 * row + column);
            let late = Guard("late");
            match row {
                0 => break,
                1 => continue 'rows,
                2 if column == 2 => break 'rows,
                _ => note("next cell"),
            }
        }
        note("row finished");
    }
    yield_!(99);
}

#[apply(like_its_twin!)]
#[calls((0), (2))]
fn cfg_removes_arguments_statements_and_arms(n: i32, #[cfg(any())] missing: Missing) {
    let x = 1;
    #[cfg(any())]
    let x = missing.value();
    #[cfg(not(any()))]
    let guard = Guard("enabled");
    #[cfg(any())]
    {
        eat(guard);
        yield_!(99);
    }
    #[cfg(any())]
    yield_!(missing);
    match n {
        #[cfg(any())]
        2 => yield_!(missing.other()),
        #[cfg(not(any()))]
        2 => yield_!(x + 20),
        _ => yield_!(x),
    }
}
