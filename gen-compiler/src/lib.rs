//! Compiles a generator's body to an enum state machine. `gen-macro` and `gen-inspect` both use it.
//!
//! `pipeline.rs` lists the passes.

// The entry points.
mod attribute;
mod expression;
mod probe;
mod remedy;

// The passes, and what runs them.
mod passes;
mod pipeline;
mod retry;
pub mod stages;

// What the passes share.
pub mod description;
mod edition;
mod ir;
mod names;
mod query;
mod syntax;

pub use attribute::{Compiled, compile, compile_in_stages, expand_attribute};
pub use edition::Edition;
pub use expression::{Inline, compile_inline, expand_block, expand_genexpr};
pub use passes::describe::explain;
pub use probe::expand_probe;
pub use remedy::{expand_blame, expand_quoting, expand_quoting_self, expand_remedy};
