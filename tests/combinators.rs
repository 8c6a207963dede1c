//! The combinators, over a hand-written generator that notes each signal that reaches it.

mod journal;

use std::collections::VecDeque;
use std::convert::Infallible;
use std::{fmt::Debug, rc::Rc, thread};

use gen_runtime::Step::{self, Exhausted, Raised, Returned, Yielded};
use gen_runtime::{BoxGenerator, CloseError, Generator, NotStarted, Signal, Status, from_iterable, generator};
use journal::{Guard, note, notes, panic_message};

type Text = &'static str;

/// Answers each signal with the next of its steps.
#[derive(Clone)]
struct Script<E> {
    name: Text,
    steps: VecDeque<Step<i32, i32, E>>,
    status: Status,
}

impl<E: Debug> Generator for Script<E> {
    type Yield = i32;
    type Input = i32;
    type Return = i32;
    type Error = E;

    fn advance(&mut self, signal: Signal<i32, E>) -> Step<i32, i32, E> {
        note(format!("{}{signal:?}", self.name).replace('"', ""));
        let step = match (self.status, signal) {
            (Status::Created, Signal::Close) => Exhausted,
            (Status::Created, Signal::Resume) | (Status::Suspended, _) => self.steps.pop_front().unwrap_or(Exhausted),
            (status, signal) => panic!("{signal:?} broke the precondition of `advance` when {status:?}"),
        };
        self.status = if matches!(step, Yielded(_)) { Status::Suspended } else { Status::Finished };
        step
    }

    fn status(&self) -> Status {
        self.status
    }
}

fn named<E, const N: usize>(name: Text, steps: [Step<i32, i32, E>; N]) -> Script<E> {
    notes();
    Script { name, steps: steps.into(), status: Status::Created }
}

fn script<const N: usize>(steps: [Step<i32, i32, Text>; N]) -> Script<Text> {
    named("", steps)
}

fn infallible<const N: usize>(steps: [Step<i32, i32>; N]) -> Script<Infallible> {
    named("", steps)
}

/// Checks that `wrap`, given conversions that change nothing, changes nothing.
#[track_caller]
fn assert_transparent<G: Generator<Yield = i32, Input = i32, Return = i32, Error = Text>>(wrap: fn(Script<Text>) -> G) {
    let mut g = wrap(script([Yielded(1), Yielded(2), Yielded(3), Yielded(4), Returned(5)]));
    assert_eq!((g.send(0), g.status()), (Err(NotStarted(0)), Status::Created));
    assert_eq!([g.resume(), g.send(7).unwrap(), g.throw("e")], [Yielded(1), Yielded(2), Yielded(3)]);
    assert_eq!((g.close(), g.status()), (Err(CloseError::Ignored(4)), Status::Suspended));
    assert_eq!((g.close(), g.status(), g.resume()), (Ok(Some(5)), Status::Finished, Exhausted));
    assert_eq!(notes(), "Resume, Send(7), Throw(e), Close, Close");

    let mut g = wrap(script([Yielded(1)]));
    assert_eq!((g.throw("early"), g.status()), (Raised("early"), Status::Finished));

    for end in [Returned(3), Raised("e")] {
        let (mut g, mut values) = (wrap(script([Yielded(1), Yielded(2), end])), Vec::new());
        assert_eq!((g.run_to_end(&mut |value| values.push(value)), g.status()), (end, Status::Finished));
        assert_eq!((g.run_to_end(&mut |value| values.push(value)), values), (Exhausted, vec![1, 2]));
    }
}

#[test]
fn each_forwards_the_whole_protocol() {
    assert_transparent(|g| g);
    assert_transparent(|g| g.map_yield(|value| value));
    assert_transparent(|g| g.map_input(|input| input));
    assert_transparent(|g| g.map_return(|value| value));
    assert_transparent(|g| g.convert_error(|raised| raised, |thrown| thrown));
    assert_transparent(Generator::boxed);
    assert_transparent(Generator::boxed_local);
    assert_transparent(|g| from_iterable([]).map_input(drop).map_error(|never| match never {}).and_then(|()| g));
}

#[test]
fn the_maps_convert() {
    let mut g = script([Yielded(1), Yielded(2), Yielded(3), Returned(4)])
        .map_yield(|value| value * 10)
        .map_input(|text: Text| text.parse().unwrap())
        .map_return(|value| [value]);
    assert_eq!((g.resume(), g.send("7")), (Yielded(10), Ok(Yielded(20))));
    assert_eq!((g.clone().run_to_end(&mut |value| note(value.to_string()))), Returned([4]));
    assert_eq!(notes(), "Resume, Send(7), Resume, 30, Resume");
    assert_eq!((g.close(), g.close()), (Err(CloseError::Ignored(30)), Ok(Some([4]))));
}

#[test]
fn convert_error_converts_both_ways() {
    let mut g = script([Yielded(1), Raised("four")]).convert_error(str::len, |n| ["zero", "one"][n]).primed();
    assert_eq!((g.throw(1), &*notes()), (Raised(4), "Resume, Throw(one)"));
}

