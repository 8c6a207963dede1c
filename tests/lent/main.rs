//! `#[generator(with = ..)]`. A topic marks its generators `lent! { (name) .. }`, and is compiled once for each back end.
#![expect(clippy::duplicate_mod, reason = "a topic is included once for each back end")]

#[path = "../journal/mod.rs"]
mod journal;

mod movable;

/// What every topic imports.
mod prelude {
    pub use gen_runtime::{Generator, GeneratorWith, Status, Step::*};

    pub use crate::journal::{Guard, note, notes, panic_message};

    pub type Text = &'static str;

    /// Resumes it until it ends, with a new `Vec` each time, and gives what it left in each.
    pub fn loans<T>(mut generator: impl GeneratorWith<Vec<T>>) -> Vec<Vec<T>> {
        let mut loans = Vec::new();
        while generator.status() != Status::Finished {
            let mut loan = Vec::new();
            let _ = generator.with(&mut loan).resume();
            loans.push(loan);
        }
        loans
    }
}

#[path = "."]
mod plain {
    macro_rules! lent {
        (($name:ident) $($function:tt)*) => { #[gen_runtime::generator(with = $name)] $($function)* };
    }

    mod bodies;
    mod drops;
}

#[path = "."]
mod pinned {
    macro_rules! lent {
        (($name:ident) $($function:tt)*) => { #[gen_runtime::generator(pinned, with = $name)] $($function)* };
    }

    mod bodies;
    mod drops;
}
