//! The dispatches, which take a state to the code after its yield.
//!
//! The outer dispatch assigns a state's fields to their variables and jumps forward. It cannot jump into a loop, so it
//! passes the rest to the loop's own dispatch in an entry value, and jumps to just before the loop.

use std::collections::HashMap;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote};
use syn::Lifetime;

use super::accessors;
use super::frame::Visit;
use super::states::{States, distinct, generics};
use crate::ir::layout::{Field, Layout, Opened, Storage};
use crate::ir::tree::{Block, Node, Region};
use crate::ir::vars::VarId;
use crate::names::Names;

/// How a region is entered.
pub struct Entrance {
    /// The block that ends just before the region.
    pub label: Lifetime,
    /// The variable that holds the entry value. A loop whose only yield ends its turn needs none.
    pub entry: Option<Ident>,
    /// The enum of that value. Where there is one state, and nothing to carry to the head, it is an `Option` instead.
    enumeration: Option<Ident>,
    /// The states inside it, and the variables that it declares.
    states: Vec<u32>,
    declared: Vec<VarId>,
}

#[derive(Default)]
pub struct Routes {
    pub entrances: HashMap<Ident, Entrance>,
    /// The regions around each yield, outermost first.
    paths: HashMap<u32, Vec<Ident>>,
}

impl Routes {
    pub fn new(root: &Block, layout: &Layout, names: &mut Names) -> Self {
        let mut routes = Self::default();
        routes.block(root, &mut Vec::new(), layout, names);
        routes
    }

    /// Gives the variables that `block` declares, at any depth.
    fn block(&mut self, block: &Block, path: &mut Vec<Ident>, layout: &Layout, names: &mut Names) -> Vec<VarId> {
        let mut declared = block.locals.clone();
        for node in &block.nodes {
            match node {
                Node::Leaf(_) | Node::Frame(_) => {}
                Node::Suspend(suspend) => _ = self.paths.insert(suspend.point.state, path.clone()),
                Node::Block(inner) => declared.extend(self.block(inner, path, layout, names)),
                Node::Region(region) => {
                    path.push(region.id());
                    let inner = self.block(&region.body, path, layout, names);
                    path.pop();
                    declared.extend(&inner);
                    self.add_entrance(region, inner, layout, names);
                }
            }
        }
        declared
    }

    fn add_entrance(&mut self, region: &Region, declared: Vec<VarId>, layout: &Layout, names: &mut Names) {
        let Some(handed_in) = layout.regions.get(&region.id()).map(|region| &region.handed_in) else { return };
        let mut states = Vec::new();
        region.body.each_suspend(&mut |suspend| states.push(suspend.point.state));
        states.retain(|&state| layout.states[state as usize].is_reached);
        let resumes_at_head = region.is_loop
            && handed_in.is_empty()
            && matches!(states[..], [state] if last_yield(&region.body) == Some(state)
                && layout.states[state as usize].fields.iter().all(|field| !declared.contains(&field.var)));
        let is_optional = states.len() == 1 && layout.regions[&region.id()].at_head.is_empty();
        let entry = (!resumes_at_head).then(|| names.fresh(if is_optional { "resumed" } else { "entry" }));
        let enumeration = (!resumes_at_head && !is_optional).then(|| names.fresh("LoopEntrance"));
        let entrance = Entrance { label: names.label("enter"), entry, enumeration, states, declared };
        self.entrances.insert(region.id(), entrance);
    }
}

/// The state of the yield after which `block` has nothing more to run.
fn last_yield(block: &Block) -> Option<u32> {
    match block.nodes.last()? {
        Node::Suspend(suspend) => Some(suspend.point.state),
        Node::Block(inner) => last_yield(inner),
        Node::Leaf(_) | Node::Region(_) | Node::Frame(_) => None,
    }
}

/// The locals that one statement gives back: as many as fit a line.
#[derive(Default)]
struct Restores {
    locals: Vec<TokenStream>,
    width: usize,
    has_keeper: bool,
}

impl Restores {
    const MAX_WIDTH: usize = 46;
}

pub struct Dispatch<'a> {
    pub states: &'a States<'a>,
    pub routes: &'a Routes,
}

