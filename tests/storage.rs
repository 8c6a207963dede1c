//! Where locals live: in a variant, in the frame or in the step closure. None of it may show in what a body does.

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::thread;

use gen_runtime::{Generator, Step, generator};

thread_local!(static DROPPED: RefCell<Vec<&'static str>> = const { RefCell::new(Vec::new()) });

#[derive(Debug, Clone)]
struct Counter(&'static str, u32);

impl Counter {
    fn step(&mut self) -> u32 {
        self.1 += 1;
        self.1
    }
}

impl Drop for Counter {
    fn drop(&mut self) {
        DROPPED.with_borrow_mut(|dropped| dropped.push(self.0));
    }
}

/// `first` and `third` are in the frame, and the others in the variant.
#[generator]
fn interleaved(argument: Counter, fails: bool) -> impl Iterator<Item = u32> + Clone {
    let mut first = Counter("first", 0);
    let _second = Counter("second", 0);
    let mut third = Counter("third", 0);
    let _fourth = Counter("fourth", 0);
    while first.step() < 3 {
        yield_!(third.step() + argument.1);
        assert!(!fails);
    }
}

#[test]
fn the_frame_and_the_variant_drop_their_locals_in_turn() {
    let in_order = ["fourth", "third", "second", "first", "argument"];
    for (resumes, fails, expected) in
        [(0, false, &["argument"][..]), (1, false, &in_order), (3, false, &in_order), (2, true, &in_order)]
    {
        let mut items = interleaved(Counter("argument", 0), fails);
        let outcome = catch_unwind(AssertUnwindSafe(|| (0..resumes).for_each(|_| _ = items.next())));
        assert_eq!(outcome.is_err(), fails);
        drop(items);
        assert_eq!(DROPPED.take(), expected);
    }
}

#[test]
fn a_clone_has_a_frame_of_its_own() {
    let mut items = interleaved(Counter("argument", 10), false);
    assert_eq!(items.next(), Some(11));
    assert!(items.clone().eq([12]) && items.eq([12]));
}

#[test]
fn a_local_leaves_the_frame_to_be_consumed() {
    #[generator]
    fn gathered(stop_at: u32) -> impl Generator<Yield = u32, Return = Option<Counter>> {
        let mut counter = Counter("counter", 0);
        while counter.1 < 2 {
            if counter.step() == stop_at {
                yield_!(0);
                return None;
            }
            yield_!(1);
        }
        Some(counter)
    }

    let mut whole = gathered(9);
    assert!(matches!([(); 3].map(|()| whole.resume()), [_, _, Step::Returned(Some(Counter(_, 2)))]));
    DROPPED.take();
    let mut stopped = gathered(2);
    assert_eq!([stopped.next(), stopped.next()], [Some(1), Some(0)]);
    assert_eq!(format!("{stopped:?}"), r#"gathered@S1 { stop_at: <released>, counter: Counter("counter", 2) }"#);
    assert!(DROPPED.take().is_empty());
    assert_eq!((stopped.next(), DROPPED.take()), (None, vec!["counter"]));
}

#[test]
fn scopes_that_do_not_overlap_share_their_space() {
    #[generator]
    fn in_turn(seed: u8) -> impl Iterator<Item = u8> {
        {
            let mut bytes = [seed; 1000];
            for index in 0..2 {
                bytes[index] += 1;
                yield_!(bytes[index]);
            }
        }
        let mut counter = Counter("counter", 0);
        while counter.step() < 2 {
            let more = [7; 1000];
            yield_!(more[0]);
            yield_!(more[1]);
        }
    }

    assert!(size_of_val(&in_turn(0)) < 1100);
    assert!(in_turn(1).eq([2, 2, 7, 7]));
}

#[test]
fn a_stage_is_no_larger_than_its_upstream_and_its_own_locals() {
    #[generator]
    fn doubled(upstream: impl Iterator<Item = u8>) -> impl Iterator<Item = u8> {
        for byte in upstream {
            yield_!(byte * 2);
        }
    }

    let pipeline = doubled(doubled(doubled([1; 1000].into_iter())));
    assert!(size_of_val(&pipeline) < 1200);
    assert!(pipeline.eq([8; 1000]));
}

#[test]
fn large_arrays_fit_the_stack_of_a_thread_in_a_debug_build() {
    #[generator]
    fn marks() -> impl Iterator<Item = usize> {
        let mut seen = [None; 200_000];
        yield_!(seen.len());
        for index in [3, 3] {
            yield_!(seen[index].map_or(0, usize::from));
            seen[index] = Some(1u8);
        }
    }

    #[generator(pinned)]
    fn pinned() -> impl Iterator<Item = usize> {
        let seen = [0u8; 400_000];
        yield_!(1);
        yield_!(seen.len() + usize::from(seen[7]));
    }

    fn gather(items: impl IntoIterator<Item = usize>) -> Vec<usize> {
        let mut gathered = Vec::new();
        for item in items {
            gathered.push(item);
        }
        gathered
    }

    let thread =
        thread::Builder::new().stack_size(2 << 20).spawn(|| [gather(marks()), gather(pinned())].concat()).unwrap();
    assert_eq!(thread.join().unwrap(), [200_000, 0, 1, 1, 400_000]);
}

#[test]
fn a_recursion_backtracks_over_one_mutable_reference() {
    #[generator]
    fn words(length: usize, word: &mut String) -> impl Generator<Yield = String> {
        if word.len() == length {
            return yield_!(word.clone());
        }
        for letter in ['a', 'b'] {
            word.push(letter);
            yield_from!(words(length, word));
            word.pop();
        }
    }

    struct Path(Vec<u8>);

    impl Path {
        #[generator]
        fn extensions(&mut self, left: u8) -> impl Iterator<Item = Vec<u8>> {
            yield_!(self.0.clone());
            for step in 0..left {
                self.0.push(step);
                yield_from!(self.extensions(left - 1));
                self.0.pop();
            }
        }
    }

    let mut word = String::new();
    let mut all = words(2, &mut word);
    assert_eq!(all.next().unwrap(), "aa");
    assert!(format!("{all:?}").contains("length: 2"));
    assert!(all.eq(["ab", "ba", "bb"]));
    assert!(Path(vec![]).extensions(2).eq([vec![], vec![0], vec![0, 0], vec![1], vec![1, 0]]));
}

#[test]
fn each_level_of_a_recursion_has_its_own_frame() {
    #[generator]
    fn nested(depth: usize) -> impl Iterator<Item = usize> {
        let _before = Counter(["0 before", "1 before"][depth], 0);
        let mut counter = Counter(["0", "1"][depth], 0);
        let own = [depth; 4];
        while counter.step() < 3 {
            if depth == 0 {
                yield_from!(nested(1));
            }
            yield_!(own[3]);
        }
    }

    assert!(nested(0).eq([1, 1, 0, 1, 1, 0]));
    DROPPED.take();
    assert_eq!(nested(0).next(), Some(1));
    assert_eq!(DROPPED.take(), ["1", "1 before", "0", "0 before"]);
}

macro_rules! quoted {
    ($value:expr) => {
        format!("{} = {}", stringify!($value), $value)
    };
}

impl Counter {
    #[generator]
    fn shared(&self) -> impl Iterator<Item = String> {
        yield_!(quoted!(self.1));
    }

    #[generator]
    fn exclusive(&mut self) -> impl Iterator<Item = String> {
        yield_!(quoted!(self.step()));
    }

    #[generator]
    fn owned(mut self) -> impl Iterator<Item = String> {
        let _local = Counter("local", 0);
        yield_!(quoted!(self.step()));
    }
}

#[test]
fn a_macro_can_quote_self() {
    let mut counter = Counter("self", 0);
    assert!(counter.shared().eq(["self.1 = 0"]) && counter.exclusive().eq(["self.step() = 1"]));
    let mut owned = counter.owned();
    assert_eq!([owned.next(), owned.next()], [Some("self.step() = 2".to_owned()), None]);
    assert_eq!(DROPPED.take(), ["local", "self"]);
}

#[test]
fn a_boxed_call_of_a_namesake_is_no_recursion() {
    struct Source;

    impl Source {
        #[generator]
        fn items(n: u32) -> Box<dyn Iterator<Item = u32>> {
            yield_!(n);
            if n > 0 {
                yield_from!(items(n - 1));
            }
        }
    }

    #[generator]
    fn items(n: u32) -> Box<dyn Iterator<Item = u32>> {
        if n > 0 {
            yield_from!(items(n - 1));
        } else {
            yield_!(100);
        }
    }

    assert!(Source::items(1_000_000).eq([1_000_000, 100]));
}

#[test]
fn a_loop_may_put_several_locals_in_the_frame_on_each_turn() {
    #[generator]
    fn sums() -> impl Iterator<Item = u32> {
        for start in 0..2 {
            let mut low = Counter("low", start);
            let mut high = Counter("high", 10);
            let steps = [low.step(), high.step()];
            for index in 0..2 {
                yield_!(low.step() + high.step() + steps[index]);
            }
        }
    }

    assert!(sums().eq([15, 27, 17, 28]));
    assert_eq!(DROPPED.take(), ["high", "low", "high", "low"]);
}

#[test]
fn an_assertion_quotes_an_array_in_the_frame_as_it_was_written() {
    #[generator]
    fn checked() -> impl Iterator<Item = u8> {
        let limits = [3, 4];
        yield_!(1);
        assert!(limits[0] < 3);
    }

    let panic = catch_unwind(|| checked().count()).unwrap_err();
    assert_eq!(panic.downcast_ref(), Some(&"assertion failed: limits[0] < 3"));
}

#[test]
fn a_mutable_reference_that_has_lent_may_point_elsewhere() {
    #[generator]
    fn copied<'a>(mut list: &'a mut Vec<u8>, other: &'a mut Vec<u8>) -> impl Iterator<Item = usize> {
        let items = list.iter();
        list = other;
        for item in items {
            list.push(*item);
            yield_!(list.len());
        }
    }
    assert!(copied(&mut vec![1, 2], &mut vec![0]).eq([2, 3]));
}
