//! What each return type gives the caller, and how a body yields, returns and raises under it.

use std::collections::HashSet;
use std::num::ParseIntError;

use crate::prelude::*;

#[derive(Debug, PartialEq)]
enum Failure {
    Parse,
    Zero,
    Negative,
    Large,
}

impl From<ParseIntError> for Failure {
    fn from(_: ParseIntError) -> Self {
        Self::Parse
    }
}

#[test]
fn each_next_runs_the_code_between_two_yields_and_the_iterator_is_fused() {
    #[apply(generator!)]
    fn my_gen() -> impl Iterator<Item = i32> {
        note("start");
        yield_!(1);
        note("middle");
        yield_!(2);
        note("end");
    }

    let mut g = my_gen();
    for expected in [(Some(1), "start"), (Some(2), "middle"), (None, "end"), (None, "")] {
        assert_eq!((g.next(), &*notes()), expected);
    }
}

#[test]
fn next_and_fold_share_one_pass() {
    #[apply(generator!)]
    fn squares(n: u64) -> impl Iterator<Item = u64> {
        for i in 1..=n {
            yield_!(i * i);
        }
    }

    let mut g = squares(1_000_000);
    assert!(g.by_ref().take(4).eq([1, 4, 9, 16]));
    assert_eq!(g.sum::<u64>(), 333_333_833_333_499_970);
}

#[test]
fn stages_pass_one_item_at_a_time() {
    #[apply(generator!)]
    fn read(text: &str) -> impl Iterator<Item = &str> {
        for word in text.split(' ') {
            note(format!("read {word}"));
            yield_!(word);
        }
    }

    #[apply(generator!)]
    fn unique<'a>(words: impl Iterator<Item = &'a str>) -> impl Iterator<Item = String> {
        let mut seen = HashSet::new();
        for word in words {
            if !seen.contains(word) {
                yield_!(word.to_uppercase());
                seen.insert(word);
            }
        }
    }

    unique(read("a a b")).for_each(note);
    assert_eq!(notes(), "read a, A, read a, read b, B");
}

#[test]
fn an_error_that_leaves_an_iterator_of_results_is_its_last_item() {
    type Parsed<T> = Result<T, Failure>;

    macro_rules! bail {
        ($error:expr) => {
            return Err($error)
        };
    }

    #[apply(generator!)]
    fn numbers(words: [Text; 3]) -> impl Iterator<Item = Parsed<i32>> {
        for word in words {
            match word.parse::<i32>()? {
                0 => raise!(Failure::Zero),
                ..0 => return Err(Failure::Negative),
                100.. => bail!(Failure::Large),
                13 => yield_!(Err(Failure::Large)),
                n => yield_!(Ok(n)),
            }
        }
    }

    for (word, error) in
        [("x", Failure::Parse), ("0", Failure::Zero), ("-1", Failure::Negative), ("100", Failure::Large)]
    {
        assert_eq!(numbers(["1", word, "2"]).collect::<Vec<_>>(), [Ok(1), Err(error)]);
    }
    assert_eq!(numbers(["1", "13", "2"]).collect::<Vec<_>>(), [Ok(1), Err(Failure::Large), Ok(2)]);
}

#[test]
fn a_generator_raises_through_from_and_results_ends_with_the_error() {
    #[apply(generator!)]
    fn inverses(text: Text) -> impl Generator<Yield = i32, Return = Text, Error = Failure> {
        for word in text.split(' ') {
            match word.parse::<i32>() {
                Ok(0) => raise!(Failure::Zero),
                Err(error) if word.is_empty() => raise!(error),
                parsed => yield_!(72 / parsed?),
            }
        }
        "discarded"
    }

    let results = |text| inverses(text).results().collect::<Vec<_>>();
    assert_eq!(results("2 4"), [Ok(36), Ok(18)]);
    assert_eq!(results("3 x 9"), [Ok(24), Err(Failure::Parse)]);
    assert_eq!(results("6 0 1"), [Ok(12), Err(Failure::Zero)]);
    assert_eq!(results(""), [Err(Failure::Parse)]);
}

#[test]
fn question_mark_on_none_finishes_a_generator_with_no_error() {
    #[apply(generator!)]
    fn sums(mut numbers: impl Iterator<Item = i32>) -> impl Iterator<Item = i32> {
        finally!({
            note("finally");
        });
        loop {
            yield_!(numbers.next()? + numbers.next()?);
        }
    }

    assert!(sums(1..6).eq([3, 7]));
    assert_eq!(notes(), "finally");
}

#[test]
fn omitted_types_have_defaults_and_a_generator_with_no_error_is_an_iterator() {
    #[apply(generator!)]
    fn ticks() -> impl Generator {
        let () = yield_!(());
        let () = yield_!(());
    }

    let mut g = after(1, ticks());
    let sent: Result<gen_runtime::Step<(), (), std::convert::Infallible>, NotStarted<()>> = g.send(());
    assert_eq!((sent, g.resume()), (Ok(Yielded(())), Returned(())));
    assert_eq!(ticks().count(), 2);
}

#[test]
fn sent_values_steer_the_body_and_its_tail_is_returned() {
    #[apply(generator!)]
    fn jumping_range(n: i32) -> impl Generator<Yield = i32, Input = i32, Return = i32> {
        let mut index = 0;
        while index < n {
            let jump = yield_!(index);
            index += jump.unwrap_or(1);
        }
        index
    }

    let mut g = jumping_range(5);
    assert_eq!((g.resume(), g.send(2), g.resume()), (Yielded(0), Ok(Yielded(2)), Yielded(3)));
    assert_eq!((g.send(-1), g.send(4)), (Ok(Yielded(2)), Ok(Returned(6))));
}

#[test]
fn methods_and_dyn_traits_are_generators() {
    struct Stack(Vec<i32>);

    impl Stack {
        #[apply(generator!)]
        fn pop_all(&mut self) -> impl Iterator<Item = i32> {
            loop {
                yield_!(self.0.pop()?);
            }
        }

        #[apply(generator!)]
        fn scaled<const N: i32>(self, (low, high): (i32, i32)) -> impl Iterator<Item = i32> + Send {
            for n in self.0 {
                yield_!((n * N).clamp(low, high));
            }
        }
    }

    trait Source {
        fn items(&self) -> Box<dyn Iterator<Item = i32> + '_>;
    }

    impl Source for Stack {
        #[apply(generator!)]
        fn items(&self) -> Box<dyn Iterator<Item = i32> + '_> {
            for n in &self.0 {
                yield_!(*n);
            }
        }
    }

    let mut stack = Stack(vec![1, 2, 3]);
    assert!((&stack as &dyn Source).items().eq([1, 2, 3]));
    assert_eq!(stack.pop_all().next(), Some(3));
    assert!(stack.scaled::<10>((0, 15)).eq([10, 15]));
}
