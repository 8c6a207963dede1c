//! Builds the control-flow graph, with each use of a variable that could be stored.

mod assignments;
mod borrows;
mod closures;
mod graph;
mod macros;
mod walk;

pub use graph::build;
