//! What generated code refers to. None of it is a public interface.

#[cfg(feature = "alloc")]
pub use alloc::boxed::Box;
pub use core::convert::{From, Infallible};
pub use core::iter::{IntoIterator, Iterator};
pub use core::mem::{drop, replace};
pub use core::option::Option::{self, None, Some};
pub use core::result::Result::{self, Err, Ok};
pub use core::{assert, cfg, clone::Clone, matches, panic, unreachable};

pub use gen_macro::{gen_block, genexpr};

pub use crate::inspect::view::*;
pub use crate::machine::*;
pub use crate::typeck::*;
pub use crate::{
    __ask as ask, __consumes as consumes, __delegate as delegate, __keep as keep, __refill as refill,
    __restore as restore, __show as show, __tie as tie,
};
pub use crate::{GeneratorExit, Signal};
