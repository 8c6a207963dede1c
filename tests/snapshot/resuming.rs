//! Delegates, recursion and cleanups go on from where they were saved.

use std::cell::RefCell;

use gen_runtime::{CloseError, Generator, Snapshot, Status, Step, generator};
use serde::{Deserialize, Serialize};

use crate::formats::{FORMATS, Format, names, resumes_anywhere};

thread_local! {
    static EVENTS: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

pub fn note(event: &str) {
    EVENTS.with_borrow_mut(|events| events.push(event.to_owned()));
}

/// What has been noted since the last call.
pub fn events() -> Vec<String> {
    EVENTS.take()
}

/// `fresh`, in the state of `original`.
fn copy<G: Snapshot>(original: &G, mut fresh: G, format: Format) -> G {
    format.restore(&mut fresh, &format.save(original)).unwrap();
    fresh
}

#[generator]
fn count(n: u32) -> impl Generator<Yield = u32, Return = u32> + Snapshot {
    yield_from!(0..n);
    n * 10
}

#[test]
fn delegates_of_delegates() {
    #[generator]
    fn middle(n: u32) -> impl Iterator<Item = u32> + Snapshot {
        let returned = yield_from!(count(n));
        yield_!(returned);
    }

    #[generator]
    fn outer() -> impl Iterator<Item = u32> + Snapshot {
        let mut waiting = vec![count(1), count(2)];
        yield_from!(middle(2));
        for n in middle(1) {
            yield_!(n + 100);
        }
        while let Some(next) = waiting.pop() {
            yield_from!(next);
        }
    }
    resumes_anywhere(outer, [0, 1, 20, 100, 110, 0, 1, 0]);
}

#[test]
fn a_restored_delegate_is_sent_and_thrown_to() {
    #[generator]
    fn total() -> impl Generator<Yield = i32, Input = i32, Return = i32, Error = std::io::Error> + Snapshot {
        let mut total = 0;
        while let Ok(sent) = try_!({ yield_!(total) }) {
            total += sent.unwrap_or(0);
        }
        total
    }

    #[generator]
    fn outer() -> impl Generator<Yield = i32, Input = i32, Return = i32, Error = std::io::Error> + Snapshot {
        -yield_from!(total())
    }
    for format in FORMATS {
        let mut original = outer();
        let _ = (original.resume(), original.send(5));
        let mut restored = copy(&original, outer(), format);
        assert!(matches!(restored.send(2), Ok(Step::Yielded(7))));
        assert!(matches!(restored.throw(std::io::Error::other("stop")), Step::Returned(-7)));
    }
}

#[derive(Clone, Serialize, Deserialize)]
struct Tree(u32, Vec<Tree>);

fn tree() -> Tree {
    Tree(1, vec![Tree(2, vec![Tree(0, vec![]), Tree(3, vec![])]), Tree(4, vec![])])
}

impl Tree {
    #[generator]
    fn into_values(self) -> impl Iterator<Item = u32> + Snapshot {
        let Self(value, children) = self;
        yield_!(value);
        for child in children {
            yield_from!(child.into_values());
        }
    }
}

#[test]
fn recursion_through_a_method() {
    resumes_anywhere(|| tree().into_values(), [1, 2, 0, 3, 4]);
}

#[test]
fn recursion_just_after_an_error_has_become_an_item() {
    #[generator]
    fn walk(Tree(value, children): Tree) -> impl Iterator<Item = Result<u32, String>> + Snapshot {
        if value == 0 {
            raise!("zero");
        }
        for child in children {
            yield_from!(walk(child));
        }
        yield_!(Ok(value));
    }
    resumes_anywhere(|| walk(tree()), [Err("zero".to_owned()), Ok(3), Ok(2), Ok(4), Ok(1)]);
}

#[generator]
pub fn descend(depth: u32) -> impl Iterator<Item = u32> + Snapshot {
    if depth > 0 {
        yield_from!(descend(depth - 1));
    }
    yield_!(depth);
}

#[test]
fn deep_recursion_needs_no_stack() {
    let run = || {
        let mut original = descend(100_000);
        assert_eq!(original.next(), Some(0));
        for format in [Format::Json, Format::Postcard] {
            let mut replaced = descend(100_000);
            replaced.next();
            assert!(copy(&original, replaced, format).eq(1..=100_000));
        }
    };
    std::thread::Builder::new().stack_size(128 * 1024).spawn(run).unwrap().join().unwrap();
}

#[generator]
pub fn leave(how: u32) -> impl Generator<Yield = u32, Return = u32, Error = String> + Snapshot {
    'outer: for turn in 0..2 {
        for _ in 0..1 {
            finally!({
                yield_!(100);
            });
            match how {
                0 => yield_!(turn),
                1 => return 7,
                2 => raise!("failed"),
                3 => continue 'outer,
                4 => break 'outer,
                _ => break,
            }
        }
        yield_!(200);
    }
    0
}

