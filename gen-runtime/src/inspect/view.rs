//! How generated code shows a state's locals, without adding a bound to their types.

use core::{any::type_name, fmt::Debug, marker::PhantomData};

pub use super::{Code, Frame, Next, State as StateRow, Value};
use crate::typeck::Released;

/// Receives the name and the value of each local.
pub type Visit<'v, 'a> = &'v mut dyn FnMut(&'static str, Value<'a>);

/// Describes the states of type `S`.
///
/// It only stands for what a machine holds, which may so mention `S` where its own type does not. rustc's work on a
/// chain of delegates multiplies at each level by how often a driver's type mentions its state.
pub trait View<S> {
    /// What a machine holds.
    type Held;

    /// The description of the function.
    fn code(held: &Self::Held) -> &'static Code;

    /// Passes each local of `state` to `visit`, and gives the frame of its delegate.
    fn view<'a>(held: &'a Self::Held, state: &'a S, visit: Visit<'_, 'a>) -> Option<Frame<'a>>;
}

/// Both halves are closures, so that a view takes no room in the machine.
impl<S, C, A, L> View<S> for (C, A, L)
where
    C: Fn() -> &'static Code,
    L: for<'a> Fn(&'a S, &'a A, Visit<'_, 'a>) -> Option<Frame<'a>>,
{
    type Held = Self;

    fn code((code, ..): &Self) -> &'static Code {
        code()
    }

    fn view<'a>((_, captured, locals): &'a Self, state: &'a S, visit: Visit<'_, 'a>) -> Option<Frame<'a>> {
        locals(state, captured, visit)
    }
}

/// The second half of a view, as a pointer.
pub type ShowLocals<S, A> = for<'a> fn(&'a S, &'a A, Visit<'_, 'a>) -> Option<Frame<'a>>;

/// The view of a generator that delegates.
pub struct Pointed<C, A>(PhantomData<(C, A)>);

impl<S, C: Fn() -> &'static Code, A> View<S> for Pointed<C, A> {
    type Held = (C, A, ShowLocals<S, A>);

    fn code((code, ..): &Self::Held) -> &'static Code {
        code()
    }

    fn view<'a>((_, captured, locals): &'a Self::Held, state: &'a S, visit: Visit<'_, 'a>) -> Option<Frame<'a>> {
        locals(state, captured, visit)
    }
}

/// A local on its way to a [`Value`]. Method resolution takes the first of the three traits below that fits.
pub struct Shown<'a, T>(pub &'a T);

/// Shows the place of a released local.
pub trait ShowReleased<'a> {
    /// The value to show.
    fn value(&self) -> Value<'a> {
        Value::Released
    }
}

/// Shows a local whose type has `Debug`.
pub trait ShowDebug<'a> {
    /// The value to show.
    fn value(&self) -> Value<'a>;
}

/// Shows any other local.
pub trait ShowOpaque<'a> {
    /// The value to show.
    fn value(&self) -> Value<'a>;
}

impl<'a> ShowReleased<'a> for &&Shown<'a, Released> {}

impl<'a, T: Debug> ShowDebug<'a> for &Shown<'a, T> {
    fn value(&self) -> Value<'a> {
        Value::Debug(self.0)
    }
}

impl<'a, T> ShowOpaque<'a> for Shown<'a, T> {
    fn value(&self) -> Value<'a> {
        Value::Opaque(type_name::<T>())
    }
}

/// The [`Value`] of a reference to a stored local.
#[doc(hidden)]
#[macro_export]
macro_rules! __show {
    ($local:expr) => {{
        use $crate::__private::{ShowDebug as _, ShowOpaque as _, ShowReleased as _};
        (&&&$crate::__private::Shown($local)).value()
    }};
}