impl Dispatch<'_> {
    /// The dispatch at which a field is assigned: 0 for the outer one, 1 for the first region on its path, and so on.
    fn depth_of(&self, field: &Field, state: u32) -> usize {
        if let (Some(open), Storage::Variant) =
            (self.states.layout.states[state as usize].open_slot(field.var), field.storage)
        {
            return open.depth;
        }
        let is_carried_into = |region: &&Ident| {
            self.routes.entrances[*region].declared.contains(&field.var)
                || self.states.layout.regions[*region].handed_in.contains(&field.var)
        };
        self.path(state).iter().take_while(is_carried_into).count()
    }

    fn path(&self, state: u32) -> &[Ident] {
        self.routes.paths.get(&state).map_or(&[], Vec::as_slice)
    }

    /// The fields of `state` that reach the dispatch at `depth`, in the order of their drops.
    fn carried(&self, state: u32, depth: usize) -> impl Iterator<Item = &Field> {
        self.states.in_variant(state).filter(move |field| self.depth_of(field, state) >= depth)
    }

    /// A variant of an entry enum, with `value` of each field.
    fn entry_variant<'f>(
        &self,
        name: &Ident,
        fields: impl Iterator<Item = &'f Field>,
        value: impl FnMut(&'f Field) -> TokenStream,
    ) -> TokenStream {
        let values: Vec<_> = fields.map(value).collect();
        if values.is_empty() { quote!(#name) } else { quote!(#name(#(#values),*)) }
    }

    /// The entry value with which `state` reaches the dispatch at `depth`. It is also the pattern for it.
    fn resumption(&self, entrance: &Entrance, state: u32, depth: usize) -> TokenStream {
        let (rt, carrier) = (&self.states.unit.fixed.rt, |field| self.states.carrier(field));
        if let Some(ty) = &entrance.enumeration {
            let variant = self.entry_variant(&self.states.variant(state), self.carried(state, depth), carrier);
            return quote!(#ty::#variant);
        }
        match &self.carried(state, depth).map(carrier).collect::<Vec<_>>()[..] {
            [only] => quote!(#rt::Some(#only)),
            carriers => quote!(#rt::Some((#(#carriers),*))),
        }
    }

    /// The statements that give the body `fields` back, from `state` or else from the head of a loop.
    fn restore<'f>(&self, fields: impl Iterator<Item = &'f Field>, state: Option<u32>) -> Vec<TokenStream> {
        let (rt, mut stmts) = (&self.states.unit.fixed.rt, Vec::new());
        let mut lines: Vec<Restores> = Vec::new();
        for field in fields {
            let (name, carrier) = (&self.states.names[&field.var], self.states.carrier(field));
            let guard = state.and_then(|state| self.states.guard(field.var, state));
            match (&self.states.frame, self.states.keeper(field), guard) {
                (Some(frame), ..) if field.storage == Storage::Frame && state == Some(0) => {
                    let value = frame.take_argument(field.var);
                    stmts.push(quote!(#name = #value));
                }
                (Some(frame), ..) if field.storage == Storage::Frame => stmts.push(frame.borrow(field.var)),
                // It has waited in the variant, and goes back to its slot.
                (_, Some(keeper), Some(guard)) => stmts.push(quote!(#rt::restore!(*#guard = #carrier if #keeper))),
                (_, keeper, _) => {
                    let names = [Some(name), Some(&self.states.carriers[&field.var]), keeper];
                    let width: usize = names.into_iter().flatten().map(|name| name.to_string().len() + 3).sum();
                    if lines.last().is_none_or(|line| line.width + width > Restores::MAX_WIDTH) {
                        lines.push(Restores::default());
                    }
                    let (Some(line), condition) = (lines.last_mut(), keeper.into_iter()) else { continue };
                    line.locals.push(quote!(#name = #carrier #(if #condition)*));
                    (line.width, line.has_keeper) = (line.width + width, line.has_keeper || keeper.is_some());
                }
            }
        }
        stmts.extend(lines.iter().map(|Restores { locals, has_keeper, .. }| match &locals[..] {
            [only] if !has_keeper => only.clone(),
            _ => quote!(#rt::restore!(#(#locals),*)),
        }));
        stmts
    }

    /// What the dispatch at `depth` does with `state`.
    fn arm(&self, state: u32, depth: usize) -> Vec<TokenStream> {
        let (States { frame, unit, .. }, layout) = (self.states, &self.states.layout.states[state as usize]);
        let is_due = |field: &&Field| field.storage != Storage::Closure && self.depth_of(field, state) == depth;
        let (rt, mut fields) = (&unit.fixed.rt, layout.fields.iter().filter(is_due).collect::<Vec<_>>());
        let has_variable =
            |what| !matches!((what, frame), (Opened::Part(part), Some(frame)) if frame.part(part).is_none());
        let mut stmts = Vec::new();
        for (open, frame) in layout
            .open
            .iter()
            .filter(|open| open.depth == depth && has_variable(open.what))
            .filter_map(|open| Some((open, frame.as_ref()?)))
        {
            let is_inside = |field: &&Field| Some(field.var) == open.what.slot() && field.storage == Storage::Frame;
            stmts.push(match fields.iter().position(is_inside) {
                Some(index) => {
                    let slot = frame.slot_names(fields.remove(index).var, Visit::Resume);
                    quote!(#rt::reopen!(#slot))
                }
                None => frame.open(open.what, Visit::Resume),
            });
        }
        stmts.extend(self.restore(fields.into_iter(), Some(state)));
        match self.path(state).get(depth).map(|region| &self.routes.entrances[region]) {
            _ if state == 0 => {}
            None => {
                let label = unit.names.state_label(state);
                stmts.push(quote!(break #label));
            }
            Some(entrance @ Entrance { label, entry, .. }) => {
                let value = self.resumption(entrance, state, depth + 1);
                stmts.extend(entry.as_ref().map(|entry| quote!(#entry = #value)));
                stmts.push(quote!(break #label));
            }
        }
        stmts
    }

    /// The dispatch on the state itself.
    pub fn outer(&self) -> TokenStream {
        let States { unit, layout, enumeration, state, .. } = self.states;
        let rt = &unit.fixed.rt;
        let (taken, table) = (unit.names.local("taken"), accessors::variable(unit));
        let arms = self.states.numbers().map(|number| {
            let pattern = self.states.variant_pattern(number);
            let arm = if layout.states[number as usize].is_reached {
                arm_body(&self.arm(number, 0))
            } else {
                quote!(#rt::unreachable!())
            };
            if !self.states.is_wide() {
                return quote!(#pattern => #arm,);
            }
            let (open, tag) = (accessors::opener(number), proc_macro2::Literal::u32_unsuffixed(number));
            let carriers = self.states.in_variant(number).map(|field| self.states.carrier(field));
            quote!(#rt::Some(#tag) => { let (#(#carriers,)*) = (#table.#open)(#taken); #arm })
        });
        let borrow = self.states.borrow(state);
        if self.states.is_wide() {
            return quote! {
                let #taken = #rt::replace(#borrow #state, #enumeration::Done);
                match (#table.tag)(&#taken) { #(#arms)* _ => return #rt::Ok(#rt::Turn::Exit) }
            };
        }
        quote! {
            match #rt::replace(#borrow #state, #enumeration::Done) {
                #(#arms)*
                #enumeration::Done => return #rt::Ok(#rt::Turn::Exit),
            }
        }
    }

    /// Whether the entry value at the head of `region` takes any variable with it.
    pub fn carries_to_head(&self, region: &Ident) -> bool {
        self.states.layout.regions.get(region).is_some_and(|region| !region.at_head.is_empty())
    }

    /// A region's entry enum, the statement that enters it at its head, and its dispatch.
    pub fn of_region(&self, region: &Ident) -> Option<[TokenStream; 3]> {
        let entrance = self.routes.entrances.get(region)?;
        let (rt, entry) = (&self.states.unit.fixed.rt, entrance.entry.as_ref()?);
        let (head, at_head) = (format_ident!("Head"), &self.states.layout.regions[region].at_head);
        let depth = |state| self.path(state).iter().position(|outer| outer == region).map_or(0, |index| index + 1);
        let Some(ty) = &entrance.enumeration else {
            let state = *entrance.states.first()?;
            let (pattern, stmts) = (self.resumption(entrance, state, depth(state)), self.arm(state, depth(state)));
            return Some([quote!(), quote!(#entry = #rt::None;), quote!(if let #pattern = #entry { #(#stmts;)* })]);
        };

        let passed = || at_head.iter().filter(|field| field.storage == Storage::Variant);
        let parameter = |field| self.states.parameter(field).to_token_stream();
        let (mut variants, mut arms) = (vec![self.entry_variant(&head, passed(), parameter)], Vec::new());
        for &state in &entrance.states {
            let (name, carried) = (self.states.variant(state), || self.carried(state, depth(state)));
            variants.push(self.entry_variant(&name, carried(), parameter));
            let (pattern, arm) =
                (self.resumption(entrance, state, depth(state)), arm_body(&self.arm(state, depth(state))));
            arms.push(quote!(#pattern => #arm,));
        }
        let fields = passed().chain(entrance.states.iter().flat_map(|&state| self.carried(state, depth(state))));
        let generics = generics(&distinct(fields.map(|field| self.states.parameter(field))));
        let stored = self.entry_variant(&head, passed(), |field| self.states.stored(field, None, Span::call_site()));
        let handed_in = self.entry_variant(&head, passed(), |field| self.states.carrier(field));
        let restores = arm_body(&self.restore(at_head.iter(), None));
        Some([
            quote!(enum #ty #generics { #(#variants),* }),
            quote!(#entry = #ty::#stored;),
            quote!(match #entry { #ty::#handed_in => #restores, #(#arms)* }),
        ])
    }
}

fn arm_body(stmts: &[TokenStream]) -> TokenStream {
    if let [only] = stmts { only.clone() } else { quote!({ #(#stmts;)* }) }
}
