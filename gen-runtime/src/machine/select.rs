//! Chooses how to delegate to the operand of a `yield_from!`, from its type and the parent's.
//!
//! Each choice is a method that several traits offer on more or fewer references to an [`Operand`]. Method resolution
//! takes the one with the most references whose bounds hold.

use core::{convert::Infallible, marker::PhantomData};

use super::{Fault, Forward, Iterate, NoFault, Outcome, Types};
use crate::{Generator, Signal};

/// What a delegate whose input is `Child` gets when its parent is sent a `Parent`.
#[diagnostic::on_unimplemented(
    message = "this delegate's `Input` is `{Child}`, but the generator's is `{Parent}`",
    note = "make the two the same, or adapt the delegate with `map_input`"
)]
pub trait InputMode<Child, Parent> {
    /// The signal for the delegate.
    fn signal<E>(input: Parent) -> Signal<Child, E>;
}

/// The input is passed on.
#[derive(Clone, Copy)]
pub struct Sends;

/// The delegate is resumed instead.
#[derive(Clone, Copy)]
pub struct Resumes;

impl<I> InputMode<I, I> for Sends {
    #[inline(always)]
    fn signal<E>(input: I) -> Signal<I, E> {
        Signal::Send(input)
    }
}

impl<Child, Parent> InputMode<Child, Parent> for Resumes {
    #[inline(always)]
    fn signal<E>(_: Parent) -> Signal<Child, E> {
        Signal::Resume
    }
}

/// How errors pass between a delegate whose error is `Child` and a parent that may be thrown a `Parent`.
pub trait ErrorMode<Child, Parent> {
    /// The delegate's error, as its parent receives it.
    type Fault;

    /// Wraps an error of the delegate.
    fn fault(error: Child) -> Self::Fault;

    /// The signal for the delegate when `error` is thrown to its parent.
    fn signal<I>(&mut self, error: Parent) -> Signal<I, Child>;

    /// The outcome when the delegate answers a throw with an error.
    fn uncaught<R>(error: Child) -> Outcome<R, Self::Fault, Parent> {
        Outcome::Failed(Self::fault(error))
    }

    /// Takes the thrown error that waits for the delegate to close.
    fn take_waiting(&mut self) -> Option<Parent>;
}

/// The delegate has its parent's error type, so it is thrown to.
#[derive(Clone, Copy, Default)]
pub struct Throws;

/// The delegate has another error type or, unless `FALLIBLE`, none. It is closed, and the thrown error waits here.
#[derive(Clone)]
pub struct Closes<Parent, const FALLIBLE: bool>(pub(crate) Option<Parent>);

impl<E> ErrorMode<E, E> for Throws {
    type Fault = Fault<E>;

    #[inline(always)]
    fn fault(error: E) -> Fault<E> {
        Fault(error)
    }

    fn signal<I>(&mut self, error: E) -> Signal<I, E> {
        Signal::Throw(error)
    }

    fn uncaught<R>(error: E) -> Outcome<R, Fault<E>, E> {
        Outcome::Thrown(error)
    }

    #[inline(always)]
    fn take_waiting(&mut self) -> Option<E> {
        None
    }
}

macro_rules! closes_on_throw {
    ([$($param:ident)?] $fallible:literal, $child:ty => $fault:ty, |$error:ident| $wrap:expr) => {
        impl<Parent, $($param)?> ErrorMode<$child, Parent> for Closes<Parent, $fallible> {
            type Fault = $fault;

            #[inline(always)]
            fn fault($error: $child) -> $fault {
                $wrap
            }

            fn signal<I>(&mut self, error: Parent) -> Signal<I, $child> {
                self.0 = Some(error);
                Signal::Close
            }

            #[inline(always)]
            fn take_waiting(&mut self) -> Option<Parent> {
                self.0.take()
            }
        }
    };
}

closes_on_throw!([Child] true, Child => Fault<Child>, |error| Fault(error));
closes_on_throw!([] false, Infallible => NoFault, |error| match error {});

/// What delegating to a finished generator gives.
pub trait ReturnMode<R> {
    /// The value of the `yield_from!`.
    fn already_finished() -> R;
}

/// The delegate returns `()`.
#[derive(Clone, Copy)]
pub struct Unit;

/// The delegate returns something else.
#[derive(Clone, Copy)]
pub struct Valued;

impl ReturnMode<()> for Unit {
    fn already_finished() {}
}

impl<R> ReturnMode<R> for Valued {
    #[cold]
    fn already_finished() -> R {
        panic!("`yield_from!` was given a generator that had already finished, so it has no return value to give")
    }
}

/// The type of the operand, and the types of the parent.
pub struct Operand<T, P>(pub(super) PhantomData<fn() -> (T, P)>);

impl<T, P> Operand<T, P> {
    /// The types of these two values.
    #[inline(always)]
    pub fn of(_: &T, _: P) -> Self {
        Self(PhantomData)
    }
}

