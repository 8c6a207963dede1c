//! The values that pass between a generator and its caller.

use core::{convert::Infallible, error::Error, fmt};

/// What a generator did when it was resumed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[must_use = "it may hold an error that the generator raised: to discard it, write `let _ = ..`"]
pub enum Step<Y, R = (), E = Infallible> {
    /// It is suspended, and gave this value.
    Yielded(Y),
    /// It has just finished with this value.
    Returned(R),
    /// It has just finished with this error.
    Raised(E),
    /// It is finished and has no value to give, because it gave it before or because it was closed.
    Exhausted,
}

impl<Y, R, E> Step<Y, R, E> {
    /// What `close` gives, if this is the generator's answer to it.
    #[inline]
    pub(crate) fn after_close(self) -> Result<Option<R>, CloseError<Y, E>> {
        match self {
            Self::Yielded(value) => Err(CloseError::Ignored(value)),
            Self::Returned(value) => Ok(Some(value)),
            Self::Raised(error) => Err(CloseError::Raised(error)),
            Self::Exhausted => Ok(None),
        }
    }

    /// The item that `results` gives for it.
    #[inline]
    pub(crate) fn into_result(self) -> Option<Result<Y, E>> {
        match self {
            Self::Yielded(value) => Some(Ok(value)),
            Self::Raised(error) => Some(Err(error)),
            Self::Returned(_) | Self::Exhausted => None,
        }
    }
}

/// How a generator is resumed. [`Generator::advance`](crate::Generator::advance) receives it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Signal<I = (), E = Infallible> {
    /// Go on, with no value.
    Resume,
    /// Go on, with this value.
    Send(I),
    /// Raise this error at the yield.
    Throw(E),
    /// Unwind from the yield.
    Close,
}

impl<I, E> Signal<I, E> {
    /// The value that was sent, if any.
    #[inline]
    pub fn sent(self) -> Option<I> {
        match self {
            Self::Send(input) => Some(input),
            _ => None,
        }
    }
}

/// Why [`Generator::close`](crate::Generator::close) failed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum CloseError<Y, E> {
    /// The generator yielded this value, and is still suspended.
    Ignored(Y),
    /// The generator raised this error, and is finished.
    Raised(E),
}

/// A value that was sent to a generator that stood at no yield, handed back.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct NotStarted<I>(pub I);

/// The close that [`catch_exit!`](crate::catch_exit) caught.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct GeneratorExit;

/// Where a generator is in its life.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Status {
    /// None of its body has run.
    Created,
    /// It stands at a yield.
    Suspended,
    /// It returned, raised, panicked or was closed.
    Finished,
}

impl Status {
    /// The status of a machine whose state has this number, or none once it is finished.
    #[inline]
    pub(crate) fn of_state(number: Option<u32>) -> Self {
        match number {
            Some(0) => Self::Created,
            Some(_) => Self::Suspended,
            None => Self::Finished,
        }
    }
}

impl<Y, E: fmt::Display> fmt::Display for CloseError<Y, E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Ignored(_) => f.write_str("the generator yielded while it was being closed"),
            Self::Raised(error) => write!(f, "the generator failed while it was being closed: {error}"),
        }
    }
}

impl<Y: fmt::Debug, E: Error + 'static> Error for CloseError<Y, E> {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        match self {
            Self::Ignored(_) => None,
            Self::Raised(error) => Some(error),
        }
    }
}

impl<I> fmt::Display for NotStarted<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the generator has not started: call `resume` before `send`")
    }
}

impl<I: fmt::Debug> Error for NotStarted<I> {}
