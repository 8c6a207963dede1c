//! Helpers for Rust's syntax, which know nothing of generators.

mod build;
pub mod format;
mod parts;
mod tokens;

pub use build::*;
pub use parts::*;
pub use tokens::*;
