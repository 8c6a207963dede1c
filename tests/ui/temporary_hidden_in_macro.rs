// No state can store a temporary that only the macro knows of, and a copy of a place would lose a change.

use gen_runtime::generator;

macro_rules! count {
    ($lock:expr) => {
        *$lock.lock().unwrap()
    };
}

macro_rules! first {
    ($items:expr) => {
        $items[0]
    };
}

#[generator]
fn locked(lock: &std::sync::Mutex<u32>) -> impl Iterator<Item = u32> {
    for number in 0..count!(lock) {
        yield_!(number);
    }
}

#[generator]
fn changed(items: &mut [u32]) -> impl Iterator<Item = u32> {
    let first = &mut first!(items);
    *first += 1;
    yield_!(items[0]);
}

fn main() {}
