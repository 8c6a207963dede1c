//! Converting a generator's errors. They pass both ways: out when raised, and in when thrown.

use core::convert::identity;

use super::{map_signal, map_step};
use crate::generator::StepOf;
use crate::{Generator, Signal, Status, Step};

/// The generator that [`Generator::map_error`] returns. `E` is its `Error`.
#[derive(Clone)]
#[must_use = "generators are lazy and do nothing unless resumed"]
pub struct MapError<G, F, E> {
    generator: G,
    convert: F,
    /// The error that is raised once the generator has closed.
    thrown: Option<E>,
}

impl<G: Generator, F: FnMut(G::Error) -> E, E> MapError<G, F, E> {
    pub(crate) fn new(generator: G, convert: F) -> Self {
        Self { generator, convert, thrown: None }
    }

    #[inline]
    fn converted(&mut self, step: StepOf<G>) -> Step<G::Yield, G::Return, E> {
        let thrown = self.thrown.take_if(|_| !matches!(step, Step::Yielded(_)));
        match (step, thrown) {
            (Step::Returned(_) | Step::Exhausted, Some(error)) => Step::Raised(error),
            (step, _) => map_step(step, identity, identity, &mut self.convert),
        }
    }
}

impl<G: Generator, F: FnMut(G::Error) -> E, E> Generator for MapError<G, F, E> {
    type Yield = G::Yield;
    type Input = G::Input;
    type Return = G::Return;
    type Error = E;

    #[inline]
    fn advance(&mut self, signal: Signal<G::Input, E>) -> StepOf<Self> {
        if matches!(signal, Signal::Close) {
            self.thrown = None;
        }
        let step = self.generator.advance(map_signal(signal, identity, |error| {
            self.thrown = Some(error);
            Signal::Close
        }));
        self.converted(step)
    }

    #[inline]
    fn status(&self) -> Status {
        self.generator.status()
    }

    #[inline]
    fn run_to_end(&mut self, sink: &mut dyn FnMut(G::Yield)) -> StepOf<Self> {
        let end = self.generator.run_to_end(sink);
        self.converted(end)
    }

    forward_inspection!();
}

/// The generator that [`Generator::convert_error`] returns.
#[derive(Clone)]
#[must_use = "generators are lazy and do nothing unless resumed"]
pub struct ConvertError<G, Out, In> {
    generator: G,
    raised: Out,
    thrown: In,
}

impl<G, Out, In> ConvertError<G, Out, In> {
    pub(crate) fn new(generator: G, raised: Out, thrown: In) -> Self {
        Self { generator, raised, thrown }
    }
}

impl<G: Generator, Out: FnMut(G::Error) -> E, In: FnMut(E) -> G::Error, E> Generator for ConvertError<G, Out, In> {
    type Yield = G::Yield;
    type Input = G::Input;
    type Return = G::Return;
    type Error = E;

    #[inline]
    fn advance(&mut self, signal: Signal<G::Input, E>) -> StepOf<Self> {
        let signal = map_signal(signal, identity, |error| Signal::Throw((self.thrown)(error)));
        map_step(self.generator.advance(signal), identity, identity, &mut self.raised)
    }

    #[inline]
    fn status(&self) -> Status {
        self.generator.status()
    }

    #[inline]
    fn run_to_end(&mut self, sink: &mut dyn FnMut(G::Yield)) -> StepOf<Self> {
        map_step(self.generator.run_to_end(sink), identity, identity, &mut self.raised)
    }

    forward_inspection!();
}

debug_and_iterator! {
    [G, F, E] MapError<G, F, E>;
    [G, Out, In] ConvertError<G, Out, In>;
}
