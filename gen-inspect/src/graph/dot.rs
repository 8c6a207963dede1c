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
    lines.extend(nodes.iter().map(|node| match node.is_done {
        true => format!("{} [shape=doublecircle];", node.name),
        false => format!("{} [label={}];", node.name, quoted(&node.label.join("\n"))),
    }));
    lines.extend(edges.iter().map(|edge| {
        let label = edge.label.as_ref().map(|label| format!(" [label={}]", quoted(label))).unwrap_or_default();
        format!("{} -> {}{label};", nodes[edge.from].name, nodes[edge.to].name)
    }));
    lines.join("\n    ") + "\n}\n"
}

/// Graphviz reads both backslash escapes and HTML entities in a label.
fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;").replace('\n', "\\n"))
}
