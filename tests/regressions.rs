//! Faults that the seeded tests found. Those that are only a body are in `differential/regressions.rs`.

use std::cell::RefCell;

use gen_runtime::{Generator, Step, generator};

type Log = RefCell<Vec<String>>;

struct Guard<'a>(&'a Log);

impl Drop for Guard<'_> {
    fn drop(&mut self) {
        self.0.borrow_mut().push("drop".into());
    }
}

#[test]
fn a_method_need_not_mention_self() {
    struct Source;

    impl Source {
        #[generator]
        fn items(&mut self) -> impl Iterator<Item = u32> {
            yield_!(1);
        }
    }

    assert!(Source.items().eq([1]));
}

#[test]
fn a_value_sent_to_an_iterable_is_dropped_before_the_next_item_is_made() {
    #[generator]
    fn items<'a>(log: &'a Log) -> impl Generator<Yield = u32, Input = Guard<'a>> {
        yield_from!((0..2).inspect(move |item| log.borrow_mut().push(format!("item {item}"))));
    }

    let log = Log::default();
    let mut items = items(&log);
    assert_eq!(items.resume(), Step::Yielded(0));
    assert!(matches!(items.send(Guard(&log)), Ok(Step::Yielded(1))));
    assert_eq!(*log.borrow(), ["item 0", "drop", "item 1"]);
}

/// The outermost call gets one close, which is ignored. Its delegate is then dropped, and that is another close.
#[test]
fn dropping_a_recursion_that_ignores_the_close_still_drops_each_call_as_a_generator() {
    macro_rules! check {
        ($attribute:meta) => {{
            #[$attribute]
            fn nested(log: &Log, depth: u32) -> impl Generator<Yield = u32> {
                finally!({ log.borrow_mut().push(format!("cleanup {depth}")) });
                if depth > 0 {
                    yield_from!(nested(log, depth - 1));
                } else if catch_exit!({ yield_!(1) }).is_err() {
                    yield_!(2);
                }
            }

            let log = Log::default();
            assert_eq!(nested(&log, 2).resume(), Step::Yielded(1));
            assert_eq!(*log.borrow(), ["cleanup 0", "cleanup 1"]);
        }};
    }

    check!(generator(pinned));
    check!(generator);
}
