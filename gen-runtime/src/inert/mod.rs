//! What can be done to a value without anyone noticing: freeing it early, and standing in for it.
//!
//! The implementations are in one file for each of `core`, `alloc` and `std`.

/// A type whose drop only frees memory, so that a generator may free it early.
///
/// A generator drops each local where Rust would, so it stores every local that is in scope at a yield, used again or
/// not. It cannot store one that borrows another local. If nobody can tell when such a value is dropped, the
/// generator drops it before the yield instead. That holds for every `Copy` type, and for the types that implement
/// `Inert`:
///
/// ```
/// use gen_runtime::{Inert, generator};
///
/// struct Record<'a> {
///     fields: Vec<&'a str>,
/// }
///
/// impl Inert for Record<'_> {}
///
/// #[generator]
/// fn widths(lines: Vec<String>) -> impl Iterator<Item = usize> {
///     for line in lines {
///         // It borrows `line`, and is still in scope at the yield.
///         let record = Record { fields: line.split(',').collect() };
///         yield_!(record.fields.len());
///     }
/// }
///
/// assert!(widths(vec!["a,b,c".into(), "d".into()]).eq([3, 1]));
/// ```
///
/// # Implementing it
///
/// Implement it if dropping the value, its fields included, does nothing but free memory. For a generic type, ask for
/// `T: Inert` of each parameter that it owns. A wrong implementation is not unsound, but the drop's effect may then
/// come before the yield and not at the end of the scope.
///
/// # In the standard library
///
/// References, primitives, strings, paths, ranges and plain error types are inert. So are tuples, options, boxes,
/// collections and iterators of inert things, and iterator adaptors whose closures are `Copy`.
///
/// A type whose drop can be observed is not: `Rc`, `Arc`, lock guards, `Ref`, `Drain`, `PeekMut`, `File`,
/// `BufWriter`, channels, and those that may hold anything, such as `io::Error` and `Box<dyn Trait>`.
pub trait Inert {}

/// A type with an empty value, whose creation and drop nobody can observe.
pub trait Filler {
    /// The value that stands in for a field that has moved out.
    fn vacant() -> Self;
}

/// Each row is `[generics] Type, Type;`.
macro_rules! inert {
    (@impl [$($generics:tt)*] $ty:ty) => {
        impl<$($generics)*> $crate::inert::Inert for $ty {}
    };
    ($($generics:tt $($ty:ty),+;)*) => {
        $($(inert!(@impl $generics $ty);)+)*
    };
}

/// Each row is `[generics] Type, Type = value;`.
macro_rules! vacant {
    (@impl [$($generics:tt)*] $ty:ty = $value:expr) => {
        // Without this, the error for a type that has no filler would list all these types.
        #[diagnostic::do_not_recommend]
        impl<$($generics)*> $crate::inert::Filler for $ty {
            #[inline]
            fn vacant() -> Self {
                $value
            }
        }
    };
    ($($generics:tt $($ty:ty),+ = $value:expr;)*) => {
        $($(vacant!(@impl $generics $ty = $value);)+)*
    };
}

/// `Pattern` is unstable, so the iterators that hold one are marked for each pattern type in turn.
macro_rules! inert_searches {
    ($generics:tt $pattern:ty) => {
        inert! {
            $generics core::str::Split<'_, $pattern>, core::str::RSplit<'_, $pattern>,
                core::str::SplitN<'_, $pattern>, core::str::RSplitN<'_, $pattern>,
                core::str::SplitTerminator<'_, $pattern>, core::str::RSplitTerminator<'_, $pattern>,
                core::str::Matches<'_, $pattern>, core::str::RMatches<'_, $pattern>,
                core::str::MatchIndices<'_, $pattern>, core::str::RMatchIndices<'_, $pattern>,
                core::str::SplitInclusive<'_, $pattern>;
        }
    };
}

#[cfg(feature = "alloc")]
mod in_alloc;
mod in_core;
#[cfg(feature = "std")]
mod in_std;
