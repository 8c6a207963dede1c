//! The topics of `tests/body`, in edition 2021.

#[path = "../topics/mod.rs"]
mod topics;
