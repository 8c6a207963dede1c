//! `Snapshot` and `Standalone`, written once over the drivers that hold enum states.

use alloc::vec::Vec;
use core::{any::Any, marker::PhantomData, mem};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::api::in_format;
use super::codec::Loaded;
use super::format::{Format, SavedState};
use super::{Snapshot, Standalone};
use crate::Signal;
use crate::inspect::view::{View, Visit};
use crate::inspect::{Code, Frame};
use crate::machine::*;
use crate::typeck::TypeOf;

/// A driver whose states can be replaced.
pub trait Restorable: Driver + Levels {
    /// Exchanges its states with `levels`, which lists at least one, outermost first.
    fn swap_levels(&mut self, levels: &mut Vec<Self::State>);
}

impl<P: Types, S: State, F: FnMut(Current<'_, S>, &mut Context<'_, P>) -> Run<P>> Restorable for Stepper<P, S, F> {
    fn swap_levels(&mut self, levels: &mut Vec<S>) {
        mem::swap(&mut self.state, &mut levels[0]);
    }
}

impl<P: Types, S: State, F: RecursiveStep<P, S>> Restorable for Recursive<P, S, F> {
    fn swap_levels(&mut self, levels: &mut Vec<S>) {
        swap_stack(&mut self.stack.top, &mut self.stack.callers, levels);
    }
}

impl<P: Types, S: State, F, U: Unlent<P, S, F>> Restorable for StepperWith<P, S, F, U> {
    fn swap_levels(&mut self, levels: &mut Vec<S>) {
        mem::swap(&mut self.state, &mut levels[0]);
    }
}

impl<P: Types, S: State, F, U: RecursiveUnlent<P, S, F>> Restorable for RecursiveWith<P, S, F, U> {
    fn swap_levels(&mut self, levels: &mut Vec<S>) {
        swap_stack(&mut self.stack.top, &mut self.stack.callers, levels);
    }
}

fn swap_stack<S>(top: &mut S, callers: &mut Vec<S>, levels: &mut Vec<S>) {
    let old_top = levels.pop().map(|new_top| mem::replace(top, new_top));
    mem::swap(callers, levels);
    levels.extend(old_top);
}

/// The view `V`, and the function that gives the savers `K` of a state's fields. `B` is the generator's [`Blank`], if it
/// has one.
pub struct Saved<V, K, B>(PhantomData<V>, PhantomData<fn() -> (K, B)>);

impl<S, V: View<S>, K, B> View<S> for Saved<V, K, B> {
    type Held = (V::Held, fn(TypeOf<S>) -> K);

    fn code((view, _): &Self::Held) -> &'static Code {
        V::code(view)
    }

    fn view<'a>((view, _): &'a Self::Held, state: &'a S, visit: Visit<'_, 'a>) -> Option<Frame<'a>> {
        V::view(view, state, visit)
    }
}

/// The driver of a generator that can be saved.
type Saving<D, V, K, B> = Described<D, Saved<V, K, B>>;

impl<D: Levels, V: View<D::State>> Described<D, V> {
    /// Adds what `Snapshot` needs. It comes after the step closure in the generated code, so that the types of the
    /// locals are known in `savers`.
    #[inline(always)]
    pub fn saved<K, B>(self, _: TypeOf<B>, savers: fn(TypeOf<D::State>) -> K) -> Saving<D, V, K, B> {
        Described { view: (self.view, savers), driver: self.driver }
    }
}

impl<D, V, B, K> Saving<D, V, K, B>
where
    D: Restorable,
    V: View<D::State>,
{
    fn format(&self) -> Format<D::State, K> {
        let (view, savers) = &self.view;
        let outlives_calls = <D::Types as Types>::AFTER_ERROR.is_some();
        Format { generator: V::code(view).name, savers: savers(TypeOf::UNKNOWN), outlives_calls, state: PhantomData }
    }
}

impl<D, V, B, K, N> Serialize for Machine<(), Named<N>>
where
    N: Name<Driver = Saving<D, V, K, B>>,
    D: Restorable<State: SavedState<K>>,
    V: View<D::State>,
{
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0
            .driver()
            .format()
            .save((0..).map_while(|level| self.0.driver().driver.level(level)).collect(), serializer)
    }
}

impl<D, V, B, K, N> Snapshot for Machine<(), Named<N>>
where
    N: Name<Driver = Saving<D, V, K, B>>,
    D: Restorable<State: SavedState<K>>,
    V: View<D::State>,
{
    fn restore_detailed<'de, R: Deserializer<'de>>(&mut self, deserializer: R) -> Loaded<'de, (), R> {
        let mut levels = self.0.driver().format().load(deserializer)?;
        drop(self.0.driver_mut().driver.run(Context { signal: Signal::Close, sink: None }));
        self.0.driver_mut().driver.swap_levels(&mut levels);
        // The old states are still there if the body yielded in that close. The innermost is dropped first.
        levels.iter_mut().rev().for_each(State::finish);
        Ok(())
    }

    fn put_away(mut self) {
        let mut levels = alloc::vec![D::State::DONE];
        self.0.driver_mut().driver.swap_levels(&mut levels);
        levels.into_iter().rev().for_each(SavedState::discard);
    }
}

/// Makes a finished generator from nothing, for a snapshot to be restored into.
///
/// A machine's type holds closures. Only its own function can make those, and no `impl` can name them. So generated
/// code implements this on a marker type by calling that function, and hands the result over as `Any`.
pub trait Blank {
    /// Puts the generator in `out`, an `Option` of its type.
    fn fill(out: &mut dyn Any);
}

/// The body of [`Blank::fill`].
pub fn fill<G: Any>(out: &mut dyn Any, generator: G) {
    if let Some(out) = out.downcast_mut() {
        *out = Some(generator);
    }
}

impl<D, V, B: Blank, K, N> Standalone for Machine<(), Named<N>>
where
    N: Name<Driver = Saving<D, V, K, B>>,
    Self: Any,
    D: Restorable<State: SavedState<K>>,
    V: View<D::State>,
{
    fn from_snapshot<'de, R: Deserializer<'de>>(deserializer: R) -> Loaded<'de, Self, R> {
        let mut out: Option<Self> = None;
        B::fill(&mut out);
        let mut generator = out.expect("a marker is used only by the function that it calls");
        generator.restore_detailed(deserializer)?;
        Ok(generator)
    }
}

impl<'de, D, V, B: Blank, K, N> Deserialize<'de> for Machine<(), Named<N>>
where
    N: Name<Driver = Saving<D, V, K, B>>,
    Self: Any,
    D: Restorable<State: SavedState<K>>,
    V: View<D::State>,
{
    fn deserialize<R: Deserializer<'de>>(deserializer: R) -> Result<Self, R::Error> {
        Self::from_snapshot(deserializer).map_err(in_format::<R>)
    }
}
