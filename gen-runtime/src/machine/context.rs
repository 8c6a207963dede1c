//! What a body is given each time that it is resumed.

use core::mem;

use super::Types;
use crate::Signal;

/// Takes the values of a generator that is being run to its end, so that it need not suspend.
pub type Sink<'s, P> = Option<&'s mut dyn FnMut(<P as Types>::Yield)>;

/// The step closure's access to its state. The borrow checker prints this type when it refuses to store a borrow, and
/// has no other place for a remedy.
#[expect(non_camel_case_types)]
pub struct a_borrow_crosses_a_yield__own_or_move_it__drop_it_or_impl_Inert__or_use_generator_pinned<'a, S> {
    /// The state.
    pub state: &'a mut S,
}

/// Its short name.
pub type Current<'a, S> =
    a_borrow_crosses_a_yield__own_or_move_it__drop_it_or_impl_Inert__or_use_generator_pinned<'a, S>;

/// The signal that resumed a body, and where its values go.
pub struct Context<'s, P: Types> {
    pub(crate) signal: Signal<P::Input, P::Thrown>,
    pub(crate) sink: Sink<'s, P>,
}

impl<P: Types> Context<'_, P> {
    /// Passes `value` to the sink. With no sink it comes back, and the body must suspend to deliver it.
    #[inline(always)]
    pub fn offer(&mut self, value: P::Yield) -> Option<P::Yield> {
        match &mut self.sink {
            Some(sink) => {
                sink(value);
                None
            }
            None => Some(value),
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
        Context { signal: self.signal(), sink: self.sink.as_mut().map(|sink| &mut **sink as _) }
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
