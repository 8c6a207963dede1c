//! The passes. Each reads the work of the earlier ones through `ir`, and imports no other pass.

pub mod analyze;
pub mod describe;
pub mod desugar;
pub mod emit;
pub mod lend;
pub mod lift;
pub mod lower;
pub mod parse;
pub mod plan;
pub mod refuse;
pub mod resolve;
pub mod storable;
pub mod unreachable;
