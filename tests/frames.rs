//! A generator's static description and its live frames.

use gen_runtime::inspect::{Frame, Next, Value};
use gen_runtime::{Generator, Step, generator};

fn locals(frame: Frame) -> Vec<String> {
    let mut locals = Vec::new();
    frame.for_each_local(|name, value| locals.push(format!("{name} = {value:?}")));
    locals
}

fn local(generator: &impl Generator, name: &str) -> String {
    format!("{:?}", generator.frame().unwrap().local(name).unwrap())
}

fn chain(generator: &impl Generator) -> Vec<(&'static str, u32)> {
    generator.frame().unwrap().chain().map(|frame| (frame.code().name, frame.state())).collect()
}

const COUNT_LINE: u32 = line!() + 2;
#[generator]
fn count(limit: u32) -> impl Generator<Yield = u32> {
    let mut n = 0;
    while n < limit {
        yield_!(n);
        n += 1;
    }
}

const TWICE_LINE: u32 = line!() + 2;
#[generator]
fn twice(limit: u32) -> impl Generator<Yield = u32> {
    yield_from!(count(limit));
    yield_from!(0..limit);
}

#[test]
fn all_instances_share_one_description() {
    let code = count(1).code().unwrap();
    assert!(std::ptr::eq(code, count(2).code().unwrap()));
    assert_eq!((code.name, code.file, code.variables), ("count", file!(), &["limit", "n"][..]));
    let rows: Vec<_> = code.states.iter().map(|state| (state.line - COUNT_LINE, state.runs)).collect();
    assert_eq!(
        rows,
        [(0, "let mut n = 0\nwhile n < limit\n    yield_!(n)"), (3, "    n += 1\nwhile n < limit\n    yield_!(n)")]
    );
    assert_eq!(code.states[1].next, [Next::Yields { value: "n", state: 1 }, Next::Returns]);
}

#[test]
fn the_frame_follows_the_generator_until_it_finishes() {
    let mut count = count(2);
    let frame = count.frame().unwrap();
    assert_eq!((frame.state(), frame.line()), (0, COUNT_LINE));
    assert_eq!(locals(frame), ["limit = 2"]);
    assert!(frame.local("n").is_none());

    assert_eq!(count.nth(1), Some(1));
    let frame = count.frame().unwrap();
    assert_eq!((frame.state(), frame.line()), (1, COUNT_LINE + 3));
    assert_eq!(locals(frame), ["limit = 2", "n = 1"]);

    assert_eq!(count.next(), None);
    assert!(count.frame().is_none());
    assert_eq!(count.code().unwrap().name, "count");
}

#[test]
fn a_local_needs_no_debug() {
    struct Secret(u8);

    #[generator]
    fn hold<T, U: std::fmt::Debug>(unbounded: T, bounded: U) -> impl Generator<Yield = u8, Return = (T, U)> {
        let secret = Secret(7);
        yield_!(0);
        yield_!(secret.0);
        (unbounded, bounded)
    }

    let mut hold = hold(1_u8, 2_u8);
    hold.next();
    assert!(matches!(hold.frame().unwrap().local("secret"), Some(Value::Opaque(name)) if name.ends_with("Secret")));
    assert_eq!(local(&hold, "unbounded"), "<u8, which has no Debug>");
    assert_eq!(local(&hold, "bounded"), "2");
}

#[test]
fn a_released_local_says_so_and_one_kept_for_its_drop_shows() {
    #[derive(Debug)]
    struct Guard;

    impl Drop for Guard {
        fn drop(&mut self) {}
    }

    #[generator]
    fn measure(text: String, moved: String) -> impl Generator<Yield = usize> {
        let _guard = Guard;
        drop(moved);
        yield_!(text.len());
    }

    let mut measure = measure("abc".to_owned(), String::new());
    measure.next();
    assert_eq!(locals(measure.frame().unwrap()), ["text = <released>", "moved = <released>", "_guard = Guard"]);
}

