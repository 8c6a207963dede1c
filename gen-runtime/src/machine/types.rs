//! The types that a generator's signature declares, bundled as one zero-sized value.

use core::{convert::Infallible, marker::PhantomData};

use crate::Step;

/// How a run of the body ended, unless that was by an error.
// A tag of its own is a constant that the optimizer can follow, where one hidden in the value is not.
#[repr(u8)]
pub enum Turn<Y, R> {
    /// It is suspended.
    Yield(Y),
    /// It is suspended, with no value for its caller.
    Pause,
    /// It returned.
    Return(R),
    /// It has closed, or had finished before.
    Exit,
    /// It has stored a new delegate, or has called itself and made the callee the state. It is to be resumed at once.
    Call,
}

impl<Y, R> Turn<Y, R> {
    /// The turn of a body that is suspended, with a value or without.
    #[inline(always)]
    pub(super) fn suspended(value: Option<Y>) -> Self {
        match value {
            Some(value) => Self::Yield(value),
            None => Self::Pause,
        }
    }
}

/// A [`Turn`] of a generator whose types are `P`.
pub type TurnOf<P> = Turn<<P as Types>::Yield, <P as Types>::Return>;

/// What a run of the body gives. It is a `Result` so that `?` and `bail!` work in the body as they are written.
pub type Run<P> = Result<TurnOf<P>, <P as Types>::Error>;

/// What the generator's caller sees of a run.
pub type Outer<P> = Step<<P as Types>::Yield, <P as Types>::Return, <P as Types>::Thrown>;

/// The types of one generator.
pub trait Types: Copy {
    /// What it yields.
    type Yield;
    /// What it is sent.
    type Input;
    /// What it returns.
    type Return;
    /// What its body raises.
    type Error;
    /// What its caller may throw, and may see raised.
    type Thrown;
    /// What the mailbox of a pinned body holds of a loan.
    type Lent: Default;

    /// What a recursive call gives after its error has become an item, where that can happen.
    const AFTER_ERROR: Option<Self::Return>;

    /// What the caller sees of an error that leaves the body.
    fn escape(error: Self::Error) -> Outer<Self>;

    /// A thrown error, as the body's own.
    fn inject(error: Self::Thrown) -> Self::Error;

    /// What the caller sees of a run.
    #[inline(always)]
    fn outer(run: Run<Self>) -> Outer<Self> {
        if let Ok(Turn::Yield(value)) = run { Step::Yielded(value) } else { Self::outer_rarely(run) }
    }

    /// The same, for a run that is seldom a yield. A debug build keeps one copy of it for all generators of these types.
    #[inline]
    fn outer_rarely(run: Run<Self>) -> Outer<Self> {
        match run {
            Ok(Turn::Yield(value)) => Step::Yielded(value),
            Ok(Turn::Return(value)) => Step::Returned(value),
            Ok(Turn::Pause | Turn::Exit | Turn::Call) => Step::Exhausted,
            Err(error) => Self::escape(error),
        }
    }
}

type Marker<T> = PhantomData<fn() -> T>;

/// The types of a generator whose errors, if it has any, are raised to its caller.
pub struct Raising<Y, I = (), R = (), E = Infallible>(Marker<(Y, I, R, E)>);

/// The types of an iterator over `Result<T, E>`, whose error is its last item.
pub struct LastItem<T, E>(Marker<(T, E)>);

macro_rules! marker {
    ($name:ident<$($param:ident),*>) => {
        impl<$($param),*> $name<$($param),*> {
            /// The one value of this type.
            pub const NEW: Self = Self(PhantomData);
        }

        impl<$($param),*> Clone for $name<$($param),*> {
            fn clone(&self) -> Self {
                *self
            }
        }

        impl<$($param),*> Copy for $name<$($param),*> {}
    };
}

marker!(Raising<Y, I, R, E>);
marker!(LastItem<T, E>);

impl<Y, I, R, E> Types for Raising<Y, I, R, E> {
    type Yield = Y;
    type Input = I;
    type Return = R;
    type Error = E;
    type Thrown = E;
    type Lent = ();

    const AFTER_ERROR: Option<R> = None;

    #[inline(always)]
    fn escape(error: E) -> Outer<Self> {
        Step::Raised(error)
    }

    #[inline(always)]
    fn inject(error: E) -> E {
        error
    }
}

impl<T, E> Types for LastItem<T, E> {
    type Yield = Result<T, E>;
    type Input = ();
    type Return = ();
    type Error = E;
    type Thrown = Infallible;
    type Lent = ();

    const AFTER_ERROR: Option<()> = Some(());

    #[inline(always)]
    fn escape(error: E) -> Outer<Self> {
        Step::Yielded(Err(error))
    }

    fn inject(error: Infallible) -> E {
        match error {}
    }
}

/// `(&Raising::<Item>::NEW).of_iterator()` gives an iterator's types, seeing through any alias of `Result`.
/// This is the choice for an item that is a `Result`. Method resolution prefers it, since it needs no autoref.
pub trait OfResults<T, E>: Sized {
    /// The iterator's types.
    #[inline(always)]
    fn of_iterator(self) -> LastItem<T, E> {
        LastItem::NEW
    }
}

impl<T, E> OfResults<T, E> for &Raising<Result<T, E>> {}

/// The choice for any other item.
pub trait OfItems<Y>: Sized {
    /// The iterator's types.
    #[inline(always)]
    fn of_iterator(self) -> Raising<Y> {
        Raising::NEW
    }
}

impl<Y> OfItems<Y> for &&Raising<Y> {}

/// Coerces a yielded value, where the type of the items cannot be named.
#[inline(always)]
pub fn item<Y, P: Types<Yield = Y>>(_: P, value: Y) -> Y {
    value
}
