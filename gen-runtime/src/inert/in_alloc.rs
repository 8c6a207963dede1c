//! The inert and vacant types of `alloc`.

use alloc::borrow::{Cow, ToOwned};
use alloc::boxed::Box;
use alloc::collections::{BTreeMap, BTreeSet, BinaryHeap, LinkedList, TryReserveError, VecDeque};
use alloc::collections::{binary_heap, btree_map, btree_set, linked_list, vec_deque};
use alloc::ffi::{self, CString};
use alloc::string::{self, String};
use alloc::vec::{self, Vec};
use core::ffi::CStr;

use super::{Filler, Inert};

// Owners.
inert! {
    [] String, CString, string::FromUtf8Error, string::FromUtf16Error, TryReserveError;
    [] ffi::NulError, ffi::IntoStringError, ffi::FromVecWithNulError;
    [T: Inert + ?Sized] Box<T>;
    [T: ToOwned<Owned: Inert> + ?Sized] Cow<'_, T>;
    [T: Inert] Vec<T>, VecDeque<T>, LinkedList<T>, BinaryHeap<T>, BTreeSet<T>;
    [T: Inert] vec::IntoIter<T>, vec_deque::IntoIter<T>, linked_list::IntoIter<T>, binary_heap::IntoIter<T>,
        btree_set::IntoIter<T>;
    [K: Inert, V: Inert] BTreeMap<K, V>, btree_map::IntoIter<K, V>, btree_map::IntoKeys<K, V>,
        btree_map::IntoValues<K, V>;
}

// Borrowers. An entry that may be vacant owns its key.
inert! {
    [T] vec_deque::Iter<'_, T>, vec_deque::IterMut<'_, T>, linked_list::Iter<'_, T>, linked_list::IterMut<'_, T>;
    [T] binary_heap::Iter<'_, T>, btree_set::Iter<'_, T>, btree_set::Range<'_, T>, btree_set::Union<'_, T>;
    [T] btree_set::Intersection<'_, T>, btree_set::Difference<'_, T>, btree_set::SymmetricDifference<'_, T>;
    [K, V] btree_map::Iter<'_, K, V>, btree_map::IterMut<'_, K, V>, btree_map::Keys<'_, K, V>;
    [K, V] btree_map::Values<'_, K, V>, btree_map::ValuesMut<'_, K, V>;
    [K, V] btree_map::Range<'_, K, V>, btree_map::RangeMut<'_, K, V>, btree_map::OccupiedEntry<'_, K, V>;
    [K: Inert, V] btree_map::Entry<'_, K, V>, btree_map::VacantEntry<'_, K, V>;
}

inert_searches! { [] &String }

vacant! {
    [] String, CString, Box<str>, Box<CStr> = Self::default();
    [T] Box<[T]>, Vec<T>, VecDeque<T>, LinkedList<T>, BTreeSet<T> = Self::default();
    [T] vec::IntoIter<T>, linked_list::IntoIter<T>, binary_heap::IntoIter<T>, btree_set::IntoIter<T> = Self::default();
    [T] vec_deque::IntoIter<T> = VecDeque::new().into_iter();
    [T: Ord] BinaryHeap<T> = Self::new();
    [K, V] BTreeMap<K, V>, btree_map::IntoIter<K, V>, btree_map::IntoKeys<K, V>, btree_map::IntoValues<K, V>
        = Self::default();
    [T: Filler] Box<T> = Self::new(T::vacant());
    [T: ToOwned<Owned: Filler> + ?Sized] Cow<'_, T> = Self::Owned(Filler::vacant());
}
