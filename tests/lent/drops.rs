//! A drop has no loan to give. It runs the body's handlers as far as the first use of one.

use crate::prelude::*;

fn started<G: GeneratorWith<Vec<u32>>>(mut generator: G) -> G {
    assert!(matches!(generator.with(&mut Vec::new()).resume(), Yielded(_)));
    notes();
    generator
}

lent! { (log)
    fn child(fails: bool) -> impl GeneratorWith<Vec<u32>, Error = Text> {
        finally!({
            note("child");
            if fails {
                raise!("late");
            }
        });
        log.push(1);
        yield_!(());
    }
}

#[test]
fn cleanups_run_from_the_inside_out() {
    lent! { (log)
        fn parent(inner: impl GeneratorWith<Vec<u32>, Yield = (), Input = (), Return = (), Error = Text>)
            -> impl GeneratorWith<Vec<u32>, Error = Text> {
            let _guard = Guard("parent");
            finally!({
                yield_from!(None);
                note("parent");
            });
            yield_from!(inner);
            log.push(2);
        }
    }
    let mut inner = child(false);
    drop(started(parent(&mut inner)));
    assert_eq!((notes(), inner.status()), ("child, parent, drop parent".into(), Status::Finished));
}

#[test]
fn only_destructors_run_from_the_first_use() {
    lent! { (log)
        fn parent(logs: bool) -> impl GeneratorWith<Vec<u32>, Error = Text> {
            let _guard = Guard("parent");
            finally!({ note("cleanup") });
            if let Err(error) = try_!({ yield_from!(child(true)) }) {
                note(error);
                if logs {
                    log.push(2);
                }
                note("handled");
            }
        }
    }
    drop(started(parent(true)));
    assert_eq!(notes(), "child, late, drop parent");
    drop(started(parent(false)));
    assert_eq!(notes(), "child, late, handled, cleanup, drop parent");

    let mut log = Vec::new();
    assert_eq!(started(parent(true)).with(&mut log).close(), Ok(Some(())));
    assert_eq!((notes(), log), ("child, late, handled, cleanup, drop parent".into(), vec![2]));
}

#[test]
fn a_loop_may_lead_from_a_caught_close_to_a_use() {
    lent! { (log)
        fn stubborn() -> impl GeneratorWith<Vec<u32>> {
            while log.is_empty() {
                let _ = catch_exit!({ yield_!(()) });
                note("caught");
            }
            note("ended");
        }
    }
    drop(started(stubborn()));
    assert_eq!(notes(), "caught");
    assert_eq!(started(stubborn()).with(&mut vec![1]).close(), Ok(Some(())));
    assert_eq!(notes(), "caught, ended");
}

#[test]
fn a_cleanup_cannot_start_a_delegate_that_needs_a_loan() {
    lent! { (_log)
        fn parent() -> impl GeneratorWith<Vec<u32>, Error = Text> {
            let _guard = Guard("parent");
            finally!({ note("outer") });
            finally!({ yield_from!(child(false)) });
            yield_!(());
        }
    }
    drop(started(parent()));
    assert_eq!(notes(), "drop parent");
}

#[test]
fn a_body_with_cleanups_uses_its_loan_as_any_other() {
    lent! { (log)
        fn guarded() -> impl GeneratorWith<Vec<u32>, Input = u32, Error = Text> {
            finally!({ note("end") });
            log.push(1);
            log.push(yield_!(()).unwrap_or(2));
            let (head, tail) = (&log[..1], &log[1..]);
            let total = head.len() + tail.len();
            match yield_!(()) {
                None if log.is_empty() => log.push(total as u32),
                _ => note("other"),
            }
        }
    }
    assert_eq!(loans(guarded()), [[1], [2], [1]]);
    assert_eq!(notes(), "end");
}
