//! A job is put away, its body is edited, and it goes on.

use gen_runtime::snapshot::Mismatch;
use gen_runtime::{Snapshot, generator};
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::formats::{FORMATS, Format};
use crate::resuming::{events, note};

mod first {
    use super::*;

    #[generator]
    pub fn job(n: u32) -> impl Iterator<Item = u32> + Snapshot {
        yield_!(0);
        note("recieved");
        yield_!(n);
    }
}

mod mended {
    use super::*;

    #[generator(restores = "0000000000000000/2", restores = "247a60ce9419cbc5/2")]
    pub fn job(n: u32) -> impl Iterator<Item = u32> + Snapshot {
        yield_!(0);
        note("received");
        yield_!(n);
    }
}

mod with_a_new_local {
    use super::*;

    #[generator(restores = "247a60ce9419cbc5/2")]
    pub fn job(n: u32) -> impl Iterator<Item = u32> + Snapshot {
        let doubled = n * 2;
        yield_!(0);
        yield_!(doubled);
    }
}

/// Its author has got round the compile error by changing the number.
mod with_a_new_yield {
    use super::*;

    #[generator(restores = "247a60ce9419cbc5/3")]
    pub fn job(n: u32) -> impl Iterator<Item = u32> + Snapshot {
        yield_!(9);
        yield_!(0);
        yield_!(n);
    }
}

fn saved(format: Format) -> Vec<u8> {
    let mut job = first::job(5);
    job.next();
    format.save(&job)
}

#[test]
fn the_error_gives_the_text_to_paste() {
    let error = first::job(0).restore(json!(mended::job(0))).unwrap_err().to_string();
    let fingerprint = &json!(mended::job(0))[0]["fingerprint"];
    assert!(error.ends_with(&format!("`#[generator(restores = \"{}/2\")]`", fingerprint.as_str().unwrap())), "{error}");
}

#[test]
fn a_declared_body_takes_the_earlier_one_s_snapshots() {
    for format in FORMATS {
        let mut job = mended::job(0);
        format.restore(&mut job, &saved(format)).unwrap();
        assert!(job.eq([5]));
        assert_eq!(events(), ["received"]);
    }
}

#[test]
fn a_missing_local_or_another_number_of_yields_is_still_refused() {
    for format in FORMATS {
        let missing = format.restore(&mut with_a_new_local::job(0), &saved(format));
        assert_eq!(missing, Err(Some(Mismatch::MissingLocal { name: "doubled" })));
        let renumbered = format.restore(&mut with_a_new_yield::job(0), &saved(format));
        assert_eq!(renumbered, Err(Some(Mismatch::EditedBody { generator: "job", declaration: None })));
    }
}

#[derive(Serialize, Deserialize)]
struct Noisy(String);

impl Drop for Noisy {
    fn drop(&mut self) {
        note(&self.0);
    }
}

#[generator]
fn guarded(name: String) -> impl Iterator<Item = u32> + Snapshot {
    let _noisy = Noisy(name);
    finally!({
        note("finally");
    });
    yield_!(1);
}

fn started<G: Iterator>(mut generator: G) -> G {
    generator.next();
    generator
}

#[test]
fn putting_away_runs_the_destructors_of_a_drop_and_no_cleanup() {
    #[generator]
    fn nest(depth: u32) -> impl Iterator<Item = u32> + Snapshot {
        let _local = started(guarded(format!("local {depth}")));
        let _listed = vec![Some(started(guarded(format!("listed {depth}"))))];
        finally!({
            note("finally");
        });
        if depth > 0 {
            yield_from!(nest(depth - 1));
        }
        yield_from!(guarded("delegate".into()));
    }
    let destructors = ["delegate", "listed 0", "local 0", "listed 1", "local 1"];
    started(nest(1)).put_away();
    assert_eq!(events(), destructors);

    drop(started(nest(1)));
    let (cleanups, others): (Vec<_>, Vec<_>) = events().into_iter().partition(|event| event == "finally");
    assert_eq!((cleanups.len(), others), (7, destructors.map(String::from).into()));
}
