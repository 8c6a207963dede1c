//! What only the enum can do: loans with any lifetimes, `Clone` and snapshots.

use std::convert::Infallible;
use std::io::Write;

use gen_runtime::{Snapshot, generator};

use crate::prelude::*;

#[generator(with = input)]
fn take<T: Clone>(count: usize) -> impl GeneratorWith<&[T], Return = Vec<T>> {
    let mut taken = Vec::new();
    while taken.len() < count {
        match input.split_off_first() {
            Some(item) => taken.push(item.clone()),
            None => yield_!(()),
        }
    }
    taken
}

#[test]
fn each_loan_may_have_another_lifetime() {
    #[generator(with = input)]
    fn framed() -> impl GeneratorWith<&[u8], Return = (Vec<u8>, usize)> {
        let length = yield_from!(take(1))[0];
        (yield_from!(take(length.into())), input.len())
    }
    type Parser =
        dyn for<'a> GeneratorWith<&'a [u8], Yield = (), Input = (), Return = (Vec<u8>, usize), Error = Infallible>;
    let mut parser: Box<Parser> = Box::new(framed());
    let mut buffer = [2, 7];
    assert_eq!(parser.with(&mut &buffer[..]).resume(), Yielded(()));
    buffer = [8, 9];
    assert_eq!(parser.with(&mut &buffer[..]).resume(), Returned((vec![7, 8], 1)));
}

#[test]
fn a_trait_object_may_borrow() {
    #[generator(with = out)]
    fn report(depth: u8) -> impl GeneratorWith<dyn Write, Error = std::io::Error> {
        write!(out, "{depth}")?;
        yield_!(());
        if depth > 0 {
            yield_from!(report(depth - 1));
        }
    }
    let (mut g, mut bytes) = (report(1), [0; 2]);
    assert!(matches!(g.with(&mut &mut bytes[..1]).resume(), Yielded(())));
    assert!(matches!(g.with(&mut &mut bytes[1..]).resume(), Yielded(())));
    assert_eq!(&bytes, b"10");
}

/// It is neither `Clone` nor `Serialize`.
struct Connection(Vec<u32>);

#[generator(with = connection)]
fn batch(size: u32) -> impl GeneratorWith<Connection, Yield = u32> + Snapshot + Clone {
    for row in 0..size {
        connection.0.push(row);
        yield_!(row);
    }
}

#[test]
fn clone_and_snapshot_ask_nothing_of_it() {
    #[generator(with = connection)]
    fn job(batches: u32) -> impl GeneratorWith<Connection, Yield = u32> + Snapshot + Clone {
        if batches > 0 {
            yield_from!(batch(2));
            yield_from!(job(batches - 1));
        }
        connection.0.push(9);
    }
    let mut first = job(2);
    assert_eq!(first.with(&mut Connection(Vec::new())).nth(2), Some(0));
    let mut restored = job(0);
    restored.restore(serde_json::to_value(&first).unwrap()).unwrap();
    for mut copy in [first.clone(), restored] {
        let mut connection = Connection(Vec::new());
        assert!(copy.with(&mut connection).eq([1]));
        assert_eq!(connection.0, [1, 9, 9, 9]);
    }
}

#[test]
fn it_is_never_stored_or_shown() {
    #[generator(with = log, keep_locals, len = 2)]
    fn twice(n: u8) -> impl GeneratorWith<Vec<u8>> {
        log.push(n);
        yield_!(());
        yield_!(());
    }
    let (mut g, mut log) = (twice(4), Vec::new());
    assert_eq!((g.with(&mut log).next(), g.with(&mut log).size_hint()), (Some(()), (1, Some(1))));
    assert!(format!("{g:?}").contains("n: 4") && !format!("{g:?}").contains("log"), "{g:?}");
}

#[test]
fn a_reference_to_a_trait_object_takes_a_loan() {
    fn step(
        mut g: &mut dyn GeneratorWith<Connection, Yield = u32, Input = (), Return = (), Error = Infallible>,
    ) -> Option<u32> {
        (&mut g).with(&mut Connection(Vec::new())).next()
    }
    assert_eq!(step(&mut batch(1)), Some(0));
}