macro_rules! choices {
    ($($name:ident[$($bounds:tt)*] for $receiver:ty { $method:ident -> $choice:ty = $value:expr })*) => {$(
        #[doc = concat!("Chooses `", stringify!($choice), "`.")]
        pub trait $name<P: Types> {
            /// The choice.
            #[inline(always)]
            fn $method(&self) -> $choice {
                $value
            }
        }

        impl<T: $($bounds)*, P: Types> $name<P> for $receiver {}
    )*};
}

choices! {
    IsGenerator[Generator] for &Operand<T, P> { kind -> AsGenerator = AsGenerator }
    IsIterable[] for Operand<T, P> { kind -> AsIterable = AsIterable }

    SameInput[Generator<Input = P::Input>] for &&Operand<T, P> { input -> Sends = Sends }
    NoInput[Generator<Input = ()>] for &Operand<T, P> { input -> Resumes = Resumes }
    OtherInput[] for Operand<T, P> { input -> Sends = Sends }
    Inputless[] for Operand<T, P> { no_input -> Resumes = Resumes }

    NoError[Generator<Error = Infallible>] for &&Operand<T, P> { errors -> Closes<P::Thrown, false> = Closes(None) }
    SameError[Generator<Error = P::Thrown>] for &Operand<T, P> { errors -> Throws = Throws }
    OtherError[] for Operand<T, P> { errors -> Closes<P::Thrown, true> = Closes(None) }

    UnitReturn[Generator<Return = ()>] for &Operand<T, P> { returns -> Unit = Unit }
    OtherReturn[] for Operand<T, P> { returns -> Valued = Valued }
}

/// The further choices of an async generator.
#[cfg(feature = "stream")]
pub mod async_choices {
    use super::{Closes, Infallible, Operand, Resumes, Sends, Throws, Types, Unit};
    use crate::machine::{AsAsyncGenerator, AsStream};
    use crate::{AsyncGenerator, Stream};

    choices! {
        IsAsyncGenerator[AsyncGenerator] for &&&Operand<T, P> { kind -> AsAsyncGenerator = AsAsyncGenerator }
        IsStream[Stream] for &&Operand<T, P> { kind -> AsStream = AsStream }

        SameAsyncInput[AsyncGenerator<Input = P::Input>] for &&Operand<T, P> { input -> Sends = Sends }
        NoAsyncInput[AsyncGenerator<Input = ()>] for &Operand<T, P> { input -> Resumes = Resumes }

        NoAsyncError[AsyncGenerator<Error = Infallible>] for &&Operand<T, P> { errors -> Closes<P::Thrown, false> = Closes(None) }
        SameAsyncError[AsyncGenerator<Error = P::Thrown>] for &Operand<T, P> { errors -> Throws = Throws }

        UnitAsyncReturn[AsyncGenerator<Return = ()>] for &Operand<T, P> { returns -> Unit = Unit }
    }
}

/// The operand is a generator.
pub struct AsGenerator;

/// The operand is any other iterable.
pub struct AsIterable;

impl AsGenerator {
    /// The delegate.
    #[inline(always)]
    pub fn adapt<G, I, E, R>(self, generator: G, _: I, errors: E, _: R) -> Forward<G, I, E, R> {
        Forward { generator, errors, modes: PhantomData }
    }
}

impl AsIterable {
    /// The delegate.
    #[inline(always)]
    pub fn adapt<T: IntoIterator, I, E, R>(self, items: T, _: I, _: E, _: R) -> Iterate<T::IntoIter, super::Unchanged> {
        Iterate { iterator: items.into_iter(), coerce: super::Unchanged }
    }
}

impl<G: Generator, I, E, R> Forward<G, I, E, R> {
    /// A generator's values are passed on as they are.
    #[inline(always)]
    pub fn coercing<P>(self, _: P, _: impl Fn(G::Yield) -> G::Yield) -> Self {
        self
    }
}

impl<I: Iterator> Iterate<I, super::Unchanged> {
    /// Lets the items coerce to the parent's. `coerce` is `|item| item`.
    #[inline(always)]
    pub fn coercing<P: Types, C: Fn(I::Item) -> P::Yield>(self, _: P, coerce: C) -> Iterate<I, C> {
        Iterate { iterator: self.iterator, coerce }
    }
}

/// The delegate for an operand. `$input` is `input`, or `no_input` where the parent declares none.
/// `$choice` says whether the operand takes the parent's loan.
#[doc(hidden)]
#[macro_export]
macro_rules! __delegate {
    ($types:expr, $input:ident, $operand:ident $(, $choice:ident)?) => {{
        use $crate::__private::{
            Inputless as _, IsGenerator as _, IsIterable as _, NoError as _, NoInput as _, OtherError as _,
            OtherInput as _, OtherReturn as _, SameError as _, SameInput as _, UnitReturn as _,
        };
        let types = &&&&$crate::__private::Operand::of(&$operand, $types)$(.seen_by(&$choice))?;
        types.kind().adapt($operand, types.$input(), types.errors(), types.returns())
    }};
}
