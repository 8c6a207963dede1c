//! How a value is dropped without running the code of the generators in it.

use alloc::collections::{BTreeMap, VecDeque};
use alloc::vec::{self, Vec};

use super::Standalone;

/// A way to be rid of a `T`, when its generator is put away or its restore has failed.
pub trait Disposal<T> {
    /// Drops it.
    fn discard(value: T);
}

/// For a value that holds no generator.
pub struct Dropped;

impl<T> Disposal<T> for Dropped {
    fn discard(_: T) {}
}

/// For a generator, or a collection of them.
pub struct PutAway;

impl<T: Generators> Disposal<T> for PutAway {
    fn discard(value: T) {
        value.put_each_away();
    }
}

/// A generator, or a standard collection of them.
pub trait Generators {
    /// Puts them away, in the order in which a drop would reach them.
    fn put_each_away(self);
}

impl<G: Standalone> Generators for G {
    fn put_each_away(self) {
        self.put_away();
    }
}

macro_rules! collections {
    ($([$($generics:tt)*] $collection:ty => $items:ident;)*) => {$(
        impl<G: Generators, $($generics)*> Generators for $collection {
            fn put_each_away(self) {
                self.$items().for_each(G::put_each_away);
            }
        }
    )*};
}

collections! {
    [] Option<G> => into_iter;
    [] Vec<G> => into_iter;
    [] VecDeque<G> => into_iter;
    [] vec::IntoIter<G> => into_iter;
    [const N: usize] [G; N] => into_iter;
    [K] BTreeMap<K, G> => into_values;
}

#[cfg(feature = "std")]
collections! { [K, S] std::collections::HashMap<K, G, S> => into_values; }
