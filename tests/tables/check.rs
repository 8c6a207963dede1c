//! Drives a generator, and panics at the first step that its table does not allow.

use gen_runtime::inspect::Next;
use gen_runtime::{CloseError, Generator, Step};

/// Runs each script on a new generator, and gives the number of steps that were checked.
///
/// A script has a letter for each call: `s`end, `t`hrow, `c`lose, or any other to resume.
pub fn scripts<G: Generator<Input: Copy>>(
    make: impl Fn() -> G,
    input: G::Input,
    error: impl Fn() -> Option<G::Error>,
    scripts: &[&str],
) -> usize {
    let mut steps = 0;
    for script in scripts {
        let mut generator = make();
        let states = generator.code().expect("it has a table").states;
        for call in script.chars() {
            let Some(from) = generator.frame().map(|frame| frame.state()) else { break };
            // A throw or a close may finish any state, by passing through it.
            let (step, may_finish) = match (call, error()) {
                ('t', Some(error)) => match generator.throw(error) {
                    Step::Raised(_) => (Step::Raised(()), true),
                    other => (kind(other), false),
                },
                ('c', _) => match generator.close() {
                    Ok(None) => (Step::Exhausted, true),
                    Ok(Some(_)) => (Step::Returned(()), false),
                    Err(CloseError::Raised(_)) => (Step::Raised(()), false),
                    Err(CloseError::Ignored(_)) => (Step::Yielded(()), false),
                },
                ('s', _) if from > 0 => (kind(generator.send(input).ok().expect("it has started")), false),
                _ => (kind(generator.resume()), false),
            };
            let to = generator.frame().map(|frame| frame.state());
            let row = states[from as usize].next;
            // So may a close that a delegate starts, or goes on with.
            let delegates =
                row.iter().any(|next| matches!(next, Next::Yields { value, .. } if value.starts_with("from ")));
            let may_finish = may_finish || delegates && step == Step::Exhausted;
            let is_listed = row.iter().any(|next| match (next, &step) {
                (Next::Yields { state, .. }, Step::Yielded(())) => to == Some(*state),
                (Next::Returns, Step::Returned(()) | Step::Exhausted) | (Next::Raises, Step::Raised(())) => true,
                _ => false,
            });
            assert!(
                is_listed || may_finish,
                "script {script}: `{call}` at state {from} gave {step:?} at {to:?}, not in {row:?}"
            );
            steps += usize::from(!may_finish);
        }
    }
    steps
}

fn kind<Y, R, E>(step: Step<Y, R, E>) -> Step<(), (), ()> {
    match step {
        Step::Yielded(_) => Step::Yielded(()),
        Step::Returned(_) => Step::Returned(()),
        Step::Raised(_) => Step::Raised(()),
        Step::Exhausted => Step::Exhausted,
    }
}
