//! Reports the rows: a table for each driver, the targets, and the losses.

use crate::markdown::{figure, line, section};
use crate::rows::Row;
use crate::selection::DEPTH_15;
use crate::targets::{Bound, Target};

const ITERATOR_DRIVERS: &[&str] = &["fold", "for", "collect", "dyn", "early"];
/// The contenders whose recursion boxes a generator at each level.
const BOXED_RECURSION: &[&str] = &["gen", "coroutine", "diapause"];

/// Prints a table for each driver. `unit` names the costs.
pub fn print_tables(rows: &[Row], unit: &str) {
    let caption = format!("Our {unit} an item. The other columns are that contender's cost divided by ours.");
    for rows in rows.chunk_by(|a, b| a.driver == b.driver) {
        let rivals: Vec<&str> = rows[0].costs[1..].iter().map(|cost| cost.contender).collect();
        let ratio = |row: &Row, rival| Some(row.best_of(&[rival])? / row.ours());
        let mut lines = vec![line(&["body", "items", unit, "fastest peer"], rivals.iter().map(|&name| name.into()))];
        for row in rows {
            let ours = figure(row.ours() / row.size as f64);
            let ratios = rivals.iter().map(|rival| figure(ratio(row, rival)));
            lines.push(line(&[row.body, &row.size.to_string(), &ours, &figure(row.lead())], ratios));
        }
        let mean = |of: &dyn Fn(&Row) -> Option<f64>| figure(geometric_mean(general(rows).filter_map(of)));
        let means = rivals.iter().map(|rival| mean(&|row| ratio(row, rival)));
        lines.push(line(&["mean", "", "", &mean(&Row::lead)], means));
        section(rows[0].driver, &caption, &lines);
    }
}

/// Prints the rows in which a generator peer is ahead, the worst first.
pub fn print_losses(rows: &[Row]) {
    let mut losses: Vec<_> = rows.iter().filter_map(|row| Some((row, row.lead()?, row.fastest_peer()?))).collect();
    let compared = losses.len();
    losses.retain(|&(_, lead, _)| lead < 1.0);
    losses.sort_by(|a, b| a.1.total_cmp(&b.1));
    let mut lines = vec![line(&["row", "lead", "to"], [])];
    lines.extend(losses.iter().map(|(row, lead, peer)| vec![row.to_string(), figure(*lead), peer.contender.into()]));
    section("Where we lose", &format!("{} rows of {compared}.", losses.len()), &lines);
}

/// The targets that these rows bear on.
pub fn targets(rows: &[Row]) -> Vec<Target> {
    use Bound::{AtLeast, AtMost};

    let by = |drivers: &'static [&str]| general(rows).filter(move |row| drivers.contains(&row.driver));
    let fold_of = |body| by(&["fold"]).filter(move |row| row.body == body);
    let deep_trees = rows.iter().filter(|row| row.size == DEPTH_15 && row.body == "tree");
    let over_loops = |row: &Row| Some(row.ours() / row.best_of(&["loops"])?);
    let over_boxed = |row: &Row| Some(row.best_of(BOXED_RECURSION)? / row.ours());
    let pinned = |row: &Row| Some(row.best_of(&["genawaiter-rc", "genawaiter-sync"])? / row.best_of(&["pinned"])?);
    let least_lead = rows.iter().filter_map(|row| Some((row, row.lead()?))).min_by(|a, b| a.1.total_cmp(&b.1));
    [
        mean("`fold`: mean lead", AtLeast(2.0), by(&["fold"]), Row::lead),
        mean("`fold`: our cost over plain loops'", AtMost(1.2), by(&["fold"]), over_loops),
        mean("`fold` of nested loops: our cost over plain loops'", AtMost(1.2), fold_of("nested"), over_loops),
        mean(
            "`fold` through `yield_from!`: our cost over plain loops'",
            AtMost(1.2),
            fold_of("delegation"),
            over_loops,
        ),
        mean("`for` and `collect`: mean lead", AtLeast(1.2), by(&["for", "collect"]), Row::lead),
        mean("`dyn Iterator`: mean lead", AtLeast(1.0), by(&["dyn"]), Row::lead),
        mean("`send`: mean lead", AtLeast(1.0), by(&["send", "dyn-send"]), Row::lead),
        mean("the least lead in any row", AtLeast(0.8), least_lead.into_iter().map(|(row, _)| row), Row::lead),
        mean("a tree of depth 15: boxed recursion's cost over ours", AtLeast(10.0), deep_trees, over_boxed),
        mean("genawaiter's cost over `pinned`'s", AtLeast(1.0), by(ITERATOR_DRIVERS), pinned),
    ]
    .into_iter()
    .flatten()
    .collect()
}

/// The rows that count towards a mean. The third size of `tree` would give it more weight than the other bodies.
fn general(rows: &[Row]) -> impl Iterator<Item = &Row> {
    rows.iter().filter(|row| row.size != DEPTH_15)
}

fn mean<'a>(
    measure: &'static str,
    bound: Bound,
    rows: impl Iterator<Item = &'a Row>,
    ratio: impl Fn(&Row) -> Option<f64>,
) -> Option<Target> {
    let mut ratios: Vec<(&Row, f64)> = rows.filter_map(|row| Some((row, ratio(row)?))).collect();
    ratios.sort_by(|a, b| a.1.total_cmp(&b.1));
    let (row, worst) = match bound {
        Bound::AtLeast(_) => ratios.first()?,
        Bound::AtMost(_) => ratios.last()?,
    };
    let detail = format!("worst: {} on {row}", figure(*worst));
    Some(Target { measure, bound, figure: geometric_mean(ratios.iter().map(|&(_, ratio)| ratio))?, detail })
}

fn geometric_mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let logarithms: Vec<f64> = values.map(f64::ln).collect();
    (!logarithms.is_empty()).then(|| (logarithms.iter().sum::<f64>() / logarithms.len() as f64).exp())
}
