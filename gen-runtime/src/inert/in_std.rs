//! The inert and vacant types of `std`.

use std::boxed::Box;
use std::collections::{HashMap, HashSet, hash_map, hash_set};
use std::ffi::{OsStr, OsString};
use std::hash::{DefaultHasher, RandomState};
use std::path::{self, Path, PathBuf};
use std::sync::{Mutex, OnceLock, RwLock};
use std::{env, fs, io, process, thread, time};

use super::{Filler, Inert};

// Values and errors.
inert! {
    [] OsStr, OsString, Path, PathBuf, RandomState, DefaultHasher, time::Instant, time::SystemTime;
    [] fs::FileType, fs::Metadata, fs::Permissions, io::ErrorKind, io::SeekFrom, io::IoSlice<'_>, io::IoSliceMut<'_>;
    [] process::ExitCode, process::ExitStatus, process::Output, thread::ThreadId;
    [] env::Args, env::ArgsOs, env::Vars, env::VarsOs;
    [] env::VarError, path::StripPrefixError, time::SystemTimeError;
}

// Owners. A reader is as inert as its source.
inert! {
    [T: Inert + ?Sized] Mutex<T>, RwLock<T>, io::BufReader<T>;
    [T: Inert] OnceLock<T>, hash_set::IntoIter<T>;
    [R: Inert] io::Cursor<R>, io::Bytes<R>, io::Lines<R>, io::Split<R>, io::Take<R>;
    [A: Inert, B: Inert] io::Chain<A, B>;
    [T: Inert, S: Inert] HashSet<T, S>;
    [K: Inert, V: Inert, S: Inert] HashMap<K, V, S>;
    [K: Inert, V: Inert] hash_map::IntoIter<K, V>, hash_map::IntoKeys<K, V>, hash_map::IntoValues<K, V>;
}

// Borrowers. An entry that may be vacant owns its key.
inert! {
    [] path::Ancestors<'_>, path::Components<'_>, path::Iter<'_>, env::SplitPaths<'_>;
    [] path::Component<'_>, path::Display<'_>, path::Prefix<'_>, path::PrefixComponent<'_>;
    [T] hash_set::Iter<'_, T>;
    [T, S] hash_set::Union<'_, T, S>, hash_set::Intersection<'_, T, S>, hash_set::Difference<'_, T, S>,
        hash_set::SymmetricDifference<'_, T, S>;
    [K, V] hash_map::Iter<'_, K, V>, hash_map::IterMut<'_, K, V>, hash_map::Keys<'_, K, V>;
    [K, V] hash_map::Values<'_, K, V>, hash_map::ValuesMut<'_, K, V>, hash_map::OccupiedEntry<'_, K, V>;
    [K: Inert, V] hash_map::Entry<'_, K, V>, hash_map::VacantEntry<'_, K, V>;
}

vacant! {
    [] OsString, PathBuf, Box<OsStr>, RandomState = Self::default();
    [] Box<Path> = PathBuf::new().into_boxed_path();
    [T] OnceLock<T>, hash_set::IntoIter<T> = Self::default();
    [K, V] hash_map::IntoIter<K, V>, hash_map::IntoKeys<K, V>, hash_map::IntoValues<K, V> = Self::default();
    [T, S: Filler] HashSet<T, S> = Self::with_hasher(S::vacant());
    [K, V, S: Filler] HashMap<K, V, S> = Self::with_hasher(S::vacant());
    [T: Filler] Mutex<T>, RwLock<T>, io::Cursor<T> = Self::new(T::vacant());
}
