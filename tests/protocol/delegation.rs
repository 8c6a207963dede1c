//! `yield_from!` as a two-way channel.

use crate::prelude::*;

#[test]
fn delegates_run_in_call_order_and_give_their_return_values() {
    #[apply(generator!)]
    fn word(letters: i32) -> impl Generator<Yield = i32, Return = i32> {
        note("word");
        yield_from!(0..letters);
        letters
    }

    #[apply(generator!)]
    fn line() -> impl Generator<Yield = i32, Return = String> {
        let first = yield_from!(word(2));
        let empty = yield_from!(word(0));
        yield_!(50);
        format!("{first}+{empty}")
    }

    #[apply(generator!)]
    fn page() -> impl Generator<Yield = i32, Return = String> {
        yield_!(100);
        yield_from!(line()) + "!"
    }

    // The switch from stepping to a plain loop may come at any yield.
    for stepped in 0..=4 {
        let mut g = page();
        g.by_ref().take(stepped).for_each(|n| note(n.to_string()));
        assert_eq!(g.run_to_end(&mut |n| note(n.to_string())), Returned("2+0!".into()));
        assert_eq!(notes(), "100, word, 0, 1, word, 50");
    }
}

#[test]
fn any_iterable_is_a_delegate_and_its_errors_are_only_items() {
    #[apply(generator!)]
    fn concat<T, I: IntoIterator<Item = T>>(parts: Vec<I>) -> impl Iterator<Item = T> {
        for part in parts {
            yield_from!(part);
        }
    }

    #[apply(generator!)]
    fn results() -> impl Iterator<Item = Result<i32, Text>> {
        let caught = try_!({ yield_from!([Ok(1), Err("item"), Ok(2)]) });
        yield_!(caught.map(|()| 3));
    }

    assert!(concat(vec![0..3, 5..5, 7..9]).eq([0, 1, 2, 7, 8]));
    assert!(concat(vec![concat(vec![[1], [2]]), concat(vec![[3]])]).eq([1, 2, 3]));
    assert!(results().eq([Ok(1), Err("item"), Ok(2), Ok(3)]));
}

#[test]
fn an_iterable_ignores_a_send_and_is_dropped_by_a_throw_or_a_close() {
    #[apply(generator!)]
    fn guards() -> impl Generator<Yield = Text, Input = i32, Return = Result<(), Text>, Error = Text> {
        finally!({
            note("finally");
        });
        try_!({ yield_from!([Guard("a"), Guard("b")].into_iter().map(|guard| guard.0)) })
    }

    assert_eq!(after(1, guards()).send(1), Ok(Yielded("b")));
    assert_eq!((after(1, guards()).throw("e"), &*notes()), (Returned(Err("e")), "drop b, finally"));
    assert_eq!((after(1, guards()).close(), &*notes()), (Ok(None), "drop b, finally"));
}

#[apply(generator!)]
fn ask(question: Text) -> impl Generator<Yield = Text, Input = i32, Return = Option<i32>> {
    yield_!(question)
}

#[test]
fn sent_values_reach_the_delegate_and_one_with_no_input_is_resumed() {
    #[apply(generator!)]
    fn notice() -> impl Generator<Yield = Text> {
        yield_!("wait");
    }

    #[apply(generator!)]
    fn form() -> impl Generator<Yield = Text, Input = i32, Return = [Option<i32>; 2]> {
        let width = yield_from!(ask("width"));
        yield_from!(notice());
        [width, yield_from!(ask("height"))]
    }

    let mut g = after(1, form());
    assert_eq!([g.send(6), g.send(100)], [Ok(Yielded("wait")), Ok(Yielded("height"))]);
    assert_eq!(g.resume(), Returned([Some(6), None]));
}

#[test]
fn a_parent_with_no_input_only_resumes() {
    #[apply(generator!)]
    fn deaf() -> impl Generator<Yield = Text, Return = Option<i32>> {
        yield_from!(ask("anyone?"))
    }

    assert_eq!(after(1, deaf()).send(()), Ok(Returned(None)));
}

#[test]
fn a_throw_goes_to_the_delegate_first() {
    #[apply(generator!)]
    fn worker() -> impl Generator<Yield = i32, Return = i32, Error = Text> {
        finally!({
            note("worker left");
        });
        if let Err(error) = try_!({ yield_!(1) }) {
            if error == "quit" {
                return 0;
            }
            yield_!(2);
        }
        5
    }

    #[apply(generator!)]
    fn boss() -> impl Generator<Yield = i32, Return = Result<i32, Text>, Error = Text> {
        finally!({
            note("boss left");
        });
        try_!({ yield_from!(worker()) })
    }

    let mut g = after(1, boss());
    assert_eq!([g.throw("jam"), g.resume()], [Yielded(2), Returned(Ok(5))]);
    assert_eq!(after(1, boss()).throw("quit"), Returned(Ok(0)));
    let mut g = after(1, boss());
    assert_eq!([g.throw("jam"), g.throw("fire")], [Yielded(2), Returned(Err("fire"))]);
    assert_eq!(notes(), "worker left, boss left");
}

#[derive(Debug, PartialEq)]
enum Trip {
    Engine(Text),
    Cancelled,
}

impl From<Text> for Trip {
    fn from(error: Text) -> Self {
        Self::Engine(error)
    }
}

#[apply(generator!)]
fn drive(overheats: bool) -> impl Generator<Yield = i32, Error = Text> {
    finally!({
        note("engine off");
        if overheats {
            raise!("overheated");
        }
    });
    if try_!({ yield_!(2) }).is_ok() {
        raise!("stalled");
    }
}

