//! The drivers that run a generated body, and what that body calls while it runs.
//!
//! | term | meaning |
//! |---|---|
//! | step closure | The body of an enum generator. Each call runs it from one state to the next |
//! | [`Driver`] | What owns a body and its state, and runs it. [`Machine`] gives any driver the public traits |
//! | [`Types`] | The generator's yield, input, return and error types. The parameter is always called `P` |
//! | sink | A callback that takes each value, so that `fold` can run the body without suspending it |
//! | level | One call in a recursion. Level 0 is the outermost |
//! | loan | The `&mut` that the caller of a `#[generator(with = ..)]` passes for one resume |

mod alias;
mod captures;
mod context;
mod counted;
mod delegate;
mod described;
mod drive;
mod frame;
mod inclusive;
mod lent;
mod named;
mod own_type;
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
pub use described::*;
pub use drive::*;
pub use frame::*;
pub use inclusive::*;
pub use lent::*;
pub use named::*;
pub use own_type::*;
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
