//! Finds each region's riders (see `RegionLayout`).

use std::collections::HashMap;

use proc_macro2::Ident;

use crate::ir::layout::{Field, RegionLayout, StateLayout};
use crate::ir::tree::{Block, Node};
use crate::ir::vars::{Origin, VarId, Vars};

pub fn riders(
    root: &Block,
    states: &[StateLayout],
    heads: &HashMap<Ident, Vec<Field>>,
    vars: &mut Vars,
) -> HashMap<Ident, RegionLayout> {
    let mut finder = Finder { states, heads, vars, declared: Vec::new(), regions: HashMap::new() };
    finder.block(root);
    finder.regions
}

struct Finder<'a> {
    states: &'a [StateLayout],
    heads: &'a HashMap<Ident, Vec<Field>>,
    vars: &'a mut Vars,
    declared: Vec<VarId>,
    regions: HashMap<Ident, RegionLayout>,
}

impl<'a> Finder<'a> {
    /// Gives what is needed at each entry point in `block`: its yields and its regions' heads.
    fn block(&mut self, block: &Block) -> Vec<&'a [Field]> {
        let depth = self.declared.len();
        self.declared.extend(&block.locals);
        let entries = block.nodes.iter().flat_map(|node| self.node(node)).collect();
        self.declared.truncate(depth);
        entries
    }

    fn node(&mut self, node: &Node) -> Vec<&'a [Field]> {
        match node {
            Node::Leaf(_) => Vec::new(),
            Node::Block(block) => self.block(block),
            Node::Suspend(suspend) => {
                let state = &self.states[suspend.point.state as usize];
                state.is_reached.then_some(state.fields.as_slice()).into_iter().collect()
            }
            Node::Region(region) => {
                let mut entries = self.block(&region.body);
                if entries.is_empty() {
                    return entries;
                }
                let head = self.heads.get(&region.id()).map_or(&[][..], Vec::as_slice);
                let field = |fields: &'a [Field], var: VarId| fields.iter().find(|field| field.var == var);
                let differs = |&var: &VarId| {
                    let is_always_set = matches!(self.vars[var].origin, Origin::RestOf(_));
                    !is_always_set && entries.iter().any(|entry| field(entry, var) != field(head, var))
                };
                let riders: Vec<VarId> = self.declared.iter().copied().filter(differs).collect();
                riders.iter().for_each(|&rider| self.vars[rider].forced_mut = true);
                let at_head = head.iter().filter(|field| riders.contains(&field.var)).cloned().collect();
                self.regions.insert(region.id(), RegionLayout { riders, at_head });
                entries.push(head);
                entries
            }
        }
    }
}
