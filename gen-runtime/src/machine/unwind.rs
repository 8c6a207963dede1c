//! What `?`, `try_!` and `finally!` are rewritten to call.

use core::convert::Infallible;

use super::{LastItem, Raising, Run, Turn, Types};

/// The operand of `?`.
#[diagnostic::on_unimplemented(message = "`?` needs a `Result` or an `Option`, and this is a `{Self}`")]
pub trait Attempt {
    /// The value on success.
    type Value;
    /// What there is on failure.
    type Failure;

    /// Success or failure.
    fn attempt(self) -> Result<Self::Value, Self::Failure>;
}

/// The failure of `?` on an `Err`.
pub struct Failed<E>(E);

/// The failure of `?` on `None`.
pub struct Nothing;

#[diagnostic::do_not_recommend]
impl<T, E> Attempt for Result<T, E> {
    type Value = T;
    type Failure = Failed<E>;

    #[inline(always)]
    fn attempt(self) -> Result<T, Failed<E>> {
        self.map_err(Failed)
    }
}

#[diagnostic::do_not_recommend]
impl<T> Attempt for Option<T> {
    type Value = T;
    type Failure = Nothing;

    #[inline(always)]
    fn attempt(self) -> Result<T, Nothing> {
        self.ok_or(Nothing)
    }
}

/// A failure of `?` that can be raised as an `E`.
#[diagnostic::on_unimplemented(
    message = "`?` on `None` has no error to raise",
    note = "give it one with `.ok_or(..)`, or write `let Some(value) = .. else {{ return }}`"
)]
pub trait Raise<E> {
    /// The error to raise.
    fn raise(self) -> E;
}

impl<X, E: From<X>> Raise<E> for Failed<X> {
    #[inline(always)]
    #[track_caller]
    fn raise(self) -> E {
        E::from(self.0)
    }
}

/// A failure of `?` in a generator that returns `()`, and whose error type is `E`.
#[diagnostic::on_unimplemented(
    message = "this `?` fails with something that the generator cannot raise as its error type, `{E}`",
    label = "this may fail",
    note = "to give a generator an error type, return `impl Iterator<Item = Result<T, E>>` or `impl Generator<Error = E>`",
    note = "`E` must be `From` each error, and a `None` needs `.ok_or(..)`"
)]
pub trait RaiseOrFinish<E> {
    /// The error to raise, or `None` to finish.
    fn raise_or_finish(self) -> Option<E>;
}

#[diagnostic::do_not_recommend]
impl<X, E: From<X>> RaiseOrFinish<E> for Failed<X> {
    #[inline(always)]
    #[track_caller]
    fn raise_or_finish(self) -> Option<E> {
        Some(E::from(self.0))
    }
}

#[diagnostic::do_not_recommend]
impl RaiseOrFinish<Infallible> for Nothing {
    #[inline(always)]
    fn raise_or_finish(self) -> Option<Infallible> {
        None
    }
}

/// Converts the error of a `raise!`.
#[inline(always)]
#[track_caller]
pub fn convert<X, E: From<X>>(error: X) -> E {
    E::from(error)
}

/// Gives `error` the body's error type.
#[inline(always)]
pub fn error<P: Types>(_: P, error: P::Error) -> P::Error {
    error
}

/// The error of a `return Err(..)`.
#[inline(always)]
pub fn returned_error<P: Types>(_: P, returned: Result<Infallible, P::Error>) -> P::Error {
    let Err(error) = returned;
    error
}

/// Gives `value` the body's return type.
#[inline(always)]
pub fn returned<P: Types>(_: P, value: P::Return) -> P::Return {
    value
}

/// Gives a `try_!` the body's error type.
#[inline(always)]
pub fn succeeded<P: Types, T>(_: P, value: T) -> Result<T, P::Error> {
    Ok(value)
}

/// Gives an `async` block the result type of a body.
pub fn exit<P: Types>(_: P) -> Run<P> {
    Ok(Turn::Exit)
}

/// The value of a macro that did not return. No `return Ok(..)` hidden in the macro can have this type.
pub struct Ran<T>(pub T);

/// Runs a macro in a closure, so that a `return Err(..)` hidden in it comes back here and can reach a handler.
#[inline(always)]
pub fn contain<T, E>(expansion: impl FnOnce() -> Result<Ran<T>, E>) -> Result<Ran<T>, E> {
    expansion()
}

/// How a block was left, while its `finally!` is suspended: by this exit, or by one of the rest.
#[derive(Debug, Clone)]
pub enum Pending<T, Rest> {
    /// This exit, with the value that it carries.
    This(T),
    /// A later one in the list.
    Other(Rest),
}

/// Lets a pinned body that returns nothing give `()`, so that a macro in it may hide `return;`.
pub trait Conclude: Types {
    /// What the body's `return`s give.
    type Output;

    /// What to return in place of `run`. Whether that ends a close is left in `closed`.
    fn output(self, run: Run<Self>, closed: &mut bool) -> Self::Output;

    /// The way back.
    fn run(self, output: Self::Output, closed: bool) -> Run<Self>;
}

impl<Y, I> Conclude for Raising<Y, I> {
    type Output = ();

    #[inline(always)]
    fn output(self, run: Run<Self>, closed: &mut bool) {
        *closed = matches!(run, Ok(Turn::Exit));
    }

    #[inline(always)]
    fn run(self, (): (), closed: bool) -> Run<Self> {
        Ok(if closed { Turn::Exit } else { Turn::Return(()) })
    }
}

/// An alias has hidden that the item is a `Result`, so a macro may hide `return Err(..)` instead.
impl<T, E> Conclude for LastItem<T, E> {
    type Output = Run<Self>;

    #[inline(always)]
    fn output(self, run: Run<Self>, _: &mut bool) -> Run<Self> {
        run
    }

    #[inline(always)]
    fn run(self, output: Run<Self>, _: bool) -> Run<Self> {
        output
    }
}
