//! How generated code shows a state's locals, without adding a bound to their types.

use core::{any::type_name, fmt::Debug};

pub use super::{Code, Frame, Next, State as StateRow, Value};
use crate::typeck::Released;

/// Receives the name and the value of each local.
pub type Visit<'v, 'a> = &'v mut dyn FnMut(&'static str, Value<'a>);

/// Describes the states of type `S`.
pub trait View<S> {
    /// The description of the function.
    fn code(&self) -> &'static Code;

    /// Passes each local of `state` to `visit`, and gives the frame of its delegate.
    fn view<'a>(&'a self, state: &'a S, visit: Visit<'_, 'a>) -> Option<Frame<'a>>;
}

/// Both halves are closures, so that a view takes no room in the machine.
impl<S, C, A, L> View<S> for (C, A, L)
where
    C: Fn() -> &'static Code,
    L: for<'a> Fn(&'a S, &'a A, Visit<'_, 'a>) -> Option<Frame<'a>>,
{
    fn code(&self) -> &'static Code {
        (self.0)()
    }

    fn view<'a>(&'a self, state: &'a S, visit: Visit<'_, 'a>) -> Option<Frame<'a>> {
        (self.2)(state, &self.1, visit)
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
