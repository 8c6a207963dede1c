//! The pinned back end: the body is an `async` block, which a driver polls by hand.

mod body;
#[cfg(feature = "stream")]
mod counted;
#[cfg(feature = "alloc")]
mod driver;
#[cfg(feature = "alloc")]
mod lent;
mod raw;
#[cfg(feature = "stream")]
mod stream;
#[cfg(feature = "stream")]
mod waiting;

pub use body::*;
#[cfg(feature = "alloc")]
pub use driver::*;
pub use raw::Port;
#[cfg(feature = "alloc")]
pub use {lent::*, raw::Lease};
#[cfg(feature = "stream")]
pub use {stream::*, waiting::*};
