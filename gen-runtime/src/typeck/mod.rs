//! Questions that generated code puts to the type checker, since a macro cannot see types.
//!
//! An [`Ask`] is declared at the top of the step closure and used in the body, but is answered by an expression after
//! the body, where inference has settled the types. That expression is never reached.
//!
//! | term | meaning |
//! |---|---|
//! | witness | A [`TypeOf`]: a value that stands for a type which generated code cannot spell |
//! | to tie | To make a witness's type that of some place or value |
//! | question | An [`Ask`] |
//! | answer | The type [`Yes`] or [`No`] |
//! | keeper | A question whether a state stores a local that is not used again, with the functions that store it |

mod answer;
mod classify;
mod early;
mod keeper;
mod list;
mod places;
mod refill;
pub mod refusals;
mod replay;
mod witness;

pub use answer::*;
pub use classify::*;
pub use early::*;
pub use list::List;
pub use places::*;
pub use refill::*;
pub use replay::*;
pub use witness::*;