fn finish<G: Generator>(mut generator: G) -> Vec<Step<G::Yield, G::Return, G::Error>> {
    std::iter::from_fn(|| (generator.status() != Status::Finished).then(|| generator.resume())).collect()
}

#[test]
fn each_exit_waits_for_a_cleanup_that_yields() {
    let exits = ["end", "return", "raise", "continue 2", "break 2", "break 1"];
    for ((how, exit), format) in (0..).zip(exits).flat_map(|exit| FORMATS.map(|format| (exit, format))) {
        let mut original = leave(how);
        while original.resume() != Step::Yielded(100) {}
        assert!(names(&original).contains(&format!("finally!.{exit}")), "{:?}", names(&original));
        assert_eq!(finish(copy(&original, leave(9), format)), finish(original), "{exit}");
    }
}

#[test]
fn a_close_that_was_ignored_goes_on() {
    for format in FORMATS {
        let mut original = leave(0);
        let _ = original.resume();
        assert_eq!(original.close(), Err(CloseError::Ignored(100)));
        assert_eq!(finish(copy(&original, leave(0), format)), [Step::Exhausted]);
    }
}

#[generator]
fn slow_to_close() -> impl Generator<Yield = u32> + Snapshot {
    finally!({
        yield_!(2);
    });
    yield_!(1);
}

#[test]
fn a_thrown_error_waits_for_a_delegate_to_close() {
    #[generator]
    fn parent() -> impl Generator<Yield = u32, Error = String> + Snapshot {
        yield_from!(slow_to_close());
    }
    for format in FORMATS {
        let mut original = parent();
        let _ = original.resume();
        assert_eq!(original.throw("stop".into()), Step::Yielded(2));
        assert_eq!(names(&original), ["yield_from!", "yield_from!.thrown"]);
        assert_eq!(finish(copy(&original, parent(), format)), [Step::Raised("stop".into())]);
    }
}

#[test]
fn a_waiting_error_that_serde_cannot_save_fails_the_save() {
    #[generator]
    fn parent() -> impl Generator<Yield = u32, Error = std::fmt::Error> + Snapshot {
        yield_from!(slow_to_close());
    }
    let mut generator = parent();
    let _ = generator.resume();
    assert_eq!(names(&generator), ["yield_from!"]);
    let _ = generator.throw(std::fmt::Error);
    let error = serde_json::to_string(&generator).unwrap_err();
    assert_eq!(
        error.to_string(),
        "the local `yield_from!.thrown` cannot be saved: a thrown `core::fmt::Error` is not `Serialize + \
         DeserializeOwned`"
    );
}

#[generator]
pub fn guarded(name: String) -> impl Iterator<Item = u32> + Snapshot {
    finally!({
        note(&name);
    });
    yield_!(1);
    yield_!(2);
}

#[test]
fn a_restore_closes_the_state_that_it_replaces_and_arms_the_saved_cleanup() {
    let (mut original, mut replaced) = (guarded("saved".into()), guarded("replaced".into()));
    let _ = (original.next(), replaced.next());
    let restored = copy(&original, replaced, Format::Json);
    assert_eq!(events(), ["replaced"]);
    drop(restored);
    assert_eq!(events(), ["saved"]);
}

#[test]
fn a_free_function_s_generator_can_be_deserialized() {
    let mut jobs = vec![count(3)];
    jobs[0].next();
    jobs = serde_json::from_str(&serde_json::to_string(&jobs).unwrap()).unwrap();
    assert!(jobs.remove(0).eq([1, 2]));
}
