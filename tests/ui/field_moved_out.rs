// No empty `File` can stand in for the one that moves.

use gen_runtime::generator;

struct Job {
    input: std::fs::File,
    _log: std::fs::File,
}

#[generator]
fn inputs(job: Job) -> impl Iterator<Item = std::fs::File> {
    yield_!(job.input);
}

fn main() {}
