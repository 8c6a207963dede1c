//! Questions that generated code puts to the type checker, since a macro cannot see types.
//!
//! An [`Ask`] is declared at the top of the step closure and used in the body, but is answered by an expression after
//! the body, where inference has settled the types. That expression is never reached.

mod answer;
mod classify;
mod early;
mod keeper;
mod places;
mod probe;
pub mod refusals;
mod witness;

pub use answer::*;
pub use classify::*;
pub use early::*;
pub use places::*;
pub use probe::*;
pub use witness::*;
