//! A yield may stand in any expression, and Rust's order of evaluation holds around it.

use super::prelude::*;

#[derive(Debug)]
struct Chain(Vec<i32>);

impl Chain {
    fn with(mut self, n: i32) -> Self {
        self.0.push(seen(n));
        self
    }
}

#[apply(like_its_twin_when_sent!)]
fn arguments_and_receivers() {
    let digits = |a: i32, b: i32, c: i32, d: i32| seen([a, b, c, d]);
    digits(seen(-1), yield_!(seen(-2)).unwrap(), seen(-3), yield_!(-4).unwrap());
    let mut list = seen(Chain(vec![])).with(yield_!(10).unwrap()).with(seen(20)).with(yield_!(30).unwrap()).0;
    list.push(yield_!(40).unwrap());
    list.insert(seen(0), yield_!(50).unwrap());
    seen(list);
}

#[apply(like_its_twin_when_sent!)]
fn assignments_take_their_right_side_first() {
    let mut cells = [0i32; 4];
    cells[seen(0usize)] = yield_!(10).unwrap();
    cells[seen(1usize)] += yield_!(20).unwrap();
    cells[yield_!(30).unwrap() as usize] = seen(30);
    let mut total = 1i32;
    total += {
        total = 50;
        yield_!(40).unwrap()
    };
    seen((cells, total));
}

#[apply(like_its_twin_when_sent!)]
fn a_left_operand_is_read_before_the_yield() {
    let mut x = 1;
    let sum = x + {
        x = 100;
        yield_!(x).unwrap()
    };
    seen([sum, x, (x += yield_!(0).unwrap(), x).1, x]);
}

#[test]
fn two_yields_index_a_nested_array() {
    #[apply(generator!)]
    fn pick(table: &'static [[i32; 2]; 2]) -> impl Generator<Yield = char, Input = usize, Return = i32> {
        table[yield_!('r').unwrap()][yield_!('c').unwrap()]
    }

    let mut g = pick(&[[1, 2], [3, 4]]);
    assert_eq!((g.resume(), g.send(1), g.send(0)), (Yielded('r'), Ok(Yielded('c')), Ok(Returned(3))));
}

#[apply(like_its_twin_when_sent!)]
#[calls((true), (false))]
fn short_circuits(left: bool) {
    seen(seen(left) && yield_!(10) == Some(1));
    seen(seen(left) || yield_!(20) == Some(1));
    seen(yield_!(30) == Some(2) && yield_!(40) == Some(9) || !seen(left) && yield_!(50).is_some());
}

#[apply(like_its_twin_when_sent!)]
fn struct_literals_drop_the_fields_that_they_have_so_far() {
    #[derive(Debug)]
    struct Record(i32, Guard, i32, Guard);
    #[derive(Debug)]
    struct Point {
        x: i32,
        y: i32,
        z: i32,
    }
    let local = Guard("local");
    let record = Record { 3: Guard("d"), 2: yield_!(10).unwrap(), 1: Guard("b"), 0: yield_!(20).unwrap() };
    seen(Point { z: seen(record.0), x: yield_!(30).unwrap(), ..seen(Point { x: 0, y: record.2, z: 0 }) });
}

#[apply(like_its_twin_when_sent!)]
fn loop_conditions_run_on_every_turn() {
    while yield_!(10).unwrap() < seen(4) {
        if seen(true) {
            continue;
        }
        note("skipped");
    }
    while let Some(n @ ..8) = yield_!(20) {
        seen(n);
    }
}

#[apply(like_its_twin_when_sent!)]
#[calls((0, 1), (0, 2), (0, 9), (3, 1), (3, 9), (7, 9))]
fn a_guard_that_fails_falls_through(scrutinee: i32, wanted: i32) {
    seen(match seen(scrutinee) {
        0 if yield_!(10) == Some(wanted) => -1,
        n if seen(n) < 5 && yield_!(20) == Some(wanted) => n * 10,
        0 => yield_!(30).unwrap(),
        n => n + yield_!(40).unwrap(),
    });
}

#[apply(like_its_twin_when_sent!)]
fn both_halves_of_a_let_else() {
    let n = -1;
    loop {
        let turn = Guard("turn");
        let Some(n @ (1 | 5)) = yield_!(0) else {
            if yield_!(n) > Some(6) {
                return;
            }
            continue;
        };
        yield_!(n);
    }
}

#[apply(like_its_twin_when_sent!)]
#[calls((0), (1), (2))]
fn a_break_takes_its_value_before_it_drops(way: i32) {
    let value = seen(1000)
        + 'outer: {
            let a = Guard("a");
            let inner = 'inner: {
                let b = Guard("b");
                match way {
                    0 => break 'outer yield_!(10).unwrap(),
                    1 => break 'inner seen(20),
                    _ => yield_!(30).unwrap(),
                }
            };
            inner + yield_!(40).unwrap()
        };
    yield_!(yield_!(yield_!(value).unwrap() + 10).unwrap() * 2);
}

#[apply(like_its_twin_when_sent!)]
fn the_arguments_of_stds_macros() {
    note(format!("{} {:?} {}", seen(1), yield_!(10), seen(3)));
    note(format!("{1}-{0}-{1}", yield_!(20).unwrap(), yield_!(30).unwrap()));
    seen(vec![seen(6), yield_!(40).unwrap(), seen(8)]);
    seen(vec![yield_!(50).unwrap(); yield_!(60).unwrap() as usize]);
    seen(matches!(yield_!(70), Some(n) if n > 6));
    assert_eq!(yield_!(80), Some(8), "{:?}", yield_!(90));
}
