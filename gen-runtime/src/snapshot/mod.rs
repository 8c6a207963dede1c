//! Saves a suspended generator, and resumes it later or in another process.

mod abilities;
mod api;
mod builtin;
mod choice;
mod codec;
mod disposal;
mod enumerate;
mod error;
mod exact;
mod format;
mod header;
mod locals;
mod machine;
mod progression;
mod saver;
mod value;

pub use api::{Snapshot, Standalone};
pub use error::{Mismatch, RestoreError};

/// What generated code refers to.
#[doc(hidden)]
pub mod generated {
    pub use super::abilities::{Abilities, probes};
    pub use super::choice::{Chosen, choices};
    pub use super::enumerate::{Numbering, OtherNumbering};
    pub use super::format::SavedState;
    pub use super::machine::{Blank, fill};
    pub use super::saver::{Both, End, Reader, Saver, Writer, first, named, second};
    pub use crate::{__abilities as abilities, __codec_check as codec_check};
    pub use core::any::Any;
}
