//! Clean code stays clean, on both back ends. `cargo test` checks rustc's lints, and `cargo clippy --all-targets` the
//! rest. `tests/ui/users_own_warnings.rs` shows that real warnings still come through.
#![deny(warnings, clippy::pedantic, unused_qualifications)]
#![forbid(unsafe_code)]
#![expect(clippy::duplicate_mod, reason = "the bodies are included once for each back end")]

#[path = "lints"]
mod plain {
    macro_rules! generator {
        ($($function:tt)*) => { #[gen_runtime::generator] $($function)* };
    }

    mod bodies;
}

#[path = "lints"]
mod pinned {
    macro_rules! generator {
        ($($function:tt)*) => { #[gen_runtime::generator(pinned)] $($function)* };
    }

    mod bodies;
}

/// Clippy judges what a macro of this crate writes, but no other's.
macro_rules! with_panics {
    ($name:ident, $attribute:meta) => {
        #[$attribute]
        fn $name(count: u8) -> impl Iterator<Item = u8> {
            if count > 3 {
                yield_!(3);
                unreachable!();
            }
            yield_!(count);
            panic!("no more");
        }
    };
}

with_panics!(plain_panics, gen_runtime::generator);
with_panics!(pinned_panics, gen_runtime::generator(pinned));

#[test]
fn a_panic_in_a_local_macro_draws_no_warning() {
    assert!(plain_panics(1).take(1).chain(pinned_panics(4).take(1)).eq([1, 3]));
}

#[forbid(unreachable_code, nonstandard_style, unused_variables)]
mod simple {
    #[gen_runtime::generator]
    pub fn evens(limit: u8) -> impl Iterator<Item = u8> {
        for n in 0..limit {
            if n % 2 == 0 {
                yield_!(n);
            }
        }
    }
}

#[gen_runtime::generator]
#[forbid(unreachable_code, unused_mut)]
fn lengths(names: Vec<String>) -> impl Iterator<Item = usize> {
    for name in names {
        yield_!(name.len());
    }
}

#[test]
fn a_function_may_forbid_lints() {
    assert!(simple::evens(5).eq([0, 2, 4]));
    assert!(lengths(vec!["Ada".into()]).eq([3]));
}

#[gen_runtime::generator]
fn flags(side: Option<String>) -> impl Iterator<Item = bool> {
    let is_left = matches!(side.as_deref(), Some("left"));
    yield_!(is_left && (side.is_some_and(|side| side.is_empty()) || is_left));
    yield_!(false);
}

#[test]
fn parentheses_that_are_needed_draw_no_warning() {
    assert!(flags(Some("left".into())).eq([true, false]));
}
