//! Converting what a generator yields, is sent and returns.

use core::{convert::identity, marker::PhantomData};

use super::{map_signal, map_step};
use crate::generator::StepOf;
use crate::{Generator, Signal, Status, Step};

/// The generator that [`Generator::map_yield`] returns.
#[derive(Clone)]
#[must_use = "generators are lazy and do nothing unless resumed"]
pub struct MapYield<G, F> {
    generator: G,
    convert: F,
}

impl<G, F> MapYield<G, F> {
    pub(crate) fn new(generator: G, convert: F) -> Self {
        Self { generator, convert }
    }
}

impl<G: Generator, F: FnMut(G::Yield) -> Y, Y> Generator for MapYield<G, F> {
    type Yield = Y;
    type Input = G::Input;
    type Return = G::Return;
    type Error = G::Error;

    #[inline]
    fn advance(&mut self, signal: Signal<G::Input, G::Error>) -> StepOf<Self> {
        map_step(self.generator.advance(signal), &mut self.convert, identity, identity)
    }

    #[inline]
    fn status(&self) -> Status {
        self.generator.status()
    }

    #[inline]
    fn run_to_end(&mut self, sink: &mut dyn FnMut(Y)) -> StepOf<Self> {
        let end = self.generator.run_to_end(&mut |value| sink((self.convert)(value)));
        map_step(end, &mut self.convert, identity, identity)
    }

    forward_inspection!();
}

/// The generator that [`Generator::map_input`] returns. `I` is its `Input`.
#[must_use = "generators are lazy and do nothing unless resumed"]
pub struct MapInput<G, F, I> {
    generator: G,
    convert: F,
    input: PhantomData<fn(I)>,
}

impl<G, F, I> MapInput<G, F, I> {
    pub(crate) fn new(generator: G, convert: F) -> Self {
        Self { generator, convert, input: PhantomData }
    }
}

// The derive would ask for `I: Clone`.
impl<G: Clone, F: Clone, I> Clone for MapInput<G, F, I> {
    fn clone(&self) -> Self {
        Self::new(self.generator.clone(), self.convert.clone())
    }
}

impl<G: Generator, F: FnMut(I) -> G::Input, I> Generator for MapInput<G, F, I> {
    type Yield = G::Yield;
    type Input = I;
    type Return = G::Return;
    type Error = G::Error;

    #[inline]
    fn advance(&mut self, signal: Signal<I, G::Error>) -> StepOf<G> {
        self.generator.advance(map_signal(signal, &mut self.convert, Signal::Throw))
    }

    #[inline]
    fn status(&self) -> Status {
        self.generator.status()
    }

    #[inline]
    fn run_to_end(&mut self, sink: &mut dyn FnMut(G::Yield)) -> StepOf<G> {
        self.generator.run_to_end(sink)
    }

    forward_inspection!();
}

/// The generator that [`Generator::map_return`] returns.
#[derive(Clone)]
#[must_use = "generators are lazy and do nothing unless resumed"]
pub struct MapReturn<G, F> {
    generator: G,
    convert: Option<F>,
}

impl<G: Generator, F: FnOnce(G::Return) -> R, R> MapReturn<G, F> {
    pub(crate) fn new(generator: G, convert: F) -> Self {
        Self { generator, convert: Some(convert) }
    }

    #[inline]
    fn converted(&mut self, step: StepOf<G>) -> Step<G::Yield, R, G::Error> {
        map_step(step, identity, |value| self.convert.take().expect("a generator returns only once")(value), identity)
    }
}

impl<G: Generator, F: FnOnce(G::Return) -> R, R> Generator for MapReturn<G, F> {
    type Yield = G::Yield;
    type Input = G::Input;
    type Return = R;
    type Error = G::Error;

    #[inline]
    fn advance(&mut self, signal: Signal<G::Input, G::Error>) -> StepOf<Self> {
        let step = self.generator.advance(signal);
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

debug_and_iterator! {
    [G, F] MapYield<G, F>;
    [G, F, I] MapInput<G, F, I>;
    [G, F] MapReturn<G, F>;
}
