#[generator]
fn squares(n: u64) -> impl Iterator<Item = u64> {
    for i in 1..=n {
        yield_!(i * i);
    }
}
