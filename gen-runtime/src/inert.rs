//! The marker for values that may be freed early.

/// A type whose drop only frees memory.
pub trait Inert {}

/// A type with an empty value, whose creation and drop nobody can observe.
#[diagnostic::on_unimplemented(
    message = "a `{Self}` is moved out of a value whose other fields are still in scope at a yield",
    label = "this leaves a hole that the generator cannot store",
    note = "name the other fields in a pattern, or consume the whole value with `{{ value }}.field`",
    note = "or `impl Inert` for the value's type if its drop only frees memory, or use `#[generator(pinned)]`"
)]
pub trait Vacant {
    /// The value that stands in for a field that has moved out.
    fn vacant() -> Self;
}
