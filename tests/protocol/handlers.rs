//! `try_!`, `catch_exit!` and `raise!`.

use std::num::ParseIntError;

use crate::prelude::*;

#[test]
fn a_caught_throw_runs_on_to_the_next_yield() {
    #[apply(generator!)]
    fn retry() -> impl Generator<Yield = i32, Return = i32, Error = Text> {
        let mut failures = 0;
        for page in 1..=2 {
            while let Err(error) = try_!({ yield_!(page * 10 + failures) }) {
                note(error);
                failures += 1;
            }
        }
        failures
    }

    let mut g = after(1, retry());
    assert_eq!(
        [g.throw("a"), g.throw("b"), g.resume(), g.resume()],
        [Yielded(11), Yielded(12), Yielded(22), Returned(2)]
    );
    assert_eq!(notes(), "a, b");
}

#[test]
fn a_throw_reaches_only_the_handler_around_its_yield() {
    #[apply(generator!)]
    fn gaps() -> impl Generator<Yield = i32, Error = Text> {
        if try_!({ yield_!(1) }).is_err() {
            note("first");
        }
        yield_!(2);
        if try_!({ yield_!(3) }).is_err() {
            note("second");
        }
    }

    for (yields, step, caught) in [(1, Yielded(2), "first"), (2, Raised("e"), ""), (3, Returned(()), "second")] {
        assert_eq!((after(yields, gaps()).throw("e"), &*notes()), (step, caught));
    }
}

#[test]
fn the_ok_arm_gets_the_value_and_is_not_protected() {
    #[apply(generator!)]
    fn confirm() -> impl Generator<Yield = i32, Input = i32, Return = Text, Error = Text> {
        match try_!({ yield_!(0).unwrap_or(1) * 2 }) {
            Ok(doubled) => {
                yield_!(doubled);
                "confirmed"
            }
            Err(error) => error,
        }
    }

    let mut g = after(1, confirm());
    assert_eq!((g.send(21), g.resume()), (Ok(Yielded(42)), Returned("confirmed")));
    assert_eq!(after(1, confirm()).throw("inside"), Returned("inside"));
    assert_eq!(after(2, confirm()).throw("outside"), Raised("outside"));
}

#[test]
fn a_handler_keeps_its_error_across_a_yield_and_raises_it_again() {
    #[apply(generator!)]
    fn escalate() -> impl Generator<Yield = Text, Error = Text> {
        let outer = try_!({
            if let Err(error) = try_!({ yield_!("work") }) {
                yield_!("clerk");
                raise!(error);
            }
        });
        if let Err(error) = outer {
            yield_!("manager");
            raise!(error);
        }
    }

    let mut g = after(1, escalate());
    assert_eq!([g.throw("a"), g.resume(), g.resume()], [Yielded("clerk"), Yielded("manager"), Raised("a")]);
    let mut g = after(1, escalate());
    assert_eq!([g.throw("a"), g.throw("b"), g.resume()], [Yielded("clerk"), Yielded("manager"), Raised("b")]);
    assert_eq!(after(1, escalate()).resume(), Returned(()));
}

