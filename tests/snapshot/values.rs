//! The kinds of value that a state can hold, and the names under which they are saved.

use std::collections::VecDeque;

use gen_runtime::{Generator, Snapshot, generator};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::formats::{names, resumes_anywhere};

/// Checks a `for` loop and a `yield_from!` over an iterable against that iterable itself.
macro_rules! iterables {
    ($($test:ident: $item:ty = $iterable:expr;)*) => {$(
        #[test]
        fn $test() {
            #[generator]
            fn twice() -> impl Iterator<Item = $item> + Snapshot {
                for item in $iterable {
                    yield_!(item);
                }
                yield_from!($iterable);
            }
            resumes_anywhere(twice, $iterable.into_iter().chain($iterable));
        }
    )*};
}

fn words() -> Vec<String> {
    ["a", "b", "c"].map(String::from).into()
}

iterables! {
    range: i32 = -1..3;
    inclusive_range_up_to_the_maximum: u8 = 253..=u8::MAX;
    inclusive_range_of_one: char = 'x'..='x';
    reversed_range: u8 = (0..3).rev();
    reversed_inclusive_range: i8 = (i8::MIN..=-126).rev();
    stepped_range: u8 = (3..u8::MAX).step_by(100);
    stepped_inclusive_range: u64 = (u64::MAX - 6..=u64::MAX).step_by(3);
    countdown_in_steps: i32 = (-5..5).rev().step_by(4);
    inclusive_countdown_in_steps: usize = (0..=9).rev().step_by(3);
    vector: String = words();
    reversed_vector: String = words().into_iter().rev();
    numbered_vector: (usize, String) = words().into_iter().enumerate();
    deque: String = VecDeque::from(words());
    array: u32 = [7, 8, 9];
}

#[test]
fn endless_range() {
    #[generator]
    fn squares_below(limit: u32) -> impl Iterator<Item = u32> + Snapshot {
        for n in 1.. {
            if n * n >= limit {
                break;
            }
            yield_!(n * n);
        }
    }
    resumes_anywhere(|| squares_below(20), [1, 4, 9, 16]);
}

#[test]
fn large_array() {
    #[generator]
    fn sieve() -> impl Iterator<Item = usize> + Snapshot {
        let mut crossed = [false; 2000];
        for n in 2..12 {
            if !crossed[n] {
                yield_!(n);
                (n..crossed.len()).step_by(n).for_each(|multiple| crossed[multiple] = true);
            }
        }
    }
    resumes_anywhere(sieve, [2, 3, 5, 7, 11]);
}

#[derive(Serialize, Deserialize)]
struct Token(u32);

impl Token {
    fn spend(self) -> u32 {
        self.0
    }
}

#[test]
fn a_local_that_may_have_moved_is_saved_only_if_it_has_not() {
    #[generator]
    fn maybe_spend(spends: bool) -> impl Iterator<Item = u32> + Snapshot {
        let token = Token(5);
        let spent = if spends { token.spend() } else { 0 };
        yield_!(spent);
    }
    for (spends, saved) in [(true, vec![]), (false, vec!["token"])] {
        resumes_anywhere(|| maybe_spend(spends), [if spends { 5 } else { 0 }]);
        let mut generator = maybe_spend(spends);
        generator.next();
        assert_eq!(names(&generator), saved);
    }
}

#[test]
fn a_local_that_is_not_stored_need_not_be_savable() {
    #[generator]
    fn lengths(lines: Vec<String>) -> impl Iterator<Item = usize> + Snapshot {
        for line in lines {
            let fields: Vec<&str> = line.split(',').collect();
            let count = |fields: &[&str]| fields.len();
            yield_!(count(&fields));
        }
    }
    resumes_anywhere(|| lengths(vec!["a,b".into(), "c".into()]), [2, 1]);
}

#[test]
fn shadowed_locals_and_nested_loops_are_numbered_from_the_outside() {
    #[generator]
    fn shadows(x: u32, (y, _): (u32, u32)) -> impl Iterator<Item = u32> + Snapshot {
        {
            let x = x + 1;
            let x = x * 10;
            for i in 0..2 {
                for j in 0..1 {
                    yield_!(x + i + j);
                }
            }
        }
        yield_!(x + y);
    }
    resumes_anywhere(|| shadows(1, (2, 3)), [20, 21, 3]);
    let mut generator = shadows(1, (2, 3));
    assert_eq!(names(&generator), ["argument 2", "x"]);
    generator.next();
    assert_eq!(names(&generator), ["for", "for#2", "i", "x", "x#3", "y"]);
}

