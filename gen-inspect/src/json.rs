//! The state table, for tools.

use gen_compiler::description::{Next, Snippet, State, Stored};
use proc_macro2::LineColumn;
use serde_json::{Value, json};

use crate::machine::{Machine, line_of};

pub fn render(machines: &[Machine]) -> String {
    format!("{:#}\n", machines.iter().map(generator).collect::<Value>())
}

fn generator(machine: &Machine) -> Value {
    json!({
        "name": machine.name,
        "file": machine.source.path.to_string_lossy(),
        "variables": machine.description.variables,
        "unset_cfg": machine.unset_options,
        "states": machine.states().iter().enumerate().map(state).collect::<Value>(),
    })
}

fn state((number, state): (usize, &State)) -> Value {
    json!({
        "state": number,
        "line": line_of(state),
        "yield": (number > 0).then_some(&state.yield_text),
        "runs": state.runs.iter().map(snippet).collect::<Value>(),
        "next": state.next.iter().map(next).collect::<Value>(),
        "stores": state.stores.as_ref().map(|fields| fields.iter().map(field).collect::<Value>()),
    })
}

fn snippet(snippet: &Snippet) -> Value {
    json!({ "code": snippet.text, "depth": snippet.depth, "start": position(snippet.start.start()), "end": position(snippet.end.end()) })
}

fn position(LineColumn { line, column }: LineColumn) -> Value {
    json!({ "line": line, "column": column + 1 })
}

fn next(next: &Next) -> Value {
    match next {
        Next::Yields { value, state } => json!({ "kind": "yields", "value": value, "state": state }),
        Next::Returns => json!({ "kind": "returns" }),
        Next::Raises => json!({ "kind": "raises" }),
    }
}

fn field(field: &Stored) -> Value {
    json!({ "name": field.name, "only_for_drop": field.only_for_drop })
}
