//! The nodes and edges that every format draws.

use crate::machine::{Machine, action, line_of};

const MAX_LABEL_CHARS: usize = 40;

pub struct Diagram {
    /// One for each state, by number, and then `Done` if it can be reached.
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
}

pub struct Node {
    pub name: String,
    /// The lines in its box: its name and place, and what it has yielded.
    pub label: Vec<String>,
    pub is_done: bool,
}

/// An arrow between two indices of [`Diagram::nodes`].
pub struct Edge {
    pub from: usize,
    pub to: usize,
    /// How the generator finishes. An arrow to a yield has none, since that state's box says what it yields.
    pub label: Option<String>,
}

impl Diagram {
    pub fn of(machine: &Machine) -> Self {
        let done = machine.states().len();
        let node = |(number, state)| Node {
            name: format!("S{number}"),
            label: vec![format!("S{number}, line {}", line_of(state))],
            is_done: false,
        };
        let mut nodes: Vec<Node> = machine.states().iter().enumerate().map(node).collect();
        let mut edges = Vec::new();
        for (from, state) in machine.states().iter().enumerate() {
            let mut endings = Vec::new();
            for next in &state.next {
                let Some(to) = next.state().map(|state| state as usize) else {
                    endings.push(action(next));
                    continue;
                };
                nodes[to].label.resize_with(2, || shortened(action(next)));
                edges.push(Edge { from, to, label: None });
            }
            edges.extend((!endings.is_empty()).then(|| Edge { from, to: done, label: Some(endings.join(" or ")) }));
        }
        if edges.iter().any(|edge| edge.to == done) {
            nodes.push(Node { name: "Done".to_owned(), label: vec!["Done".to_owned()], is_done: true });
        }
        Self { nodes, edges }
    }
}

fn shortened(mut label: String) -> String {
    if let Some((cut, _)) = label.char_indices().nth(MAX_LABEL_CHARS) {
        label.replace_range(cut.., "…");
    }
    label
}
