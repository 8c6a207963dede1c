//! The borrows that the enum back end accepts, and the large values that it holds.

use std::cell::RefCell;

use super::prelude::*;

#[apply(like_its_twin!)]
fn a_borrow_may_enter_a_branch_if_it_ends_before_the_yield() {
    let mut words = vec![String::from("a"), String::from("bcd")];
    for round in 0..3 {
        let last = words.last_mut().unwrap();
        if round == 1 {
            last.push('!');
        }
        let view = last.as_str();
        if view.len() > 3 {
            yield_!(view.len() as i32);
        } else {
            note(view);
        }
        yield_!(words.len() as i32);
    }
}

#[apply(like_its_twin!)]
fn inert_borrowers_may_stay_in_scope() {
    for line in [String::from("a,bb"), String::from("ccc")] {
        let fields: Vec<&str> = line.split(',').collect();
        let mut lengths = fields.iter().map(|field| field.len());
        let starts_with = |prefix| line.starts_with(prefix);
        seen(starts_with('a'));
        yield_!(lengths.next().unwrap() as i32);
    }
}

#[test]
fn the_operand_of_a_yield_releases_its_borrow() {
    #[apply(generator!)]
    fn lengths(shared: &RefCell<Vec<u8>>) -> impl Iterator<Item = usize> + '_ {
        loop {
            yield_!(shared.borrow().len());
        }
    }

    let shared = RefCell::default();
    assert!(lengths(&shared).inspect(|_| shared.borrow_mut().push(0)).take(3).eq([0, 1, 2]));
}

#[test]
fn one_field_is_lent_while_the_others_are_used() {
    #[derive(Debug, PartialEq, Default)]
    struct Tally {
        items: Vec<i32>,
        visits: usize,
        history: Vec<String>,
    }

    impl Tally {
        #[apply(generator!)]
        fn doubled(&mut self) -> impl Iterator<Item = i32> + '_ {
            for item in &mut self.items {
                *item *= 2;
                yield_!(*item);
                self.visits += 1;
                self.history.push(format!("{item} at {}", self.visits));
            }
            self.visits *= 10;
        }
    }

    #[apply(generator!)]
    fn lent(tally: &mut Tally) -> impl Iterator<Item = &mut i32> {
        for item in tally.items.iter_mut() {
            tally.visits += 1;
            yield_!(item);
        }
    }

    let mut tally = Tally { items: vec![1, 2], ..Tally::default() };
    assert!(tally.doubled().eq([2, 4]));
    lent(&mut tally).for_each(|item| *item += 1);
    assert_eq!(tally, Tally { items: vec![3, 5], visits: 22, history: vec!["2 at 1".into(), "4 at 2".into()] });
}

#[apply(like_its_twin!)]
fn large_arrays_keep_their_contents_across_yields() {
    let mut table = [0i32; 4096];
    let steps: [u8; 2048] = [3; 2048];
    for round in 0..3 {
        let mut fresh = [round; 1024];
        table[round as usize] += i32::from(steps[2047]);
        yield_!(table.iter().sum());
        fresh[0] += 1;
        let mut copy = table;
        copy[0] = -1;
        yield_!(fresh[0] + fresh[1] + copy[0] + table[0]);
    }
    table = [1; 4096];
    yield_!(0);
    note(format!("{:?} {}", &table[..2], size_of_val(&table)));
}

#[apply(like_its_twin!)]
fn a_move_closure_copies_a_large_array() {
    let mut table = [1i32; 4096];
    let first = move || table[0];
    yield_!(first());
    table[0] = 2;
    yield_!(first() * 10 + table[0]);
}
