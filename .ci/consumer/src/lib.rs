//! A generator for each feature.
#![cfg_attr(not(feature = "std"), no_std)]

use gen_runtime::{generator, Generator};

#[generator]
fn squares(n: u32) -> impl Generator<Yield = u32, Return = u32> {
    for i in 1..=n {
        yield_!(i * i);
    }
    n
}

#[generator]
pub fn squares_and_count(n: u32) -> impl Iterator<Item = u32> {
    finally!({
        yield_!(0);
    });
    let count = yield_from!(squares(n));
    yield_!(count);
}

#[cfg(feature = "alloc")]
#[generator(pinned)]
pub fn digits(n: u32) -> impl Iterator<Item = u32> {
    let digits = [n / 10, n % 10];
    for digit in &digits {
        yield_!(*digit);
    }
}

#[cfg(feature = "serde")]
#[generator]
pub fn countdown(n: u32) -> impl Iterator<Item = u32> + gen_runtime::Snapshot {
    yield_!(n);
    if n > 0 {
        yield_from!(countdown(n - 1));
    }
}

/// It clashes with std's, if any dependency links that.
#[cfg(not(feature = "std"))]
#[panic_handler]
fn halt(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {
        core::hint::spin_loop();
    }
}

/// A stream, which needs neither `std` nor `alloc`.
#[cfg(feature = "stream")]
#[gen_runtime::generator]
pub async fn awaited(number: u8) -> impl gen_runtime::Stream<Item = u8> {
    yield_!(core::future::ready(number).await);
    yield_from!(0..number);
}
