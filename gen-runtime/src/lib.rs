//! Python's generators for stable Rust. [`#[generator]`](macro@generator) rewrites a function into a plain enum
//! state machine, with one variant for each yield.
//!
//! ```
//! use gen_runtime::{Generator, Step, generator};
//!
//! #[generator]
//! fn jumping_range(n: i32) -> impl Generator<Yield = i32, Input = i32> {
//!     let mut index = 0;
//!     while index < n {
//!         let jump = yield_!(index);
//!         index += jump.unwrap_or(1);
//!     }
//! }
//!
//! let mut range = jumping_range(5);
//! assert_eq!(range.resume(), Step::Yielded(0));
//! assert_eq!(range.send(2), Ok(Step::Yielded(2)));
//! ```
//!
//! A body may use [`yield_!`], [`yield_from!`], [`raise!`], [`try_!`], [`finally!`] and [`catch_exit!`], with no
//! import. Its caller uses [`Iterator`] or [`Generator`].
#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod checks;
#[macro_use]
pub mod combinators;
mod forms;
mod generator;
mod inert;
pub mod inspect;
mod machine;
mod protocol;
#[cfg(feature = "serde")]
pub mod snapshot;
#[cfg(feature = "stream")]
pub mod stream;
mod typeck;
mod with;

#[doc(hidden)]
#[path = "private.rs"]
pub mod __private;

#[cfg(feature = "alloc")]
pub use combinators::{BoxGenerator, LocalBoxGenerator};
pub use combinators::{Results, from_iterable};
pub use forms::generator;
pub use generator::Generator;
pub use inert::Inert;
pub use protocol::{CloseError, GeneratorExit, NotStarted, Signal, Status, Step};
#[cfg(feature = "serde")]
pub use snapshot::Snapshot;
pub use with::{GeneratorWith, With};
#[cfg(feature = "stream")]
pub use {futures_core::Stream, stream::AsyncGenerator};
