//! `yield_from!` in an async body.

use gen_runtime::Generator;

use crate::prelude::*;

#[generator]
async fn lengths(text: &str) -> impl Stream<Item = usize> {
    finally!({
        note("lengths done");
    });
    for word in text.split(' ') {
        yield_now().await;
        yield_!(word.len());
    }
}

#[tokio::test]
async fn it_takes_streams_generators_and_iterables() {
    #[generator]
    fn plain() -> impl Generator<Yield = usize, Input = usize, Return = usize> {
        yield_!(10).unwrap_or(0)
    }

    #[generator]
    async fn waiting(start: usize) -> impl AsyncGenerator<Yield = usize, Input = usize, Return = usize> {
        yield_now().await;
        yield_!(start).unwrap_or(0) + 1
    }

    #[generator]
    async fn all(more: impl Stream<Item = usize>) -> impl AsyncGenerator<Yield = usize, Input = usize> {
        let sent = yield_from!(plain());
        let sent = yield_from!(waiting(sent));
        let text = "x".repeat(sent) + " yy";
        yield_from!(lengths(&text));
        yield_from!(more);
        yield_from!(vec![8, 9]);
    }

    let mut g = all(stream::once(async { 7 }));
    assert_eq!((g.resume().await, g.send(20).await, g.send(3).await), (Yielded(10), Ok(Yielded(20)), Ok(Yielded(4))));
    assert_eq!(items(g).await, [2, 7, 8, 9]);
}

#[tokio::test]
async fn a_close_waits_for_the_delegates_cleanup_and_discards_its_return_value() {
    #[generator]
    async fn inner() -> impl AsyncGenerator<Return = u32> {
        let _ = catch_exit!({ request().await });
        yield_now().await;
        note("inner closed");
        1
    }

    #[generator]
    async fn outer() -> impl AsyncGenerator {
        yield_from!(inner());
        note("not reached");
    }

    let mut g = outer();
    assert_eq!((g.resume().now_or_never(), g.close().await), (None, Ok(None)));
    assert_eq!(notes(), "drop request, inner closed");
}

#[tokio::test]
async fn a_throw_drops_a_plain_stream_before_the_handler_runs() {
    #[generator]
    async fn outer() -> impl AsyncGenerator<Yield = usize, Error = usize> {
        if let Err(code) = try_!({ yield_from!(lengths("a b")) }) {
            note("caught");
            yield_!(code);
        }
    }

    let mut g = outer();
    assert_eq!((g.resume().await, g.throw(5).await, &*notes()), (Yielded(1), Yielded(5), "lengths done, caught"));
}

struct Tree(u32, Vec<Tree>);

impl Tree {
    #[generator]
    async fn walk(&self) -> impl Stream<Item = u32> + Send {
        yield_!(self.0);
        for child in &self.1 {
            yield_now().await;
            yield_from!(child.walk());
        }
    }
}

#[generator]
async fn depths(tree: &Tree) -> impl Stream<Item = u32> {
    yield_!(0);
    for child in &tree.1 {
        yield_from!(depths(child));
    }
}

#[tokio::test]
async fn it_may_call_itself() {
    let tree = Tree(1, vec![Tree(2, vec![Tree(3, vec![])]), Tree(4, vec![])]);
    assert_eq!(items(tree.walk()).await, [1, 2, 3, 4]);
    assert_eq!(tokio::spawn(async move { depths(&tree).count().await }).await.unwrap(), 4);
}
