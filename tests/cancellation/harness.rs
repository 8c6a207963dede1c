//! What the random bodies call, and the comparison of their two spellings.

use std::cell::{Cell, RefCell};
use std::future::{Future, poll_fn};
use std::pin::pin;
use std::task::{Context, Poll, Waker};

pub use gen_runtime::Stream;
use gen_runtime::generator;

thread_local! {
    static LOG: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
    /// What the plain function has just emitted.
    static ITEM: Cell<Option<u32>> = const { Cell::new(None) };
}

fn log(event: String) {
    LOG.with_borrow_mut(|log| log.push(event));
}

pub struct Guard(pub u32);

impl Drop for Guard {
    fn drop(&mut self) {
        log(format!("drop {}", self.0));
    }
}

impl Guard {
    pub fn plus(&self, value: u32) -> u32 {
        (self.0 + value) % 97
    }

    pub fn twice(&self, _: u32) -> impl Iterator<Item = u32> + use<'_> {
        [(), ()].into_iter().map(|()| self.0)
    }

    pub async fn wait(&self, value: u32) -> u32 {
        self.plus(wait(value).await)
    }
}

pub struct Borrower<'a>(pub &'a Guard);

impl Drop for Borrower<'_> {
    fn drop(&mut self) {
        log(format!("release {}", self.0.0));
    }
}

pub fn consume(guard: Guard, value: u32) -> u32 {
    guard.plus(value)
}

pub fn zero((): ()) -> u32 {
    0
}

pub fn check(value: u32) -> Result<u32, u32> {
    if value.is_multiple_of(7) { Err(value) } else { Ok(value) }
}

async fn pend(mut times: u32) {
    poll_fn(|_| times.checked_sub(1).map(|left| times = left).map_or(Poll::Ready(()), |()| Poll::Pending)).await
}

/// It is ready at its first, second or third poll.
pub async fn wait(value: u32) -> u32 {
    let _request = Guard(1000 + value);
    pend(value % 3).await;
    value
}

#[allow(unused_macros)]
macro_rules! hidden_wait {
    ($value:expr) => {
        wait($value).await
    };
}
#[allow(unused_imports)]
pub(crate) use hidden_wait;

/// The plain function's yield.
pub async fn emit(item: u32) {
    ITEM.set(Some(item));
    pend(1).await;
}

#[generator]
pub async fn child(value: u32) -> impl Stream<Item = Result<u32, u32>> {
    let _first = Guard(2000);
    yield_!(Ok(value));
    finally!({
        drop(Guard(2001));
    });
    yield_!(Ok(wait(value).await));
}

pub async fn plain_child(value: u32) {
    let _first = Guard(2000);
    emit(value).await;
    let _cleanup = Guard(2001);
    emit(wait(value).await).await;
}

type Answer = Poll<Option<Result<u32, u32>>>;

/// Polls at most `count` times, and says whether that reached the end.
fn poll_times(count: usize, mut poll: impl FnMut(&mut Context<'_>) -> Answer) -> bool {
    (0..count).any(|_| {
        let answer = poll(&mut Context::from_waker(Waker::noop()));
        log(format!("{answer:?}"));
        matches!(answer, Poll::Ready(None | Some(Err(_))))
    })
}

/// Drops each after one poll, after two, and so on to the end. It prints how many drops that was.
pub fn compare<S, F>(stream: impl Fn() -> S, plain: impl Fn() -> F)
where
    S: Stream<Item = Result<u32, u32>>,
    F: Future<Output = Result<(), u32>>,
{
    // A new generator drops its arguments last first, as a function does. A new future drops them first first.
    drop(stream());
    assert_eq!(LOG.take(), ["drop 903", "drop 904", "drop 902", "drop 901"]);
    for count in 1.. {
        let has_ended = {
            let mut future = pin!(plain());
            poll_times(count, |task| match future.as_mut().poll(task) {
                Poll::Ready(result) => Poll::Ready(result.err().map(Err)),
                Poll::Pending => ITEM.take().map_or(Poll::Pending, |item| Poll::Ready(Some(Ok(item)))),
            })
        };
        let expected = LOG.take();
        {
            let mut stream = pin!(stream());
            poll_times(count, |task| stream.as_mut().poll_next(task));
        }
        assert_eq!(LOG.take(), expected, "dropped after {count} polls");
        if has_ended {
            return println!("{}", count + 1);
        }
    }
}
