//! The nodes and edges that every format draws.

use gen_compiler::description::Next;

use crate::machine::{Machine, action, line_of};

const MAX_LABEL_CHARS: usize = 40;

pub struct Diagram {
    /// One for each state, by number, and then `Done` if it can be reached.
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
}

pub struct Node {
    pub name: String,
    /// The source line. `Done` has none.
    pub line: Option<usize>,
}

/// An arrow between two indices of [`Diagram::nodes`].
pub struct Edge {
    pub from: usize,
    pub to: usize,
    pub label: String,
}

impl Diagram {
    pub fn of(machine: &Machine) -> Self {
        let done = machine.states().len();
        let (mut nodes, mut edges) = (Vec::new(), Vec::<Edge>::new());
        for (from, state) in machine.states().iter().enumerate() {
            nodes.push(Node { name: format!("S{from}"), line: Some(line_of(state)) });
            for next in &state.next {
                let to = if let Next::Yields { state, .. } = next { *state as usize } else { done };
                match edges.last_mut().filter(|last| (last.from, last.to) == (from, to)) {
                    Some(parallel) => parallel.label += &format!(" or {}", action(next)),
                    None => edges.push(Edge { from, to, label: shortened(action(next)) }),
                }
            }
        }
        if edges.iter().any(|edge| edge.to == done) {
            nodes.push(Node { name: "Done".to_owned(), line: None });
        }
        Self { nodes, edges }
    }
}

impl Node {
    pub fn label(&self) -> String {
        self.line.map_or_else(|| self.name.clone(), |line| format!("{}, line {line}", self.name))
    }
}

fn shortened(mut label: String) -> String {
    if let Some((cut, _)) = label.char_indices().nth(MAX_LABEL_CHARS) {
        label.replace_range(cut.., "…");
    }
    label
}
