//! Pass 6: builds the control-flow graph, and finds what each variable holds at each yield.

mod borrows;
mod closures;
mod graph;
pub mod ownership;
mod walk;

pub use graph::build;
