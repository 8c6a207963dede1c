// The expansion hides none of these, and adds no other.

use gen_runtime::generator;

fn fallible() -> Result<(), ()> {
    Ok(())
}

#[generator]
#[deny(warnings)]
fn movable(unused_argument: u32) -> impl Iterator<Item = u32> {
    let unused = String::new();
    let mut never_changed = 1;
    yield_!(never_changed);
    fallible();
    yield_!(never_changed);
    return;
    yield_!(3);
}

#[generator(pinned)]
#[deny(warnings)]
fn pinned(unused_argument: u32) -> impl Iterator<Item = u32> {
    let unused = String::new();
    let mut never_changed = 1;
    yield_!(never_changed);
    fallible();
    yield_!(never_changed);
    return;
    yield_!(3);
}

#[generator]
#[deny(warnings)]
fn endless() -> impl Iterator<Item = u32> {
    loop {
        yield_!(1);
    }
    println!("stopped");
}

fn main() {
    movable(0).chain(endless()).chain(pinned(0)).for_each(drop);
}