#[test]
fn a_delegate_with_another_error_or_none_is_closed_by_a_throw() {
    #[apply(generator!)]
    fn walk() -> impl Generator<Yield = i32> {
        finally!({
            note("shoes off");
        });
        yield_!(1);
    }

    #[apply(generator!)]
    fn commute(overheats: bool) -> impl Generator<Yield = i32, Return = Result<(), Trip>, Error = Trip> {
        try_!({
            yield_from!(walk());
            yield_from!(drive(overheats));
        })
    }

    let cancel = |yields, overheats| after(yields, commute(overheats)).throw(Trip::Cancelled);
    assert_eq!((cancel(1, false), &*notes()), (Returned(Err(Trip::Cancelled)), "shoes off"));
    assert_eq!((cancel(2, false), &*notes()), (Returned(Err(Trip::Cancelled)), "engine off"));
    assert_eq!(cancel(2, true), Returned(Err(Trip::Engine("overheated"))));
    assert_eq!(after(2, commute(false)).resume(), Returned(Err(Trip::Engine("stalled"))));
}

#[test]
fn whether_the_errors_are_the_same_is_judged_on_the_generic_signature() {
    #[apply(generator!)]
    fn generic<E: From<Text>>() -> impl Generator<Yield = i32, Error = E> {
        yield_from!(drive(false));
    }

    // Had the throw reached `drive`, that would have caught it and returned.
    assert_eq!(after(1, generic::<Text>()).throw("thrown"), Raised("thrown"));
}

#[test]
fn a_close_or_a_drop_unwinds_from_the_innermost_delegate_out() {
    #[apply(generator!)]
    fn wire() -> impl Generator<Yield = i32> {
        finally!({
            note("wire");
        });
        yield_!(1);
    }

    #[apply(generator!)]
    fn link() -> impl Generator<Yield = i32> {
        if catch_exit!({ yield_from!(wire()) }).is_err() {
            note("link");
            raise!(GeneratorExit);
        }
    }

    #[apply(generator!)]
    fn tunnel() -> impl Generator<Yield = i32> {
        let _local = Guard("tunnel");
        yield_from!(link());
        note("not reached");
    }

    #[apply(generator!)]
    fn call() -> impl Generator<Yield = i32> {
        finally!({
            note("call");
        });
        yield_from!(tunnel());
    }

    assert_eq!((after(1, call()).close(), &*notes()), (Ok(None), "wire, link, drop tunnel, call"));
    drop(after(1, call()));
    assert_eq!(notes(), "wire, link, drop tunnel, call");
}

#[apply(generator!)]
fn parent<R>(
    delegate: impl Generator<Yield = i32, Return = R, Error = Text>,
) -> impl Generator<Yield = i32, Return = R, Error = Trip> {
    finally!({
        note("parent");
    });
    yield_from!(delegate)
}

#[test]
fn a_delegate_that_yields_while_being_closed_keeps_both_suspended() {
    #[apply(generator!)]
    fn lingering() -> impl Generator<Yield = i32, Error = Text> {
        finally!({
            yield_!(2);
            note("delegate");
        });
        yield_!(1);
    }

    let mut g = after(1, parent(lingering()));
    assert_eq!((g.close(), g.status(), &*notes()), (Err(CloseError::Ignored(2)), Status::Suspended, ""));
    assert_eq!((g.resume(), &*notes()), (Exhausted, "delegate, parent"));

    let mut g = after(1, parent(lingering()));
    assert_eq!([g.throw(Trip::Cancelled), g.resume()], [Yielded(2), Raised(Trip::Cancelled)]);
    assert_eq!(notes(), "delegate, parent");
}

#[test]
fn what_a_delegate_returns_while_being_closed_is_discarded_and_what_it_raises_is_not() {
    #[apply(generator!)]
    fn answering() -> impl Generator<Yield = i32, Return = bool, Error = Text> {
        catch_exit!({ yield_!(1) }).is_err()
    }

    assert_eq!(after(1, answering()).close(), Ok(Some(true)));
    assert_eq!(after(1, parent(answering())).close(), Ok(None));
    assert_eq!(after(1, parent(drive(true))).close(), Err(CloseError::Raised(Trip::Engine("overheated"))));
}

#[test]
fn a_finished_delegate_gives_unit_or_panics() {
    #[apply(generator!)]
    fn unit(
        delegate: impl Generator<Yield = i32, Return = (), Error = Text>,
    ) -> impl Generator<Yield = i32, Error = Text> {
        yield_from!(delegate);
        yield_!(3);
    }

    #[apply(generator!)]
    fn valued() -> impl Generator<Yield = Text, Input = i32, Return = Option<i32>> {
        let mut spent = ask("once");
        assert_eq!(spent.close(), Ok(None));
        yield_from!(spent)
    }

    let mut spent = drive(false);
    assert_eq!(spent.close(), Ok(None));
    assert_eq!(unit(spent).resume(), Yielded(3));
    assert!(panic_message(|| valued().resume()).contains("already finished"));
}

#[test]
fn a_started_or_borrowed_delegate_goes_on_from_where_it_stands() {
    let mut delegate = after(1, drive(false));
    assert_eq!(parent(&mut delegate).resume(), Raised(Trip::Engine("stalled")));

    let mut delegate = drive(false);
    drop(after(1, parent(&mut delegate)));
    assert_eq!((delegate.status(), &*notes()), (Status::Finished, "engine off, parent"));
}

#[test]
fn a_panic_in_a_delegate_finishes_its_parent() {
    #[apply(generator!)]
    fn panics() -> impl Generator<Yield = i32, Input = i32, Error = Text> {
        let _local = Guard("local");
        yield_!(1).expect("boom");
    }

    let mut g = after(1, parent(panics()));
    assert_eq!((&*panic_message(|| g.resume()), &*notes()), ("boom", "drop local"));
    assert_eq!((g.status(), g.resume()), (Status::Finished, Exhausted));
}
