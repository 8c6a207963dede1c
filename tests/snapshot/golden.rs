//! Snapshots from earlier releases, which every later one must open. Never edit these files or the bodies below.
//!
//! A new case is recorded with `GEN_RECORD=1`, which writes only the files of the current format that are missing.

use std::fmt::Debug;
use std::{env, fs, path::Path};

use gen_runtime::snapshot::Standalone;
use gen_runtime::{Generator, Snapshot, generator};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::formats::{Buffered, Format};
use crate::golden_bodies::{every_kind, overlooked};

const TEXT_AND_BINARY: [(Format, &str); 2] = [(Format::Json, "json"), (Format::Postcard, "postcard")];
const OTHER_BINARY: [(Format, &str); 3] =
    [(Format::Bincode, "bincode"), (Format::Cbor, "cbor"), (Format::MessagePack, "msgpack")];

/// What `file` holds, which is a snapshot of `saved`.
fn read<T: Serialize + DeserializeOwned>(file: &str, format: Format, saved: &T) -> T {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/snapshot/golden").join(file);
    if env::var_os("GEN_RECORD").is_some() && file.starts_with("v2") && !path.exists() {
        fs::write(&path, format.save(saved)).unwrap();
    }
    format.load(&fs::read(&path).unwrap())
}

fn after<G: Iterator>(taken: usize, mut generator: G) -> G {
    generator.by_ref().take(taken).for_each(drop);
    generator
}

/// The files hold `make()` after `taken` items, and `rest` is what follows those.
#[track_caller]
fn opens<G: Standalone + Iterator<Item: PartialEq + Debug>>(
    name: &str,
    make: fn() -> G,
    taken: usize,
    rest: &[G::Item],
) {
    for version in [1, 2] {
        for (format, extension) in TEXT_AND_BINARY {
            let file = format!("v{version}_{name}.{extension}");
            assert_eq!(Vec::from_iter(read(&file, format, &after(taken, make()))), rest, "{file}");
        }
    }
}

#[test]
fn a_body_whose_fingerprint_has_been_made_stricter() {
    opens("overlooked", || overlooked(3, 8), 1, &[8, 1]);
}

#[test]
fn every_format_and_serde_s_own_buffer() {
    let make = || after(1, overlooked(3, 8));
    for version in [1, 2] {
        for (format, extension) in OTHER_BINARY {
            assert!(read(&format!("v{version}_overlooked.{extension}"), format, &make()).eq([8, 1]), "{format:?}");
        }
        for (format, extension) in [TEXT_AND_BINARY[0], OTHER_BINARY[1], OTHER_BINARY[2]] {
            let buffered = read(&format!("v{version}_buffered.{extension}"), format, &Buffered::new(make()));
            assert!(buffered.into_inner().eq([8, 1]), "{format:?} {version}");
        }
    }
}

#[test]
fn every_kind_of_value() {
    opens("every_kind", every_kind, 1, &Vec::from_iter(every_kind().skip(1)));
}

#[generator]
fn loops(words: Vec<String>, (low, high): (u32, u32)) -> impl Iterator<Item = String> + Snapshot {
    for (index, word) in words.into_iter().enumerate() {
        for n in low..=high {
            for mark in ['a', 'b'] {
                for step in (0..4).step_by(3) {
                    let word = format!("{index}{word}{n}{mark}{step}");
                    yield_!(word.clone());
                    if step > 0 {
                        yield_!(word.to_uppercase());
                    }
                }
            }
        }
    }
}

#[test]
fn loops_and_shadowed_locals() {
    let make = || loops(vec!["x".into(), "y".into()], (5, 5));
    let all =
        ["0x5a0", "0x5a3", "0X5A3", "0x5b0", "0x5b3", "0X5B3", "1y5a0", "1y5a3", "1Y5A3", "1y5b0", "1y5b3", "1Y5B3"];
    for (name, taken) in [("new", 0), ("loops", 2), ("finished", 13)] {
        opens(name, make, taken, &all.map(String::from)[taken.min(all.len())..]);
    }
}

#[derive(Serialize, Deserialize)]
struct Ticket(u32);

impl Drop for Ticket {
    fn drop(&mut self) {}
}

#[generator]
fn closing(n: u32) -> impl Generator<Yield = u32, Return = u32> + Snapshot {
    let ticket = Ticket(n);
    if ticket.0 == 0 {
        drop(ticket);
    }
    finally!({
        yield_from!(vec![n + 1, n + 2]);
    });
    return n * 100;
}

#[generator]
fn levels(depth: u32) -> impl Iterator<Item = u32> + Snapshot {
    if depth > 0 {
        yield_from!(levels(depth - 1));
    }
    let total = depth.pow(2) + yield_from!(closing(depth));
    yield_!(total);
}

#[test]
fn recursion_a_delegate_an_operand_and_a_pending_return() {
    opens("nested", || levels(2), 4, &[3, 101, 3, 4, 204]);
}

#[test]
fn the_snapshot_in_the_manual() {
    #[generator]
    fn squares(n: u64) -> impl Iterator<Item = u64> + Snapshot {
        for i in 1..=n {
            yield_!(i * i);
        }
    }
    let (_, example) = include_str!("../../docs/snapshots.md").split_once("```json").unwrap();
    let mut generator = squares(0);
    generator.restore(&mut serde_json::Deserializer::from_str(example)).unwrap();
    assert!(generator.eq([4, 9, 16]));
}
