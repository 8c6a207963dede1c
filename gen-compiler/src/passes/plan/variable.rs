//! The plan for one variable: the patches that keep it storable, and its fields in each state.

mod closures;

use std::collections::HashMap;

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::Member;

use super::bindings::{Binding, Extraction};
use super::listing;
use super::ownership::{Holding, Ownership};
use super::patch::{Patch, Patches};
use crate::ir::flow::{Edge, Event, Graph, How, Leftovers, NodeId, Use, Vertex};
use crate::ir::layout::Field;
use crate::ir::vars::{Kind, Origin, Var, VarId};
use crate::query::patterns;
use crate::query::questions::{Questions, Verdict};
pub use closures::consumes_a_capture;

/// A variable that is a receiver or a callee, and that may have moved while the call waits for a yield.
pub struct TakenEarly<'a> {
    pub owner: VarId,
    pub moves: Verdict,
    /// The variable that would hold it meanwhile.
    pub value: Ownership<'a>,
}

pub struct Planner<'a, 'q> {
    pub taken_early: Vec<&'a TakenEarly<'a>>,
    var: VarId,
    facts: &'a Ownership<'a>,
    graph: &'a Graph,
    /// Whether it is kept whatever its type.
    keeps_all: bool,
    questions: &'a mut Questions<'q>,
    patches: &'a mut Patches,
    /// Whether the use at each vertex consumes it.
    consumed: HashMap<Vertex, Verdict>,
    /// The `Option` for what is left of it where paths disagree, and whether the types say that they do.
    rest: Option<(VarId, Verdict)>,
}

impl<'a, 'q> Planner<'a, 'q> {
    pub fn new(
        var: VarId,
        facts: &'a Ownership<'a>,
        graph: &'a Graph,
        keeps_all: bool,
        questions: &'a mut Questions<'q>,
        patches: &'a mut Patches,
    ) -> Self {
        Self {
            taken_early: Vec::new(),
            var,
            facts,
            graph,
            keeps_all,
            questions,
            patches,
            consumed: HashMap::new(),
            rest: None,
        }
    }

    /// Whether the syntax alone says that it may be dropped early.
    fn is_plain(&self) -> bool {
        self.questions.unit.vars[self.var].kind != Kind::Unknown && !self.keeps_all
    }

    /// Whether it is kept, given that it `is_there`.
    fn keeps(&mut self, is_there: Verdict) -> Verdict {
        if self.keeps_all {
            is_there
        } else {
            is_there.clone().and(self.questions.releases_if(self.var, is_there).not())
        }
    }

    pub fn fields(&mut self, vertex: Vertex) -> Vec<Field> {
        if self.facts.is_live(vertex) {
            let waits = |taken: &&&TakenEarly<'_>| taken.value.scope().contains(&vertex) && taken.value.is_live(vertex);
            let moves = self.taken_early.iter().filter(waits).map(|taken| taken.moves.clone()).reduce(Verdict::or);
            let kept_if = moves.map(|moves| self.questions.ask("keeps", self.var, moves.not()));
            return vec![Field::new(self.var, kept_if)];
        }
        let is_yield = matches!(self.graph.events[vertex], Event::Suspend(_));
        let unit = &*self.questions.unit;
        let may_be_named =
            self.facts.is_doubted(vertex) && !unit.vars[self.var].usage.starts_unset && !unit.signature.snapshot;
        let is_owed = is_yield || self.facts.is_owed(vertex);
        if self.is_plain() || !is_owed && !may_be_named {
            return Vec::new();
        }
        let candidates = match (self.facts.holding(vertex), self.rest.clone()) {
            _ if !is_owed => vec![(self.var, Verdict::Known(false))],
            (Holding::Either, Some((rest, splits))) => vec![(self.var, splits.clone().not()), (rest, splits)],
            (holding, _) => vec![(self.var, self.is_there(holding))],
        };
        let field = |(var, is_there)| {
            let kept_if = if may_be_named && var == self.var {
                let keeps = self.keeps(is_there).or(self.questions.is_copy(var));
                self.questions.ask("keeps", var, keeps)
            } else {
                self.ask_to_keep("keeps", is_there)?
            };
            Some(Field::new(var, Some(kept_if)))
        };
        candidates.into_iter().filter_map(field).collect()
    }

    /// Whether it is whole, and in its own variable, wherever it is stored.
    pub fn stays_whole(&self) -> bool {
        self.taken_early.is_empty()
            && !self.patches.changed.contains(&self.var)
            && !self.patches.rests.contains_key(&self.var)
    }

