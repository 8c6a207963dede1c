//! The left side of a comparison whose right side yields, and may change it.
//!
//! Rust copies a primitive first. Anything else it borrows, so the right side cannot change it and it can be read later.

/// A left side. `(&Compared(&place)).read()` copies it if it is `Copy`.
pub struct Compared<'a, T: ?Sized>(pub &'a T);

/// Reads a `Copy` value.
pub trait ReadNow<T> {
    /// The copy.
    fn read(&self) -> (T,);
}

impl<T: Copy> ReadNow<T> for Compared<'_, T> {
    #[inline(always)]
    fn read(&self) -> (T,) {
        (*self.0,)
    }
}

/// Leaves any other where it is.
pub trait ReadLater {
    /// Nothing.
    #[inline(always)]
    fn read(&self) {}
}

impl<T: ?Sized> ReadLater for &Compared<'_, T> {}

/// What `read` gave.
pub trait Reading<T: ?Sized> {
    /// The copy if there is one, or else `place`.
    fn or<'a>(&'a self, place: &'a T) -> &'a T;
}

impl<T> Reading<T> for (T,) {
    #[inline(always)]
    fn or<'a>(&'a self, _: &'a T) -> &'a T {
        &self.0
    }
}

impl<T: ?Sized> Reading<T> for () {
    #[inline(always)]
    fn or<'a>(&'a self, place: &'a T) -> &'a T {
        place
    }
}
