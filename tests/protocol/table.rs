//! Each call, on a new, a suspended and a finished generator.

use crate::prelude::*;

/// Notes all that reaches it. It returns at a sent 0, and panics at a sent -1.
#[apply(generator!)]
fn probe(_first: Guard, _second: Guard) -> impl Generator<Yield = i32, Input = i32, Return = Text, Error = Text> {
    note("start");
    let _local = Guard("local");
    finally!({
        note("finally");
    });
    let mut count = 0;
    loop {
        count += 1;
        match yield_!(count) {
            Some(0) => return "over",
            Some(-1) => panic!("boom"),
            sent => note(format!("{sent:?}")),
        }
    }
}

fn new_probe() -> impl Generator<Yield = i32, Input = i32, Return = Text, Error = Text> {
    probe(Guard("first"), Guard("second"))
}

const ARGUMENTS: Text = "drop second, drop first";
const UNWOUND: Text = "finally, drop local, drop second, drop first";

/// Checks the whole column for a finished generator.
#[track_caller]
fn assert_finished(mut g: impl Generator<Yield = i32, Input = i32, Return = Text, Error = Text>) {
    assert_eq!(g.status(), Status::Finished);
    assert_eq!(g.resume(), Exhausted);
    assert_eq!(g.send(1), Ok(Exhausted));
    assert_eq!(g.throw("late"), Raised("late"));
    assert_eq!(g.close(), Ok(None));
    assert_eq!(g.run_to_end(&mut |_| note("yielded")), Exhausted);
    assert_eq!(g.status(), Status::Finished);
    drop(g);
    assert_eq!(notes(), "");
}

#[test]
fn the_call_runs_nothing_and_resume_runs_to_the_first_yield() {
    let mut g = new_probe();
    assert_eq!((g.status(), &*notes()), (Status::Created, ""));
    assert_eq!((g.resume(), &*notes()), (Yielded(1), "start"));
    assert_eq!(g.status(), Status::Suspended);
}

#[test]
fn send_to_a_new_generator_hands_the_value_back() {
    let mut g = new_probe();
    assert_eq!((g.send(7), g.send(8)), (Err(NotStarted(7)), Err(NotStarted(8))));
    assert_eq!((g.status(), &*notes()), (Status::Created, ""));
    assert_eq!(g.resume(), Yielded(1));
}

#[test]
fn throw_close_and_drop_on_a_new_generator_only_drop_the_arguments() {
    let mut g = new_probe();
    assert_eq!((g.throw("early"), &*notes()), (Raised("early"), ARGUMENTS));
    assert_finished(g);

    let mut g = new_probe();
    assert_eq!((g.close(), &*notes()), (Ok(None), ARGUMENTS));
    assert_finished(g);

    drop(new_probe());
    assert_eq!(notes(), ARGUMENTS);
}

#[test]
fn a_yield_gives_none_after_resume_and_some_after_send() {
    let mut g = after(1, new_probe());
    assert_eq!((g.resume(), g.send(5), g.resume()), (Yielded(2), Ok(Yielded(3)), Yielded(4)));
    assert_eq!(notes(), "None, Some(5), None");
}

#[test]
fn the_return_value_comes_once() {
    let mut g = after(1, new_probe());
    assert_eq!((g.send(0), &*notes()), (Ok(Returned("over")), UNWOUND));
    assert_finished(g);
}

#[test]
fn throw_close_and_drop_unwind_from_the_yield() {
    let mut g = after(1, new_probe());
    assert_eq!((g.throw("stop"), &*notes()), (Raised("stop"), UNWOUND));
    assert_finished(g);

    let mut g = after(1, new_probe());
    assert_eq!((g.close(), &*notes()), (Ok(None), UNWOUND));
    assert_finished(g);

    drop(after(1, new_probe()));
    assert_eq!(notes(), UNWOUND);
}

#[test]
fn a_panic_runs_only_destructors_and_finishes_the_generator() {
    let mut g = after(1, new_probe());
    assert_eq!(panic_message(|| g.send(-1)), "boom");
    assert_eq!(notes(), "drop local, drop second, drop first");
    assert_finished(g);
}

#[test]
fn a_body_with_no_handler_is_thrown_to_and_closed() {
    #[apply(generator!)]
    fn bare(_argument: Guard) -> impl Generator<Yield = i32, Input = i32, Return = Text, Error = Text> {
        let _local = Guard("local");
        yield_!(1);
        "over"
    }

    let mut g = after(1, bare(Guard("argument")));
    assert_eq!((g.throw("stop"), &*notes()), (Raised("stop"), "drop local, drop argument"));
    assert_finished(g);

    let mut g = after(1, bare(Guard("argument")));
    assert_eq!((g.close(), &*notes()), (Ok(None), "drop local, drop argument"));
    assert_finished(g);
}

