//! What a body is given each time that it is resumed.

use core::mem;

use super::Types;
use crate::Signal;

/// Takes the values of a generator while its body runs, so that the body need not suspend for each.
pub(crate) enum Sink<'s, Y> {
    /// It takes them all.
    All(&'s mut dyn FnMut(Y)),
    /// It takes them until it answers `true`. The body then suspends, with an empty [`Parcel`].
    Until(&'s mut dyn FnMut(Y) -> bool),
}

/// What a body suspends with: its value, unless a sink has taken that already.
pub type Parcel<P> = Option<<P as Types>::Yield>;

/// The step closure's access to its state.
pub type Current<'a, S> = &'a mut S;

/// The signal that resumed a body, and where its values go.
pub struct Context<'s, P: Types> {
    pub(crate) signal: Signal<P::Input, P::Thrown>,
    pub(crate) sink: Option<Sink<'s, P::Yield>>,
}

impl<P: Types> Context<'_, P> {
    /// Passes `value` to the sink. If a parcel comes back, the body must suspend with it.
    #[inline(always)]
    pub fn offer(&mut self, value: P::Yield) -> Option<Parcel<P>> {
        match &mut self.sink {
            None => Some(Some(value)),
            Some(Sink::All(sink)) => {
                sink(value);
                None
            }
            Some(Sink::Until(sink)) => sink(value).then_some(None),
        }
    }

    /// Takes the signal. Any later yield in the same run was passed by the sink, and so reads a plain resume.
    #[inline(always)]
    pub fn signal(&mut self) -> Signal<P::Input, P::Thrown> {
        mem::replace(&mut self.signal, Signal::Resume)
    }

    /// The context for one more run of a body within the same resume. The first of them gets the signal.
    #[inline(always)]
    pub(super) fn next_run(&mut self) -> Context<'_, P> {
        let signal = self.signal();
        let sink = match &mut self.sink {
            None => None,
            Some(Sink::All(sink)) => Some(Sink::All(*sink)),
            Some(Sink::Until(sink)) => Some(Sink::Until(*sink)),
        };
        Context { signal, sink }
    }

    /// Whether the signal is a throw or a close.
    #[inline(always)]
    pub(super) fn is_interrupt(&self) -> bool {
        matches!(self.signal, Signal::Throw(_) | Signal::Close)
    }

    /// What a throw or a close gives when no code handles it.
    #[inline(always)]
    pub(super) fn unhandled(self) -> super::Run<P> {
        match self.signal {
            Signal::Throw(error) => Err(P::inject(error)),
            _ => Ok(super::Turn::Exit),
        }
    }
}
