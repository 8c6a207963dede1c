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

#[forbid(unreachable_code, nonstandard_style, unused_variables)]
#[gen_runtime::generator]
fn evens(limit: u8) -> impl Iterator<Item = u8> {
    for n in 0..limit {
        if n % 2 == 0 {
            yield_!(n);
        }
    }
}

#[test]
fn a_simple_body_may_forbid_lints() {
    assert!(evens(5).eq([0, 2, 4]));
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