#[test]
fn map_error_answers_a_throw_by_closing() {
    let started = |second, third| script([Yielded(1), second, third]).map_error(str::len).primed();
    assert_eq!(started(Raised("four"), Exhausted).resume(), Raised(4));
    assert_eq!((started(Exhausted, Exhausted).throw(9), &*notes()), (Raised(9), "Resume, Close"));
    assert_eq!(started(Returned(2), Exhausted).throw(9), Raised(9));
    assert_eq!(started(Raised("four"), Exhausted).throw(9), Raised(4));

    let mut g = started(Yielded(2), Exhausted);
    assert_eq!(g.throw(9), Yielded(2));
    assert_eq!(
        [g.clone().resume(), g.clone().run_to_end(&mut drop), g.clone().throw(8)],
        [Raised(9), Raised(9), Raised(8)]
    );
    assert_eq!(g.close(), Ok(None));
}

#[test]
fn an_iterable_is_dropped_as_soon_as_it_ends_or_is_closed() {
    let mut g = from_iterable([1, 2]);
    assert_eq!(g.send(()), Err(NotStarted(())));
    assert_eq!(
        [g.resume(), g.send(()).unwrap(), g.resume(), g.resume()],
        [Yielded(1), Yielded(2), Returned(()), Exhausted]
    );

    let mut g = from_iterable([Guard("a"), Guard("b")]).map_yield(|guard| guard.0);
    assert_eq!((g.resume(), g.close(), &*notes()), (Yielded("a"), Ok(None), "drop a, drop b"));
    assert_eq!(g.run_to_end(&mut drop), Exhausted);

    let mut g = from_iterable((0..3).inspect(|n| assert!(*n > 0, "boom")));
    assert_eq!((&*panic_message(|| g.resume()), g.run_to_end(&mut drop)), ("boom", Exhausted));
}

#[test]
fn and_then_starts_the_second_from_the_return_value_of_the_first() {
    let joined = |end| script([Yielded(1), end]).and_then(|n| named("second ", [Yielded(n), Returned(n + 1)])).primed();
    let mut g = joined(Returned(5));
    assert_eq!([g.send(7), g.send(8)], [Ok(Yielded(5)), Ok(Returned(6))]);
    assert_eq!(notes(), "second Resume, second Send(8)");
    assert_eq!(joined(Returned(5)).throw("caught"), Yielded(5));
    assert_eq!(joined(Returned(5)).run_to_end(&mut drop), Returned(6));

    assert_eq!((joined(Raised("e")).resume(), &*notes()), (Raised("e"), "Resume, Resume"));
    assert_eq!((joined(Returned(5)).close(), &*notes()), (Ok(None), "Resume, Close"));

    let mut g = script([Returned(1)]).and_then(|_| -> Script<Text> { panic!("boom") });
    assert_eq!((&*panic_message(|| g.resume()), g.status()), ("boom", Status::Finished));
}

#[test]
fn primed_runs_a_new_generator_at_once_and_loses_no_ending() {
    let mut g = script([Yielded(1), Yielded(2)]).primed().primed();
    assert_eq!((g.status(), &*notes()), (Status::Suspended, "Resume"));
    assert_eq!(g.send(7), Ok(Yielded(2)));

    let mut g = script([Returned(1)]).primed();
    assert_eq!((g.clone().close(), g.clone().throw("e")), (Ok(Some(1)), Raised("e")));
    assert_eq!((g.send(7), g.status()), (Ok(Returned(1)), Status::Finished));
    assert_eq!(script([Raised("e")]).primed().run_to_end(&mut drop), Raised("e"));
}

#[test]
fn feed_sends_each_value_and_closes_the_consumer_at_the_end() {
    let producer = named("P:", [Yielded(1), Yielded(2), Returned(0)]);
    let mut g = producer.feed(named::<Text, 4>("C:", [Yielded(0), Yielded(10), Yielded(20), Returned(30)]));
    assert_eq!((g.status(), &*notes()), (Status::Created, ""));
    assert_eq!([g.resume(), g.send(7).unwrap(), g.resume()], [Yielded(10), Yielded(20), Returned(Some(30))]);
    assert_eq!(notes(), "C:Resume, P:Resume, C:Send(1), P:Send(7), C:Send(2), P:Resume, C:Close");
}

#[test]
fn feed_passes_on_what_the_consumer_yields_while_it_is_closed() {
    let mut g = named::<Text, 1>("P:", [Returned(0)]).feed(named("C:", [Yielded(0), Yielded(1), Yielded(2)]));
    assert_eq!([g.resume(), g.resume(), g.resume()], [Yielded(1), Yielded(2), Returned(None)]);
    assert_eq!(notes(), "C:Resume, P:Resume, C:Close, C:Resume, C:Resume");
}