#[test]
fn try_catches_every_way_of_raising_after_dropping_the_locals_of_its_block() {
    macro_rules! bail {
        ($error:expr) => {
            return Err($error.into())
        };
    }

    #[apply(generator!)]
    fn raising() -> impl Iterator<Item = Result<String, String>> {
        for way in 0..4 {
            let caught = try_!({
                let _local = Guard("local");
                match way {
                    0 => Err::<(), _>("question mark")?,
                    1 => raise!("raise"),
                    2 => bail!("macro"),
                    _ => {}
                }
                "nothing".to_owned()
            });
            yield_!(Ok(format!("{}: {caught:?}", notes())));
        }
    }

    let expected = [r#"Err("question mark")"#, r#"Err("raise")"#, r#"Err("macro")"#, r#"Ok("nothing")"#];
    assert_eq!(raising().collect::<Vec<_>>(), expected.map(|caught| Ok(format!("drop local: {caught}"))));
}

#[test]
fn jumps_pass_through_try_and_catch_exit() {
    #[apply(generator!)]
    fn jumps(last: i32) -> impl Generator<Yield = i32, Return = Text, Error = Text> {
        for n in 0..9 {
            let caught = try_!({
                catch_exit!({
                    yield_!(n);
                    match n {
                        0 => continue,
                        2 if last == 2 => return "return",
                        3 => break,
                        _ => n,
                    }
                })
            });
            note(format!("{caught:?}"));
        }
        "break"
    }

    assert_eq!((jumps(2).run_to_end(&mut drop), &*notes()), (Returned("return"), "Ok(Ok(1))"));
    assert_eq!((jumps(3).run_to_end(&mut drop), &*notes()), (Returned("break"), "Ok(Ok(1)), Ok(Ok(2))"));
}

#[test]
fn a_typed_try_works_in_a_generator_with_no_error() {
    #[apply(generator!)]
    fn numbers(text: Text) -> impl Iterator<Item = i32> {
        for word in text.split(' ') {
            if try_!(ParseIntError, { yield_!(word.parse()?) }).is_err() {
                yield_!(-1);
            }
        }
    }

    assert!(numbers("1 two 3").eq([1, -1, 3]));
}

#[test]
fn a_typed_try_lets_a_thrown_error_pass_even_if_it_has_that_type() {
    #[apply(generator!)]
    fn own_errors() -> impl Generator<Yield = i32, Return = Text, Error = Text> {
        let caught = try_!(Text, {
            yield_!(1);
            Err::<(), _>("own")?;
        });
        caught.unwrap_err()
    }

    assert_eq!(after(1, own_errors()).resume(), Returned("own"));
    assert_eq!(after(1, own_errors()).throw("thrown"), Raised("thrown"));
}

#[test]
fn try_lets_a_close_pass_and_catch_exit_lets_an_error_pass() {
    #[apply(generator!)]
    fn sorter() -> impl Generator<Yield = i32, Return = Result<(), Text>, Error = Text> {
        try_!({
            let exit = catch_exit!({ yield_!(1) });
            note(format!("{exit:?}"));
            yield_!(2);
        })
    }

    assert_eq!((after(1, sorter()).throw("oops"), &*notes()), (Returned(Err("oops")), ""));
    assert_eq!((after(1, sorter()).resume(), &*notes()), (Yielded(2), "Ok(())"));
    assert_eq!(after(2, sorter()).close(), Ok(None));
}

#[test]
fn raising_generator_exit_goes_on_closing_to_the_next_catch_exit() {
    #[apply(generator!)]
    fn polite(answers: bool) -> impl Generator<Yield = i32, Return = i32, Error = Text> {
        let outer = catch_exit!({
            let inner = try_!({
                if let Err(GeneratorExit) = catch_exit!({ yield_!(1) }) {
                    note("inner");
                    raise!(GeneratorExit);
                }
            });
            note(format!("{inner:?}"));
        });
        if outer.is_err() {
            note("outer");
            if !answers {
                raise!(GeneratorExit);
            }
        }
        7
    }

    assert_eq!((after(1, polite(false)).close(), &*notes()), (Ok(None), "inner, outer"));
    assert_eq!((after(1, polite(true)).close(), &*notes()), (Ok(Some(7)), "inner, outer"));
}

#[test]
fn raising_generator_exit_starts_a_close() {
    #[apply(generator!)]
    fn quits(early: bool) -> impl Generator<Yield = i32, Return = i32> {
        finally!({
            note("finally");
        });
        yield_!(1);
        if early {
            raise!(GeneratorExit);
        }
        2
    }

    let mut g = after(1, quits(true));
    assert_eq!((g.resume(), g.status(), &*notes()), (Exhausted, Status::Finished, "finally"));
}

#[test]
fn a_panic_is_not_caught() {
    #[apply(generator!)]
    fn panics() -> impl Generator<Yield = i32, Input = i32, Error = Text> {
        let caught = try_!({ catch_exit!({ yield_!(1).expect("boom") }) });
        note(format!("{caught:?}"));
    }

    assert_eq!((&*panic_message(|| after(2, panics())), &*notes()), ("boom", ""));
}
