//! The methods of `Iterator` that run a body as a plain loop give what `next` would, and run no more of the body.

mod journal;

macro_rules! on_back_end {
    ($module:ident, $($attribute:tt)*) => {
        mod $module {
            use std::collections::VecDeque;

            use gen_runtime::{Generator, generator};

            use crate::journal::{Guard, note, notes, panic_message};

            #[$($attribute)*]
            fn plain(count: u32) -> impl Iterator<Item = u32> {
                let _guard = Guard("plain");
                for n in 0..count {
                    note(&format!("before {n}"));
                    yield_!(n);
                }
            }

            #[$($attribute)*]
            fn cleaned(count: u32) -> impl Iterator<Item = u32> {
                finally!({
                    note("cleanup");
                    yield_!(9);
                });
                yield_from!(plain(count));
            }

            #[$($attribute)*]
            fn tree(depth: u32) -> impl Iterator<Item = u32> {
                let _guard = Guard("level");
                if depth > 0 {
                    yield_from!(tree(depth - 1));
                }
                yield_!(depth);
                yield_from!(plain(depth));
            }

            #[$($attribute)*]
            fn parsed(words: &'static str) -> impl Iterator<Item = Result<u32, std::num::ParseIntError>> {
                for word in words.split(' ') {
                    note(word);
                    yield_!(Ok(word.parse()?));
                }
            }

            /// Each call's answer, and what the body did during it.
            fn searches(mut g: impl Iterator<Item = u32>, wanted: u32) -> Vec<String> {
                let mut trace = Vec::new();
                let mut record = |answer: String| trace.push(format!("{answer}: {}", notes()));
                record(format!("{:?}", g.find(|&n| n == wanted)));
                record(format!("{:?}", g.nth(wanted as usize)));
                record(format!("{:?}", g.next()));
                record(format!("{:?}", g.position(|n| n % 3 == wanted)));
                record(format!("{:?}", g.any(|n| n % 2 == 0)));
                record(format!("{:?}", g.find_map(|n| n.checked_sub(wanted))));
                record(format!("{:?}", g.all(|n| n % 4 != 0)));
                record(format!("{:?}", g.collect::<Vec<_>>()));
                trace
            }

            fn assert_as_by_next<G: Iterator<Item = u32>>(make: fn(u32) -> G) {
                for (size, wanted) in (0..16).flat_map(|size| (0..4).map(move |wanted| (size, wanted))) {
                    let mut by_next = make(size);
                    let expected = searches(std::iter::from_fn(move || by_next.next()), wanted);
                    assert_eq!(searches(make(size), wanted), expected);
                }
            }

            #[test]
            fn a_search_stops_at_the_yield_that_it_wants() {
                assert_as_by_next(plain);
                assert_as_by_next(cleaned);
                assert_as_by_next(tree);
            }

            #[test]
            fn a_search_sees_the_error_that_ends_a_body() {
                let mut g = parsed("1 two 3");
                assert_eq!((g.position(|item| item.is_err()), g.next(), &*notes()), (Some(1), None, "1, two"));
            }

            #[test]
            fn a_panic_in_a_search_loses_no_local() {
                let mut g = plain(3);
                assert_eq!(panic_message(|| g.any(|_| panic!("boom"))), "boom");
                drop(g);
                assert_eq!(notes(), "before 0, drop plain");
            }

            #[test]
            fn a_panic_in_a_fold_runs_the_cleanups() {
                assert_eq!(panic_message(|| cleaned(3).for_each(|_| panic!("boom"))), "boom");
                assert_eq!(notes(), "before 0, drop plain, cleanup");
            }

            #[test]
            fn a_list_of_any_length_is_collected_in_order_with_little_spare_room() {
                #[$($attribute)*]
                fn converted<T>(count: u32, convert: fn(u32) -> T) -> impl Iterator<Item = T> {
                    for n in 0..count {
                        yield_!(convert(n));
                    }
                }
                fn check<T: PartialEq + std::fmt::Debug>(convert: fn(u32) -> T) {
                    for count in 0..70 {
                        let list: Vec<T> = converted(count, convert).collect();
                        assert_eq!(list, Vec::from_iter((0..count).map(convert)));
                        assert!(size_of::<T>() == 0 || list.capacity() <= 4.max(2 * list.len()));
                    }
                }
                check(|n| n.to_string());
                check(|n| [n; 20]);
                check(|_| ());
            }

            #[test]
            fn a_panic_while_collecting_drops_the_items_so_far() {
                #[$($attribute)*]
                fn guards(count: usize) -> impl Iterator<Item = Guard> {
                    for _ in 0..count {
                        yield_!(Guard("item"));
                    }
                    panic!("no more");
                }
                for count in [3, 40] {
                    assert_eq!(panic_message(|| guards(count).collect::<Vec<_>>()), "no more");
                    assert_eq!(notes().matches("item").count(), count);
                }
            }

            #[test]
            fn collecting_into_a_result_stops_at_the_first_error() {
                let items = plain(4).map(|n| if n == 1 { Err(n) } else { Ok(n) });
                assert_eq!(items.collect::<Result<Vec<_>, _>>(), Err(1));
                assert_eq!(notes(), "before 0, before 1, drop plain");

                #[$($attribute)*]
                fn checked() -> impl Generator<Yield = Option<u32>> {
                    yield_!(None);
                    note("past the first failure");
                }
                assert_eq!(checked().collect::<Option<Vec<_>>>(), None);
                assert_eq!(checked().map_return(drop).collect::<Option<Vec<_>>>(), None);
                assert_eq!(notes(), "");
                assert_eq!(plain(2).collect::<VecDeque<_>>(), [0, 1]);
            }
        }
    };
}

on_back_end!(on_enum, generator);
on_back_end!(on_pinned, generator(pinned));
