//! `collect`, by way of a generator's plain loop.

#[cfg(feature = "alloc")]
use alloc::vec::Vec;

/// Collects through `fold` where the collection is a `Vec`, whose `from_iter` would call `next`. Any other collection
/// may stop early, as a `Result` does.
#[inline(always)]
pub(crate) fn collect<I: Iterator, B: FromIterator<I::Item>>(items: I) -> B {
    #[cfg(feature = "alloc")]
    if core::any::type_name::<B>() == core::any::type_name::<Vec<I::Item>>() {
        // A `Vec` that is collected from a `Vec` keeps its buffer.
        return B::from_iter(if const { size_of::<I::Item>() <= 32 } {
            to_vec::<I, 16>(items)
        } else {
            to_vec::<I, 0>(items)
        });
    }
    B::from_iter(items)
}

/// The first `N` items wait on the stack, so that a short list is allocated once, at its exact size.
#[cfg(feature = "alloc")]
#[inline(always)]
fn to_vec<I: Iterator, const N: usize>(items: I) -> Vec<I::Item> {
    let mut list = Vec::with_capacity(items.size_hint().0);
    let mut first = Waiting::<_, N> { items: [const { None }; N], count: 0 };
    // With any more in it, this closure is not inlined at each yield.
    items.for_each(|item| if list.len() != list.capacity() { list.push(item) } else { first.add(item, &mut list) });
    first.move_to(&mut list, 0);
    list
}

#[cfg(feature = "alloc")]
struct Waiting<T, const N: usize> {
    items: [Option<T>; N],
    count: usize,
}

#[cfg(feature = "alloc")]
impl<T, const N: usize> Waiting<T, N> {
    /// Takes an item for which `list` has no room.
    #[inline(always)]
    fn add(&mut self, item: T, list: &mut Vec<T>) {
        match self.items.get_mut(self.count) {
            Some(place) if list.is_empty() => {
                // It is empty, and its drop code would only hinder the optimizer.
                core::mem::forget(place.replace(item));
                self.count += 1;
            }
            _ => self.spill(item, list),
        }
    }

    #[cold]
    fn spill(&mut self, item: T, list: &mut Vec<T>) {
        self.move_to(list, N);
        list.push(item);
    }

    /// If any items wait, they become `list`, which then has room for `spare` more.
    #[inline]
    fn move_to(&mut self, list: &mut Vec<T>, spare: usize) {
        let count = core::mem::take(&mut self.count);
        if count > 0 {
            *list = Vec::with_capacity(count + spare);
            list.extend(self.items[..count].iter_mut().filter_map(Option::take));
        }
    }
}
