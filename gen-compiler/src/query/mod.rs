//! Questions about a resolved body that several passes ask.

pub mod alternatives;
pub mod branches;
pub mod extension;
pub mod items;
pub mod kinds;
pub mod macros;
pub mod operands;
pub mod patterns;
pub mod point;
pub mod questions;
pub mod scopes;
pub mod selection;
pub mod sources;
pub mod tree;
pub mod unbound;
