//! Turns the filters into heats: the cells that are compared with each other.

use std::collections::BTreeMap;

use anyhow::{Result, bail, ensure};
use harness::contender::{Cell, Contender, Role};
use harness::input::Input;

/// The name of our enum back end, against which the others are measured.
pub const OURS: &str = "ours";
/// The driver that gives a generator's size, and is not timed.
pub const SIZE: &str = "size";
/// The nodes in a full tree of depth 15.
pub const DEPTH_15: u64 = (1 << 15) - 1;

/// One contender's cell.
pub struct Entry {
    pub contender: &'static str,
    pub role: Role,
    pub cell: Cell,
}

/// One body, driver and input, with each contender that can run it. Ours is the first.
pub struct Heat {
    pub input: &'static Input,
    pub entries: Vec<Entry>,
}

/// What the filters chose.
pub struct Selection {
    pub contenders: Vec<Contender>,
    bodies: Vec<&'static str>,
    drivers: Vec<&'static str>,
    sizes: Vec<u64>,
    /// Whether `tree` runs at depth 15 as well.
    default_sizes: bool,
}

impl Selection {
    /// Of each kind of name, those that `filters` has, or all if it has none.
    pub fn new(filters: &[&str], default_sizes: &[u64]) -> Result<Self> {
        let mut contenders: Vec<_> = ours::contenders().into_iter().chain(peers::contenders()).collect();
        let timed = || contenders[0].cells.iter().filter(|cell| cell.driver != SIZE);
        let bodies = chosen(timed().map(|cell| cell.body), filters);
        let drivers = chosen(timed().map(|cell| cell.driver), filters);
        let names = chosen(contenders.iter().map(|contender| contender.name), filters);
        contenders.retain(|contender| contender.name == OURS || names.contains(&contender.name));

        let mut sizes = Vec::new();
        for word in filters {
            match word.parse() {
                Ok(size @ 1..) => sizes.push(size),
                _ if [&bodies, &drivers, &names].iter().any(|known| known.contains(word)) => {}
                _ => bail!("`{word}` is no body, driver, contender or number of items: see `list` and `help`"),
            }
        }
        let use_defaults = sizes.is_empty();
        if use_defaults {
            sizes.extend(default_sizes);
        }
        Ok(Self { contenders, bodies, drivers, sizes, default_sizes: use_defaults })
    }

    /// The chosen names, a kind to a line.
    pub fn names(&self) -> String {
        let contenders: Vec<_> = self.contenders.iter().map(|contender| contender.name).collect();
        let [bodies, drivers, contenders] = [&self.bodies, &self.drivers, &contenders].map(|names| names.join(" "));
        format!("bodies: {bodies}\ndrivers: {drivers}\ncontenders: {contenders}")
    }

    /// The heats, by driver, then body, then size.
    pub fn heats(&self) -> Vec<Heat> {
        let mut inputs = BTreeMap::new();
        let mut heats = Vec::new();
        for driver in &self.drivers {
            for body in self.bodies.iter().filter(|body| self.contenders[0].cell(body, driver).is_some()) {
                let extra = (self.default_sizes && *body == "tree").then_some(DEPTH_15);
                for size in self.sizes.iter().copied().chain(extra) {
                    let input = *inputs.entry(size).or_insert_with(|| &*Box::leak(Box::new(Input::new(size))));
                    heats.push(Heat { input, entries: self.entries(body, driver) });
                }
            }
        }
        heats
    }

    /// The heats, once every contender in each has given the same result as ours.
    pub fn checked_heats(&self) -> Result<Vec<Heat>> {
        let heats = self.heats();
        ensure!(!heats.is_empty(), "none of these bodies runs under these drivers");
        for Heat { input, entries } in &heats {
            let expected = (entries[0].cell.run)(input);
            for Entry { contender, cell: Cell { body, driver, run }, .. } in &entries[1..] {
                let size = input.size;
                ensure!(run(input) == expected, "{contender} and {OURS} differ on {body} by {driver}, at {size} items");
            }
        }
        Ok(heats)
    }

    fn entries(&self, body: &str, driver: &str) -> Vec<Entry> {
        let entry = |rival: &Contender| {
            rival.cell(body, driver).map(|cell| Entry { contender: rival.name, role: rival.role, cell })
        };
        self.contenders.iter().filter_map(entry).collect()
    }
}

fn chosen(names: impl Iterator<Item = &'static str>, filters: &[&str]) -> Vec<&'static str> {
    let mut distinct = Vec::new();
    for name in names {
        if !distinct.contains(&name) {
            distinct.push(name);
        }
    }
    if distinct.iter().any(|name| filters.contains(name)) {
        distinct.retain(|name| filters.contains(name));
    }
    distinct
}
