use gen_runtime::generator;

const LIMIT: u32 = 1;

fn step(n: u32) -> u32 {
    n + LIMIT
}

macro_rules! limits {
    () => {
        const LIMIT: u32 = 2;
    };
}

macro_rules! bind {
    ($name:ident => $value:expr) => {
        let $name = $value;
    };
}

#[generator]
fn declares_an_item() -> impl Iterator<Item = u32> {
    limits!();
    yield_!(LIMIT);
}

#[generator]
fn binds_a_function() -> impl Iterator<Item = u32> {
    bind!(step => |n: u32| n * 2);
    yield_!(step(1));
}

#[generator]
fn hides_a_macro() -> impl Iterator<Item = u32> {
    yield_!(line!());
    macro_rules! line {
        () => {
            0
        };
    }
    fn first() -> u32 {
        line!()
    }
    yield_!(first());
}

fn main() {}
