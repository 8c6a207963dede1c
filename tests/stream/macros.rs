//! `select!`, `join!` and `pin!` in a body.

use std::future::poll_fn;
use std::task::{Poll, Waker};
use std::time::Duration;

use tokio::sync::mpsc;
use tokio::time::sleep;

use crate::prelude::*;

#[tokio::test(start_paused = true)]
async fn an_arm_of_tokios_select_may_yield_jump_and_raise() {
    #[generator]
    async fn merged(
        mut input: mpsc::Receiver<&str>,
        mut ticks: u32,
    ) -> impl Stream<Item = Result<u32, std::num::ParseIntError>> {
        loop {
            tokio::select! {
                biased;
                Some(mut word) = input.recv() => {
                    word = word.trim();
                    if word.is_empty() {
                        continue;
                    }
                    yield_!(Ok(word.parse()?))
                }
                () = sleep(Duration::from_secs(1)), if ticks > 0 => {
                    ticks -= 1;
                    yield_from!([Ok(0)]);
                }
                else => break,
            }
        }
        yield_!(Ok(99));
    }

    let run = async |words: &[&'static str]| {
        let (sender, receiver) = mpsc::channel(8);
        words.iter().for_each(|word| sender.try_send(*word).unwrap());
        drop(sender);
        merged(receiver, 1).map(Result::ok).collect::<Vec<_>>().await
    };
    assert_eq!(run(&["1", " ", "2"]).await, [1, 2, 0, 99].map(Some));
    assert_eq!(run(&["1", "two", "3"]).await, [Some(1), None]);
}

#[tokio::test]
async fn an_arm_of_futures_select_may_yield() {
    #[generator]
    async fn merged() -> impl Stream<Item = u32> {
        let (mut first, mut second) = (stream::iter([1, 2]).fuse(), ready((3, 4)).fuse());
        loop {
            let last = futures_util::select_biased! {
                n = first.select_next_some() => n,
                (a, b) = second => {
                    yield_!(a);
                    b
                },
                complete => return,
            };
            yield_!(last);
        }
    }

    assert_eq!(items(merged()).await, [1, 2, 3, 4]);
}

#[tokio::test]
async fn an_arm_runs_after_the_futures_are_dropped_and_before_the_output_is() {
    struct Reply {
        code: u32,
        _permit: Guard,
    }

    #[generator]
    async fn one() -> impl Stream<Item = u32> {
        tokio::select! {
            biased;
            _ = request() => {}
            Reply { code: 0 | 1, .. } | Reply { code: 2, .. } = ready(Reply { code: 7, _permit: Guard("unmatched") }) => {}
            Reply { code, .. } = ready(Reply { code: 5, _permit: Guard("permit") }) => yield_!(code),
        }
        note("after");
    }

    let mut stream = pin!(one());
    assert_eq!((stream.next().await, &*notes()), (Some(5), "drop unmatched, drop request"));
    assert_eq!((stream.next().await, &*notes()), (None, "drop permit, after"));
}

#[tokio::test]
async fn a_select_under_a_handler_is_interrupted_as_an_await_is() {
    #[generator]
    async fn guarded() -> impl AsyncGenerator<Yield = u32, Error = u32> {
        finally!({
            note("cleanup");
        });
        let mut first = pin!(request());
        let second = pending::<u32>();
        tokio::pin!(second);
        loop {
            let caught = try_!({
                tokio::select! {
                    () = &mut first => {}
                    n = &mut second => yield_!(n),
                }
            });
            yield_!(caught.unwrap_err());
        }
    }

    let mut g = guarded();
    assert_eq!((g.resume().now_or_never(), g.throw(3).await), (None, Yielded(3)));
    assert_eq!((g.resume().now_or_never(), g.close().await), (None, Ok(None)));
    assert_eq!(notes(), "drop request, cleanup");
}

#[tokio::test]
async fn join_works_alone_under_a_typed_handler_and_in_an_async_block() {
    #[generator]
    async fn joined() -> impl Stream<Item = (u8, u8)> {
        yield_!(tokio::join!(ready(1), yield_now().map(|()| 2)));
        let failed = try_!(u8, { tokio::try_join!(ready(Ok::<u8, u8>(1)), ready(Err::<u8, u8>(3)))? });
        yield_!((failed.unwrap_err(), 0));
        finally!({
            note("cleanup");
        });
        async { tokio::join!(request(), request()) }.await;
    }

    let mut stream = Box::pin(joined());
    assert_eq!((stream.next().await, stream.next().await), (Some((1, 2)), Some((3, 0))));
    assert_eq!(stream.next().now_or_never(), None);
    drop(stream);
    assert_eq!(notes(), "drop request, drop request, cleanup");
}

#[tokio::test]
async fn an_await_that_a_macro_hides_gets_the_callers_own_waker() {
    macro_rules! is_woken_by {
        ($waker:expr) => {
            poll_fn(|task| Poll::Ready(task.waker().will_wake($waker))).await
        };
    }

    #[generator]
    async fn checks(waker: Waker) -> impl Stream<Item = bool> {
        yield_!(is_woken_by!(&waker));
        yield_!(is_woken_by!(&waker));
    }

    let waker = poll_fn(|task| Poll::Ready(task.waker().clone())).await;
    assert_eq!(items(checks(waker)).await, [true, true]);
}
