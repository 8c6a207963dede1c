//! Storing a local that is not used again, if the answer to a question is yes.
//!
//! Each call of a generic function leaves rustc some obligations, which it scans after every expression until the
//! question is answered at the end of the body. So the types are inferred once for each local, and not at each yield.

use super::{Answer, Ask, Skip};

/// The functions for one local of type `T`, whose slot is an `S`. They are constants, so calls of them are inlined.
pub struct Keeper<T, S, IfYes, IfNo> {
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

impl<A: Answer> Ask<A> {
    /// The keeper of a local that is stored if the answer is yes.
    #[inline(always)]
    pub fn keeper<T>(self) -> Keeper<T, A::Slot<T>, A::IfYes, A::IfNo>
    where
        A: Skip<<A as Answer>::Slot<T>>,
    {
        Keeper { holds: A::HOLDS, yes: A::yes, no: A::no, put: A::put, take: A::take, skip: A::skip }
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

/// Undoes `keep!`.
#[doc(hidden)]
#[macro_export]
macro_rules! __restore {
    ($keeper:ident, *$guard:ident = $slot:ident) => {
        if $keeper.holds {
            *$guard.0 = $crate::__private::Some(($keeper.take)(($keeper.yes)(), $slot));
        }
    };
    ($keeper:ident, $local:ident = $slot:ident) => {
        if $keeper.holds {
            $local = ($keeper.take)(($keeper.yes)(), $slot);
        } else {
            ($keeper.no)();
        }
    };
}