    fn ask_to_keep(&mut self, verb: &str, is_there: Verdict) -> Option<Ident> {
        if let Verdict::Known(false) = is_there {
            return None;
        }
        match self.keeps(is_there) {
            Verdict::Known(false) => None,
            keeps => Some(self.questions.ask(verb, self.var, keeps)),
        }
    }

    fn is_there(&mut self, holding: Holding) -> Verdict {
        match holding {
            Holding::Value => Verdict::Known(true),
            Holding::ValueUnless(vertex) => self.consumes(vertex).not(),
            _ => Verdict::Known(false),
        }
    }

    pub fn patch_body(&mut self) {
        if self.is_plain() {
            return;
        }
        self.settle_joins();
        if self.questions.unit.vars[self.var].kind != Kind::Unknown {
            return;
        }
        let (facts, mut liveness, mut stored_for_use) = (self.facts, HashMap::new(), None);
        for vertex in
            facts.scope().filter(|&vertex| facts.is_owed(vertex) && facts.holding(vertex) != Holding::Unreached)
        {
            let Some(used) = facts.use_at(vertex) else { continue };
            if !facts.is_live(vertex) {
                self.confirm_names(used);
            }
            let is_partial = match used.how {
                How::Pattern { listing: Some(ref listing), .. } => !listing.is_unboxed,
                How::Pattern { leftovers: Leftovers::Some, .. } => true,
                How::Value(_) | How::Method { .. } | How::Pattern { .. } | How::Captured { .. } => {
                    !used.path.is_empty()
                }
                _ => false,
            };
            let offset = vertex - facts.scope().start;
            if is_partial && !liveness.entry(&used.path).or_insert_with(|| facts.liveness(&used.path))[offset] {
                let is_used_later = stored_for_use.get_or_insert_with(|| facts.stored_for_use())[offset];
                let is_stored = if is_used_later { Verdict::Known(true) } else { self.keeps(Verdict::Known(true)) };
                let is_listed = matches!(used.how, How::Pattern { listing: Some(_), .. });
                let is_stored = if is_listed { is_stored.and(self.consumes(vertex).not()) } else { is_stored };
                self.confirm_names(used);
                self.fill_hole(used, is_stored);
            }
        }
    }

    /// Has rustc confirm the names on which it depends that `used` moves anything.
    fn confirm_names(&mut self, used: &Use) {
        let unit = &mut *self.questions.unit;
        match &used.how {
            How::Borrow | How::Inspect | How::Glance | How::Opaque | How::Perhaps => return,
            How::Pattern { bindings, .. } => patterns::rely_on_bindings(bindings, unit),
            _ => {}
        }
        used.within.iter().for_each(|name| unit.guesses.macros.add(name));
    }

