//! The machine as a person would write it.

use gen_compiler::description::Paragraph;

use crate::machine::Machine;
use crate::wrap::wrap;

/// The width to which rustfmt formats by default.
const WIDTH: usize = 100;

pub fn render(machines: &[Machine]) -> String {
    let explanation = |machine: &Machine| {
        let code: String = paragraphs(machine).map(|paragraph| paragraph.text).collect();
        format!("// {}\n{code}", machine.title())
    };
    machines.iter().map(explanation).collect::<Vec<_>>().join("\n")
}

pub fn paragraphs(machine: &Machine) -> impl Iterator<Item = Paragraph> {
    let paragraphs = gen_compiler::explain(&machine.description).into_iter();
    paragraphs.map(|paragraph| Paragraph { text: wrap(&paragraph.text, WIDTH), ..paragraph })
}
