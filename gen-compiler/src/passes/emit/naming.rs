//! Chooses each variable's final name.
//!
//! A variable that is declared ahead is in scope from the head of its region, where it could hide another of the same
//! name. It keeps the user's name unless that would happen.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::ops::Range;

use proc_macro2::{Ident, Span};
use syn::ext::IdentExt;

use crate::ir::Unit;
use crate::ir::tree::{Block, Node};
use crate::ir::vars::{Origin, VarId};

pub type FinalNames = HashMap<VarId, Ident>;

/// `root` is the lowered body, if there is one. In a pinned body every scope is as the user wrote it.
pub fn choose(root: Option<&Block>, unit: &mut Unit) -> FinalNames {
    let mut extents = Extents::default();
    root.into_iter().for_each(|root| extents.block(root, 0));
    let Unit { vars, names, params, .. } = unit;
    let spelling = |var: VarId| vars[var].spelling.unraw().to_string();
    let mut users: Vec<VarId> = vars.ids().filter(|&var| vars[var].origin == Origin::User).collect();
    users.sort_by_key(|&var| Reverse((vars[var].in_foreign_macro, vars[var].mentions, var)));
    let mut namesakes: HashMap<String, usize> = HashMap::new();
    users.iter().for_each(|&var| *namesakes.entry(spelling(var)).or_default() += 1);

    let (mut chosen, mut claimed) = (FinalNames::new(), HashMap::<String, Vec<Range<usize>>>::new());
    for var in users {
        let (name, info) = (spelling(var), &vars[var]);
        let is_argument = params.iter().any(|param| param.var == var);
        let mut claim = |key: String, extent: &Range<usize>| {
            let claims = claimed.entry(key).or_default();
            let is_free = !claims.iter().any(|other| other.start < extent.end && extent.start < other.end);
            claims.extend(is_free.then(|| extent.clone()));
            is_free
        };
        // The pattern of one that is never used must keep the name, to go on matching a constant if it is one.
        let must_differ = vars.free.contains(&name) && !is_argument
            || info.is_patched && namesakes[&name] > 1
            || info.may_be_constant && info.mentions == 0;
        let mut chosen_name = info.spelling.clone();
        match extents.of.get(&var) {
            None => {}
            Some(extent) if name != "self" && !must_differ && claim(name.clone(), extent) => {}
            // A macro may turn the name into text, so it is told apart by hygiene and keeps its spelling.
            Some(extent)
                if name != "self"
                    && info.in_foreign_macro
                    && names.can_tell_apart(&name)
                    && claim(format!("#{name}"), extent) =>
            {
                chosen_name.set_span(chosen_name.span().resolved_at(Span::mixed_site()));
            }
            Some(_) => {
                chosen_name = names.fresh(if name == "self" { "self_" } else { &name });
                chosen_name.set_span(info.spelling.span());
            }
        }
        chosen.insert(var, chosen_name);
    }
    for var in vars.ids() {
        let mut name = match vars[var].origin {
            Origin::User => continue,
            Origin::Matched(of) if vars[of].origin == Origin::User && chosen[&of] != vars[of].spelling => {
                vars[of].spelling.clone()
            }
            Origin::Matched(_) => names.fresh(&format!("{}_", spelling(var))),
            Origin::Temporary | Origin::RestOf(_) => names.fresh(&spelling(var)),
        };
        name.set_span(vars[var].spelling.span());
        chosen.insert(var, name);
    }
    chosen
}

/// Where each variable that is declared ahead is in scope, counted in nodes.
#[derive(Default)]
struct Extents {
    position: usize,
    of: HashMap<VarId, Range<usize>>,
}

impl Extents {
    fn block(&mut self, block: &Block, region_start: usize) {
        for node in &block.nodes {
            self.position += 1;
            match node {
                Node::Block(inner) => self.block(inner, region_start),
                Node::Region(region) => self.block(&region.body, self.position),
                Node::Leaf(_) | Node::Suspend(_) => {}
            }
        }
        self.of.extend(block.locals.iter().map(|&var| (var, region_start..self.position + 1)));
    }
}