    /// Where some paths have moved the value and others have not, those move it to an `Option` before they meet.
    fn settle_joins(&mut self) {
        let (facts, graph) = (self.facts, self.graph);
        let joins = facts
            .scope()
            .filter(|&vertex| graph.predecessors[vertex].len() > 1 && facts.holding(vertex) == Holding::Either);
        let paths: Vec<Vertex> = joins.flat_map(|join| graph.predecessors[join].iter().copied()).collect();
        if paths.is_empty() {
            return;
        }
        // If no path really consumes it, it stays where it is, and may be borrowed across the join.
        let mut splits = Verdict::Known(paths.iter().any(|&path| facts.holding(path) == Holding::Nothing));
        for &path in &paths {
            if let Holding::ValueUnless(vertex) = facts.holding(path) {
                splits = splits.or(self.consumes(vertex));
            }
        }
        if let Verdict::Known(false) = self.keeps(splits.clone()) {
            self.rest = Some((self.var, splits));
            return;
        }
        let vars = &mut self.questions.unit.vars;
        let name = quote::format_ident!("{}_rest", vars[self.var].spelling, span = proc_macro2::Span::call_site());
        let rest = vars.add(Var::new(name, Origin::RestOf(self.var)).mutable());
        self.patches.exposed.insert(self.var);
        let (value, option, rt) = (vars.ident(self.var), vars.ident(rest), self.questions.unit.fixed.rt.clone());
        self.patches.rests.insert(self.var, rest);
        for path in paths {
            let is_there = self.is_there(facts.holding(path));
            if let (Event::Edge(edge), Some(ask)) =
                (&graph.events[path], self.ask_to_keep("sets_aside", is_there.and(splits.clone())))
            {
                self.patches.at_edge(edge.clone(), quote!(#rt::refill!(#ask, #option, #rt::Some(#value));));
            }
        }
        for vertex in facts.scope() {
            if let Event::Assign { var, path, node, among_others } = &graph.events[vertex]
                && *var == self.var
                && path.is_empty()
                && graph.predecessors[vertex].iter().any(|&before| facts.holding(before) != Holding::Nothing)
            {
                self.patches.at_edge(Edge::Assigned(*node), quote!(#option = #rt::None;));
                // The old value would be dropped after those of the other parts.
                if let Some(span) = *among_others {
                    let (is_set_aside, witness) = (self.keeps(splits.clone()), self.questions.type_of(self.var));
                    self.questions.refuse_if(is_set_aside, "reassigned_together", &witness, span);
                }
            }
        }
        self.rest = Some((rest, splits));
    }

    /// Whether the use at `vertex`, the last one, consumes the variable.
    fn consumes(&mut self, vertex: Vertex) -> Verdict {
        if let Some(known) = self.consumed.get(&vertex) {
            return known.clone();
        }
        let Event::Use(used) = &self.graph.events[vertex] else { return Verdict::Known(false) };
        let verdict = match &used.how {
            How::Method { call, signature } => {
                let is_cheap_to_ask = !self.keeps_all && !self.questions.holds_closures(self.var);
                let matters =
                    if is_cheap_to_ask { self.questions.releases(self.var) } else { self.questions.is_copy(self.var) }
                        .not();
                let receiver = self.questions.type_of(self.var);
                let (verdict, types) = self.questions.method_consumes(&receiver, signature, matters);
                self.patches.at_node(*call, Patch::Call { types, afterwards: TokenStream::new() });
                verdict
            }
            How::Update { literal, left } => {
                let whole = self.questions.type_of(self.var);
                // Nothing can move out of a type with a `Drop`.
                let mut is_spent = self.questions.has(&whole, "is_drop").not();
                let mut ties = TokenStream::new();
                for field in left {
                    let (tie, witness) = self.type_of_part(std::slice::from_ref(field));
                    is_spent = is_spent.and(self.questions.is_freely_dropped(&witness));
                    ties.extend(tie);
                }
                self.patches.at_node(*literal, Patch::Value(ties));
                is_spent
            }
            How::Captured { closure, is_move } => {
                if let (true, Some(Member::Named(field))) = (is_move, used.path.first()) {
                    self.confirm_behind_deref(*closure, field);
                }
                self.is_captured_whole(*closure, *is_move, &used.path).0
            }
            How::Call(arguments) => {
                let is_spent = self.questions.call_consumes(self.var, *arguments);
                is_spent.or(consumes_a_capture(self.var, self.graph, self.questions, self.patches))
            }
            How::TakenEarly(holder) => {
                let taken = self.taken_early.iter().find(|taken| taken.value.var == *holder);
                taken.map_or(Verdict::Known(false), |taken| taken.moves.clone())
            }
            How::Unbox(node) => {
                let contents = self.questions.witness("contents");
                let (rt, name) = (&self.questions.unit.fixed.rt, self.questions.unit.vars.ident(self.var));
                self.patches.at_node(*node, Patch::Value(quote!(#rt::tie!(#contents = *#name);)));
                self.questions.moves(&contents)
            }
            How::Pattern { pattern, bindings, leftovers: Leftovers::NothingIfMoved, .. } => {
                let (any_moves, ties, _) = self.bound_types(bindings);
                self.patches.at_node(*pattern, Patch::Matched(ties));
                any_moves
            }
            How::Pattern { pattern, listing: Some(listing), .. } => {
                let (is_spent, ties) = listing::is_spent(listing, self.var, self.questions);
                self.patches.exposed.insert(self.var);
                self.patches.at_node(*pattern, Patch::Matched(ties));
                is_spent
            }
            _ => self.questions.is_copy(self.var).not(),
        };
        self.consumed.insert(vertex, verdict.clone());
        verdict
    }

    /// The statement that ties a witness to the type of a field, and that witness.
    fn type_of_part(&mut self, path: &[Member]) -> (TokenStream, Ident) {
        let witness = self.questions.witness(&field_name(path));
        let vars = &self.questions.unit.vars;
        self.patches.exposed.insert(self.var);
        let (name, rt) = (vars.ident(self.var), &self.questions.unit.fixed.rt);
        (quote!(#rt::tie!(#witness = #name #(.#path)*);), witness)
    }

    /// Whether any of a pattern's bindings moves, the statement that ties their types, and the witnesses.
    fn bound_types(&mut self, bindings: &[VarId]) -> (Verdict, TokenStream, Vec<Ident>) {
        let witnesses: Vec<Ident> = bindings.iter().map(|_| self.questions.witness("binding")).collect();
        let any_moves =
            witnesses.iter().fold(Verdict::Known(false), |any, witness| any.or(self.questions.moves(witness)));
        let unit = &self.questions.unit;
        let (rt, names) = (&unit.fixed.rt, bindings.iter().map(|&var| unit.vars.ident(var)));
        (any_moves, quote!(#rt::tie!(#(#witnesses = #names),*);), witnesses)
    }

    /// A part that moves out of a value that `is_stored` later is replaced by an empty one.
    fn fill_hole(&mut self, used: &Use, is_stored: Verdict) {
        if let Verdict::Known(false) = is_stored {
            return;
        }
        let vars = &self.questions.unit.vars;
        self.patches.changed.insert(self.var);
        self.patches.exposed.insert(self.var);
        let (name, path, rt) = (vars.ident(self.var), &used.path, self.questions.unit.fixed.rt.clone());
        let place = quote!(#name #(.#path)*);
        let span = crate::names::generated_at(path.last().map_or(name.span(), syn::spanned::Spanned::span));
        let vacant = |ask: &Ident| {
            let ask = crate::names::respanned(ask, span);
            quote::quote_spanned!(span=> #ask.vacant(#ask.yes()))
        };
        let refill = |this: &mut Self, moves: Verdict| {
            let ask = this.questions.ask("refills", this.var, is_stored.clone().and(moves));
            let value = vacant(&ask);
            quote!(#rt::refill!(#ask, #place, #value);)
        };
        let vacate = |this: &mut Self, field: &Ident, moves: Verdict| {
            let ask = this.questions.ask("refills", this.var, is_stored.clone().and(moves));
            let value = vacant(&ask);
            quote!(#rt::vacate!(#field = #place, #ask, #value);)
        };
        match &used.how {
            How::Value(node) => {
                let field = self.questions.witness(&field_name(path));
                let vacate = vacate(self, &field, self.questions.moves(&field));
                self.patches.at_node(*node, Patch::Value(vacate));
            }
            How::Method { call, signature } => {
                let field = self.questions.witness(&field_name(path));
                let (consumes, types) = self.questions.method_consumes(
                    &field,
                    signature,
                    is_stored.clone().and(self.questions.moves(&field)),
                );
                let afterwards = vacate(self, &field, consumes);
                self.patches.at_node(*call, Patch::Call { types, afterwards });
            }
            How::Pattern { pattern, bindings, leftovers: Leftovers::Nothing, .. }
                if bindings.len() == 1 && !path.is_empty() =>
            {
                let (any_moves, ties, _) = self.bound_types(bindings);
                let refill = refill(self, any_moves);
                self.patches.at_node(*pattern, Patch::Matched(quote!(#ties #refill)));
            }
            How::Captured { closure, is_move } => {
                let (is_whole, moves) = self.is_captured_whole(*closure, *is_move, path);
                let refill = refill(self, moves.and(is_whole.not()));
                self.after_closure(*closure, refill);
            }
            How::Pattern { pattern, bindings, is_plain: true, .. } => {
                self.extract(*pattern, bindings, !path.is_empty(), is_stored.clone())
            }
            _ => {}
        }
    }

    /// The parts of an enum cannot be assigned, so they are swapped out instead of being moved.
    fn extract(&mut self, pattern: NodeId, bindings: &[VarId], is_field: bool, is_stored: Verdict) {
        let (any_moves, _, witnesses) = self.bound_types(bindings);
        let swaps = self.questions.ask("swaps_from", self.var, is_stored.and(any_moves));
        let is_copy = |witness| self.questions.has(witness, "is_copy");
        let all_copy = witnesses.iter().map(is_copy).fold(Verdict::Known(true), Verdict::and);
        let only_reads = is_field.then(|| self.questions.ask("only_reads", self.var, all_copy));
        let binding = |(&var, witness): (&VarId, Ident)| {
            let is_copy = self.questions.has(&witness, "is_copy");
            Binding { var, copies: self.questions.ask("copies", var, is_copy), witness }
        };
        let bindings = bindings.iter().zip(witnesses).map(binding).collect();
        let ties = self.patches.take_matched(pattern);
        self.patches.at_node(pattern, Patch::Extract(Extraction { swaps, only_reads, bindings, ties }));
    }
}

fn field_name(path: &[Member]) -> String {
    match path.last() {
        Some(Member::Named(name)) => syn::ext::IdentExt::unraw(name).to_string(),
        _ => "field".to_owned(),
    }
}
