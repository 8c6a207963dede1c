//! Nesting, panics and threads, where a mistake would be a memory error. CI runs them under valgrind.

use std::task::{Context, Poll, Waker};
use std::thread;

use crate::journal::panic_message;
use crate::prelude::*;

#[generator]
async fn words(line: String) -> impl Stream<Item = String> + Send {
    let _guard = Guard("words");
    for word in line.split(' ') {
        yield_now().await;
        assert!(word != "boom", "boom");
        yield_!(word.to_owned());
    }
}

#[generator(pinned)]
fn letters(word: String) -> impl Iterator<Item = char> {
    for letter in word.chars() {
        yield_!(letter);
    }
}

/// The next item, with no executor.
fn next<S: Stream + Unpin>(stream: &mut S) -> Option<S::Item> {
    loop {
        if let Poll::Ready(item) = stream.poll_next_unpin(&mut Context::from_waker(Waker::noop())) {
            return item;
        }
    }
}

#[tokio::test]
async fn streams_and_pinned_iterators_run_inside_each_other() {
    #[generator(pinned)]
    fn blocking(line: String) -> impl Iterator<Item = String> {
        let mut inner = pin!(words(line));
        while let Some(word) = next(&mut inner) {
            yield_!(word);
        }
    }

    #[generator]
    async fn outer() -> impl Stream<Item = char> {
        let mut inner = pin!(words("ab c".into()));
        while let Some(word) = inner.next().await {
            yield_!(letters(word.clone()).last().unwrap());
            yield_from!(blocking(word).flat_map(letters));
        }
    }

    assert_eq!(outer().collect::<String>().await, "babcc");
}

#[test]
fn a_panic_finishes_only_the_streams_that_it_passes_through() {
    #[generator]
    async fn outer() -> impl Stream<Item = String> + Unpin {
        finally!({
            note("not reached");
        });
        let mut inner = Box::pin(words("boom".into()));
        yield_!(panic_message(|| next(&mut inner)));
        assert_eq!(inner.next().await, None);
        yield_from!(words("a boom".into()));
    }

    let mut stream = outer();
    assert_eq!((next(&mut stream).unwrap(), next(&mut stream).unwrap()), ("boom".into(), "a".into()));
    assert_eq!((&*panic_message(|| next(&mut stream)), next(&mut stream)), ("boom", None));
    drop(stream);
    assert_eq!(notes(), "drop words, drop words");
}

#[test]
fn it_moves_between_threads_between_polls() {
    let mut stream = Box::pin(words("a b".into()));
    let mut answers = Vec::new();
    for _ in 0..5 {
        let poll = || stream.poll_next_unpin(&mut Context::from_waker(Waker::noop()));
        answers.push(thread::scope(|scope| scope.spawn(poll).join().unwrap()));
    }
    let item = |word: &str| Poll::Ready(Some(word.to_owned()));
    assert_eq!(answers, [Poll::Pending, item("a"), Poll::Pending, item("b"), Poll::Ready(None)]);
}

#[test]
fn a_plain_stream_never_allocates() {
    #[generator]
    async fn table(n: u64) -> impl Stream<Item = u64> {
        let table = [n; 10];
        finally!({
            yield_!(ready(1).await);
        });
        yield_from!(stream::iter(&table).map(|entry| *entry));
    }

    #[generator]
    async fn twice() -> impl Stream<Item = u64> {
        yield_from!(table(1));
        yield_from!(table(10));
    }

    let sum = || twice().fold(0, |total, n| ready(total + n)).now_or_never();
    assert_eq!(allocation_counter::measure(|| assert_eq!(sum(), Some(112))).count_total, 0);
}
