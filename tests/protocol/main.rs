//! The protocol and the body forms. A topic marks its generators `#[apply(generator!)]`, and is compiled once for each
//! back end.
#![expect(clippy::duplicate_mod, reason = "each topic is included once for each back end")]

#[path = "../journal/mod.rs"]
mod journal;

mod deep;
mod inline;

/// What every topic imports.
mod prelude {
    pub use gen_runtime::{CloseError, Generator, GeneratorExit, NotStarted, Status, Step::*};
    pub use macro_rules_attribute::apply;

    pub use crate::journal::{Guard, note, notes, panic_message};

    pub type Text = &'static str;

    /// Runs a new generator to its `count`-th yield, and forgets the effects so far.
    #[track_caller]
    pub fn after<G: Generator>(count: usize, mut generator: G) -> G {
        for _ in 0..count {
            assert!(matches!(generator.resume(), Yielded(_)), "it ended too soon");
        }
        notes();
        generator
    }
}

#[path = "."]
mod plain {
    macro_rules! generator {
        ($($function:tt)*) => { #[gen_runtime::generator] $($function)* };
    }

    mod aliases;
    mod delegation;
    mod finally;
    mod handlers;
    mod recursion;
    mod signatures;
    mod table;
}

#[path = "."]
mod pinned {
    macro_rules! generator {
        ($($function:tt)*) => { #[gen_runtime::generator(pinned)] $($function)* };
    }

    mod aliases;
    mod delegation;
    mod finally;
    mod handlers;
    mod recursion;
    mod signatures;
    mod table;
}
