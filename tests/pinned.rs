//! What is particular to `#[generator(pinned)]`. `tests/protocol` covers what it shares with the enum.

mod journal;

use std::cell::{Cell, RefCell};
use std::error::Error;
use std::future::{pending, poll_fn, ready};
use std::rc::Rc;
use std::task::{Poll, Waker};
use std::{fmt, mem, thread};

use gen_runtime::{CloseError, Generator, Status, Step, generator};
use journal::{Guard, note, notes, panic_message};

/// An `.await` that the attribute cannot see.
macro_rules! hidden_await {
    ($future:expr) => {
        $future.await
    };
}

#[generator(pinned)]
fn words(line: String) -> impl Generator<Yield = String> + Send {
    for word in line.split(' ') {
        yield_!(word.to_owned());
    }
}

#[test]
fn a_borrow_of_a_local_survives_moves_of_the_generator() {
    let mut first = words("a b c".into());
    assert_eq!(first.next().unwrap(), "a");
    let mut second = Box::new(words("x y".into()));
    mem::swap(&mut first, &mut second);
    assert_eq!(second.next().unwrap(), "b");
    assert!([first, *second].into_iter().flatten().eq(["x", "y", "c"]));
}

#[test]
fn it_resumes_on_other_threads() {
    let mut g = words("a b c".into());
    for expected in ["a", "b", "c"] {
        let word;
        (word, g) = thread::spawn(move || (g.next(), g)).join().unwrap();
        assert_eq!(word.unwrap(), expected);
    }
}

#[test]
fn it_is_send_when_its_locals_are_whatever_it_yields() {
    #[generator(pinned)]
    fn shared() -> impl Iterator<Item = Rc<i32>> + Send {
        yield_!(Rc::new(1));
        yield_!(Rc::new(2));
    }

    let mut g = shared();
    assert_eq!(g.next().as_deref(), Some(&1));
    assert_eq!(thread::spawn(move || g.next().map(|n| *n)).join().unwrap(), Some(2));
}

#[test]
fn it_allocates_once_and_never_for_an_item() {
    #[generator(pinned)]
    fn sums(n: u64) -> impl Generator<Yield = u64, Input = u64> {
        let table = [n; 100];
        finally!({
            yield_!(0);
        });
        for entry in &table {
            yield_!(*entry);
            yield_from!(0..*entry);
        }
    }

    let allocations = allocation_counter::measure(|| {
        let mut g = sums(3);
        assert_eq!((g.resume(), g.send(1)), (Step::Yielded(3), Ok(Step::Yielded(0))));
        assert_eq!(g.sum::<u64>(), 597);
    });
    assert_eq!((allocations.count_total, allocations.count_current), (1, 0));
}

#[test]
fn a_new_one_that_is_run_to_its_end_or_dropped_never_allocates() {
    #[generator(pinned)]
    fn entries(n: u64) -> impl Generator<Yield = u64> {
        let table = [n; 3];
        finally!({
            yield_!(1);
        });
        yield_from!(table.iter().copied());
    }

    #[generator(pinned)]
    fn twice() -> impl Iterator<Item = u64> {
        yield_from!(entries(10));
        yield_from!(entries(100));
    }

    let allocations = allocation_counter::measure(|| {
        assert_eq!(twice().sum::<u64>(), 332);
        assert_eq!(entries(1).close(), Ok(None));
    });
    assert_eq!(allocations.count_total, 0);
    assert_eq!(allocation_counter::measure(|| assert_eq!(entries(2).collect::<Vec<_>>(), [2, 2, 2, 1])).count_total, 1);
}

#[test]
fn its_size_hint_says_when_it_has_finished() {
    let mut g = words("a".into());
    assert_eq!((g.next().is_some(), g.size_hint()), (true, (0, None)));
    assert_eq!((g.next().is_some(), g.size_hint()), (false, (0, Some(0))));
}

#[test]
fn an_error_from_a_close_is_the_source_of_the_close_error() {
    #[generator(pinned)]
    fn fails() -> impl Generator<Error = fmt::Error> {
        finally!({
            raise!(fmt::Error);
        });
        yield_!();
    }

    assert!(fails().primed().close().unwrap_err().source().unwrap().is::<fmt::Error>());
    assert!(CloseError::<(), fmt::Error>::Ignored(()).source().is_none());
}

#[test]
fn pinned_generators_nest() {
    #[generator(pinned)]
    fn lengths(text: String) -> impl Iterator<Item = usize> {
        for line in text.lines() {
            for word in words(line.to_owned()) {
                yield_!(word.len());
            }
            yield_from!(words(line.to_owned()).map_yield(|word| word.len() * 10));
        }
    }

    assert!(lengths("a bb\nccc".into()).eq([1, 2, 10, 20, 3, 30]));
    // Here each runs inside the sink of another.
    let mut total = 0;
    lengths("a bb".into()).for_each(|n| total += n * lengths("a".into()).sum::<usize>());
    assert_eq!(total, 33 * 11);
}

