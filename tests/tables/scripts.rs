//! Drives a generator, and panics at the first step that its table does not allow.

use gen_runtime::{Generator, Status};

use super::table::{self, Call};

/// Runs each script on a new generator, and gives the number of steps that were checked.
///
/// A script has a letter for each call: `s`end, `t`hrow, `c`lose, or any other to resume.
pub fn run<G: Generator<Input: Copy>>(
    make: impl Fn() -> G,
    input: G::Input,
    error: impl Fn() -> Option<G::Error>,
    scripts: &[&str],
) -> usize {
    let mut steps = 0;
    for script in scripts {
        let mut generator = make();
        for letter in script.chars() {
            let call = match (letter, generator.status(), error()) {
                (_, Status::Finished, _) => break,
                ('s', Status::Suspended, _) => Call::Send(input),
                ('t', _, Some(error)) => Call::Throw(error),
                ('c', ..) => Call::Close,
                _ => Call::Resume,
            };
            if let Err(problem) = table::step(&mut generator, call) {
                panic!("script {script}, at a `{letter}`: {problem}");
            }
            steps += 1;
        }
    }
    steps
}
