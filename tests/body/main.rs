//! Ordinary Rust in a body does what it would do in a function. `edition2021` runs the same topics in that edition.

mod topics;

use gen_runtime::generator;

macro_rules! let_chain {
    ($name:ident $($option:ident)?) => {
        #[test]
        fn $name() {
            #[generator($($option)?)]
            fn sums(pairs: [(Option<i32>, Option<i32>); 3]) -> impl Iterator<Item = i32> {
                for (left, right) in pairs {
                    if let Some(left) = left
                        && { yield_!(left); true }
                        && let Some(right) = right
                    {
                        yield_!(left + right);
                    } else {
                        yield_!(0);
                    }
                }
            }

            assert!(sums([(Some(1), Some(2)), (None, Some(4)), (Some(5), None)]).eq([1, 3, 0, 5, 0]));
        }
    };
}

let_chain!(a_let_chain_may_yield_between_its_tests);
let_chain!(a_pinned_let_chain_may_yield_between_its_tests pinned);
