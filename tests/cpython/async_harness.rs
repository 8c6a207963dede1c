//! Adds to harness.rs, and drives async generators as async_harness.py does.

use std::fmt::Debug;
use std::future::poll_fn;
use std::pin::pin;
use std::task::{Context, Poll, Waker};

pub use gen_runtime::AsyncGenerator;

use crate::harness::*;

pub async fn wait(value: u32) -> u32 {
    let _request = Guard(1000 + value);
    let mut is_ready = value.is_multiple_of(4);
    poll_fn(|_| if std::mem::replace(&mut is_ready, true) { Poll::Ready(value) } else { Poll::Pending }).await
}

fn answer(call: impl Future<Output: Debug>, is_patient: bool) -> String {
    let mut call = pin!(call);
    loop {
        match call.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(answer) => return format!("{answer:?}"),
            Poll::Pending if is_patient => print!("waits; "),
            Poll::Pending => return "Pending".into(),
        }
    }
}

/// A capital letter is a call that is polled once and then dropped.
pub fn drive_async<G: AsyncGenerator<Yield = u32, Input = u32, Return = u32, Error = Fault> + Unpin>(
    make: fn() -> G,
    scripts: &[&str],
) {
    for script in scripts {
        start(script);
        let mut generator = make();
        for (number, call) in (50..).zip(script.chars()) {
            let is_patient = call.is_lowercase();
            let answer = match call.to_ascii_lowercase() {
                's' => answer(generator.send(number), is_patient),
                't' => answer(generator.throw(Fault(number)), is_patient),
                'c' => answer(generator.close(), is_patient),
                _ => answer(generator.resume(), is_patient),
            };
            print!("{call}: {answer} {:?}; ", generator.status());
        }
        drop(generator);
        println!();
    }
}
