//! Names the fields of each state as docs/snapshots.md says. A name depends on what encloses the yield in the source,
//! and never on which of those values are stored.

use std::collections::HashMap;

use proc_macro2::Span;
use syn::ext::IdentExt;

use crate::ir::Unit;
use crate::ir::layout::Layout;
use crate::ir::snapshot::Unnamed;
use crate::ir::tree::{Block, Node};
use crate::ir::vars::{Origin, VarId};

/// A value as a snapshot and its user know it.
#[derive(Clone)]
pub struct Entry {
    pub name: String,
    /// What an error calls it, and where that points.
    pub subject: String,
    pub span: Span,
}

/// For each state, the entry of each variable that it could store.
pub type Entries = HashMap<(u32, VarId), Entry>;

pub fn entries(root: &Block, layout: &Layout, unit: &Unit) -> Entries {
    let mut namer = Namer { layout, unit, declared: Vec::new(), entries: Entries::new() };
    namer.state(0);
    namer.block(root);
    namer.entries
}

struct Namer<'a> {
    layout: &'a Layout,
    unit: &'a Unit,
    /// The variables of the enclosing blocks.
    declared: Vec<VarId>,
    entries: Entries,
}

impl Namer<'_> {
    fn block(&mut self, block: &Block) {
        let depth = self.declared.len();
        self.declared.extend(&block.locals);
        for node in &block.nodes {
            match node {
                Node::Leaf(_) | Node::Frame(_) => {}
                Node::Suspend(suspend) => self.state(suspend.point.state),
                Node::Block(inner) => self.block(inner),
                Node::Region(region) => self.block(&region.body),
            }
        }
        self.declared.truncate(depth);
    }

    fn state(&mut self, number: u32) {
        let (state, vars) = (&self.layout.states[number as usize], &self.unit.vars);
        let owner = |var: VarId| vars.owner(var);
        // The user's variables are numbered as they come into scope.
        let mut named: Vec<VarId> = state.fields.iter().map(|field| owner(field.var)).collect();
        named.extend(&state.in_scope);
        named.retain(|&var| vars[var].origin == Origin::User || number == 0);
        named.sort();
        named.dedup();
        named.extend(self.declared.iter().filter(|&var| {
            !matches!(vars[*var].origin, Origin::User | Origin::TakenFrom(_))
                && !self.unit.sources.unnumbered.contains(var)
        }));
        // The unbound parts of a pattern are declared last first.
        named.sort_by_key(|&var| matches!(vars[var].unnamed, Some(Unnamed::Unbound(_))).then_some(var));

        let mut namesakes: HashMap<String, usize> = HashMap::new();
        for var in named {
            let mut entry = self.entry(var, number);
            let count = namesakes.entry(entry.name.clone()).or_default();
            *count += 1;
            if *count > 1 {
                entry.name = format!("{}#{count}", entry.name);
            }
            let holders = state.fields.iter().filter(|field| owner(field.var) == var);
            self.entries.extend(holders.map(|field| ((number, field.var), entry.clone())));
        }
    }

    fn entry(&self, var: VarId, state: u32) -> Entry {
        let (unit, info) = (self.unit, &self.unit.vars[var]);
        let position = unit.params.iter().position(|param| param.var == var);
        let at_function = || unit.signature.function.as_ref().map_or_else(Span::call_site, |name| name.span());
        let (name, subject, span) = match (&info.unnamed, position) {
            _ if info.origin == Origin::User => {
                let name = info.spelling.unraw().to_string();
                (name.clone(), format!("the local `{name}`"), info.spelling.span())
            }
            (_, Some(index)) => (format!("argument {}", index + 1), format!("argument {}", index + 1), at_function()),
            (Some(Unnamed::Loop(span)), _) => ("for".into(), "the iterator of this `for` loop".into(), *span),
            (Some(Unnamed::Exit(_, span)), _) => {
                ("finally!".into(), "the value or error that waits for this `finally!`".into(), *span)
            }
            (Some(Unnamed::Value(text)), _) => {
                (format!("({})", text.value()), format!("the value of `{}`", text.value()), text.span())
            }
            (Some(Unnamed::Unbound(span)), _) => ("_".into(), "what this pattern leaves unbound".into(), *span),
            (None, _) => ("()".into(), "a value that is alive at this yield".into(), unit.yield_at(state).span),
        };
        Entry { name, subject, span }
    }
}
