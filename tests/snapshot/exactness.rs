//! A value either comes back as it was, or fails the save.

use std::collections::{HashMap, HashSet};
use std::fmt::Debug;
use std::ops::RangeInclusive;

use gen_runtime::snapshot::Mismatch;
use gen_runtime::{Inert, Snapshot, generator};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::formats::{ALL_FORMATS, Buffered, FORMATS, Field, Format, SELF_DESCRIBING, holding};
use crate::resuming::{events, note};

/// A generator that holds `$value` in a local of a known type, so that all of that type's traits are seen.
macro_rules! with_local {
    ($ty:ty = $value:expr) => {{
        #[generator]
        fn job(local: $ty) -> impl Iterator<Item = $ty> + Snapshot {
            yield_!(local);
        }
        job($value)
    }};
}

#[track_caller]
fn comes_back<G: gen_runtime::snapshot::Standalone + Iterator<Item: PartialEq + Debug>>(generator: G) {
    let copies = ALL_FORMATS.map(|format| format.copy(&generator).next());
    let original = generator.last();
    assert!(copies.iter().all(|copy| *copy == original), "{copies:?}");
}

#[track_caller]
fn is_refused(generator: impl Snapshot, reason: &str) {
    assert!(ALL_FORMATS.iter().all(|format| format.try_save(&generator).is_err()));
    let message = serde_json::to_string(&generator).unwrap_err().to_string();
    assert!(message.starts_with("the local `local` cannot be saved: ") && message.contains(reason), "{message}");
}

#[test]
fn text_is_readable() {
    #[derive(Serialize, Deserialize)]
    struct Report {
        name: String,
        count: Option<i32>,
        best: f64,
        top: Option<Option<u8>>,
        grid: HashMap<(u8, u8), bool>,
    }
    let grid = HashMap::from([((1, 2), true)]);
    let report = Report { name: "north".into(), count: Some(-3), best: 0.1, top: Some(None), grid };
    let expected = json!({
        "name": "north", "count": -3, "best": { "$f64": "0.1" }, "top": { "$some": null },
        "grid": { "$map": [[[1, 2], true]] },
    });
    assert_eq!(json!(holding(report))[1][0][1]["held"], expected);
}

#[test]
fn a_snapshot_in_a_flattened_struct_or_a_tagged_enum() {
    for format in SELF_DESCRIBING {
        assert!(format.copy(&Buffered::new(holding(String::from("hello")))).into_inner().eq(["hello"]), "{format:?}");
    }
}

#[test]
fn hash_tables_may_change_their_order() {
    comes_back(with_local!(HashSet<u32> = (0..100).collect()));
    comes_back(with_local!(HashMap<(u8, u8), String> = (0..100).map(|n| ((n, 1), n.to_string())).collect()));
}

#[test]
fn a_value_that_nests_deeper_than_json_can_be_read() {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Link {
        next: Option<Box<Link>>,
    }
    for depth in (20..40).chain([200]) {
        let list = (0..depth).fold(Link { next: None }, |rest, _| Link { next: Some(Box::new(rest)) });
        comes_back(holding(list));
    }
    for depth in 85..135 {
        comes_back(holding((0..depth).fold(json!(0.5), |inner, _| json!([inner]))));
    }
}

fn exhausted() -> RangeInclusive<u8> {
    let mut range = 1..=3;
    range.by_ref().for_each(drop);
    range
}

#[test]
fn an_exhausted_range_in_a_standard_collection() {
    comes_back(with_local!(Option<RangeInclusive<u8>> = Some(exhausted())));
    comes_back(with_local!(Option<RangeInclusive<u8>> = Some(3..=3)));
    comes_back(with_local!(Vec<RangeInclusive<u8>> = vec![exhausted(), 3..=3, 1..=9]));
}

#[test]
fn a_range_in_another_type_is_saved_only_if_it_is_known_not_to_be_exhausted() {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Shown(RangeInclusive<u8>);
    #[derive(Serialize, Deserialize)]
    struct Opaque(RangeInclusive<u8>);

    comes_back(with_local!(Shown = Shown(3..=3)));
    is_refused(with_local!(Shown = Shown(exhausted())), "is exhausted");
    is_refused(with_local!(Opaque = Opaque(exhausted())), "derive `Debug`");
    assert_eq!(Format::Json.copy(&with_local!(Opaque = Opaque(2..=3))).next().unwrap().0, 2..=3);
}

#[test]
fn a_type_that_would_read_its_own_output_wrongly_is_refused() {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    #[serde(untagged)]
    enum Alike {
        Small(u8),
        Large(u64),
        Twin(u8),
    }
    comes_back(with_local!(Alike = Alike::Large(300)));
    is_refused(with_local!(Alike = Alike::Twin(1)), "another value");
    is_refused(with_local!((Alike,) = (Alike::Large(1),)), "another value");
    is_refused(with_local!(Buffered<u128> = Buffered::new(1)), "would refuse it");

    #[derive(Clone, PartialEq, Serialize, Deserialize)]
    #[serde(untagged)]
    enum Overlapping {
        Short { name: String },
        Long { name: String, age: u8 },
    }
    let long = Overlapping::Long { name: "Ada".into(), age: 36 };
    is_refused(with_local!(Vec<Overlapping> = vec![long.clone()]), "another value");
    is_refused(with_local!(std::vec::IntoIter<Overlapping> = vec![long].into_iter()), "another value");

    #[derive(Serialize, Deserialize)]
    struct NoDefault {
        #[serde(skip_serializing_if = "Vec::is_empty")]
        tags: Vec<String>,
    }
    impl Inert for NoDefault {}
    is_refused(with_local!(NoDefault = NoDefault { tags: Vec::new() }), "missing field `tags`");
}

