//! The pinned back end: the body is an `async` block, which a driver polls by hand.

mod body;
#[cfg(feature = "alloc")]
mod driver;
mod raw;

pub use body::*;
#[cfg(feature = "alloc")]
pub use driver::*;
pub use raw::Port;
