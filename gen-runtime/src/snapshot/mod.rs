//! Saves a suspended generator, and resumes it later or in another process.

mod api;
mod builtin;
mod choice;
mod codec;
mod error;
mod format;
mod keeper;
mod locals;
mod machine;
mod progression;

pub use api::{Snapshot, Standalone};
pub use error::{Mismatch, RestoreError};

/// What generated code refers to.
#[doc(hidden)]
pub mod generated {
    pub use super::choice::{Chosen, choices};
    pub use super::format::SavedState;
    pub use super::keeper::{Both, End, Keeper, first, named, second};
    pub use super::locals::{Reader, Writer};
    pub use super::machine::{Blank, fill};
    pub use crate::__codec_check as codec_check;
    pub use core::any::Any;
}
