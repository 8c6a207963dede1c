//! Refuses a value that would not come back as it is: at the save if a trial is harmless, or else at the restore.

use alloc::format;
use core::any::type_name;
use core::mem::discriminant;

use super::RestoreError;
use super::abilities::Abilities;
use super::codec::{Codec, Coded};
use super::value::{Buffered, Decoder, Encoder, Error, Stored, Storing};

/// The tokens of `value`, for a format that is text or binary.
pub fn encode<T, C: Codec<T>>(value: &T, codec: C, abilities: Abilities<T>, is_text: bool) -> Result<Encoder, Error> {
    let mut encoded = Encoder::encode_as(&Coded(value, codec), is_text || !C::IS_SNAPSHOT)?;
    encoded.notice::<T>();
    if encoded.may_be_exhausted {
        check_ranges(value, abilities, encoded.ranges)?;
    }
    if may_copy(abilities, &encoded) && !is_standard(type_name::<T>()) {
        try_restoring(value, codec, &encoded, is_text)?;
    }
    Ok(encoded)
}

/// Whether a restored value is what was saved, where serde has had to guess at the `buffered` parts.
///
/// A type that may be copied passed a trial at the save. So any difference in it comes from a later edit of the type.
pub fn is_as_saved<T, C: Codec<T>>(value: &T, codec: C, abilities: Abilities<T>, buffered: &[Buffered<'_>]) -> bool {
    buffered.is_empty()
        || Encoder::encode(&Coded(value, codec)).is_ok_and(|mut encoded| {
            encoded.notice::<T>();
            may_copy(abilities, &encoded) || encoded.tokens().keeps(buffered)
        })
}

/// Whether a trial copy can be dropped without harm. A guard's copy could delete a file that the job still needs. Being
/// `Clone` shows that copies are harmless, except for an `Rc`: its clones share one value, and a restore makes a second.
fn may_copy<T>(abilities: Abilities<T>, encoded: &Encoder) -> bool {
    abilities.drops_unseen || abilities.is_plain_data && !encoded.has_shared_owner()
}

/// Whether a type is made of the standard library's alone. Those read what they write, so a trial would waste time.
fn is_standard(type_name: &str) -> bool {
    let mut roots = type_name.split(|c| "<>()[],; ".contains(c)).filter_map(|path| path.split_once("::"));
    roots.all(|(root, _)| ["core", "alloc", "std", "gen_runtime"].contains(&root))
}

/// Serde writes an exhausted range as it does one with a single item left. Only `Debug` shows the difference.
fn check_ranges<T>(value: &T, abilities: Abilities<T>, ranges: usize) -> Result<(), Error> {
    let problem = match abilities.as_debug.map(|as_debug| format!("{:?}", as_debug(value))) {
        Some(shown) if shown.contains(" (exhausted)") => "is exhausted, which serde would forget: store",
        Some(shown) if shown.matches("..=").count() >= ranges => return Ok(()),
        _ => "may be exhausted, which serde would forget: derive `Debug` for the type that holds it, or store",
    };
    Err(Error::new(format_args!("a `RangeInclusive` in it {problem} a `Range` instead")))
}

/// A type's `Deserialize` may fail to undo its `Serialize`, as when two variants of an untagged enum look alike.
fn try_restoring<T, C: Codec<T>>(value: &T, codec: C, encoded: &Encoder, is_text: bool) -> Result<(), Error> {
    let through_text = is_text.then(|| {
        let text = Encoder::encode(&Storing(encoded))?;
        Stored::read(&mut Decoder::new(text.tokens()), true)
    });
    let through_text = through_text.transpose()?;
    let copy = C::load(&mut Decoder::new(through_text.as_ref().map_or(encoded.tokens(), Stored::tokens)));
    let copy = copy.map_err(|error| match error {
        RestoreError::Unreadable(error) => Error::new(format_args!("its `Deserialize` would refuse it: {error}")),
        RestoreError::Mismatch(mismatch) => Error::new(mismatch),
    })?;
    let is_same = discriminant(&copy) == discriminant(value)
        && Encoder::encode(&Coded(&copy, codec))?.tokens().is_like(encoded.tokens());
    is_same.then_some(()).ok_or_else(|| Error::new("its `Deserialize` would give another value"))
}
