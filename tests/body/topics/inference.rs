//! Types are inferred and coerced as in a function, though a yield moves the code around it.

use std::fmt::Debug;
use std::ops::Range;

use super::prelude::*;

struct Labelled<T> {
    label: Box<dyn Debug>,
    value: T,
}

fn shown<T: Default>(value: &dyn Debug) -> T {
    note(format!("{value:?}"));
    T::default()
}

fn reversed<T: Copy>(items: &[T]) -> Vec<T> {
    items.iter().rev().copied().collect()
}

like_its_twin! {
    #[calls((true), (false))]
    fn a_branch_has_the_type_that_its_place_expects(is_number: bool) {
        let mut all: Vec<Box<dyn Debug>> = Vec::new();
        all.push(if is_number { yield_!(1); Box::new(1) } else { Box::new("one") });
        all[0] = match is_number { false => { yield_!(2); Box::new(2) } true => Box::new("two") };
        let pair = Labelled { value: Guard("value"), label: if is_number { Box::new(3) } else { yield_!(3); Box::new('3') } };
        let zero: i32 = shown(if is_number { yield_!(4); &4 } else { &"four" });
        note(format!("{all:?} {:?}", pair.label));
        yield_!(zero);
    }
}

fn double(n: i32) -> i32 {
    n * 2
}

like_its_twin! {
    #[calls((0), (1), (2))]
    fn the_branches_of_a_let_are_coerced_to_one_type(choice: u8) {
        static GIVEN: String = String::new();
        let (kept, moved) = (Guard("kept"), Guard("moved"));
        let name = match choice {
            0 => &GIVEN,
            1 => {
                let _inner = Guard("inner");
                yield_!(1);
                eat(moved);
                "default"
            }
            _ => {
                yield_!(2);
                if seen(true) { "other" } else { return }
            }
        };
        for turn in 0..2 {
            let apply = if turn == choice { yield_!(3); double } else { i32::abs };
            yield_!(apply(name.len() as i32));
        }
    }
}

mod kinds {
    pub enum Kind {
        Option,
        Range,
    }
}

#[test]
fn an_import_may_hide_a_name_in_the_signature() {
    #[apply(generator!)]
    fn shown() -> impl Iterator<Item = Option<Box<dyn Debug>>> {
        use kinds::Kind::*;
        yield_!(Some(Box::new(Range as u8)));
    }

    assert_eq!(format!("{:?}", shown().collect::<Vec<_>>()), "[Some(1)]");
}

like_its_twin! {
    fn a_later_arm_knows_the_type_that_a_yield_has_settled() {
        fn length(stretch: Range<i32>) -> i32 {
            stretch.end - stretch.start
        }
        let mut open = None;
        for (index, mark) in [(0, Some(Guard("a"))), (1, Some(Guard("b"))), (2, None)] {
            match (mark, Guard("left")) {
                (None, _) => {
                    if let Some(done) = open.take() {
                        yield_!(length(done));
                    }
                }
                (Some(guard), _) => match &mut open {
                    Some(stretch) => stretch.end += 1,
                    None => open = Some(index..index + 1),
                },
            }
        }
    }
}

#[test]
fn a_turbofish_may_leave_a_type_open() {
    #[apply(generator!)]
    fn backwards(text: &'static str) -> impl Iterator<Item = &'static str> {
        yield_from!(reversed(&text.lines().collect::<Vec<_>>()));
    }

    assert!(backwards("a\nb").eq(["b", "a"]));
}

struct Token;

impl Drop for Token {
    fn drop(&mut self) {
        note("drop token");
    }
}

like_its_twin! {
    fn a_unit_struct_may_stand_in_an_irrefutable_pattern() {
        let pairs = vec![(self::Token, 1), (self::Token, 2)];
        for (Token, n) in pairs {
            yield_!(n);
        }
    }
}

macro_rules! with_fragments {
    ($range:expr, $shown:ty, $either:pat, $field:expr, $block:block, $branch:expr, $declare:stmt, $name:ident, $item:item) => {
        like_its_twin! {
            fn a_fragment_keeps_its_grouping() {
                for n in $range {
                    yield_!(n);
                }
                if $range.is_empty() {
                    yield_!(0);
                }
                let value: &$shown = &1;
                if let whole @ $either = 2 {
                    yield_!(whole);
                }
                yield_!($field(3));
                note(format!("{value:?}"));
            }
        }

        like_its_twin! {
            fn a_fragment_may_be_a_statement() {
                $block
                yield_!(1);
                $branch;
                $declare;
                $item
                yield_!(2);
                seen(&$name);
                $block
                (1..3).for_each(|n| _ = seen(n));
            }
        }
    };
}

struct Callback {
    double: fn(i32) -> i32,
}

impl Callback {
    fn double(&self, _: i32) -> i32 {
        0
    }
}

const CALLBACK: Callback = Callback { double: |n| n * 2 };

with_fragments!(
    Range { start: 0, end: 2 },
    dyn Debug + Send,
    1 | 2,
    CALLBACK.double,
    {
        let _guard = Guard("block");
    },
    if seen(true) {
        note("then")
    },
    let held = Guard("held"),
    held,
    fn unused() {}
);