#[test]
fn feed_throws_the_error_of_the_producer_to_the_consumer() {
    let fed = |answer| named("P:", [Yielded(1), Raised("p")]).feed(named("C:", [Yielded(0), Yielded(1), answer]));
    assert_eq!(fed(Raised("c")).results().collect::<Vec<_>>(), [Ok(1), Err("c")]);

    let mut g = fed(Yielded(2)).primed();
    assert_eq!([g.throw("e"), g.resume()], [Yielded(2), Returned(None)]);
    assert_eq!(notes(), "C:Resume, P:Resume, C:Send(1), P:Throw(e), C:Throw(p), C:Close");
}

#[test]
fn feed_closes_the_producer_when_the_consumer_ends_first() {
    let fed = |closed| named("P:", [Yielded(1), closed]).feed(named("C:", [Yielded(0), Returned(5)]));
    assert_eq!((fed(Exhausted).resume(), &*notes()), (Returned(Some(5)), "C:Resume, P:Resume, C:Send(1), P:Close"));
    assert_eq!(fed(Raised("p")).resume(), Raised("p"));
}

#[test]
fn closing_a_feed_closes_both() {
    let fed = || named::<Text, 1>("P:", [Yielded(1)]).feed(named("C:", [Yielded(0), Yielded(1)]));
    assert_eq!((fed().close(), &*notes()), (Ok(None), "C:Close, P:Close"));
    assert_eq!((fed().primed().close(), &*notes()), (Ok(None), "C:Resume, P:Resume, C:Send(1), P:Close, C:Close"));
}

#[test]
fn results_ends_with_the_error_by_next_and_by_fold() {
    for (end, expected) in [(Raised("e"), vec![Ok(1), Err("e")]), (Returned(2), vec![Ok(1)])] {
        let mut folded = Vec::new();
        script([Yielded(1), end]).results().for_each(|item| folded.push(item));
        assert_eq!(folded, expected);
        assert!(script([Yielded(1), end]).results().eq(expected));
    }
}

#[test]
fn each_is_an_iterator_when_it_has_no_error() {
    let two = || infallible([Yielded(1), Yielded(2), Returned(3)]);
    assert!(two().map_yield(|n| -n).eq([-1, -2]));
    assert!(two().map_input(|()| 0).eq([1, 2]));
    assert!(two().map_return(drop).eq([1, 2]));
    assert!(two().map_error(|never| never).eq([1, 2]));
    assert!(two().convert_error(|never| never, |never| never).eq([1, 2]));
    assert!(two().and_then(|n| infallible([Yielded(n)])).eq([1, 2, 3]));
    assert!(two().primed().eq([2]));
    assert!(two().feed(two()).eq([2]));
    assert!(two().boxed().eq([1, 2]));
    assert!(two().boxed_local().eq([1, 2]));
    assert_eq!(from_iterable(1..5).map_yield(|n| n * 2).sum::<i32>(), 20);
}

#[test]
fn boxes_hold_different_generators_with_and_without_send() {
    let boxes: Vec<BoxGenerator<i32>> = vec![from_iterable([1]).boxed(), from_iterable(2..4).boxed()];
    assert_eq!(thread::spawn(|| boxes.into_iter().flatten().sum::<i32>()).join().unwrap(), 6);

    let local = Rc::new(5);
    assert!(from_iterable([1]).map_yield(|n| n + *local).boxed_local().eq([6]));
}

#[generator]
fn counter(from: i32) -> impl Generator<Yield = i32, Input = i32> + Send + Debug {
    yield_!(from);
    yield_!(from + 1);
}

#[test]
fn each_shows_the_frame_inside_it() {
    let mut g = counter(5).map_yield(|n| n).map_input(|n| n).map_return(drop).map_error(|never| never).primed().boxed();
    assert_eq!(format!("{g:?}"), format!("{:?}", counter(5).primed()));
    assert_eq!((g.code().unwrap().name, g.frame().unwrap().state()), ("counter", 1));
    assert_eq!((g.close(), &*format!("{g:?}")), (Ok(None), "counter@Done"));

    let mut g = counter(1).and_then(|()| counter(7));
    let states: Vec<_> = (0..5).map(|_| (g.next(), g.frame().map(|frame| frame.state()))).collect();
    assert_eq!(states, [(Some(1), Some(1)), (Some(2), Some(2)), (Some(7), Some(1)), (Some(8), Some(2)), (None, None)]);

    assert_eq!(from_iterable([1]).feed(counter(0)).primed().frame().unwrap().state(), 2);
    assert_eq!(format!("{:?}", script([]).boxed_local()), "<generator>@Created");
}

#[test]
fn combinators_and_hand_written_generators_are_delegates() {
    #[generator]
    fn parent() -> impl Generator<Yield = i32, Input = Text, Return = i32, Error = Text> {
        yield_from!(script([Yielded(1), Yielded(2), Returned(3)]).map_input(|text: Text| text.parse().unwrap()))
    }

    let mut g = parent();
    assert_eq!([g.resume(), g.send("7").unwrap(), g.throw("e")], [Yielded(1), Yielded(2), Returned(3)]);
    assert_eq!(notes(), "Resume, Send(7), Throw(e)");
}
