//! The two traits that a signature names.

use serde::de::{DeserializeOwned, Error as _};
use serde::{Deserializer, Serialize};

use super::RestoreError;

/// A generator that can be saved with serde. Add it to the return type, and the attribute implements it.
///
/// ```
/// use gen_runtime::{Snapshot, generator};
///
/// #[generator]
/// fn squares(n: u64) -> impl Iterator<Item = u64> + Snapshot {
///     for i in 1..=n {
///         yield_!(i * i);
///     }
/// }
///
/// let mut first = squares(4);
/// first.next();
/// let saved = serde_json::to_string(&first)?;
///
/// let mut second = squares(0);
/// second.restore(&mut serde_json::Deserializer::from_str(&saved))?;
/// assert!(second.eq([4, 9, 16]));
/// # Ok::<(), serde_json::Error>(())
/// ```
///
/// Each local that is stored at a yield must be `Serialize + DeserializeOwned`, an owning iterator over such values,
/// or a [`Standalone`] generator. Any other is a compile error that names it.
pub trait Snapshot: Serialize {
    /// Puts it in a saved state. The old state is dropped, as by an assignment, so its `finally!` blocks run.
    ///
    /// # Errors
    ///
    /// The snapshot is of another generator or of an edited body, or it cannot be read. The generator is then as it
    /// was. Some formats, such as postcard, discard the message of an error: use
    /// [`restore_detailed`](Self::restore_detailed) with those.
    fn restore<'de, D: Deserializer<'de>>(&mut self, deserializer: D) -> Result<(), D::Error> {
        self.restore_detailed(deserializer).map_err(in_format::<D>)
    }

    /// The same as [`restore`](Self::restore), but the cause of a failure is a value that can be matched.
    ///
    /// # Errors
    ///
    /// See [`RestoreError`].
    fn restore_detailed<'de, D: Deserializer<'de>>(&mut self, deserializer: D) -> Result<(), RestoreError<D::Error>>;

    /// Drops it without closing it, for a job that has been saved and will go on elsewhere. The destructors of its
    /// locals run. Its `finally!` blocks do not, nor do those of its delegates.
    fn put_away(self)
    where
        Self: Sized;
}

/// A generator that can be made from a snapshot alone. It can therefore be a delegate or a local of another saved
/// generator.
///
/// The attribute adds this bound wherever a free function returns `impl Snapshot`, if that function has no lifetime or
/// `impl Trait` among its parameters, and its type parameters are declared `'static`.
pub trait Standalone: Snapshot + DeserializeOwned {
    /// The same as `Deserialize::deserialize`, but the cause of a failure is a value that can be matched.
    ///
    /// # Errors
    ///
    /// See [`RestoreError`].
    fn from_snapshot<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Self, RestoreError<D::Error>>;
}

/// The error as the format's own.
pub(super) fn in_format<'de, D: Deserializer<'de>>(error: RestoreError<D::Error>) -> D::Error {
    match error {
        RestoreError::Mismatch(mismatch) => D::Error::custom(mismatch),
        RestoreError::Unreadable(error) => error,
    }
}
