#[generator]
fn drained(queue: &Mutex<Vec<u32>>) -> impl Iterator<Item = u32> {
    let mut guard = queue.lock().unwrap();
    while let Some(job) = guard.pop() {
        yield_!(job);
    }
    yield_!(0);
}
