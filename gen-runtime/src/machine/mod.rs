//! The drivers that run a generated body, and what that body calls while it runs.

mod context;
mod delegate;
mod drive;
mod inclusive;
mod named;
#[cfg(feature = "alloc")]
mod pinned;
#[cfg(feature = "alloc")]
mod recursive;
mod resident;
mod select;
mod self_call;
mod slots;
mod stepper;
mod types;
mod unwind;

pub use context::*;
pub use delegate::*;
pub use drive::*;
pub use inclusive::*;
pub use named::*;
#[cfg(feature = "alloc")]
pub use pinned::*;
#[cfg(feature = "alloc")]
pub use recursive::*;
pub use resident::*;
pub use select::*;
pub use self_call::*;
pub use slots::*;
pub use stepper::*;
pub use types::*;
pub use unwind::*;
