//! The state diagram.

mod diagram;
mod dot;
mod mermaid;
pub mod svg;

use crate::args::Format;
use crate::machine::Machine;
use crate::problem::Problem;

pub fn render(machines: &[Machine], format: Format, problems: &mut Vec<Problem>) -> String {
    match format {
        _ if machines.is_empty() => String::new(),
        Format::Mermaid => mermaid::render(machines),
        Format::Dot => machines.iter().map(dot::render).collect(),
        Format::Svg => svg::render(machines, problems),
    }
}
