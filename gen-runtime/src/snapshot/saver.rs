//! How a field of a state maps to the named entries of a snapshot.
//!
//! A local is one entry. What the compiler and the runtime wrap around a value never shows: a wrapper is taken apart,
//! and each part that is there has an entry of its own.

use core::marker::PhantomData;

use super::abilities::Abilities;
use super::codec::{Codec, Held};
use super::disposal::Disposal;
use crate::machine::{Closes, Forward, ForwardWith, Iterate, Pending, SelfCall, Throws, Unchanged};
use crate::typeck::{Released, TypeOf};

/// Takes the entries of a state.
pub trait Writer {
    /// Why it could not.
    type Error;

    /// Takes one.
    fn entry<T, C: Codec<T>>(
        &mut self,
        name: &'static str,
        value: &T,
        codec: C,
        abilities: Abilities<T>,
    ) -> Result<(), Self::Error>;
}

/// Gives the entries of a state.
pub trait Reader {
    /// Why it could not.
    type Error;

    /// Reads them all, and skips those that `saver` does not know.
    fn fields<T, K: Saver<T>>(self, saver: K) -> Result<T, Self::Error>;

    /// The error for a state that the generator does not have.
    fn no_such_state(self, state: u32) -> Self::Error;
}

/// An entry whose name has been read, and whose value has not.
pub trait Entry {
    type Error;

    fn name(&self) -> &str;
    fn value<T, C: Codec<T>, D: Disposal<T>>(&mut self, local: Named<T, C, D>) -> Result<Held<T>, Self::Error>;
}

/// Saves and restores a `T` as entries.
pub trait Saver<T>: Copy {
    /// What has been read so far.
    type Found: Default;

    /// Whether the `T` stands in a delegate's place for a recursive call.
    const IS_CALL: bool = false;

    /// Writes the entries of `value`.
    fn write<W: Writer>(self, value: &T, writer: &mut W) -> Result<(), W::Error>;

    /// Reads `entry` if it is one of its own, and says whether it was.
    fn read<E: Entry>(self, entry: &mut E, found: &mut Self::Found) -> Result<bool, E::Error>;

    /// The value, or the name of an entry that is missing.
    fn finish(self, found: Self::Found) -> Result<Held<T>, &'static str>;

    /// Drops a value, and runs no code of the generators in it.
    fn discard(value: T);
}

/// Saves a value as one entry.
pub struct Named<T, C, D> {
    pub(super) name: &'static str,
    pub(super) codec: C,
    pub(super) abilities: Abilities<T>,
    disposal: PhantomData<D>,
}

impl<T, C: Copy, D> Clone for Named<T, C, D> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T, C: Copy, D> Copy for Named<T, C, D> {}

/// The saver of the entry `name`.
pub fn named<T, C, D>(name: &'static str, codec: C, (abilities, _): (Abilities<T>, D)) -> Named<T, C, D> {
    Named { name, codec, abilities, disposal: PhantomData }
}

impl<T, C: Codec<T>, D: Disposal<T>> Saver<T> for Named<T, C, D> {
    type Found = Option<Held<T>>;

    fn write<W: Writer>(self, value: &T, writer: &mut W) -> Result<(), W::Error> {
        if C::IMPLIED.is_some() { Ok(()) } else { writer.entry(self.name, value, self.codec, self.abilities) }
    }

    fn read<E: Entry>(self, entry: &mut E, found: &mut Self::Found) -> Result<bool, E::Error> {
        let is_own = C::IMPLIED.is_none() && entry.name() == self.name;
        if is_own {
            *found = Some(entry.value(self)?);
        }
        Ok(is_own)
    }

    fn finish(self, found: Self::Found) -> Result<Held<T>, &'static str> {
        found.or(C::IMPLIED.map(|value| Held::new(value, drop))).ok_or(self.name)
    }

    fn discard(value: T) {
        D::discard(value);
    }
}

/// The saver of no fields, which ends a list of them.
#[derive(Clone, Copy)]
pub struct End;

impl Saver<()> for End {
    type Found = ();

    fn write<W: Writer>(self, (): &(), _: &mut W) -> Result<(), W::Error> {
        Ok(())
    }

    fn read<E: Entry>(self, _: &mut E, (): &mut ()) -> Result<bool, E::Error> {
        Ok(false)
    }

    fn finish(self, (): ()) -> Result<Held<()>, &'static str> {
        Ok(Held::new((), drop))
    }

    fn discard((): ()) {}
}

/// Saves the two parts of a wrapper.
#[derive(Clone, Copy)]
pub struct Both<A, B>(pub A, pub B);

impl<T: Parts, A: Saver<T::First>, B: Saver<T::Second>> Saver<T> for Both<A, B> {
    type Found = (A::Found, B::Found);

    const IS_CALL: bool = T::IS_CALL;

    fn write<W: Writer>(self, value: &T, writer: &mut W) -> Result<(), W::Error> {
        let (first, second) = value.parts();
        first.map_or(Ok(()), |first| self.0.write(first, writer))?;
        second.map_or(Ok(()), |second| self.1.write(second, writer))
    }