#[test]
fn keep_locals_releases_nothing_early() {
    #[generator(keep_locals)]
    fn listen() -> impl Generator<Yield = u8, Input = &'static str> {
        let result = yield_!(1);
        assert!(result.is_some());
        yield_!(2);
    }

    let mut listen = listen();
    assert_eq!(listen.resume(), Step::Yielded(1));
    assert_eq!(listen.send("hello"), Ok(Step::Yielded(2)));
    assert_eq!(local(&listen, "result"), r#"Some("hello")"#);
}

#[test]
fn a_name_refers_to_its_latest_declaration() {
    #[generator]
    fn shadow(x: u8) -> impl Generator<Yield = u8> {
        {
            let x = x + 1;
            yield_!(0);
            yield_!(x);
        }
        yield_!(x);
    }

    let mut shadow = shadow(1);
    shadow.next();
    assert_eq!(locals(shadow.frame().unwrap()), ["x = 1", "x = 2"]);
    assert_eq!(local(&shadow, "x"), "2");
    assert_eq!(shadow.code().unwrap().variables, ["x"]);
}

#[test]
fn the_chain_holds_each_delegate_that_is_a_generator() {
    #[generator]
    fn outer() -> impl Generator<Yield = u32> {
        yield_from!(Box::new(twice(1)));
    }

    let mut outer = outer();
    assert_eq!(chain(&outer), [("outer", 0)]);
    outer.next();
    assert_eq!(chain(&outer), [("outer", 1), ("twice", 1), ("count", 1)]);
    outer.next();
    assert_eq!(chain(&outer), [("outer", 1), ("twice", 2)]);
}

#[test]
fn recursion_has_a_frame_for_each_level() {
    #[generator(keep_locals)]
    fn descend(depth: u32) -> impl Generator<Yield = u32> {
        if depth == 0 {
            yield_from!(count(1));
        } else {
            yield_from!(descend(depth - 1));
        }
    }

    let mut descend = descend(2);
    descend.next();
    assert_eq!(chain(&descend), [("descend", 2), ("descend", 2), ("descend", 1), ("count", 1)]);
    let depths: Vec<_> = descend.frame().unwrap().chain().filter_map(|frame| frame.local("depth")).collect();
    assert_eq!(format!("{depths:?}"), "[2, 1, 0]");
}

#[test]
fn a_traceback_prints_the_chain_with_its_locals() {
    let mut twice = twice(3);
    twice.next();
    let (file, outer, inner) = (file!(), TWICE_LINE + 1, COUNT_LINE + 3);
    let expected = format!(
        "Traceback (innermost generator last):
  {file}:{outer}, in twice, state 1
    limit = 3
  {file}:{inner}, in count, state 1
    limit = 3
    n = 0"
    );
    assert_eq!(twice.frame().unwrap().traceback().to_string(), expected);
}

#[test]
fn debug_shows_the_frame() {
    let mut count = count(1);
    count.next();
    assert_eq!(format!("{count:?}"), "count@S1 { limit: 1, n: 0 }");
    count.next();
    assert_eq!(format!("{count:?}"), "count@Done");
}

#[test]
fn a_pinned_generator_has_a_state_and_a_line_but_no_locals() {
    const LINE: u32 = line!() + 2;
    #[generator(pinned)]
    fn lengths(text: String) -> impl Generator<Yield = usize> {
        for word in text.split(' ') {
            yield_!(word.len());
        }
    }

    let mut lengths = lengths("a".to_owned());
    assert_eq!(chain(&lengths), [("lengths", 0)]);
    lengths.next();
    let frame = lengths.frame().unwrap();
    assert_eq!((frame.state(), frame.line(), locals(frame).len()), (1, LINE + 2, 0));
    lengths.next();
    assert!(lengths.frame().is_none());
}

#[test]
fn a_trait_object_has_the_same_frame() {
    let erased: Box<dyn Generator<Yield = u32, Input = (), Return = (), Error = _>> = Box::new(count(4));
    assert_eq!(local(&erased, "limit"), "4");
}

#[test]
fn resuming_a_running_generator_does_not_compile() {
    trybuild::TestCases::new().compile_fail("tests/frames/reentry.rs");
}
