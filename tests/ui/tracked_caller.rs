use gen_runtime::generator;

#[generator]
#[track_caller]
fn lines() -> impl Iterator<Item = u32> {
    yield_!(std::panic::Location::caller().line());
}

fn main() {}
