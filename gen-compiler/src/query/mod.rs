//! Questions about a resolved body that several passes ask.

pub mod alternatives;
pub mod items;
pub mod kinds;
pub mod macros;
pub mod patterns;
pub mod point;
pub mod questions;
pub mod selection;
pub mod sources;
pub mod tree;
pub mod unbound;
