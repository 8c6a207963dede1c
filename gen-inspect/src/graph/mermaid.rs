//! Mermaid: one flowchart, with a subgraph for each generator if there are several.

use super::diagram::Diagram;
use crate::machine::Machine;

pub fn render(machines: &[Machine]) -> String {
    let mut lines = vec!["flowchart TD".to_owned()];
    if let [machine] = machines {
        lines.extend(statements(machine, ""));
    } else {
        for (index, machine) in machines.iter().enumerate() {
            lines.push(format!("subgraph g{index}[{}]", quoted(&machine.name)));
            lines.extend(statements(machine, &format!("g{index}_")).iter().map(|line| format!("    {line}")));
            lines.push("end".to_owned());
        }
    }
    lines.join("\n    ") + "\n"
}

fn statements(machine: &Machine, prefix: &str) -> Vec<String> {
    let Diagram { nodes, edges } = Diagram::of(machine);
    let declarations = nodes.iter().map(|node| match (node.is_done, quoted(&node.label.join("\n"))) {
        (true, label) => format!("{prefix}{}((({label})))", node.name),
        (false, label) => format!("{prefix}{}({label})", node.name),
    });
    let arrows = edges.iter().map(|edge| {
        let label = edge.label.as_ref().map(|label| format!("|{}|", quoted(label))).unwrap_or_default();
        format!("{prefix}{} -->{label} {prefix}{}", nodes[edge.from].name, nodes[edge.to].name)
    });
    declarations.chain(arrows).collect()
}

/// Mermaid reads a label as Markdown, HTML and its own directives, so only punctuation that none of them uses is kept.
fn quoted(text: &str) -> String {
    let escape = |c: char| match c {
        '\n' => "<br>".to_owned(),
        _ if !c.is_ascii_punctuation() || "(),.+-/=!?'{}".contains(c) => c.to_string(),
        _ => format!("#{};", u32::from(c)),
    };
    format!("\"{}\"", text.chars().map(escape).collect::<String>())
}
