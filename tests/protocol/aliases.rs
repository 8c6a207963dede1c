//! Return types that only the type checker can read.

use std::fmt::Display;
use std::num::ParseIntError;

use gen_runtime::{BoxGenerator, LocalBoxGenerator};

use crate::prelude::*;

type Items<'a, T> = Box<dyn Iterator<Item = T> + 'a>;

struct Pairs<T>(Vec<(T, T)>);

impl<'a, T> IntoIterator for &'a Pairs<T> {
    type Item = &'a T;
    type IntoIter = Box<dyn Iterator<Item = &'a T> + 'a>;

    #[apply(generator!)]
    fn into_iter(self) -> Self::IntoIter {
        for (first, second) in &self.0 {
            let () = yield_!(first);
            yield_!(second)
        }
    }
}

#[test]
fn an_associated_type_is_read() {
    assert!(Pairs(vec![(1, 2), (3, 4)]).into_iter().eq(&[1, 2, 3, 4]));
}

#[test]
fn items_are_coerced() {
    #[apply(generator!)]
    fn shown(is_number: bool) -> Items<'static, Box<dyn Display>> {
        yield_!(if is_number { Box::new(1) } else { Box::new("one") });
    }
    assert_eq!(shown(false).next().unwrap().to_string(), "one");
}

#[test]
fn an_error_is_the_last_item() {
    #[apply(generator!)]
    fn numbers(text: &str) -> Items<'_, Result<i32, ParseIntError>> {
        finally!({ note("end") });
        for word in text.split(' ') {
            if word == "!" {
                return Err("".parse::<i32>().unwrap_err());
            }
            yield_!(Ok(word.parse()?));
        }
    }
    assert!(numbers("1 x 3").map(Result::ok).eq([Some(1), None]));
    assert!(numbers("1 ! 3").map(Result::ok).eq([Some(1), None]));
    assert_eq!(notes(), "end, end");
}

#[test]
fn none_finishes() {
    #[apply(generator!)]
    fn halves(mut n: u32) -> Items<'static, u32> {
        loop {
            n = n.is_multiple_of(2).then_some(n / 2)?;
            yield_!(n);
        }
    }
    assert!(halves(12).eq([6, 3]));
}

#[apply(generator!)]
fn echo() -> BoxGenerator<'static, i32, i32, Result<i32, Text>, Text> {
    match try_!({ yield_!(0) }) {
        Ok(Some(n)) => Ok(n),
        Ok(None) => return Err("nothing"),
        Err(error) => raise!(&error[1..]),
    }
}

#[test]
fn the_whole_protocol_is_kept() {
    assert_eq!(after(1, echo()).send(4), Ok(Returned(Ok(4))));
    assert_eq!(after(1, echo()).resume(), Returned(Err("nothing")));
    assert_eq!(after(1, echo()).throw("!late"), Raised("late"));
}

#[test]
fn a_delegate_is_sent_to_only_if_there_is_an_input() {
    #[apply(generator!)]
    fn with_input() -> LocalBoxGenerator<'static, i32, i32, Option<i32>, Text> {
        yield_from!(echo()).ok()
    }
    #[apply(generator!)]
    fn without() -> LocalBoxGenerator<'static, i32, (), Option<i32>, Text> {
        yield_from!(echo()).ok()
    }
    assert_eq!(after(1, with_input()).send(4), Ok(Returned(Some(4))));
    assert_eq!(after(1, without()).send(()), Ok(Returned(None)));
}

#[test]
fn it_may_call_itself() {
    #[apply(generator!)]
    fn down(n: u32) -> Items<'static, u32> {
        yield_!(n);
        yield_from!(down(n.checked_sub(1)?));
    }
    assert!(down(2).eq([2, 1, 0]));
}
