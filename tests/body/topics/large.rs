//! Locals that may be large are not moved at each resume. They still change and drop as they would in a function.

use super::prelude::*;

struct Ring {
    cells: [i32; 64],
    _guard: Guard,
}

impl Ring {
    fn new(name: &'static str) -> Self {
        Self { cells: [0; 64], _guard: Guard(name) }
    }

    fn add(&mut self, amount: i32) -> i32 {
        self.cells[7] += amount;
        self.cells[7]
    }
}

like_its_twin! {
    #[calls((1), (9))]
    fn a_loop_with_one_yield_drops_its_state_in_order(stop: i32) {
        let _first = Guard("first");
        let mut ring = Ring::new("ring");
        let _last = Guard("last");
        for amount in 0..3 {
            let _turn = Guard("turn");
            if amount == stop {
                return;
            }
            yield_!(ring.add(amount));
        }
        note(format!("after {}", ring.add(10)));
    }
}

like_its_twin! {
    #[calls((1), (9))]
    fn a_loop_with_two_yields_drops_a_local_from_its_slot_in_order(stop: i32) {
        {
            let mut ring = Ring::new("ring");
            let _later = Guard("later");
            for amount in 0..3 {
                yield_!(ring.add(amount));
                if amount == stop {
                    return;
                }
                yield_!(ring.cells[7]);
            }
            yield_!(-1);
        }
        note("left the block");
        yield_!(-2);
    }
}

like_its_twin! {
    fn a_local_after_a_guard_is_dropped_before_it() {
        let _earlier = Guard("earlier");
        let mut ring = Ring::new("ring");
        for amount in 0..2 {
            yield_!(ring.add(amount));
            yield_!(ring.add(1));
        }
    }
}

like_its_twin! {
    fn each_turn_of_an_outer_loop_has_its_own_local() {
        for name in 0..2 {
            let mut ring = Ring::new(["one", "two"][name]);
            for amount in 1..3 {
                yield_!(ring.add(amount));
            }
        }
    }
}

like_its_twin! {
    #[calls(([3; 100]))]
    fn an_array_argument_keeps_its_changes(mut table: [i32; 100]) {
        for index in 0..3 {
            table[index + 1] += table[index];
            yield_!(table[index]);
            yield_!(table[index + 1]);
        }
    }
}

like_its_twin! {
    #[calls((0, 3), (5, 5), (6, 5), (254, 255))]
    fn an_inclusive_range_gives_both_ends(start: u8, end: u8) {
        for number in start..=end {
            yield_!(i32::from(number));
        }
        for letter in 'y'..='z' {
            yield_!(letter as i32);
        }
    }
}

/// So many loops and delegates make a state enum that is used through its table of accessors.
macro_rules! many_parts {
    ($($number:literal)*) => {
        #[test]
        fn a_body_with_many_stored_types_runs_and_drops() {
            #[apply(generator!)]
            fn parts() -> impl Generator<Yield = i32> {
                let _whole = Guard("whole");
                $(
                    for number in [$number] {
                        let _part = Guard("part");
                        yield_!(number);
                    }
                    yield_from!([-$number]);
                )*
            }

            assert!(parts().eq([$($number, -$number),*]));
            notes();
            assert_eq!(parts().nth(2), Some(2));
            assert_eq!(notes(), "drop part, drop part, drop whole");
        }
    };
}

many_parts!(1 2 3 4 5 6 7 8 9 10 11 12);