    fn read<E: Entry>(self, entry: &mut E, found: &mut Self::Found) -> Result<bool, E::Error> {
        Ok(self.0.read(entry, &mut found.0)? || self.1.read(entry, &mut found.1)?)
    }

    fn finish(self, found: Self::Found) -> Result<Held<T>, &'static str> {
        Ok(Held::new(T::join(self.0.finish(found.0), self.1.finish(found.1))?, Self::discard))
    }

    fn discard(value: T) {
        let (first, second) = value.into_parts();
        first.into_iter().for_each(A::discard);
        second.into_iter().for_each(B::discard);
    }
}

/// A part, or the name of the entry that it lacks.
type Part<T> = Result<Held<T>, &'static str>;

/// A wrapper with up to two parts. `Released` stands for a part that it never has.
pub trait Parts: Sized {
    type First;
    type Second;

    const IS_CALL: bool = false;

    fn parts(&self) -> (Option<&Self::First>, Option<&Self::Second>);
    fn into_parts(self) -> (Option<Self::First>, Option<Self::Second>);
    fn join(first: Part<Self::First>, second: Part<Self::Second>) -> Result<Self, &'static str>;
}

/// The type of a wrapper's first part.
pub fn first<T: Parts>(_: TypeOf<T>) -> TypeOf<T::First> {
    TypeOf::UNKNOWN
}

/// The type of its second.
pub fn second<T: Parts>(_: TypeOf<T>) -> TypeOf<T::Second> {
    TypeOf::UNKNOWN
}

/// Each row gives a wrapper's parts by an expression that holds by value and by reference alike, and joins them.
macro_rules! parts {
    ($(
        [$($generics:tt)*] $ty:ty => ($first:ty, $second:ty) $(, is_call: $is_call:literal)?,
        |$whole:pat_param| $split:expr,
        |$a:pat_param, $b:pat_param| $joined:expr;
    )*) => {$(
        impl<$($generics)*> Parts for $ty {
            type First = $first;
            type Second = $second;

            $(const IS_CALL: bool = $is_call;)?

            fn parts(&self) -> (Option<&$first>, Option<&$second>) {
                let $whole = self;
                $split
            }

            #[allow(clippy::useless_conversion, reason = "by reference it is `Option::as_ref`")]
            fn into_parts(self) -> (Option<$first>, Option<$second>) {
                let $whole = self;
                $split
            }

            fn join($a: Part<$first>, $b: Part<$second>) -> Result<Self, &'static str> {
                $joined
            }
        }
    )*};
}

parts! {
    [] Released => (Released, Released), |_| (None, None), |_, _| Ok(Released);
    [] SelfCall => (Released, Released), is_call: true, |_| (None, None), |_, _| Ok(SelfCall);

    // A list of fields.
    [A, B] (A, B) => (A, B),
    |(head, tail)| (Some(head), Some(tail)),
    |head, tail| head.and_then(|head| tail.map(|tail| (head.release(), tail.release())));

    // A local that may have moved.
    [T] Option<T> => (T, Released), |local| (local.into(), None), |local, _| Ok(local.ok().map(Held::release));

    [T, Rest] Pending<T, Rest> => (T, Rest),
    |pending| match pending {
        Pending::This(value) => (Some(value), None),
        Pending::Other(rest) => (None, Some(rest)),
    },
    |this, rest| match rest {
        Ok(rest) => Ok(Pending::Other(rest.release())),
        Err(_) => Ok(Pending::This(this?.release())),
    };

    [I] Iterate<I, Unchanged> => (I, Released),
    |Iterate { iterator, .. }| (Some(iterator), None),
    |iterator, _| Ok(Iterate { iterator: iterator?.release(), coerce: Unchanged });

    [G, I, R] Forward<G, I, Throws, R> => (G, Released),
    |Forward { generator, .. }| (Some(generator), None),
    |generator, _| Ok(Forward { generator: generator?.release(), errors: Throws, modes: PhantomData });

    [G, I, E, R, const FALLIBLE: bool] Forward<G, I, Closes<E, FALLIBLE>, R> => (G, E),
    |Forward { generator, errors: Closes(thrown), .. }| (Some(generator), thrown.into()),
    |generator, thrown| {
        let errors = Closes(thrown.ok().map(Held::release));
        Ok(Forward { generator: generator?.release(), errors, modes: PhantomData })
    };

    [G, I, R] ForwardWith<G, I, Throws, R> => (G, Released),
    |ForwardWith(Forward { generator, .. })| (Some(generator), None),
    |generator, thrown| Forward::<G, I, Throws, R>::join(generator, thrown).map(ForwardWith);

    [G, I, E, R, const FALLIBLE: bool] ForwardWith<G, I, Closes<E, FALLIBLE>, R> => (G, E),
    |ForwardWith(Forward { generator, errors: Closes(thrown), .. })| (Some(generator), thrown.into()),
    |generator, thrown| Forward::<G, I, Closes<E, FALLIBLE>, R>::join(generator, thrown).map(ForwardWith);
}
