//! A restore that fails names the cause, and changes nothing.

use gen_runtime::snapshot::Mismatch;
use gen_runtime::{Snapshot, generator};
use serde_json::{Value, json};

use crate::formats::{FORMATS, Format};
use crate::resuming::{descend, events, guarded, note};

/// Gives the cause, having checked that `generator` is as it was and that no cleanup has run.
#[track_caller]
fn refusal(generator: &mut impl Snapshot, format: Format, bytes: &[u8]) -> Option<Mismatch> {
    let (before, _) = (format.save(generator), events());
    let cause = format.restore(generator, bytes).unwrap_err();
    assert_eq!((format.save(generator), events()), (before, Vec::new()));
    cause
}

fn started<G: Iterator>(mut generator: G) -> G {
    generator.next();
    generator
}

/// Defines `job` and a generator that delegates to it, in a module of their own.
macro_rules! version {
    ($module:ident: $item:expr) => {
        mod $module {
            use super::*;

            #[generator]
            pub fn job(n: u32) -> impl Iterator<Item = u32> + Snapshot {
                finally!({
                    note("cleanup");
                });
                yield_!($item);
                yield_!(n);
            }

            #[generator]
            pub fn parent() -> impl Iterator<Item = u32> + Snapshot {
                yield_from!(job(1));
            }
        }
    };
}

version!(old: 1);
version!(edited: 2);

#[test]
fn another_generator() {
    for format in FORMATS {
        let cause = refusal(&mut started(old::job(1)), format, &format.save(&descend(1)));
        assert_eq!(cause, Some(Mismatch::OtherGenerator { expected: "job", found: "descend".into() }));
    }
}

#[test]
fn an_edited_body_or_delegate() {
    for format in FORMATS {
        let own = refusal(&mut started(edited::job(1)), format, &format.save(&started(old::job(1))));
        let delegates = refusal(&mut started(edited::parent()), format, &format.save(&started(old::parent())));
        let declaration = Some(format!("restores = \"{}/2\"", json!(old::job(1))[0]["fingerprint"].as_str().unwrap()));
        assert_eq!(own, Some(Mismatch::EditedBody { generator: "job", declaration }));
        assert_eq!(delegates, own);
    }
}

#[test]
fn restore_gives_the_cause_as_the_format_s_error() {
    let error = descend(1).restore(json!(old::job(1))).unwrap_err();
    assert_eq!(error.to_string(), "the snapshot is of another generator: `job`, not `descend`");
}

#[test]
fn another_version_whatever_follows_its_header() {
    let mut generator = started(old::job(1));
    let json = json!([{ "version": 3, "generator": "job", "fingerprint": "", "new": true }, "anything"]).to_string();
    let postcard = postcard::to_allocvec(&(3u32, "job", "", "anything")).unwrap();
    for (format, bytes) in [(Format::Json, json.as_bytes()), (Format::Postcard, &postcard)] {
        assert_eq!(refusal(&mut generator, format, bytes), Some(Mismatch::OtherVersion { found: 3 }));
    }
}

#[test]
fn every_truncation_runs_no_cleanup_of_the_delegates_that_were_read() {
    #[generator]
    fn nest(depth: u32) -> impl Iterator<Item = u32> + Snapshot {
        let _local = started(guarded("local".into()));
        if depth > 0 {
            yield_from!(nest(depth - 1));
        }
        yield_from!(old::parent());
    }
    let mut generator = started(nest(1));
    for format in FORMATS {
        let saved = format.save(&generator);
        for length in 0..saved.len() {
            assert_eq!(refusal(&mut generator, format, &saved[..length]), None, "{format:?} cut to {length}");
        }
    }
}

/// The refusal of a snapshot that has the right header and these frames.
fn with_frames(mut generator: impl Snapshot, frames: Value) -> Option<Mismatch> {
    let snapshot = json!([json!(generator)[0], frames]).to_string();
    refusal(&mut generator, Format::Json, snapshot.as_bytes())
}

#[test]
fn impossible_states() {
    let bad = |state| Some(Mismatch::BadState { state });
    let (calling, yielding) = (json!([1, { "depth": 1 }]), json!([2, {}]));
    assert_eq!(with_frames(descend(1), json!([[3, {}]])), bad(Some(3)));
    assert_eq!(with_frames(descend(1), json!([calling])), bad(Some(1)));
    assert_eq!(with_frames(descend(1), json!([yielding, yielding])), bad(Some(2)));
    assert_eq!(with_frames(descend(1), json!([calling, [null, {}]])), bad(None));
    assert_eq!(with_frames(descend(1), json!([])), None);
    assert_eq!(with_frames(old::job(1), json!([[1, { "n": 1 }], [1, { "n": 1 }]])), bad(Some(1)));
}

#[test]
fn a_local_that_is_missing_or_of_another_type() {
    assert_eq!(with_frames(old::job(1), json!([[1, {}]])), Some(Mismatch::MissingLocal { name: "n" }));
    assert_eq!(with_frames(old::job(1), json!([[1, { "n": "one" }]])), None);
    for value in [&[][..], &[1, 1]] {
        let saved = postcard_job(&[("n", value)]);
        assert_eq!(refusal(&mut old::job(1), Format::Postcard, &saved), Some(Mismatch::BadLocal { name: "n" }));
    }
}

/// A snapshot of `old::job` in state 1.
fn postcard_job(locals: &[(&str, &[u8])]) -> Vec<u8> {
    let header = &json!(old::job(1))[0];
    postcard::to_allocvec(&((1u32, "job", header["fingerprint"].as_str().unwrap()), vec![(Some(1u32), locals)]))
        .unwrap()
}

#[test]
fn a_local_that_is_no_longer_needed_is_no_failure() {
    let json = json!([json!(old::job(1))[0], [[1, { "gone": [{ "deep": 1 }], "n": 5, "unused": "" }]]]).to_string();
    let postcard = postcard_job(&[("gone", &[255, 0, 7]), ("n", &[5]), ("unused", &[])]);
    for (format, bytes) in [(Format::Json, json.as_bytes()), (Format::Postcard, &postcard)] {
        let mut generator = old::job(1);
        format.restore(&mut generator, bytes).unwrap();
        assert!(generator.eq([5]));
    }
}
