//! The state table, for a terminal.

use comfy_table::{ColumnConstraint, ContentArrangement, ContentLineStyle, Table, TableStyle};

use crate::machine::{COLUMNS, Machine, cells};

const WIDTH_WITHOUT_TERMINAL: u16 = 120;
const BARS: ContentLineStyle = ContentLineStyle::none().junction('|');

pub fn render(machines: &[Machine], width: Option<u16>) -> String {
    let tables = machines.iter().map(|machine| format!("{}\n{}\n", machine.title(), table(machine, width).trim_fmt()));
    tables.collect::<Vec<_>>().join("\n")
}

fn table(machine: &Machine, width: Option<u16>) -> Table {
    let mut table = Table::new();
    let width = width.or(table.width()).filter(|&width| width > 0).unwrap_or(WIDTH_WITHOUT_TERMINAL);
    table
        .load_style(TableStyle::new().header_lines(BARS).content_lines(BARS))
        .set_content_arrangement(ContentArrangement::Dynamic)
        .set_width(width)
        .set_header(COLUMNS)
        .add_rows(machine.states().iter().enumerate().map(|(number, state)| cells(number, state)));
    for (column, heading) in table.column_iter_mut().zip(COLUMNS) {
        column.set_padding((u16::from(heading != "state"), u16::from(heading != "stores")));
        if matches!(heading, "state" | "line") {
            column.set_constraint(ColumnConstraint::ContentWidth);
        }
    }
    table
}
