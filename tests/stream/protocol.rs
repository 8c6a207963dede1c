//! The calls, and what a drop, a throw or a close does to a body that is waiting.

use gen_runtime::{CloseError, GeneratorExit, NotStarted};

use crate::prelude::*;

#[generator]
async fn retry() -> impl AsyncGenerator<Yield = u32, Input = u32, Return = u32, Error = &'static str> {
    let _connection = Guard("connection");
    finally!({
        note("hanging up");
        yield_now().await;
        note("hung up");
    });
    for attempt in 1..=2 {
        if let Some(answer) = yield_!(attempt) {
            return ready(answer).await;
        }
        if let Err(error) = try_!({ request().await }) {
            note(error);
        }
    }
    raise!("no answer")
}

#[tokio::test]
async fn a_new_or_finished_one_runs_no_code() {
    let mut g = retry();
    assert_eq!((g.send(1).await, g.status()), (Err(NotStarted(1)), Status::Created));
    assert_eq!((g.throw("early").await, g.status()), (Raised("early"), Status::Finished));
    assert_eq!((g.resume().await, g.send(1).await), (Exhausted, Ok(Exhausted)));
    assert_eq!((g.throw("late").await, g.close().await), (Raised("late"), Ok(None)));
    assert_eq!((retry().close().await, &*notes()), (Ok(None), ""));
}

#[tokio::test]
async fn a_call_that_is_never_polled_does_nothing() {
    let mut g = retry();
    assert_eq!(g.resume().await, Yielded(1));
    drop(g.close());
    drop(g.throw("unseen"));
    drop(g.send(1));
    assert_eq!((g.send(7).await, &*notes()), (Ok(Returned(7)), "hanging up, hung up, drop connection"));
}

#[tokio::test]
async fn a_throw_or_a_close_drops_the_awaited_future_and_runs_the_handlers() {
    let mut g = retry();
    assert_eq!((g.resume().await, g.resume().now_or_never()), (Yielded(1), None));
    assert_eq!((g.status(), g.send(5).await), (Status::Suspended, Err(NotStarted(5))));
    assert_eq!((g.throw("too slow").await, &*notes()), (Yielded(2), "drop request, too slow"));
    assert_eq!((g.resume().now_or_never(), g.close().await), (None, Ok(None)));
    assert_eq!(notes(), "drop request, hanging up, hung up, drop connection");
}

#[tokio::test]
async fn a_drop_runs_a_cleanup_as_far_as_it_can_without_waiting() {
    let mut g = retry();
    assert_eq!((g.resume().await, g.resume().now_or_never()), (Yielded(1), None));
    drop(g);
    assert_eq!(notes(), "drop request, hanging up, drop connection");
}

#[tokio::test]
async fn a_call_that_is_dropped_half_way_loses_nothing() {
    let mut g = retry();
    assert_eq!((g.resume().await, g.send(9).now_or_never()), (Yielded(1), None));
    assert_eq!(g.resume().await, Returned(9));
}

#[tokio::test]
async fn a_close_may_be_caught_after_it_has_waited() {
    #[generator]
    async fn stubborn() -> impl AsyncGenerator<Yield = u32, Return = u32> {
        let Err(GeneratorExit) = catch_exit!({ request().await }) else { unreachable!() };
        yield_now().await;
        let _ = catch_exit!({ yield_!(1) });
        yield_now().await;
        2
    }

    let mut g = stubborn();
    assert_eq!((g.resume().now_or_never(), g.close().await), (None, Err(CloseError::Ignored(1))));
    assert_eq!(g.close().await, Ok(Some(2)));
}

#[tokio::test]
async fn results_ends_with_the_error() {
    #[generator]
    async fn parsed(text: &str) -> impl AsyncGenerator<Yield = u8, Error = std::num::ParseIntError> {
        for word in text.split(' ') {
            yield_!(ready(word.parse()).await?);
        }
    }

    assert!(matches!(items(parsed("1 two 3").results()).await[..], [Ok(1), Err(_)]));
}
