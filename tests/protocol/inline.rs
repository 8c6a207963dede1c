//! `gen_block!` and `genexpr!`.

use gen_runtime::{gen_block, genexpr};

use crate::prelude::*;

#[test]
fn a_block_is_lazy_and_takes_both_spellings_of_yield() {
    let mut g = gen_block! {
        note("start");
        yield 1;
        yield_!(2);
        yield_from!(3..5);
    };
    assert_eq!((g.status(), &*notes()), (Status::Created, ""));
    assert_eq!((g.resume(), &*notes()), (Yielded(1), "start"));
    assert!(g.eq([2, 3, 4]));
}

#[test]
fn a_block_has_handlers_and_is_closed() {
    let mut g = gen_block!({
        finally!({
            note("finally");
        });
        if catch_exit!({ yield 1 }).is_err() {
            yield 2;
        }
    });
    assert_eq!((g.next(), g.close()), (Some(1), Err(CloseError::Ignored(2))));
    assert_eq!((g.close(), &*notes()), (Ok(None), "finally"));
}

#[test]
fn both_move_the_variables_that_they_mention() {
    fn block(words: Vec<String>, mut count: usize) -> impl Iterator<Item = String> {
        gen_block!({
            for word in words {
                count += 1;
                yield format!("{count} {word}");
            }
        })
    }

    fn expression(suffix: String) -> impl Iterator<Item = String> {
        genexpr!(format!("{n}{suffix}") for n in 1..3)
    }

    assert!(block(vec!["a".into(), "b".into()], 10).eq(["11 a", "12 b"]));
    assert!(expression("!".into()).eq(["1!", "2!"]));
}

#[test]
fn a_moved_variable_is_dropped_with_an_unstarted_block() {
    let (moved, _other) = (Guard("moved"), Guard("other"));
    let g = gen_block!({
        yield 1;
        drop(moved);
    });
    assert_eq!(notes(), "");
    drop(g);
    assert_eq!(notes(), "drop moved");
}

#[test]
fn clauses_nest_from_left_to_right() {
    assert!(genexpr!(x * y for x in 0..5 if x % 2 == 0 for y in 0..x).eq([0, 2, 0, 4, 8, 12]));
    assert!(genexpr!(a + b for (a, b) in [(1, 2), (3, 4), (5, 6)] if a > 1 if b < 6).eq([7]));
    assert!(genexpr!(x for x in 0..4 if x > if x == 3 { 5 } else { 0 } if x < 9).eq([1, 2]));
    assert!(genexpr!(start for start in 0..3 if std::ops::RangeFrom { start } != (1..)).eq([0, 2]));
    assert!(genexpr!(genexpr!(y for y in 0..x).sum::<i32>() for x in 2..5).eq([1, 3, 6]));
}

#[test]
fn only_the_first_iterable_is_evaluated_at_once() {
    fn noted<T>(effect: Text, value: T) -> T {
        note(effect);
        value
    }

    let mut g =
        genexpr!(noted("value", x + y) for x in noted("first", [1]) if noted("if", true) for y in noted("second", [2]));
    assert_eq!((g.status(), &*notes()), (Status::Created, "first"));
    assert_eq!((g.resume(), &*notes()), (Yielded(3), "if, second, value"));
    assert_eq!((g.close(), g.next()), (Ok(None), None));
}

#[test]
fn both_work_inside_a_generator() {
    #[gen_runtime::generator]
    fn outer(n: i32) -> impl Iterator<Item = i32> {
        yield_from!(genexpr!(x * n for x in 1..3));
        yield_from!(gen_block!({
            yield_!(n + 1);
        }));
    }

    assert!(outer(10).eq([10, 20, 11]));
}

#[test]
fn a_block_may_call_a_function_that_can_be_called_once() {
    fn lazy(make: impl FnOnce() -> u32, finish: impl FnOnce(u32) -> u32) -> impl Iterator<Item = u32> {
        gen_block!({
            let first = 1;
            yield_!(make());
            yield_!(finish(first));
        })
    }

    assert!(lazy(|| 2, |first| first + 2).eq([2, 3]));
}

#[test]
fn a_block_may_name_a_generic_function_for_several_types() {
    fn length(text: impl AsRef<str>) -> usize {
        text.as_ref().len()
    }

    let lengths = gen_block!({
        [1].into_iter().for_each(drop);
        let word = String::from("word");
        yield_!(word.split('o').map(length).sum());
        yield_!([word.clone()].into_iter().map(length).sum());
        yield_!(length(&word));
    });
    assert!(lengths.eq([3, 4, 4]));
}

#[test]
fn the_pinned_forms_may_borrow_their_own_locals() {
    let text = String::from("to be");
    let words = gen_runtime::gen_block!(pinned {
        let upper = text.to_uppercase();
        for word in upper.split(' ') {
            yield word.to_owned();
        }
    });
    let letters = gen_runtime::genexpr!(pinned, letter for word in words for letter in word.chars());
    assert_eq!(letters.collect::<String>(), "TOBE");

    let pinned = 2;
    assert!(gen_runtime::genexpr!(pinned * n for n in 1..3).eq([2, 4]));
}
