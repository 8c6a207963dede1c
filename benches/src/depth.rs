//! The cost of an item that is yielded from the bottom of a recursion.

use std::thread;

use anyhow::{Result, ensure};
use harness::contender::Contender;
use harness::measure::{Job, race};

use crate::markdown::{figure, line, section};
use crate::targets::{Bound, Target};

const DEPTHS: [u64; 4] = [10, 100, 1_000, 10_000];
/// Boxed recursion takes a stack frame a level, and the main thread's stack does not hold 10,000 of every kind.
const STACK_BYTES: usize = 256 << 20;

/// Prints the table. The first contender is ours.
pub fn report(contenders: &[Contender]) -> Result<Vec<Target>> {
    thread::scope(|scope| {
        let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, || compare(contenders))?;
        worker.join().expect("no contender panics")
    })
}

fn compare(contenders: &[Contender]) -> Result<Vec<Target>> {
    let generators: Vec<_> = contenders.iter().filter_map(|rival| Some((rival.name, rival.descend?))).collect();
    let mut groups = Vec::new();
    for depth in DEPTHS {
        let mut jobs = Vec::new();
        for (name, descend) in &generators {
            // The first item also takes the descent out of the time.
            let mut items = descend(depth);
            ensure!(items.by_ref().take(3).eq(0..3), "{name} gives the wrong items from depth {depth}");
            jobs.push(Job::item(items));
        }
        groups.push(jobs);
    }
    race(&mut groups);

    let mut lines = vec![line(&["depth"], generators.iter().map(|&(name, _)| name.into()))];
    for (depth, jobs) in DEPTHS.iter().zip(&groups) {
        lines.push(line(&[&depth.to_string()], jobs.iter().map(|job| figure(job.nanoseconds()))));
    }
    section("Depth of recursion", "Nanoseconds an item, through `dyn Iterator`.", &lines);

    let [shallow, deep] = [0, DEPTHS.len() - 1].map(|index| groups[index][0].nanoseconds());
    Ok(vec![Target {
        measure: "an item at depth 10,000 over one at depth 10".into(),
        bound: Bound::AtMost(1.2),
        figure: deep / shallow,
        detail: format!("{} ns and {} ns", figure(deep), figure(shallow)),
    }])
}