#[derive(Clone, Copy)]
enum Reply {
    Return,
    Raise,
    Yield,
}

#[apply(generator!)]
fn answers_close(reply: Reply) -> impl Generator<Yield = i32, Input = i32, Return = Text, Error = Text> {
    let _local = Guard("local");
    finally!({
        note("finally");
    });
    if catch_exit!({ yield_!(1) }).is_err() {
        note("caught");
        match reply {
            Reply::Return => return "instead",
            Reply::Raise => raise!("refused"),
            Reply::Yield => {}
        }
    }
    let sent = yield_!(2);
    note(format!("{sent:?}"));
    "end"
}

#[test]
fn close_gives_what_the_body_returns_or_raises_instead() {
    for (reply, closed) in [(Reply::Return, Ok(Some("instead"))), (Reply::Raise, Err(CloseError::Raised("refused")))] {
        let mut g = after(1, answers_close(reply));
        assert_eq!((g.close(), &*notes()), (closed, "caught, finally, drop local"));
        assert_finished(g);

        drop(after(1, answers_close(reply)));
        assert_eq!(notes(), "caught, finally, drop local");
    }
}

#[test]
fn a_body_that_catches_the_close_and_yields_can_be_used_or_closed_again() {
    let mut g = after(1, answers_close(Reply::Yield));
    assert_eq!((g.close(), g.status()), (Err(CloseError::Ignored(2)), Status::Suspended));
    assert_eq!((g.send(5), &*notes()), (Ok(Returned("end")), "caught, Some(5), finally, drop local"));

    let mut g = after(1, answers_close(Reply::Yield));
    assert_eq!((g.close(), g.close()), (Err(CloseError::Ignored(2)), Ok(None)));
    assert_eq!(notes(), "caught, finally, drop local");
}

#[test]
fn drop_closes_once_and_then_runs_only_destructors() {
    drop(after(1, answers_close(Reply::Yield)));
    assert_eq!(notes(), "caught, drop local");
}

#[test]
fn the_call_that_completes_an_ignored_close_finds_the_generator_exhausted() {
    #[apply(generator!)]
    fn element() -> impl Generator<Yield = i32, Input = i32, Return = Text, Error = Text> {
        finally!({
            note("flushed");
        });
        finally!({
            let sent = yield_!(2);
            note(format!("{sent:?}"));
        });
        yield_!(1);
        "end"
    }

    let [mut resumed, mut sent_to, mut closed] = [(); 3].map(|()| after(1, element()));
    for g in [&mut resumed, &mut sent_to, &mut closed] {
        assert_eq!((g.close(), g.status()), (Err(CloseError::Ignored(2)), Status::Suspended));
    }
    assert_eq!((resumed.resume(), &*notes()), (Exhausted, "None, flushed"));
    assert_eq!((sent_to.send(4), &*notes()), (Ok(Exhausted), "Some(4), flushed"));
    assert_eq!((closed.close(), &*notes()), (Ok(None), "flushed"));
    [resumed, sent_to, closed].into_iter().for_each(assert_finished);
}

#[test]
fn references_boxes_and_trait_objects_are_generators() {
    type Probe<'a> = dyn Generator<Yield = i32, Input = i32, Return = Text, Error = Text> + 'a;

    fn drive(mut g: impl Generator<Yield = i32, Input = i32, Return = Text, Error = Text>) {
        assert_eq!((g.send(1), g.resume(), g.send(2)), (Err(NotStarted(1)), Yielded(1), Ok(Yielded(2))));
        assert_eq!((g.throw("stop"), notes()), (Raised("stop"), format!("start, Some(2), {UNWOUND}")));
        assert_finished(g);
    }

    drive(&mut new_probe());
    drive(&mut new_probe() as &mut Probe);
    drive(Box::new(new_probe()));
    drive(Box::new(new_probe()) as Box<Probe>);
}

#[test]
fn two_generators_of_one_function_share_nothing() {
    let (mut ahead, mut behind) = (after(3, new_probe()), new_probe());
    assert_eq!((ahead.resume(), behind.resume(), ahead.resume()), (Yielded(4), Yielded(1), Yielded(5)));
}
