//! Finds what is handed in to each region (see `RegionLayout`).

use std::collections::{BTreeMap, HashMap};

use proc_macro2::Ident;

use crate::ir::Unit;
use crate::ir::layout::{Field, RegionLayout, StateLayout};
use crate::ir::tree::{Block, Node, Region};
use crate::ir::vars::{Origin, VarId};

/// `heads` gives what is needed at each region's head.
pub fn regions(
    root: &Block,
    states: &[StateLayout],
    heads: &HashMap<Ident, Vec<Field>>,
    captured: &[VarId],
    unit: &Unit,
) -> BTreeMap<Ident, RegionLayout> {
    let mut finder = Finder { states, heads, captured, unit, declared: Vec::new(), regions: BTreeMap::new() };
    finder.block(root);
    finder.regions
}

struct Finder<'a> {
    states: &'a [StateLayout],
    heads: &'a HashMap<Ident, Vec<Field>>,
    captured: &'a [VarId],
    unit: &'a Unit,
    declared: Vec<VarId>,
    regions: BTreeMap<Ident, RegionLayout>,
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
            Node::Leaf(_) | Node::Frame(_) => Vec::new(),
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
        let mut entries = self.block(&region.body);
        if entries.is_empty() {
            return entries;
        }
        let field = |fields: &[Field], var: VarId| fields.iter().find(|field| field.var == var).cloned();
        let differs = |&var: &VarId| {
            let is_always_set = matches!(self.unit.vars[var].origin, Origin::RestOf(_)) || self.captured.contains(&var);
            !is_always_set && entries.iter().any(|entry| field(entry, var) != field(head, var))
        };
        let handed_in: Vec<VarId> = self.declared.iter().copied().filter(differs).collect();
        let at_head = head.iter().filter(|field| handed_in.contains(&field.var)).cloned().collect();
        self.regions.insert(region.id(), RegionLayout { handed_in, at_head });
        entries.push(head.to_vec());
        entries
    }
}
