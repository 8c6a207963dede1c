//! A generator that has been run to its first yield, so that it can be sent a value at once.

use crate::generator::StepOf;
use crate::{Generator, Signal, Status, Step};

/// The generator that [`Generator::primed`] returns.
#[derive(Clone)]
#[must_use = "dropping a primed generator closes it"]
pub struct Primed<G: Generator> {
    generator: G,
    /// How the generator ended, if it did so while it was primed and the caller has yet to hear of it.
    ending: Option<Result<G::Return, G::Error>>,
}

impl<G: Generator> Primed<G> {
    pub(crate) fn new(mut generator: G) -> Self {
        let ending = match (generator.status() == Status::Created).then(|| generator.resume()) {
            Some(Step::Returned(value)) => Some(Ok(value)),
            Some(Step::Raised(error)) => Some(Err(error)),
            _ => None,
        };
        Self { generator, ending }
    }
}

impl<G: Generator> Generator for Primed<G> {
    type Yield = G::Yield;
    type Input = G::Input;
    type Return = G::Return;
    type Error = G::Error;

    #[inline]
    fn advance(&mut self, signal: Signal<G::Input, G::Error>) -> StepOf<G> {
        match (self.ending.take(), signal) {
            (None, signal) => self.generator.advance(signal),
            (Some(Err(error)), _) | (Some(Ok(_)), Signal::Throw(error)) => Step::Raised(error),
            (Some(Ok(value)), _) => Step::Returned(value),
        }
    }

    #[inline]
    fn status(&self) -> Status {
        if self.ending.is_some() { Status::Suspended } else { self.generator.status() }
    }

    #[inline]
    fn run_to_end(&mut self, sink: &mut dyn FnMut(G::Yield)) -> StepOf<G> {
        if self.ending.is_some() { self.resume() } else { self.generator.run_to_end(sink) }
    }

    forward_inspection!();
}

debug_and_iterator! { [G: Generator] Primed<G>; }
