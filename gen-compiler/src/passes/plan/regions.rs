//! Finds each region's riders (see `RegionLayout`), and settles which loops run in place.

use std::collections::{HashMap, HashSet};

use proc_macro2::Ident;

use crate::ir::Unit;
use crate::ir::layout::{Field, InPlace, RegionLayout, StateLayout};
use crate::ir::tree::{Block, Node, Region};
use crate::ir::vars::{Kind, Origin, VarId};
use crate::query::point::PointKind;

/// `heads` gives what is needed at each region's head, and `candidates` the loops that nothing in them stops from
/// running in place.
pub fn regions(
    root: &Block,
    states: &mut [StateLayout],
    heads: &HashMap<Ident, Vec<Field>>,
    candidates: &HashSet<Ident>,
    unit: &mut Unit,
) -> HashMap<Ident, RegionLayout> {
    let mut finder =
        Finder { states, heads, candidates, unit, declared: Vec::new(), depth: 0, regions: HashMap::new() };
    finder.block(root);
    finder.regions
}

struct Finder<'a> {
    states: &'a mut [StateLayout],
    heads: &'a HashMap<Ident, Vec<Field>>,
    candidates: &'a HashSet<Ident>,
    unit: &'a mut Unit,
    declared: Vec<VarId>,
    /// How many regions enclose the current node.
    depth: usize,
    regions: HashMap<Ident, RegionLayout>,
}

impl Finder<'_> {
    /// Gives what a dispatch assigns for each entry point in `block`: its yields and its regions' heads.
    fn block(&mut self, block: &Block) -> Vec<Vec<Field>> {
        let depth = self.declared.len();
        self.declared.extend(&block.locals);
        let entries = block.nodes.iter().flat_map(|node| self.node(node)).collect();
        self.declared.truncate(depth);
        entries
    }

    fn node(&mut self, node: &Node) -> Vec<Vec<Field>> {
        match node {
            Node::Leaf(_) => Vec::new(),
            Node::Block(block) => self.block(block),
            Node::Suspend(suspend) => {
                let state = &self.states[suspend.point.state as usize];
                state.is_reached.then(|| state.fields.clone()).into_iter().collect()
            }
            Node::Region(region) => self.region(region),
        }
    }

    fn region(&mut self, region: &Region) -> Vec<Vec<Field>> {
        let head = self.heads.get(&region.id()).map_or(&[][..], Vec::as_slice);
        let mut points = Vec::new();
        region.body.each_suspend(&mut |suspend| points.push(suspend.point));
        self.depth += 1;
        let mut entries = self.block(&region.body);
        self.depth -= 1;
        if entries.is_empty() {
            return entries;
        }
        let field = |fields: &[Field], var: VarId| fields.iter().find(|field| field.var == var).cloned();
        let differs = |&var: &VarId| {
            let is_always_set = matches!(self.unit.vars[var].origin, Origin::RestOf(_));
            !is_always_set && entries.iter().any(|entry| field(entry, var) != field(head, var))
        };
        let riders: Vec<VarId> = self.declared.iter().copied().filter(differs).collect();
        riders.iter().for_each(|&rider| self.unit.vars[rider].forced_mut = true);
        let at_head = head.iter().filter(|field| riders.contains(&field.var)).cloned().collect();
        let in_place = match points[..] {
            [point]
                if point.kind == PointKind::Yield && riders.is_empty() && self.candidates.contains(&region.id()) =>
            {
                self.run_in_place(point.state).then_some(point.state)
            }
            _ => None,
        };
        self.regions.insert(region.id(), RegionLayout { riders, at_head, in_place });
        entries.push(head.to_vec());
        entries
    }

    /// Marks a state as that of a loop that runs in place, if its fields allow it.
    fn run_in_place(&mut self, state: u32) -> bool {
        let layout = &mut self.states[state as usize];
        let (outside, inside): (Vec<&Field>, Vec<&Field>) =
            layout.fields.iter().partition(|field| self.declared.contains(&field.var));
        // A variable of the loop's own is unset at its head, and so has an `Option` for a field. That is free only for
        // one that is likely to be released, and inspection would show it.
        let is_free = |field: &&Field| field.kept_if.is_some() && !self.unit.signature.is_inspectable();
        // A small state is faster in registers. So is any state in an inner loop, which would move it at each entry.
        let may_be_large = |field: &&Field| {
            let info = &self.unit.vars[field.var];
            field.kept_if.is_none()
                && !info.is_small
                && matches!(info.kind, Kind::Unknown | Kind::Array { large: true })
        };
        if self.depth > 0 || !outside.iter().any(may_be_large) || !inside.iter().all(is_free) {
            return false;
        }
        outside.iter().for_each(|field| self.unit.vars[field.var].forced_mut = true);
        layout.in_place = Some(InPlace { inside: inside.iter().map(|field| field.var).collect() });
        true
    }
}
