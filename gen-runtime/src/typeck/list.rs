//! The lists over which a loop can keep a position in place of a borrow.

/// A list that owns its items, which only a `&mut` can change.
pub trait List {
    /// What it holds.
    type Item;

    /// All of that.
    fn items(&self) -> &[Self::Item];
}

macro_rules! lists {
    ($($(#[$condition:meta])* [$($generics:tt)*] $list:ty;)*) => {$(
        $(#[$condition])*
        impl<$($generics)*> List for $list {
            type Item = T;

            #[inline(always)]
            fn items(&self) -> &[T] {
                self
            }
        }
    )*};
}

lists! {
    [T, const N: usize] [T; N];
    #[cfg(feature = "alloc")] [T] alloc::vec::Vec<T>;
    #[cfg(feature = "alloc")] [T] alloc::boxed::Box<[T]>;
}
