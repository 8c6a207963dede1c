//! What a body may do with its loan, and how it lends it on.

use std::convert::Infallible;
use std::fmt::Write;
use std::rc::Rc;

use crate::prelude::*;

lent! { (log)
    fn count(limit: u32) -> impl GeneratorWith<Vec<u32>, Yield = u32, Return = u32> {
        for n in 0..limit {
            log.push(n);
            yield_!(n);
        }
        log.push(99);
        limit
    }
}

#[test]
fn each_resume_has_its_own_loan() {
    assert_eq!(loans(count(2)), [[0], [1], [99]]);
}

#[test]
fn a_view_is_an_iterator_and_closes_nothing() {
    let (mut g, mut log) = (count(5), Vec::new());
    assert_eq!(g.with(&mut log).nth(1), Some(1));
    assert_eq!(g.status(), Status::Suspended);
    assert_eq!(g.with(&mut log).sum::<u32>(), 9);
    assert_eq!((g.with(&mut log).size_hint(), log), ((0, Some(0)), vec![0, 1, 2, 3, 4, 99]));
}

#[test]
fn operands_are_read_from_the_loan_of_their_time() {
    lent! { (log)
        fn mixed() -> impl GeneratorWith<Vec<usize>, Yield = usize, Input = usize> {
            log.extend([7, 7]);
            let sum = log.len() + yield_!(0).unwrap_or(10) + log.len();
            log.push(sum);
            log.push(yield_!(log[0]).unwrap_or(20));
        }
    }
    assert_eq!(loans(mixed()), [vec![7, 7], vec![12], vec![20]]);
}

#[test]
fn a_place_in_it_is_found_after_the_yield() {
    lent! { (lines)
        fn append() -> impl GeneratorWith<Vec<String>, Input = usize> {
            lines[yield_!(()).unwrap_or(0)].push('a');
            lines[0] += &yield_!(()).unwrap_or(0).to_string();
            lines[1] = format!("{} {:?}", lines[0], yield_!(()));
        }
    }
    let mut g = append();
    let mut lend = || {
        let mut lines = vec!["x".to_owned(), "y".to_owned()];
        let _ = g.with(&mut lines).resume();
        lines.join("/")
    };
    assert_eq!([lend(), lend(), lend(), lend()], ["x/y", "xa/y", "x0/y", "x/x None"]);
}

#[test]
fn it_may_be_moved_split_captured_and_shadowed() {
    fn write_to(mut out: impl Write) {
        out.write_char('w').unwrap();
    }
    lent! { (out)
        fn moved() -> impl GeneratorWith<String> {
            loop {
                write_to(out);
                yield_!(());
            }
        }
    }
    lent! { (pair)
            fn split(keep: bool) -> impl GeneratorWith<(u32, u32), Yield = String> {
                let mut spare = 0;
    let first = if keep { &mut pair.0 } else { &mut spare };
                let second = &mut pair.1;
                std::mem::swap(first, second);
                let doubled = [1, 2].map(|n| n * pair.0);
                yield_!(format!("{pair:?} {doubled:?}"));
                let pair = pair.1;
                yield_!(String::new());
                yield_!(pair.to_string());
            }
        }
    let mut text = String::new();
    assert_eq!((moved().with(&mut text).take(2).count(), text.as_str()), (2, "ww"));
    assert!(split(true).with(&mut (1, 2)).eq(["(2, 1) [2, 4]", "", "1"]));
}

#[test]
fn it_is_lent_on_to_delegates_that_take_it() {
    lent! { (log)
        fn outer() -> impl GeneratorWith<Vec<u32>, Yield = u32> {
            yield_from!([5]);
            log.push(yield_from!(count(1)) + 10);
            let mut kept = count(1);
            let _ = kept.with(log).resume();
            yield_from!(kept);
        }
    }
    assert_eq!(loans(outer()), [vec![], vec![0], vec![99, 11, 0, 99]]);
    let mut log = Vec::new();
    assert_eq!(outer().with(&mut log).collect::<Vec<_>>(), [5, 0]);
    assert_eq!(log, [0, 99, 11, 0, 99]);
}

#[test]
fn a_method_may_call_itself() {
    struct Tree<T>(T, Vec<Self>);
    impl<T: Clone> Tree<T> {
        lent! { (seen)
            fn walk(&self) -> impl GeneratorWith<Vec<T>> {
                seen.push(self.0.clone());
                yield_!(());
                for child in &self.1 {
                    yield_from!(child.walk());
                }
                seen.push(self.0.clone());
            }
        }
    }
    assert_eq!(loans(Tree('a', vec![Tree('b', vec![])]).walk()), [vec!['a'], vec!['b'], vec!['b', 'a']]);
}

#[test]
fn it_may_be_boxed_under_any_name() {
    type Script = Box<dyn GeneratorWith<Vec<u32>, Yield = (), Input = (), Return = (), Error = Infallible>>;
    lent! { (log)
        fn named(n: u32) -> Script {
            log.push(n);
            yield_!(());
            yield_from!(named(n.checked_sub(1)?));
        }
    }
    lent! { (log)
        fn spelled() -> Box<dyn GeneratorWith<Vec<u32>>> {
            yield_from!(named(1));
            log.push(9);
        }
    }
    assert_eq!(loans(spelled()), [[1], [0], [9]]);
}

#[test]
fn send_asks_nothing_of_it() {
    lent! { (shared)
        fn counts() -> impl GeneratorWith<Rc<u32>, Yield = u32> + Send {
            loop {
                note(format!("{:?}", *shared));
                yield_!(**shared);
            }
        }
    }
    let mut g = counts();
    assert_eq!(g.with(&mut Rc::new(1)).resume(), Yielded(1));
    assert_eq!(std::thread::spawn(move || g.with(&mut Rc::new(2)).resume()).join().unwrap(), Yielded(2));
}

#[test]
fn a_panic_finishes_it() {
    lent! { (log)
        fn failing() -> impl GeneratorWith<Vec<u32>> {
            let _guard = Guard("local");
            yield_!(());
            log.pop().expect("empty");
        }
    }
    let mut g = failing();
    assert_eq!(panic_message(|| g.with(&mut Vec::new()).count()), "empty");
    assert_eq!((g.status(), notes()), (Status::Finished, "drop local".into()));
}
