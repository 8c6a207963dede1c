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

enum Source {
    File(std::fs::File, std::fs::File),
}

#[generator]
fn first_of_a_variant(source: Source) -> impl Iterator<Item = std::fs::File> {
    let Source::File(first, _) = source;
    yield_!(first);
}

fn main() {}
