//! The attribute, the inline generators, and the documentation of the forms that a body may use.

pub use gen_macro::generator;

/// Suspends the generator.
#[macro_export]
macro_rules! yield_ {
    ($($value:expr)?) => {
        ::core::compile_error!(
            "`yield_!` works only where `#[generator]` can see it: write it in the generator's body, not in a macro"
        )
    };
}

/// Delegates to a generator or an iterable.
#[macro_export]
macro_rules! yield_from {
    ($delegate:expr) => {
        ::core::compile_error!(
            "`yield_from!` works only where `#[generator]` can see it: write it in the generator's body, not in a macro"
        )
    };
}

/// Raises an error.
#[macro_export]
macro_rules! raise {
    ($error:expr) => {
        ::core::compile_error!(
            "`raise!` works only where `#[generator]` can see it: in a macro, write `return Err(error)`"
        )
    };
}

/// Catches what a block raises.
#[macro_export]
macro_rules! try_ {
    ($($block:tt)*) => {
        ::core::compile_error!(
            "`try_!` works only where `#[generator]` can see it: write it in the generator's body, not in a macro"
        )
    };
}

/// Runs a block when the enclosing block is left.
#[macro_export]
macro_rules! finally {
    ($($block:tt)*) => {
        ::core::compile_error!(
            "`finally!` works only where `#[generator]` can see it: write it in the generator's body, not in a macro"
        )
    };
}

/// Catches a close inside a block.
#[macro_export]
macro_rules! catch_exit {
    ($($block:tt)*) => {
        ::core::compile_error!(
            "`catch_exit!` works only where `#[generator]` can see it: write it in the generator's body, not in a macro"
        )
    };
}

/// An inline generator.
#[macro_export]
macro_rules! gen_block {
    ($($body:tt)*) => { $crate::__private::gen_block!($crate; $($body)*) };
}

/// A generator expression.
#[macro_export]
macro_rules! genexpr {
    ($($clauses:tt)*) => { $crate::__private::genexpr!($crate; $($clauses)*) };
}
