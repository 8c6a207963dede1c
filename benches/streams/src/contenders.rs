//! The bodies as each kind of stream.

use futures_util::Stream;
use harness::contender::Cell;

use crate::bodies::{bodies, cells};

/// Each contender's name and cells. Ours is first, and async-stream second.
pub fn all() -> [(&'static str, Vec<Cell>); 4] {
    [
        ("ours", ours::cells()),
        ("async-stream", with_async_stream::cells()),
        ("async gen", with_async_gen::cells()),
        ("unfold", with_unfold::cells()),
    ]
}

mod ours {
    use super::*;

    macro_rules! define {
        (fn $name:ident $parameters:tt -> $item:ty { $($body:tt)* }) => {
            #[gen_runtime::generator]
            async fn $name $parameters -> impl Stream<Item = $item> { $($body)* }
        };
    }

    macro_rules! relay {
        ($outer:ident calls $inner:ident) => {
            define! { fn $outer(size: u64) -> u64 {
                yield_from!($inner(size));
                yield size;
            }}
        };
    }

    cells!({ bodies!(define, relay); } all);
}

mod with_async_stream {
    use super::*;

    macro_rules! define {
        (fn $name:ident $parameters:tt -> $item:ty { $($body:tt)* }) => {
            fn $name $parameters -> impl Stream<Item = $item> { async_stream::stream! { $($body)* } }
        };
    }

    macro_rules! relay {
        ($outer:ident calls $inner:ident) => {
            define! { fn $outer(size: u64) -> u64 {
                for await item in $inner(size) {
                    yield item;
                }
                yield size;
            }}
        };
    }

    cells!({ bodies!(define, relay); } all);
}

mod with_async_gen {
    use std::async_iter::AsyncIterator;
    use std::pin::Pin;
    use std::task::{Context, Poll};

    use super::*;

    pin_project_lite::pin_project! {
        struct AsStream<I> { #[pin] items: I }
    }

    impl<I: AsyncIterator> Stream for AsStream<I> {
        type Item = I::Item;

        #[inline]
        fn poll_next(self: Pin<&mut Self>, task: &mut Context<'_>) -> Poll<Option<I::Item>> {
            self.project().items.poll_next(task)
        }
    }

    macro_rules! define {
        (fn $name:ident $parameters:tt -> $item:ty { $($body:tt)* }) => {
            fn $name $parameters -> impl Stream<Item = $item> { AsStream { items: async gen move { $($body)* } } }
        };
    }

    macro_rules! relay {
        ($outer:ident calls $inner:ident) => {
            define! { fn $outer(size: u64) -> u64 {
                let mut inner = std::pin::pin!($inner(size));
                while let Some(item) = futures_util::StreamExt::next(&mut inner).await {
                    yield item;
                }
                yield size;
            }}
        };
    }

    cells!({ bodies!(define, relay); } all);
}

/// Only the bodies with one yield in one loop, which are all that one would write so.
mod with_unfold {
    use futures_util::stream::unfold;

    use super::*;

    cells!({
        fn squares(size: u64) -> impl Stream<Item = u64> {
            unfold(0..size, |mut rest| async move { rest.next().map(|i| (i * i, rest)) })
        }

        fn awaiting(numbers: &'static [u64]) -> impl Stream<Item = u64> {
            unfold(numbers.iter(), |mut rest| async move { Some((std::future::ready(*rest.next()?).await, rest)) })
        }

        fn words(text: &'static str) -> impl Stream<Item = String> {
            unfold(text.split(' '), |mut rest| async move { Some((rest.next()?.to_owned(), rest)) })
        }
    } squares(size) awaiting(numbers) words(text));
}
