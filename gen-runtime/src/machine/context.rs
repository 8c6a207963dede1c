//! What a body is given each time that it is resumed.

use core::mem;

use super::Types;
use crate::Signal;

/// Takes the values of a generator while its body runs, so that the body need not suspend for each.
pub(crate) type Sink<'s, Y> = &'s mut dyn FnMut(Y);

/// The step closure's access to its state.
pub type Current<'a, S> = &'a mut S;

/// The signal that resumed a body, and where its values go.
pub struct Context<'s, P: Types> {
    pub(crate) signal: Signal<P::Input, P::Thrown>,
    pub(crate) sink: Option<Sink<'s, P::Yield>>,
}

impl<P: Types> Context<'_, P> {
    /// Passes `value` to the sink. If it comes back there is none, and the body must suspend with it.
    #[inline(always)]
    pub fn offer(&mut self, value: P::Yield) -> Option<P::Yield> {
        let Some(sink) = &mut self.sink else { return Some(value) };
        (**sink)(value);
        None
    }

    /// Takes the signal. Any later yield in the same run was passed by the sink, and so reads a plain resume.
    #[inline(always)]
    pub fn signal(&mut self) -> Signal<P::Input, P::Thrown> {
        // A debug build would call `replace` for each item.
        if let Signal::Resume = self.signal { Signal::Resume } else { mem::replace(&mut self.signal, Signal::Resume) }
    }

    /// Whether the signal is a throw or a close.
    #[inline(always)]
    pub(super) fn is_interrupt(&self) -> bool {
        matches!(self.signal, Signal::Throw(_) | Signal::Close)
    }

    /// What a throw or a close gives when no code handles it.
    #[inline(always)]
    pub(super) fn unhandled(&mut self) -> super::Run<P> {
        match self.signal() {
            Signal::Throw(error) => Err(P::inject(error)),
            _ => Ok(super::Turn::Exit),
        }
    }
}
