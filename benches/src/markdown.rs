//! Prints tables.

/// Prints a heading, a caption and a table whose first line is its header. The columns are aligned for a terminal.
pub fn section(title: &str, caption: &str, lines: &[Vec<String>]) {
    let width = |column: usize| lines.iter().map(|line| line[column].len()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..lines[0].len()).map(width).collect();
    let rule: Vec<String> = widths.iter().map(|&width| "-".repeat(width)).collect();
    println!("## {title}\n\n{caption}\n");
    for line in [&lines[0], &rule].into_iter().chain(&lines[1..]) {
        let cells: Vec<String> = line.iter().zip(&widths).map(|(cell, width)| format!("{cell:width$}")).collect();
        println!("| {} |", cells.join(" | "));
    }
    println!();
}

/// A line of a table: fixed cells, and then any number more.
pub fn line(first: &[&str], rest: impl IntoIterator<Item = String>) -> Vec<String> {
    first.iter().map(|&cell| cell.to_owned()).chain(rest).collect()
}

/// A figure to about three digits, or nothing.
pub fn figure(value: impl Into<Option<f64>>) -> String {
    match value.into() {
        None => String::new(),
        Some(value @ 100.0..) => format!("{value:.0}"),
        Some(value @ 10.0..) => format!("{value:.1}"),
        Some(value) => format!("{value:.2}"),
    }
}
