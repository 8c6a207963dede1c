//! Chooses each variable's final name.
//!
//! A variable that is declared ahead is in scope from the head of its region, where it could hide another of the same
//! name. It keeps the user's name unless that would happen. It then gets another spelling, unless a macro names it.
//! Nobody knows what a macro does with its tokens, so there it keeps its spelling and is told apart by hygiene.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::ops::Range;

use proc_macro2::Ident;
use syn::ext::IdentExt;

use crate::ir::Unit;
use crate::ir::tree::{Block, Node};
use crate::ir::vars::{InMacro, Origin, VarId};
use crate::names::respanned;

pub type FinalNames = HashMap<VarId, Ident>;

/// `root` is the lowered body, if there is one. In a pinned body every scope is as the user wrote it.
/// Generated code names the `exposed` variables in the midst of the user's, where any namesake could hide them.
pub fn choose(root: Option<&Block>, exposed: &HashSet<VarId>, captured: &[VarId], unit: &mut Unit) -> FinalNames {
    let mut extents = Extents::default();
    root.into_iter().for_each(|root| extents.block(root, 0));
    // The lent value is set in the midst of the user's code, on either back end.
    let lent = unit.lent.as_ref().map(|lent| lent.var);
    lent.into_iter().for_each(|var| _ = extents.of.entry(var).or_insert(0..1));
    let rebinds_captures = unit.signature.function.is_none() && !(unit.options.pinned && unit.may_share_variables());
    let Unit { vars, names, params, .. } = unit;
    let spelling = |var: VarId| vars[var].spelling.unraw().to_string();
    let mut users: Vec<VarId> = vars.ids().filter(|&var| vars[var].origin == Origin::User).collect();
    users.sort_by_key(|&var| Reverse((vars[var].usage.in_macro, vars[var].usage.mentions, var)));
    let mut namesakes: HashMap<String, usize> = HashMap::new();
    users.iter().for_each(|&var| *namesakes.entry(spelling(var)).or_default() += 1);

    // For each spelling and hygiene, where variables have it. The user's own hygiene is `None`.
    let mut claimed = HashMap::<(String, Option<usize>), Vec<Range<usize>>>::new();
    let mut chosen = FinalNames::new();
    for var in users {
        let (name, info) = (spelling(var), &vars[var]);
        let is_argument = params.iter().any(|param| param.var == var);
        // What an inline generator only calls may be a tuple struct, whose name no variable can have.
        if rebinds_captures && is_argument && !info.usage.is_read && info.usage.in_macro == InMacro::Never {
            chosen.insert(var, respanned(&names.fresh(&name), info.spelling.span()));
            continue;
        }
        let Some(extent) = extents.of.get(&var).filter(|_| name != "self" || !captured.contains(&var)) else {
            chosen.insert(var, info.spelling.clone());
            continue;
        };
        let mut claim = |context: Option<usize>| {
            let claims = claimed.entry((name.clone(), context)).or_default();
            let is_free = !claims.iter().any(|other| other.start < extent.end && extent.start < other.end);
            claims.extend(is_free.then(|| extent.clone()));
            is_free
        };
        let must_differ = vars.free.contains(&name) && !is_argument
            || (exposed.contains(&var) || lent == Some(var)) && namesakes[&name] > 1
            || info.usage.has_guard && info.usage.in_macro > InMacro::Never;
        // One context costs nothing. Each further one takes another expansion, which std's macros are not worth.
        let contexts = match info.usage.in_macro {
            _ if name == "self" || !names.has_hygiene() => 0,
            InMacro::Never => 0,
            InMacro::Std => 1,
            InMacro::Token | InMacro::Captured => usize::MAX,
        };
        let mut final_name = info.spelling.clone();
        if name == "self" || must_differ || !claim(None) {
            match (0..contexts).find(|&context| claim(Some(context))) {
                Some(context) => final_name.set_span(final_name.span().resolved_at(names.context(context))),
                None => {
                    final_name = names.fresh(if name == "self" { "self_" } else { &name });
                    final_name.set_span(info.spelling.span());
                }
            }
        }
        chosen.insert(var, final_name);
    }
    for var in vars.ids() {
        let mut name = match vars[var].origin {
            Origin::User => continue,
            // A guard may pass it to a macro, whose tokens then need no change.
            Origin::Matched(of) if vars[of].usage.has_guard && !is_same(&chosen[&of], &vars[of].spelling) => {
                vars[of].spelling.clone()
            }
            Origin::Peeked => vars[var].spelling.clone(),
            // It is no business of the lints that judge the user's names. But a `mut` or a `ref` before it has its edition.
            Origin::Matched(of) if vars[of].usage.may_be_constant => {
                chosen.insert(var, names.fresh(&format!("{}_", spelling(var))));
                continue;
            }
            Origin::Matched(_) => names.fresh(&format!("{}_", spelling(var))),
            _ => names.fresh(&spelling(var)),
        };
        name.set_span(vars[var].spelling.span());
        chosen.insert(var, name);
    }
    chosen
}

/// Whether two names resolve alike.
pub fn is_same(one: &Ident, other: &Ident) -> bool {
    one.unraw() == other.unraw() && crate::names::Hygienic::of(one) == crate::names::Hygienic::of(other)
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
                Node::Leaf(_) | Node::Suspend(_) | Node::Frame(_) => {}
            }
        }
        self.of.extend(block.locals.iter().map(|&var| (var, region_start..self.position + 1)));
    }
}
