//! The drivers that run a generated body, and what that body calls while it runs.

mod alias;
mod captures;
mod context;
mod counted;
mod delegate;
mod drive;
mod frame;
mod inclusive;
mod lent;
mod named;
#[cfg(any(feature = "alloc", feature = "stream"))]
mod pinned;
mod plain;
mod position;
#[cfg(feature = "alloc")]
mod recursive;
mod select;
mod self_call;
mod shorthand;
mod stepper;
mod suspend;
mod types;
mod unwind;

pub use alias::*;
pub use captures::*;
pub use context::*;
pub use counted::*;
pub use delegate::*;
pub use drive::*;
pub use frame::*;
pub use inclusive::*;
pub use lent::*;
pub use named::*;
#[cfg(any(feature = "alloc", feature = "stream"))]
pub use pinned::*;
pub use plain::*;
pub use position::*;
#[cfg(feature = "alloc")]
pub use recursive::*;
pub use select::*;
pub use self_call::*;
pub use stepper::*;
pub use suspend::*;
pub use types::*;
pub use unwind::*;
