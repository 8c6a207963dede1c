//! The user's names, items and macros mean what they would mean in a function.

use super::prelude::*;

#[apply(like_its_twin_when_sent!)]
#[calls((1, 2))]
fn locals_may_have_the_names_that_a_machine_would_like(state: i32, cx: i32) {
    let (types, iter, value, entry, delegate, machine) = (3, 4, 5, 6, 7, 8);
    let (gen_rt, stored_state, r#type, __state) = (9, 10, 11, 12);
    's1: for slots in 0..2 {
        let sent = yield_!(state + cx + slots).unwrap();
        seen([sent, types, iter, value, entry, delegate, machine, gen_rt, stored_state, r#type, __state]);
        continue 's1;
    }
}

#[apply(like_its_twin!)]
fn items_may_have_them_too() {
    #[derive(Debug)]
    enum State {
        S0,
        Some(i32),
        None,
        Ok,
        Done,
    }
    use State::*;
    struct MachineState(i32);
    let own = MachineState(4);
    for state in [S0, Some(5), None, Done] {
        match state {
            S0 => yield_!(own.0),
            Some(n) => yield_!(n),
            None => yield_!(6),
            other => note(format!("{other:?} {:?}", Ok)),
        }
    }
}

#[apply(like_its_twin!)]
fn items_are_visible_in_their_whole_block_and_nowhere_else() {
    let wrapped = Wrapper(LIMIT);
    yield_!(pick());
    {
        yield_!(pick());
        yield_!(larger(pick(), wrapped.0));
        fn pick() -> i32 {
            return 2;
        }
    }
    yield_!(pick());
    use std::cmp::max as larger;
    const LIMIT: i32 = 40;
    struct Wrapper(i32);
    fn pick() -> i32 {
        1
    }
}

#[apply(like_its_twin!)]
fn a_name_in_a_pattern_may_be_a_constant() {
    const LIMIT: i32 = 3;
    for option in [Some(3), None, Some(4)] {
        match option {
            Some(LIMIT) => yield_!(LIMIT),
            None => yield_!(0),
            other => {
                yield_!(1);
                seen(other);
            }
        }
    }
    #[allow(non_snake_case)]
    let N = 12;
    yield_!(2);
    yield_!(N);
}

#[apply(like_its_twin!)]
fn a_format_string_is_a_use() {
    let (value, width, precision, name, gone) = (1.23456, 9, 2, String::from("name"), String::new());
    drop(gone);
    yield_!(1);
    note(format!("[{value:>width$.precision$}]"));
    let width = 5;
    yield_!(2);
    note(format!(r#"{{gone}} "{name:*<width$}" {gone}"#, gone = 1));
}

#[apply(like_its_twin!)]
fn a_closure_has_its_own_exits() {
    let first_digit = |word: &str| -> Option<i32> {
        if word == "-" {
            return Some(-1);
        }
        Some(word.chars().next()?.to_digit(10)? as i32)
    };
    for word in ["42", "-", "x", "7"] {
        yield_!(first_digit(word).unwrap_or(0));
    }
}

macro_rules! log {
    ($($argument:tt)*) => { note(format!($($argument)*)); };
}

macro_rules! log_both {
    ($first:expr, $second:expr) => {
        seen($first);
        seen($second);
    };
}

#[apply(like_its_twin!)]
fn statement_macros_may_stand_before_a_yield() {
    for n in 0..2 {
        let name = "outer";
        log!("{n} {name} at {}:{}", line!(), column!());
        let name = "inner";
        log_both!(n, name);
        yield_!(n);
        log_both!(name, n);
    }
}

#[test]
fn a_macro_may_write_a_generator() {
    macro_rules! scaled {
        ($name:ident, $theirs:ident, $factor:expr) => {
            #[apply(generator!)]
            fn $name($theirs: i32) -> impl Iterator<Item = i32> {
                let x = 1000;
                yield_!($theirs * $factor);
                let $theirs = $theirs + 1;
                yield_!(x + $theirs);
                yield_!(x - $theirs);
            }
        };
    }
    scaled!(steps, x, 2 + 3);

    assert!(steps(7).eq([35, 1008, 992]));
}

#[test]
fn self_works_inside_macros_and_a_nested_impl_has_its_own() {
    #[derive(Debug)]
    struct Counter(u32);

    impl Counter {
        const STEP: u32 = 5;

        #[apply(generator!)]
        fn steps(&mut self) -> impl Iterator<Item = String> + '_ {
            struct Inner(u32);
            impl Inner {
                fn show(&self) -> String {
                    format!("inner {}", self.0)
                }
            }
            yield_!(format!("{} {}", self.0, Self::STEP));
            self.0 += Self::STEP;
            yield_!(format!("{self:?}"));
            log!("{}", self.0);
            yield_!(Inner(vec![self.0; 2].pop().unwrap() * 2).show());
            yield_!(stringify!(self).to_owned());
        }
    }

    assert!(Counter(1).steps().eq(["1 5", "Counter(6)", "inner 12", "self"]));
    assert_eq!(notes(), "6");
}

#[no_implicit_prelude]
mod bare {
    use ::core::result::Result;

    generator! {
        pub fn parsed(words: [&'static str; 3]) -> impl ::core::iter::Iterator<Item = Result<u8, ::core::num::ParseIntError>> {
            yield_from!([Result::Ok(0)]);
            for word in words {
                yield_!(Result::Ok(word.parse::<u8>()?));
            }
        }
    }
}

#[test]
fn the_expansion_needs_no_prelude() {
    assert!(bare::parsed(["1", "x", "3"]).map(Result::ok).eq([Some(0), Some(1), None]));
}

macro_rules! named {
    ($value:expr) => {
        format!("{} = {}", stringify!($value), $value)
    };
}

#[test]
fn a_macro_sees_the_names_that_were_written() {
    struct Counter(i32);
    impl Counter {
        #[apply(generator!)]
        fn lines(&self) -> impl Iterator<Item = String> + '_ {
            let count = 1;
            yield_!(named!(count));
            let count = 2;
            yield_!(named!(count + self.0));
        }
    }

    assert!(Counter(5).lines().eq(["count = 1", "count + self.0 = 7"]));
}
