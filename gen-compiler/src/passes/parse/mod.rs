//! The first pass: tokens in; options, a signature and a body with opened macros and numbered yields out.

mod arguments;
mod canonical;
pub mod captures;
pub mod cfg;
pub mod editor;
pub mod groups;
pub mod inline;
pub mod lent;
pub mod limits;
pub mod open;
pub mod options;
mod select;
pub mod shadows;
pub mod signature;
pub mod snapshot;
