//! The size of each generator, and how often it allocates.

use std::collections::HashMap;
use std::env;
use std::process::Command;

use anyhow::{Context, Result};
use harness::contender::Contender;
use harness::drivers::Output;
use harness::input::Input;

use crate::markdown::{line, section};
use crate::selection::{OURS, SIZE, Selection};
use crate::subprocess::output;
use crate::targets::{Bound, Target};

/// A figure for each contender and body.
type Figures<'a> = HashMap<(&'a str, &'a str), u64>;

/// Prints both tables.
pub fn report(selection: &Selection) -> Result<Vec<Target>> {
    let contenders = &selection.contenders;
    let bodies: Vec<_> = contenders[0].cells.iter().filter(|cell| cell.driver == SIZE).map(|cell| cell.body).collect();
    let print = |title, caption, figures: &Figures<'_>| {
        let mut lines = vec![line(&["body"], contenders.iter().map(|contender| contender.name.into()))];
        for body in &bodies {
            let text = |contender: &Contender| figures.get(&(contender.name, body)).map(u64::to_string);
            lines.push(line(&[body], contenders.iter().map(|contender| text(contender).unwrap_or_default())));
        }
        section(title, caption, &lines);
    };

    let sizes = sizes(contenders);
    print("Size", "Bytes in place. A box or a stack that the generator owns is not counted.", &sizes);
    let listing = output(&mut Command::new(env::current_exe()?.with_file_name("allocations")))?;
    let allocations = listing.lines().map(parse).collect::<Option<_>>().context("cannot read the allocations")?;
    print(
        "Allocations",
        "Heap allocations in a loop over 10 items. Those of `loops` are the body's own.",
        &allocations,
    );

    // Recursion keeps a stack of states on the heap.
    let flat: Vec<_> = bodies.iter().copied().filter(|&body| body != "tree").collect();
    Ok(vec![
        excesses("machines larger than the `gen` block", &bodies, &sizes, "gen"),
        excesses("machines that allocate, recursion aside", &flat, &allocations, "loops"),
    ])
}

fn sizes(contenders: &[Contender]) -> Figures<'static> {
    let input = Input::new(10);
    let mut sizes = Figures::new();
    for contender in contenders {
        for cell in contender.cells.iter().filter(|cell| cell.driver == SIZE) {
            let Output::Number(bytes) = (cell.run)(&input) else { unreachable!("a size is a number") };
            sizes.insert((contender.name, cell.body), bytes);
        }
    }
    sizes
}

fn parse(line: &str) -> Option<((&str, &str), u64)> {
    let mut words = line.split(' ');
    Some(((words.next()?, words.next()?), words.next()?.parse().ok()?))
}

/// Counts the bodies whose figure is greater for us than for `rival`.
fn excesses(measure: &'static str, bodies: &[&str], figures: &Figures<'_>, rival: &str) -> Target {
    let excess = |body: &&str| {
        let (ours, theirs) = (figures[&(OURS, *body)], figures[&(rival, *body)]);
        (ours > theirs).then(|| format!("{body} {ours} against {theirs}"))
    };
    let excesses: Vec<String> = bodies.iter().filter_map(excess).collect();
    Target {
        measure: measure.into(),
        bound: Bound::AtMost(0.0),
        figure: excesses.len() as f64,
        detail: excesses.join(", "),
    }
}
