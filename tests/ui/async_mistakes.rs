use gen_runtime::{AsyncGenerator, Stream, generator};

#[generator]
fn not_async() -> impl Stream<Item = u32> {
    yield_!(1);
}

#[generator]
async fn not_a_stream() -> impl Copy {
    yield_!(1);
}

#[generator]
async fn cloned() -> impl Stream<Item = u32> + Clone {
    yield_!(1);
}

macro_rules! wait {
    ($future:expr) => {
        $future.await
    };
}

#[generator]
async fn await_hidden_from_a_handler() -> impl AsyncGenerator {
    let _ = catch_exit!({
        wait!(std::future::ready(()));
    });
}

#[generator]
async fn yield_in_the_future_of_a_select() -> impl Stream<Item = u32> {
    tokio::select! {
        () = async { yield_!(1) } => {}
    }
}

#[generator]
async fn await_in_a_macro_that_stays_in_place() -> impl AsyncGenerator {
    let _ = catch_exit!({
        let _pinned = std::pin::pin!(wait!(std::future::ready(())));
    });
}

fn main() {}