/// Reads the text that it borrows when it is dropped.
struct Reader<'a>(&'a str);

impl Drop for Reader<'_> {
    fn drop(&mut self) {
        note(self.0);
    }
}

#[generator(pinned)]
fn reading(text: &str) -> impl Generator<Yield = usize, Input = ()> {
    let _guard = Guard("guard");
    let owned = text.to_uppercase();
    let reader = Reader(&owned);
    loop {
        assert!(yield_!(reader.0.len()).is_none(), "boom");
    }
}

#[test]
fn a_borrower_drops_before_its_owner_on_a_drop_and_on_a_panic() {
    assert_eq!(reading("dropped").next(), Some(7));
    assert_eq!(notes(), "DROPPED, drop guard");

    let mut g = reading("body").primed();
    assert_eq!((&*panic_message(|| g.send(())), &*notes()), ("boom", "BODY, drop guard"));
    assert_eq!((g.status(), g.resume()), (Status::Finished, Step::Exhausted));

    let mut g = reading("sink");
    assert_eq!(panic_message(|| g.run_to_end(&mut |_| panic!("boom"))), "boom");
    assert_eq!((g.resume(), &*notes()), (Step::Exhausted, "SINK, drop guard"));
}

#[test]
fn a_forgotten_generator_runs_nothing_and_disturbs_no_other() {
    let text = String::from("forgotten");
    let mut g = reading(&text);
    assert_eq!(g.next(), Some(9));
    mem::forget(g);
    drop(text);

    let leaked = Box::leak(Box::new(reading("leaked")));
    assert!(words("a b".into()).eq(["a", "b"]));
    assert_eq!((leaked.next(), leaked.next(), &*notes()), (Some(6), Some(6), ""));
}

#[test]
fn a_hidden_await_that_suspends_is_a_panic_that_finishes_the_generator() {
    #[generator(pinned)]
    fn waits() -> impl Generator<Yield = i32> {
        let _local = Guard("local");
        yield_!(hidden_await!(ready(1)));
        yield_!(hidden_await!(pending::<i32>()));
    }

    let mut g = waits();
    assert_eq!(g.resume(), Step::Yielded(1));
    assert!(panic_message(|| g.resume()).contains("hid an `.await`"));
    assert_eq!((g.status(), g.resume(), &*notes()), (Status::Finished, Step::Exhausted, "drop local"));
}

#[test]
fn a_waker_that_a_hidden_await_keeps_may_outlive_the_generator() {
    async fn current_waker() -> Waker {
        poll_fn(|task| Poll::Ready(task.waker().clone())).await
    }

    #[generator(pinned)]
    fn leaks_its_waker() -> impl Iterator<Item = Waker> {
        yield_!(hidden_await!(current_waker()));
        yield_!(hidden_await!(current_waker()));
    }

    let wakers: Vec<Waker> = leaks_its_waker().collect();
    assert_eq!(wakers.len(), 2);
    for waker in wakers {
        assert!(waker.data().is_null(), "it must not point into the stack of a call that has returned");
        thread::spawn(|| waker.wake()).join().unwrap();
    }
}

#[test]
fn it_holds_what_the_enum_refuses() {
    #[generator(pinned)]
    fn borrows(list: &mut Vec<i32>) -> impl Iterator<Item = i32> {
        let calls = Cell::new(0);
        let count = || calls.replace(calls.get() + 1);
        for n in list.iter_mut() {
            *n += count();
            yield_!(*n);
        }
        list.clear();
        let cell = RefCell::new(count());
        let _unused = cell.borrow_mut();
        yield_!(i32::from(cell.try_borrow().is_err()));
    }

    let mut list = vec![10, 20];
    assert!(borrows(&mut list).eq([10, 21, 1]));
    assert_eq!(list, []);
}

#[test]
fn a_macro_may_hide_a_return_or_a_continue() {
    macro_rules! or {
        ($option:expr, stop) => {
            match $option {
                Some(value) => value,
                None => return,
            }
        };
        ($option:expr, skip) => {
            match $option {
                Some(value) => value,
                None => continue,
            }
        };
    }

    #[generator(pinned)]
    fn halves(rows: Vec<Option<Option<i32>>>) -> impl Generator<Yield = i32> {
        yield_from!([0]);
        for row in rows {
            yield_!(or!(or!(row, stop), skip) / 2);
        }
    }

    assert!(halves(vec![Some(Some(2)), Some(None), Some(Some(4)), None, Some(Some(6))]).eq([0, 1, 2]));
    let mut closed = halves(Vec::new());
    assert_eq!(closed.next(), Some(0));
    assert_eq!(closed.close(), Ok(None));
}
