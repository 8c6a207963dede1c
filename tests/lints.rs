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
