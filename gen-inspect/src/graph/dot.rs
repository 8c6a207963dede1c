//! Graphviz's DOT: one `digraph` for each generator.

use super::diagram::Diagram;
use crate::machine::Machine;

pub fn render(machine: &Machine) -> String {
    let Diagram { nodes, edges } = Diagram::of(machine);
    let mut lines = vec![
        format!("digraph {} {{", quoted(&machine.name)),
        format!("label={};", quoted(&machine.title())),
        "node [shape=box, style=rounded];".to_owned(),
    ];
    lines.extend(nodes.iter().map(|node| match node.line {
        Some(_) => format!("{} [label={}];", node.name, quoted(&node.label())),
        None => format!("{} [shape=doublecircle];", node.name),
    }));
    lines.extend(
        edges.iter().map(|edge| {
            format!("{} -> {} [label={}];", nodes[edge.from].name, nodes[edge.to].name, quoted(&edge.label))
        }),
    );
    lines.join("\n    ") + "\n}\n"
}

/// Graphviz reads both backslash escapes and HTML entities in a label.
fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;"))
}