/// Restores a snapshot of `$value` into a local of the type `$read`, which allows no trial at the save.
macro_rules! read_as {
    ($read:ty, $value:expr) => {{
        let results = FORMATS.map(|format| {
            let mut copy = holding(None::<$read>);
            format.restore(&mut copy, &format.save(&holding(Some($value)))).map(|()| json!(copy.next()))
        });
        assert!(results.iter().all(|result| *result == results[0]), "{results:?}");
        results[0].clone().map_err(|mismatch| matches!(mismatch, Some(Mismatch::ChangedLocal { name: "held", .. })))
    }};
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Person {
    Short { name: String },
    Long { name: String, age: Option<u8> },
    Wide { title: String, rank: Option<u8> },
    Narrow { title: String },
    Real(f64),
    Whole(u8),
}

#[derive(Serialize, Deserialize)]
struct Flat<T> {
    #[serde(flatten)]
    inner: T,
}

#[test]
fn a_type_that_allows_no_trial_is_checked_at_the_restore() {
    let (short, long) = (|| Person::Short { name: "Ada".into() }, || Person::Long { name: "Ada".into(), age: None });
    assert_eq!(read_as!(Vec<Person>, vec![short(), Person::Real(1.0)]), Ok(json!([{ "name": "Ada" }, 1.0])));
    assert_eq!(read_as!(Flat<Person>, Flat { inner: short() }), Ok(json!({ "name": "Ada" })));

    assert_eq!(read_as!(Person, long()), Err(true));
    assert_eq!(read_as!(Person, Person::Whole(1)), Err(true));
    assert_eq!(read_as!(Person, Person::Narrow { title: "Dr".into() }), Err(true));
    assert_eq!(read_as!(Vec<Person>, vec![short(), long()]), Err(true));
    assert_eq!(read_as!(Field<Person>, Field { value: Person::Narrow { title: "Dr".into() } }), Err(true));
    assert_eq!(read_as!(Flat<Person>, Flat { inner: long() }), Err(true));
    assert_eq!(read_as!(Buffered<Person>, Buffered::new(long())), Err(true));
}

#[test]
fn an_edited_type_still_takes_its_old_values() {
    #[derive(Serialize, Deserialize)]
    struct Old {
        name: String,
    }
    #[derive(Serialize, Deserialize)]
    struct New {
        name: String,
        #[serde(default)]
        age: u8,
    }
    #[derive(Serialize, Deserialize)]
    #[serde(tag = "tag", content = "content")]
    enum Adjacent<T> {
        Only(T),
    }
    let old = || Field { value: Old { name: "Ada".into() } };
    assert_eq!(read_as!(Old, New { name: "Ada".into(), age: 36 }), Ok(json!({ "name": "Ada" })));
    assert_eq!(read_as!(Field<New>, old()).unwrap()["value"]["age"], 0);
    assert_eq!(read_as!(Flat<Field<New>>, Flat { inner: old() }).unwrap()["value"]["age"], 0);
    assert_eq!(read_as!(Buffered<New>, Buffered::new(old().value)).unwrap()["value"]["age"], 0);
    assert_eq!(read_as!(Adjacent<New>, Adjacent::Only(old().value)).unwrap()["content"]["age"], 0);
}

#[test]
fn the_author_may_take_a_value_as_it_is_read() {
    #[generator(restores = "cd7305fce66cfda3/1")]
    fn job(local: Person) -> impl Iterator<Item = Person> + Snapshot {
        yield_!(local);
    }
    let long = || Person::Long { name: "Ada".into(), age: Some(36) };
    let mut checked = with_local!(Person = long());
    let saved = json!(checked);
    let error = checked.restore(&saved).unwrap_err().to_string();
    assert!(error.starts_with("the local `local`") && error.contains("(restores = \"cd7305fce66cfda3/1\")"), "{error}");

    let mut declared = job(long());
    declared.restore(&saved).unwrap();
    assert!(matches!(declared.next(), Some(Person::Short { .. })));
}

#[test]
fn a_save_runs_no_destructor() {
    #[derive(PartialEq, Serialize, Deserialize)]
    struct Scratch(String);
    impl Drop for Scratch {
        fn drop(&mut self) {
            note("deleted");
        }
    }
    #[derive(Clone, PartialEq, Serialize, Deserialize)]
    struct Shared(Vec<std::rc::Rc<Scratch>>);

    let owned = with_local!(Vec<Scratch> = vec![Scratch("folder".into())]);
    let shared = with_local!(Shared = Shared(vec![Scratch("folder".into()).into()]));
    ALL_FORMATS.iter().for_each(|format| drop(format.save(&(&owned, &shared))));
    assert_eq!(events(), [""; 0]);
}

#[test]
fn damage_is_an_error_and_never_a_panic() {
    let mut generator = crate::golden_bodies::every_kind();
    generator.next();
    let mut rng = fastrand::Rng::with_seed(0);
    for format in [Format::Json, Format::Postcard] {
        let saved = format.save(&generator);
        let refused = (0..2000).filter(|_| {
            let mut damaged = saved.clone();
            damaged[rng.usize(..saved.len())] = rng.u8(..128);
            format.restore(&mut crate::golden_bodies::every_kind(), &damaged).is_err()
        });
        assert!(refused.count() > 1000, "{format:?}");
    }
}
