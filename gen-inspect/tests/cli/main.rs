//! Runs the `gen-inspect` program as a user would.

mod docs;
mod errors;
mod expand;
mod explain;
mod finding;
mod graph;
mod report;
mod streams;
mod support;
mod table;