#[test]
fn a_waiting_operand_is_named_by_its_text() {
    #[generator]
    fn add(mut numbers: Vec<u32>) -> impl Generator<Yield = Vec<u32>, Input = u32> + Snapshot {
        let mut total = 1;
        let all = vec![
            numbers.pop()?,
            numbers.pop()?,
            u32::from(total > 0 && numbers.is_empty()) + 1,
            total,
            yield_!(Vec::new()).unwrap_or({
                total += 1;
                total
            }),
        ];
        yield_!(all);
    }
    resumes_anywhere(|| add(vec![3, 4]), [vec![], vec![4, 3, 2, 1, 2]]);
    let mut generator = add(vec![3, 4]);
    generator.next();
    assert_eq!(
        names(&generator),
        ["(numbers.pop()?)", "(numbers.pop()?)#2", "(total)", "(u32::from(total>0&&numbers.is_empty())+1)", "total"]
    );
}

#[test]
fn a_temporary_is_numbered_before_an_operand_of_the_same_text() {
    fn differ(first: Token, second: u32, _: ()) -> bool {
        first.0 != second
    }
    #[generator]
    fn compares(mut numbers: Vec<u32>) -> impl Iterator<Item = u32> + Snapshot {
        if differ(Token(numbers.remove(0)), Token(numbers.remove(0)).0, yield_!(0)) {
            yield_!(1);
        }
    }
    let mut generator = compares(vec![3, 4]);
    generator.next();
    let saved = serde_json::json!(generator);
    let values = &saved[1][0][1];
    assert_eq!(values["(Token(numbers.remove(0)))"], 4);
    assert_eq!(values["(Token(numbers.remove(0)))#2"], 3);
}

#[test]
fn a_value_that_is_made_after_the_yield_takes_no_number() {
    fn differ(first: Token, _: u32, _: u32, last: u32) -> bool {
        first.0 != last
    }
    #[generator]
    fn compares(mut numbers: Vec<u32>) -> impl Iterator<Item = u32> + Snapshot {
        if differ(
            Token(numbers.remove(0)),
            Token(7).0,
            {
                yield_!(0);
                0
            },
            Token(numbers.remove(0)).0,
        ) {
            yield_!(1);
        }
    }
    let mut generator = compares(vec![3, 4]);
    generator.next();
    assert_eq!(serde_json::json!(generator)[1][0][1]["(Token(numbers.remove(0)))"], 3);
    resumes_anywhere(|| compares(vec![3, 4]), [0, 1]);
}

#[test]
fn a_matched_value_is_named_by_its_text() {
    #[generator]
    fn peek(n: u32) -> impl Iterator<Item = u32> + Snapshot {
        match Some(Token(n)) {
            Some(ref token) if token.0 > 0 => yield_!(token.0),
            _ => {}
        }
    }
    resumes_anywhere(|| peek(3), [3]);
    let mut generator = peek(3);
    generator.next();
    assert_eq!(names(&generator), ["(Some(Token(n)))"]);
}

#[test]
fn the_parts_that_a_pattern_leaves_unbound_are_numbered_from_the_left() {
    #[generator]
    fn middles() -> impl Iterator<Item = u32> + Snapshot {
        let rows = Vec::from([(Token(1), 2, Token(3)), (Token(4), 5, Token(6))]);
        for (_, middle, _) in rows {
            yield_!(middle);
        }
    }
    resumes_anywhere(middles, [2, 5]);
    let mut generator = middles();
    generator.next();
    assert_eq!(serde_json::json!(generator)[1][0][1], serde_json::json!({ "for": [[4, 5, 6]], "_": 1, "_#2": 3 }));
}

#[test]
fn generic_functions_and_methods() {
    #[generator]
    fn repeat<T, const N: usize>(value: T) -> impl Iterator<Item = T> + Snapshot + Clone + Send
    where
        T: Clone + Send + Serialize + DeserializeOwned + 'static,
    {
        for _ in 0..N {
            yield_!(value.clone());
        }
    }

    #[derive(Serialize, Deserialize)]
    struct Batch<T>(Vec<T>);

    impl<T: Clone + Send + Serialize + DeserializeOwned + 'static> Batch<T> {
        #[generator]
        fn doubled(self) -> impl Iterator<Item = T> + Snapshot {
            for item in self.0 {
                yield_from!(repeat::<T, 2>(item));
            }
        }

        #[generator]
        fn of(item: T) -> impl Iterator<Item = T> + Snapshot {
            yield_!(item);
        }
    }
    resumes_anywhere(|| Batch(vec![1, 2]).doubled(), [1, 1, 2, 2]);
    resumes_anywhere(|| Batch::of('x'), ['x']);
    resumes_anywhere(|| repeat::<_, 2>(true).clone(), [true, true]);
}
