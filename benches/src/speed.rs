//! Reports the rows: a table for each driver, the targets, and the losses.

use crate::markdown::{figure, line, section};
use crate::rows::Row;
use crate::selection::DEPTH_15;
use crate::targets::{Bound, Target};

/// For each driver, the least mean lead of the enum and of the pinned back end.
const LEAST_LEADS: [(&str, f64, f64); 5] =
    [("fold", 4.0, 3.0), ("collect", 2.0, 1.5), ("filtered", 1.6, 0.7), ("for", 1.6, 0.5), ("dyn", 1.0, 0.7)];
/// A ratio counts as no more than this in a mean, so that no single row carries it.
const CAP: f64 = 10.0;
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
        let mean = |of: &dyn Fn(&Row) -> Option<f64>| figure(geometric_mean(general(rows).filter_map(capped(of))));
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
    let deep_trees = rows.iter().filter(|row| row.size == DEPTH_15 && row.body == "tree");
    let over_loops = |row: &Row| Some(row.ours() / row.best_of(&["loops"])?);
    let over_boxed = |row: &Row| Some(row.best_of(BOXED_RECURSION)? / row.ours());
    let least_lead = rows.iter().filter_map(|row| Some((row, row.lead()?))).min_by(|a, b| a.1.total_cmp(&b.1));
    let leads = LEAST_LEADS.iter().flat_map(|(driver, movable, pinned)| {
        let of_driver = || by(std::slice::from_ref(driver));
        [
            mean(format!("`{driver}`: mean lead"), AtLeast(*movable), of_driver(), capped(Row::lead)),
            mean(format!("`{driver}`: mean lead, pinned"), AtLeast(*pinned), of_driver(), capped(Row::pinned_lead)),
        ]
    });
    let others = [
        mean("`fold`: our cost over plain loops'", AtMost(1.2), by(&["fold"]), over_loops),
        mean("`send`: mean lead", AtLeast(1.0), by(&["send", "dyn-send"]), capped(Row::lead)),
        mean("the least lead in any row", AtLeast(0.7), least_lead.into_iter().map(|(row, _)| row), Row::lead),
        mean("a tree of depth 15: boxed recursion's cost over ours", AtLeast(10.0), deep_trees, over_boxed),
    ];
    leads.chain(others).flatten().collect()
}

/// The target for a debug build, in which `cargo test` runs generators.
pub fn debug_target(rows: &[Row]) -> Option<Target> {
    let over_gen = |row: &Row| Some(row.ours() / row.best_of(&["gen"])?);
    mean("a debug build: our cost over `gen`'s", Bound::AtMost(2.0), general(rows), over_gen)
}

fn capped(ratio: impl Fn(&Row) -> Option<f64>) -> impl Fn(&Row) -> Option<f64> {
    move |row| Some(ratio(row)?.min(CAP))
}

/// The rows that count towards a mean. The third size of `tree` would give it more weight than the other bodies.
fn general(rows: &[Row]) -> impl Iterator<Item = &Row> {
    rows.iter().filter(|row| row.size != DEPTH_15)
}

fn mean<'a>(
    measure: impl Into<String>,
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
    Some(Target {
        measure: measure.into(),
        bound,
        figure: geometric_mean(ratios.iter().map(|&(_, ratio)| ratio))?,
        detail,
    })
}

fn geometric_mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let logarithms: Vec<f64> = values.map(f64::ln).collect();
    (!logarithms.is_empty()).then(|| (logarithms.iter().sum::<f64>() / logarithms.len() as f64).exp())
}
