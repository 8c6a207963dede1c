//! Why a restore failed.

use alloc::string::String;
use core::cell::Cell;
use core::{error::Error, fmt};

use serde::de;

/// Why a snapshot was not restored. `E` is the format's error.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum RestoreError<E> {
    /// It does not fit this generator.
    Mismatch(Mismatch),
    /// The format could not read it: it is truncated or damaged, or is no snapshot.
    Unreadable(E),
}

/// How a snapshot fails to fit a generator, or one of that generator's delegates.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mismatch {
    /// It is in a version of the format that this release does not know.
    OtherVersion {
        /// That version.
        found: u32,
    },
    /// It was saved by a function of another name.
    OtherGenerator {
        /// This function's name.
        expected: &'static str,
        /// The name in the snapshot.
        found: String,
    },
    /// The function's arguments or body have changed since it was saved.
    EditedBody {
        /// The function's name.
        generator: &'static str,
        /// The option of `#[generator(..)]` that makes the new body take this snapshot, as in
        /// `restores = "18f1b3889ebe85ee/1"`. There is none if the number of yields has changed.
        declaration: Option<String>,
    },
    /// It has a state that the generator lacks, or that could not stand at that level of a recursion.
    BadState {
        /// The state's number, or `None` for the finished state.
        state: Option<u32>,
    },
    /// It lacks a local that its state needs.
    MissingLocal {
        /// The local's name.
        name: &'static str,
    },
    /// In a binary format, the bytes of a local are no value of its type.
    BadLocal {
        /// The local's name.
        name: &'static str,
    },
    /// Serde has read a local as another value than was saved, as when an untagged variant looks like an earlier one.
    ChangedLocal {
        /// The local's name.
        name: &'static str,
        /// The option of `#[generator(..)]` that takes the value as it is read, for a type that was edited on purpose.
        declaration: String,
    },
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OtherVersion { found } => {
                write!(f, "the snapshot is in version {found} of the format, which this release cannot read")
            }
            Self::OtherGenerator { expected, found } => {
                write!(f, "the snapshot is of another generator: `{found}`, not `{expected}`")
            }
            Self::EditedBody { generator, declaration } => {
                write!(f, "the body of `{generator}` has been edited since the snapshot was saved")?;
                match declaration {
                    Some(option) => {
                        write!(f, ": if it has the same yields in the same order, mark it `#[generator({option})]`")
                    }
                    None => f.write_str(", and no longer has the same yields"),
                }
            }
            Self::BadState { state: Some(state) } => write!(f, "the snapshot has an impossible state, {state}"),
            Self::BadState { state: None } => f.write_str("the snapshot has a finished state in the midst of a call"),
            Self::MissingLocal { name } => write!(f, "the snapshot lacks the local `{name}`"),
            Self::BadLocal { name } => write!(f, "the saved value of `{name}` does not fit its type"),
            Self::ChangedLocal { name, declaration } => write!(
                f,
                "the local `{name}` would come back as another value: mend the serde attributes of its type or, if \
                 that type was edited on purpose, mark the function `#[generator({declaration})]`"
            ),
        }
    }
}

impl Error for Mismatch {}

impl<E: fmt::Display> fmt::Display for RestoreError<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Mismatch(mismatch) => mismatch.fmt(f),
            Self::Unreadable(error) => write!(f, "the snapshot is truncated or damaged: {error}"),
        }
    }
}

impl<E: Error> Error for RestoreError<E> {}

impl<E> From<E> for RestoreError<E> {
    fn from(error: E) -> Self {
        Self::Unreadable(error)
    }
}

/// Carries a mismatch out through a deserializer, which passes on only its own errors.
#[derive(Default)]
pub struct Cause(Cell<Option<Mismatch>>);

impl Cause {
    /// Notes `mismatch`, and gives the error that stops the deserializer.
    pub(super) fn stop<E: de::Error>(&self, mismatch: Mismatch) -> E {
        let error = E::custom(&mismatch);
        self.0.set(Some(mismatch));
        error
    }

    /// Why the deserializer stopped with `error`.
    pub(super) fn of<E>(self, error: E) -> RestoreError<E> {
        self.0.into_inner().map_or(RestoreError::Unreadable(error), RestoreError::Mismatch)
    }
}
