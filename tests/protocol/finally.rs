//! `finally!`, on every way out of a block.

use crate::prelude::*;

#[test]
fn it_takes_the_place_of_a_local_in_the_drop_order_once_it_has_been_reached() {
    #[apply(generator!)]
    fn dress() -> impl Generator<Yield = i32, Error = Text> {
        finally!({
            note("shirt");
        });
        yield_!(1);
        let _tie = Guard("tie");
        finally!({
            note("jumper");
        });
        let _scarf = Guard("scarf");
        {
            finally!({
                note("coat");
            });
            yield_!(2);
        }
        yield_!(3);
    }

    let indoors = "drop scarf, jumper, drop tie, shirt";
    for (yields, expected) in [(1, "shirt"), (2, &format!("coat, {indoors}")), (3, indoors)] {
        assert_eq!((after(yields, dress()).close(), &*notes()), (Ok(None), expected));
        assert_eq!((after(yields, dress()).throw("e"), &*notes()), (Raised("e"), expected));
        drop(after(yields, dress()));
        assert_eq!(notes(), expected);
    }
    let mut g = after(2, dress());
    assert_eq!((g.resume(), &*notes()), (Yielded(3), "coat"));
    assert_eq!((g.resume(), &*notes()), (Returned(()), indoors));
}

#[apply(generator!)]
fn pages() -> impl Iterator<Item = i32> {
    let mut read = 0;
    finally!({
        note(format!("shut after {read}"));
    });
    loop {
        read += 1;
        yield_!(read);
    }
}

#[test]
fn dropping_an_iterator_runs_it_with_the_latest_locals() {
    assert_eq!(pages().find(|page| *page == 3), Some(3));
    assert_eq!(notes(), "shut after 3");
}

#[test]
fn a_panic_in_the_consumer_closes_the_generator() {
    assert_eq!(panic_message(|| pages().for_each(|page| assert!(page < 2, "boom"))), "boom");
    assert_eq!(notes(), "shut after 2");
}

#[test]
fn it_may_yield_before_a_break_or_continue_lands() {
    #[apply(generator!)]
    fn rounds() -> impl Iterator<Item = i32> {
        for round in 1..10 {
            finally!({
                yield_!(-round);
            });
            if round == 2 {
                continue;
            }
            yield_!(round);
            if round == 3 {
                break;
            }
        }
        yield_!(0);
    }

    assert_eq!(rounds().collect::<Vec<_>>(), [1, -1, -2, 3, -3, 0]);
}

#[test]
fn a_value_a_return_and_an_error_wait_while_it_is_suspended() {
    #[apply(generator!)]
    fn element() -> impl Generator<Yield = Text, Input = i32, Return = String, Error = Text> {
        let body = {
            finally!({
                yield_!("</p>");
            });
            if yield_!("<p>").is_some() {
                return "early".to_owned();
            }
            "text".to_owned()
        };
        body + "!"
    }

    let mut g = after(1, element());
    assert_eq!([g.resume(), g.resume()], [Yielded("</p>"), Returned("text!".into())]);
    let mut g = after(1, element());
    assert_eq!([g.send(1).unwrap(), g.resume()], [Yielded("</p>"), Returned("early".into())]);
    let mut g = after(1, element());
    assert_eq!([g.throw("first"), g.resume()], [Yielded("</p>"), Raised("first")]);
    let mut g = after(1, element());
    assert_eq!([g.throw("first"), g.throw("second")], [Yielded("</p>"), Raised("second")]);
}

#[test]
fn its_return_replaces_a_return_an_error_or_a_close() {
    #[apply(generator!)]
    fn last_word() -> impl Generator<Yield = i32, Return = Text, Error = Text> {
        finally!({
            return "finally";
        });
        yield_!(1);
        "body"
    }

    assert_eq!(after(1, last_word()).resume(), Returned("finally"));
    assert_eq!(after(1, last_word()).throw("lost"), Returned("finally"));
    assert_eq!(after(1, last_word()).close(), Ok(Some("finally")));
}

#[test]
fn its_error_replaces_what_was_pending_and_outer_cleanups_still_run() {
    #[apply(generator!)]
    fn journal(full: bool) -> impl Generator<Yield = i32, Error = Text> {
        finally!({
            note("unlocked");
        });
        finally!({
            if full {
                raise!("disk full");
            }
        });
        yield_!(1);
    }

    assert_eq!((after(1, journal(false)).close(), &*notes()), (Ok(None), "unlocked"));
    assert_eq!((after(1, journal(true)).close(), &*notes()), (Err(CloseError::Raised("disk full")), "unlocked"));
    assert_eq!((after(1, journal(true)).throw("lost"), &*notes()), (Raised("disk full"), "unlocked"));
    assert_eq!((after(1, journal(true)).resume(), &*notes()), (Raised("disk full"), "unlocked"));
}

#[test]
fn its_break_or_continue_replaces_an_error_or_a_close() {
    #[apply(generator!)]
    fn stubborn() -> impl Generator<Yield = i32, Return = Text, Error = Text> {
        for round in 1.. {
            finally!({
                if round < 3 {
                    continue;
                }
                break;
            });
            yield_!(round);
        }
        "after the loop"
    }

    let mut g = after(1, stubborn());
    assert_eq!((g.throw("lost"), g.close()), (Yielded(2), Err(CloseError::Ignored(3))));
    assert_eq!(g.throw("lost"), Returned("after the loop"));
}

#[test]
fn a_return_hidden_in_a_macro_does_not_skip_it() {
    macro_rules! ensure {
        ($condition:expr, $error:expr) => {
            if !$condition {
                return Err($error);
            }
        };
    }

    #[apply(generator!)]
    fn checked(n: i32) -> impl Iterator<Item = Result<i32, Text>> {
        finally!({
            yield_!(Ok(0));
        });
        ensure!(n > 0, "not positive");
        yield_!(Ok(n));
    }

    assert_eq!(checked(1).collect::<Vec<_>>(), [Ok(1), Ok(0)]);
    assert_eq!(checked(-1).collect::<Vec<_>>(), [Ok(0), Err("not positive")]);
}
