//! What generated code refers to. None of it is a public interface.

#[cfg(feature = "alloc")]
pub use alloc::boxed::Box;
pub use core::any::type_name_of_val;
pub use core::convert::{From, Infallible};
pub use core::iter::{IntoIterator, Iterator};
pub use core::mem::{drop, replace};
pub use core::option::Option::{self, None, Some};
pub use core::result::Result::{self, Err, Ok};
pub use core::{assert, cfg, clone::Clone, matches, panic, unreachable};

#[cfg(feature = "stream")]
pub use futures_core::{FusedStream, Stream};
pub use gen_macro::{gen_block, genexpr};

pub use crate::__needs_stream as needs_stream;

/// The code of an async generator.
#[cfg(feature = "stream")]
#[doc(hidden)]
#[macro_export]
macro_rules! __needs_stream {
    ($($code:tt)*) => {{ $($code)* }};
}

/// One error, in place of the many that the code of an async generator would give.
#[cfg(not(feature = "stream"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __needs_stream {
    ($($code:tt)*) => {
        ::core::compile_error!(
            "an `async` generator needs a feature: add `features = [\"stream\"]` to `gen-runtime` in Cargo.toml"
        )
    };
}

/// The forms that only the attribute can give a meaning. These versions of them refuse to compile.
pub mod hidden_forms {
    pub use crate::{catch_exit, finally, raise, try_, yield_, yield_from};
}

/// Stand-ins for the forms in a body that does not parse yet, so that an editor can see into their arguments.
pub mod editor_forms {
    pub use crate::{
        __evaluate as catch_exit, __evaluate as finally, __evaluate as raise, __evaluate as try_, __evaluate as yield_,
        __evaluate as yield_from,
    };
}

/// The body of a refused `gen_block!`, where it never runs. rustc never parses it.
#[doc(hidden)]
#[macro_export]
macro_rules! __kept_for_editor {
    ($($body:tt)*) => {
        let _ = || {
            use $crate::__private::editor_forms::*;
            $($body)*
        };
    };
}

/// Evaluates its argument, and then has any type.
#[doc(hidden)]
#[macro_export]
macro_rules! __evaluate {
    ($($argument:tt)*) => {{
        let _ = ($($argument)*);
        loop {}
    }};
}

pub use crate::checks::*;
pub use crate::inspect::view::*;
pub use crate::machine::Either::{First, Second};
pub use crate::machine::*;
#[cfg(feature = "serde")]
pub use crate::snapshot::generated as snapshot;
pub use crate::typeck::*;
pub use crate::{
    __answer as answer, __ended_or_yield as ended_or_yield, __impl_state as impl_state, __is_inert as is_inert,
    __iterator_types as iterator_types, __keepers as keepers, __locals as locals, __move_in as move_in,
    __moves as moves, __names_are as names_are, __next_or as next_or, __questions as questions, __reopen as reopen,
    __slots as slots, __typed as typed, __vacate as vacate, __witnesses as witnesses,
};
pub use crate::{
    __ask as ask, __consumes as consumes, __copy_if as copy_if, __delegate as delegate,
    __delegate_with as delegate_with, __either as either, __keep as keep, __kept_for_editor as kept_for_editor,
    __position as position, __refill as refill, __restore as restore, __same as same, __show as show,
    __take_if as take_if, __tie as tie, __unused as unused,
};
pub use crate::{GeneratorExit, Signal};

/// The traits that answer a body's questions.
pub mod questions {
    pub use crate::machine::own_call::*;
    pub use crate::typeck::questions::*;
}
