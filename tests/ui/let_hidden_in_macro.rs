// No state can store a local that only the macro knows of.

use gen_runtime::generator;

macro_rules! hold {
    ($lock:expr) => {
        let _guard = $lock.lock();
    };
}

macro_rules! double {
    ($name:ident) => {
        let $name = $name * 2;
    };
}

#[generator]
fn locked(lock: &std::sync::Mutex<()>) -> impl Iterator<Item = u32> {
    hold!(lock);
    yield_!(1);
}

#[generator]
fn doubled(n: u32) -> impl Iterator<Item = u32> {
    double!(n);
    yield_!(n);
}

fn main() {}
