//! Storing a local that is not used again, if the answer to a question is yes.
//!
//! Each call of a generic function leaves rustc some obligations, which it scans after every expression until the
//! question is answered at the end of the body. So the types are inferred once for each local, and not at each yield.

use super::{Answer, Ask, Skip};

/// The functions for one local of type `T`, which a state holds as an `S`. They are constants, so calls of them are inlined.
pub struct Keeper<A, T, S, IfYes, IfNo> {
    /// Whether the local is stored.
    pub question: Ask<A>,
    /// The answer.
    pub holds: bool,
    /// See [`Answer::yes`].
    pub yes: fn() -> IfYes,
    /// See [`Answer::no`].
    pub no: fn() -> IfNo,
    /// See [`Answer::put`].
    pub put: fn(IfYes, T) -> S,
    /// See [`Answer::take`].
    pub take: fn(IfYes, S) -> T,
    /// See [`Skip`].
    pub skip: fn(IfNo) -> S,
}

impl<A, T, S, IfYes, IfNo> Keeper<A, T, S, IfYes, IfNo> {
    /// Answers its question.
    pub fn is(&self, _: A) {}
}

impl<A: Answer> Ask<A> {
    /// The keeper of a local that is stored if the answer is yes.
    #[inline(always)]
    pub fn keeper<T>(self) -> Keeper<A, T, A::Kept<T>, A::IfYes, A::IfNo>
    where
        A: Skip<<A as Answer>::Kept<T>>,
    {
        Keeper { question: self, holds: A::HOLDS, yes: A::yes, no: A::no, put: A::put, take: A::take, skip: A::skip }
    }
}

/// What a state holds for a local: the local itself if it is kept, and `Released` if not.
#[doc(hidden)]
#[macro_export]
macro_rules! __keep {
    ($keeper:ident, $($local:tt)*) => {
        if $keeper.holds {
            ($keeper.put)(($keeper.yes)(), $($local)*)
        } else {
            ($keeper.skip)(($keeper.no)())
        }
    };
}

/// Gives the body its locals back. One with a keeper undoes `keep!`, and is set only if it was kept.
#[doc(hidden)]
#[macro_export]
macro_rules! __restore {
    (*$guard:ident = $kept:ident if $keeper:ident) => {
        if $keeper.holds {
            *$guard.0 = $crate::__private::Some(($keeper.take)(($keeper.yes)(), $kept));
        }
    };
    ($($local:ident = $kept:ident $(if $keeper:ident)?),*) => {{$(
        $(if !$keeper.holds {
            ($keeper.no)();
        } else)? {
            $local = $(($keeper.take))?($(($keeper.yes)(),)? $kept);
        }
    )*}};
}
