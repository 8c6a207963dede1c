//! Compiles a generator's body to an enum state machine. `gen-macro` and `gen-inspect` both use it.
//!
//! `pipeline.rs` lists the passes. Each reads the work of the earlier ones through `ir`, and imports no other pass.

// What the passes share.
pub mod description;
mod edition;
mod format;
mod ir;
mod names;
mod syntax;

// The passes.
mod analyze;
mod describe;
mod desugar;
mod emit;
mod lift;
mod loosen;
mod lower;
mod parse;
mod plan;
mod resolve;
mod unreachable;

// What runs them.
mod attribute;
mod expression;
mod pipeline;
mod relay;

pub use attribute::{Compiled, compile, expand_attribute};
pub use edition::Edition;
pub use expression::{expand_block, expand_genexpr};
pub use relay::expand_relay;
