//! The state table, for a terminal.

use std::env;

use comfy_table::{ContentLineStyle, Table, TableStyle};
use unicode_width::UnicodeWidthStr;

use crate::machine::{COLUMNS, Machine, cells};
use crate::wrap::wrap;

const WIDTH_WITHOUT_TERMINAL: u16 = 120;
const BARS: ContentLineStyle = ContentLineStyle::none().junction('|');
/// How the columns share a width that is too small for them all. One with no share is never narrowed.
const SHARES: [usize; 5] = [0, 7, 4, 0, 2];

pub fn render(machines: &[Machine], width: Option<u16>) -> String {
    let of_shell = || env::var("COLUMNS").ok()?.parse().ok();
    let widths = [width, of_shell(), Table::new().width()];
    let width = widths.into_iter().flatten().find(|&width| width > 0).unwrap_or(WIDTH_WITHOUT_TERMINAL);
    let tables = machines.iter().map(|machine| format!("{}\n{}\n", machine.title(), table(machine, width).trim_fmt()));
    tables.collect::<Vec<_>>().join("\n")
}

fn table(machine: &Machine, width: u16) -> Table {
    let rows: Vec<_> = machine.states().iter().enumerate().map(|(number, state)| cells(number, state)).collect();
    let widths = column_widths(&rows, width.into());
    let mut table = Table::new();
    table
        .load_style(TableStyle::new().header_lines(BARS).content_lines(BARS))
        .set_header(COLUMNS)
        .add_rows(rows.iter().map(|row| row.iter().zip(widths).map(|(cell, width)| wrap(cell, width))));
    for (column, heading) in table.column_iter_mut().zip(COLUMNS) {
        column.set_padding((u16::from(heading != "state"), u16::from(heading != "stores")));
    }
    table
}

fn column_widths(rows: &[[String; 5]], total: usize) -> [usize; 5] {
    let widest =
        |column: usize| rows.iter().flat_map(|row| row[column].lines()).chain([COLUMNS[column]]).map(str::width).max();
    let mut widths = [0, 1, 2, 3, 4].map(|column| widest(column).unwrap_or(0));
    while widths.iter().sum::<usize>() + " | ".len() * (COLUMNS.len() - 1) > total {
        let narrowable =
            (0..COLUMNS.len()).filter(|&column| SHARES[column] > 0 && widths[column] > COLUMNS[column].len());
        let Some(column) = narrowable.max_by_key(|&column| 100 * widths[column] / SHARES[column]) else { break };
        widths[column] -= 1;
    }
    widths
}
