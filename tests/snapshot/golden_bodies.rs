//! Bodies of golden files, which must never be edited.

use std::collections::BTreeMap;
use std::ffi::CString;
use std::net::Ipv4Addr;

use gen_runtime::{Snapshot, generator};
use serde::{Deserialize, Serialize};

#[generator]
fn letters(word: String) -> impl Iterator<Item = usize> + Snapshot {
    yield_!(3);
    yield_!(word.len() + 3);
}

/// Format 1 gave this body and some edits of it one fingerprint.
#[generator]
pub fn overlooked(a: usize, b: usize) -> impl Iterator<Item = usize> + Snapshot {
    use std::cmp::{max as hi, min as lo};
    let mut left = Some(1..=2);
    let text = String::from("$hello");
    yield_from!(letters(text[1..].to_owned()));
    if a > b || { a == 3 || b == 0 } && text == "$hello" {
        yield_!(lo(hi(a, b), left.as_mut().and_then(Iterator::next).unwrap_or(9)));
    }
}

#[derive(Debug, Serialize, Deserialize)]
enum Shape {
    Point,
    Circle(f32),
    Pair(i8, i16),
    Named { width: u16, label: Option<String> },
}

#[generator]
pub fn every_kind() -> impl Iterator<Item = String> + Snapshot {
    let integers = (255_u8, 7_u32, u64::MAX, u128::MAX, -1_i32, i64::MIN, i128::MIN);
    let others = (true, (), 'é', -0.25_f64, CString::from(c"bytes"), Ipv4Addr::LOCALHOST, None::<u8>, Some(1_u8));
    let maps = (BTreeMap::from([(1_u8, 2_u8)]), BTreeMap::from([(String::from("$f64"), 3_u8)]));
    let shapes = vec![Shape::Point, Shape::Circle(1.5), Shape::Pair(-1, 2), Shape::Named { width: 3, label: None }];
    yield_!(String::new());
    yield_!(format!("{integers:?} {others:?} {maps:?} {shapes:?}"));
}
