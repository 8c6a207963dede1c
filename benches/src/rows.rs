//! The result of a heat: what each contender cost.

use std::fmt;

use harness::contender::Role;
use harness::measure::{Job, race};

use crate::selection::Heat;

/// One contender's nanoseconds or instructions for a whole run.
pub struct Cost {
    pub contender: &'static str,
    pub role: Role,
    pub amount: f64,
}

/// A measured heat. Our cost is the first.
pub struct Row {
    pub body: &'static str,
    pub driver: &'static str,
    pub size: u64,
    pub costs: Vec<Cost>,
}

impl Row {
    /// Takes one of `amounts` for each entry of the heat.
    pub fn new(heat: &Heat, amounts: impl Iterator<Item = f64>) -> Self {
        let cell = heat.entries[0].cell;
        let pairs = heat.entries.iter().zip(amounts);
        let costs = pairs.map(|(entry, amount)| Cost { contender: entry.contender, role: entry.role, amount });
        Self { body: cell.body, driver: cell.driver, size: heat.input.size, costs: costs.collect() }
    }

    /// Our cost.
    pub fn ours(&self) -> f64 {
        self.costs[0].amount
    }

    /// The least cost among the named contenders.
    pub fn best_of(&self, names: &[&str]) -> Option<f64> {
        self.cheapest(|cost| names.contains(&cost.contender)).map(|cost| cost.amount)
    }

    /// The generator peer that cost least.
    pub fn fastest_peer(&self) -> Option<&Cost> {
        self.cheapest(|cost| cost.role == Role::Peer)
    }

    /// How many times faster we are than the fastest peer.
    pub fn lead(&self) -> Option<f64> {
        Some(self.fastest_peer()?.amount / self.ours())
    }

    /// The same for our pinned back end.
    pub fn pinned_lead(&self) -> Option<f64> {
        Some(self.fastest_peer()?.amount / self.best_of(&["pinned"])?)
    }

    fn cheapest(&self, include: impl Fn(&&Cost) -> bool) -> Option<&Cost> {
        self.costs.iter().filter(include).min_by(|a, b| a.amount.total_cmp(&b.amount))
    }
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.body, self.driver, self.size)
    }
}

/// Times the heats.
pub fn time(heats: &[Heat]) -> Vec<Row> {
    let jobs = |heat: &Heat| heat.entries.iter().map(|entry| Job::cell(entry.cell, heat.input)).collect();
    let mut groups: Vec<Vec<Job<'_>>> = heats.iter().map(jobs).collect();
    race(&mut groups);
    heats.iter().zip(&groups).map(|(heat, jobs)| Row::new(heat, jobs.iter().map(Job::nanoseconds))).collect()
}
