//! Checks a generator's steps against its own state table.

use gen_runtime::inspect::Next;
use gen_runtime::{CloseError, Generator, Step};

type StepOf<G> = Step<<G as Generator>::Yield, <G as Generator>::Return, <G as Generator>::Error>;

/// A call that makes a generator take a step.
pub enum Call<I, E> {
    Resume,
    Send(I),
    Throw(E),
    Close,
}

/// Makes `call`, and gives its step, or says why the table does not allow that. A close that completes is `Exhausted`.
pub fn step<G: Generator + ?Sized>(generator: &mut G, call: Call<G::Input, G::Error>) -> Result<StepOf<G>, String> {
    let from = generator.frame().map(|frame| frame.state());
    let (is_throw, is_close) = (matches!(call, Call::Throw(_)), matches!(call, Call::Close));
    let step = match call {
        Call::Resume => generator.resume(),
        Call::Send(input) => generator.send(input).ok().expect("it has started"),
        Call::Throw(error) => generator.throw(error),
        Call::Close => match generator.close() {
            Ok(value) => value.map_or(Step::Exhausted, Step::Returned),
            Err(CloseError::Raised(error)) => Step::Raised(error),
            Err(CloseError::Ignored(value)) => Step::Yielded(value),
        },
    };
    let states = generator.code().expect("it has a table").states;
    let Some(from) = from else { return Ok(step) };
    let (row, to) = (states[from as usize].next, generator.frame().map(|frame| frame.state()));
    let yields = |test: &dyn Fn(&str, u32) -> bool| {
        row.iter().any(|next| matches!(*next, Next::Yields { value, state } if test(value, state)))
    };
    // A throw or a close may finish any state by passing through it, and a delegate may start a close.
    let (kind, is_allowed) = match step {
        Step::Yielded(_) => ("yields", yields(&|_, state| to == Some(state))),
        Step::Returned(_) => ("returns", row.contains(&Next::Returns)),
        Step::Raised(_) => ("raises", is_throw || row.contains(&Next::Raises)),
        Step::Exhausted => {
            ("closes", is_close || row.contains(&Next::Returns) || yields(&|value, _| value.starts_with("from ")))
        }
    };
    if is_allowed {
        Ok(step)
    } else {
        Err(format!("state {from} {kind}, leaving it at {to:?}, but its row is {row:?}"))
    }
}
