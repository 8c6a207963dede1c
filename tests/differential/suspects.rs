//! Sorts many failures into a few kinds, by the templates that they share.

use std::collections::{BTreeMap, BTreeSet};

use crate::body::Function;
use crate::seeded::Failure;

/// Names the template whose bodies fail most surely, sets those bodies aside, and repeats.
pub fn print(functions: &[Function], failures: &[Failure]) {
    let mut failed: BTreeMap<u64, usize> = failures.iter().map(|it| (it.seed, it.source.len())).collect();
    let mut users: BTreeMap<&str, BTreeSet<u64>> = BTreeMap::new();
    for function in functions {
        function
            .notes
            .templates
            .iter()
            .for_each(|&template| _ = users.entry(template).or_default().insert(function.seed));
    }
    while !failed.is_empty() {
        // The margin keeps a template from being blamed for the one large body that has it.
        let score = |seeds: &BTreeSet<u64>| {
            seeds.iter().filter(|seed| failed.contains_key(seed)).count() * 10_000 / (seeds.len() + 8)
        };
        let Some((template, seeds)) = users.iter().max_by_key(|(_, seeds)| score(seeds)) else { return };
        let mut blamed: Vec<_> = seeds.iter().filter_map(|&seed| Some((failed.remove(&seed)?, seed))).collect();
        blamed.sort_unstable();
        let shortest: Vec<u64> = blamed.iter().take(3).map(|&(_, seed)| seed).collect();
        let template = template.split_whitespace().collect::<Vec<_>>().join(" ");
        println!("{} of {} fail, such as {shortest:?}, with: {template}", blamed.len(), seeds.len());
        users.values_mut().for_each(|seeds| blamed.iter().for_each(|(_, seed)| _ = seeds.remove(seed)));
    }
}
