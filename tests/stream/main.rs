//! Async generators. `tests/cancellation` and `tests/cpython` add random bodies.

mod delegation;
mod driver;
#[path = "../journal/mod.rs"]
mod journal;
mod macros;
mod protocol;
mod signatures;

mod prelude {
    pub use std::future::{pending, ready};
    pub use std::pin::pin;

    pub use futures_util::{FutureExt, StreamExt, stream};
    pub use gen_runtime::{AsyncGenerator, Status, Step::*, Stream, generator};
    pub use tokio::task::yield_now;

    pub use crate::journal::{Guard, note, notes};

    /// It is never ready, and records its drop.
    pub async fn request() {
        let _request = Guard("request");
        pending().await
    }

    pub async fn items<S: Stream>(stream: S) -> Vec<S::Item> {
        stream.collect().await
    }
}
