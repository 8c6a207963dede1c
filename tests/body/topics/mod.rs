//! A topic marks its generators `#[apply(generator!)]`, and is compiled once for each back end.
#![expect(clippy::duplicate_mod, reason = "each topic is included once for each back end")]
#![allow(unused, clippy::style, clippy::complexity, reason = "the bodies are awkward on purpose")]

#[path = "../../journal/mod.rs"]
mod journal;
#[macro_use]
pub mod twin;

/// What every topic imports.
mod prelude {
    pub use gen_runtime::{Generator, Step::*};
    pub use macro_rules_attribute::apply;

    pub use super::journal::{Guard, note, notes, panic_message};
    pub use super::twin::{self, eat, seen};
}

#[path = "."]
mod plain {
    macro_rules! generator {
        ($($function:tt)*) => { #[::gen_runtime::generator] $($function)* };
    }

    use super::prelude;

    mod borrows;
    mod corners;
    mod drops;
    mod everyday;
    mod hygiene;
    mod inference;
    mod large;
    mod order;
    mod receivers;
    mod signatures;
    mod storable;
    mod temporaries;
}

#[path = "."]
mod pinned {
    macro_rules! generator {
        ($($function:tt)*) => { #[::gen_runtime::generator(pinned)] $($function)* };
    }

    use super::prelude;

    mod borrows;
    mod corners;
    mod drops;
    mod everyday;
    mod hygiene;
    mod inference;
    mod large;
    mod order;
    mod receivers;
    mod signatures;
    mod storable;
    mod temporaries;
}
