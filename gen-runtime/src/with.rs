//! Generators that are lent a value each time that they are resumed.

use crate::inspect::{Code, Frame};
use crate::{Generator, Signal, Status, Step};

/// The [`Step`] of the generator `G`, which is lent a `C`.
pub(crate) type StepWith<G, C> =
    Step<<G as GeneratorWith<C>>::Yield, <G as GeneratorWith<C>>::Return, <G as GeneratorWith<C>>::Error>;

/// A generator that borrows a `C` from its caller while it runs, and holds nothing of it while it is suspended.
///
/// `#[generator(with = name)]` implements it, and gives the body `name: &mut C`. Callers run it through
/// [`with`](Self::with).
///
/// ```
/// use gen_runtime::{GeneratorWith, generator};
///
/// #[generator(with = log)]
/// fn count(limit: u32) -> impl GeneratorWith<Vec<u32>, Yield = u32> {
///     for n in 0..limit {
///         log.push(n);
///         yield_!(n);
///     }
/// }
///
/// let (mut counter, mut first, mut rest) = (count(3), Vec::new(), Vec::new());
/// assert_eq!(counter.with(&mut first).next(), Some(0));
/// assert_eq!(counter.with(&mut rest).sum::<u32>(), 3);
/// assert_eq!((first, rest), (vec![0], vec![1, 2]));
/// ```
#[must_use = "generators are lazy and do nothing unless resumed"]
pub trait GeneratorWith<C: ?Sized> {
    /// What it gives at each yield.
    type Yield;
    /// What [`send`](Generator::send) passes to a yield.
    type Input;
    /// What it gives when it finishes.
    type Return;
    /// What it raises, and what [`throw`](Generator::throw) passes to a yield.
    type Error;

    /// [`Generator::advance`], with the loan. It has the same preconditions.
    fn advance_with(
        &mut self,
        lent: &mut C,
        signal: Signal<Self::Input, Self::Error>,
    ) -> Step<Self::Yield, Self::Return, Self::Error>;

    /// Whether it is new, suspended or finished.
    fn status(&self) -> Status;

    /// Lends it `lent`. The view is an ordinary [`Generator`], and dropping the view closes nothing.
    #[inline]
    fn with<'a>(&'a mut self, lent: &'a mut C) -> With<'a, Self, C>
    where
        Self: Sized,
    {
        With { generator: self, lent }
    }

    /// [`Generator::run_to_end`], with the loan.
    #[inline]
    fn run_to_end_with(
        &mut self,
        lent: &mut C,
        sink: &mut dyn FnMut(Self::Yield),
    ) -> Step<Self::Yield, Self::Return, Self::Error> {
        while self.status() != Status::Finished {
            match self.advance_with(lent, Signal::Resume) {
                Step::Yielded(value) => sink(value),
                end => return end,
            }
        }
        Step::Exhausted
    }

    /// Answers a close that comes with no loan, because a generator that delegates to this one is being dropped.
    /// By default it does nothing.
    #[inline]
    fn close_unlent(&mut self) -> Step<Self::Yield, Self::Return, Self::Error> {
        Step::Exhausted
    }

    /// As [`Generator::items_left`].
    #[inline]
    fn items_left(&self) -> Option<usize> {
        (self.status() == Status::Finished).then_some(0)
    }

    /// As [`Generator::code`].
    fn code(&self) -> Option<&'static Code> {
        None
    }

    /// As [`Generator::frame`].
    fn frame(&self) -> Option<Frame<'_>> {
        None
    }
}

macro_rules! forward_through_pointer {
    ($pointer:ty) => {
        impl<C: ?Sized, G: GeneratorWith<C> + ?Sized> GeneratorWith<C> for $pointer {
            type Yield = G::Yield;
            type Input = G::Input;
            type Return = G::Return;
            type Error = G::Error;

            #[inline]
            fn advance_with(&mut self, lent: &mut C, signal: Signal<G::Input, G::Error>) -> StepWith<G, C> {
                (**self).advance_with(lent, signal)
            }

            #[inline]
            fn status(&self) -> Status {
                (**self).status()
            }

            #[inline]
            fn run_to_end_with(&mut self, lent: &mut C, sink: &mut dyn FnMut(G::Yield)) -> StepWith<G, C> {
                (**self).run_to_end_with(lent, sink)
            }

            #[inline]
            fn close_unlent(&mut self) -> StepWith<G, C> {
                (**self).close_unlent()
            }

            #[inline]
            fn items_left(&self) -> Option<usize> {
                (**self).items_left()
            }

            fn code(&self) -> Option<&'static Code> {
                (**self).code()
            }

            fn frame(&self) -> Option<Frame<'_>> {
                (**self).frame()
            }
        }
    };
}

forward_through_pointer!(&mut G);
#[cfg(feature = "alloc")]
forward_through_pointer!(alloc::boxed::Box<G>);

/// A generator and a loan to it. See [`GeneratorWith::with`].
#[must_use = "generators are lazy and do nothing unless resumed"]
pub struct With<'a, G: ?Sized, C: ?Sized> {
    generator: &'a mut G,
    lent: &'a mut C,
}

impl<C: ?Sized, G: GeneratorWith<C> + ?Sized> Generator for With<'_, G, C> {
    type Yield = G::Yield;
    type Input = G::Input;
    type Return = G::Return;
    type Error = G::Error;

    #[inline]
    fn advance(&mut self, signal: Signal<G::Input, G::Error>) -> StepWith<G, C> {
        self.generator.advance_with(self.lent, signal)
    }

    #[inline]
    fn status(&self) -> Status {
        self.generator.status()
    }

    #[inline]
    fn run_to_end(&mut self, sink: &mut dyn FnMut(G::Yield)) -> StepWith<G, C> {
        self.generator.run_to_end_with(self.lent, sink)
    }

    #[inline]
    fn items_left(&self) -> Option<usize> {
        self.generator.items_left()
    }

    forward_inspection!();
}

debug_and_iterator! {
    ['a, G: ?Sized, C: ?Sized] With<'a, G, C>;
}
