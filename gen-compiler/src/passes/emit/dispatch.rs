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
use crate::ir::layout::{Field, Layout, Storage};
use crate::ir::tree::{Block, Node, Region};
use crate::ir::vars::VarId;
use crate::names::Names;

/// How a region is entered.
pub struct Entrance {
    /// The block that ends just before the region.
    pub label: Lifetime,
    /// The entry enum and the variable that holds it. A loop whose yields all end their turn needs neither.
    pub entry: Option<(Ident, Ident)>,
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
        let entry = (!resumes_at_head).then(|| (names.fresh("Entry"), names.fresh("entry")));
        self.entrances.insert(region.id(), Entrance { label: names.label("enter"), entry, states, declared });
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

    /// The statement that gives the body a field back. `guard` is that of its slot, if it has waited in the variant.
    fn restore(&self, field: &Field, guard: Option<&Ident>) -> TokenStream {
        let (rt, name, carrier) =
            (&self.states.unit.fixed.rt, &self.states.names[&field.var], self.states.carrier(field));
        match (&self.states.frame, self.states.keeper(field), guard) {
            (Some(frame), ..) if field.storage == Storage::Frame => frame.borrow(field.var),
            (_, Some(keeper), Some(guard)) => quote!(#rt::restore!(#keeper, *#guard = #carrier);),
            (_, Some(keeper), None) => quote!(#rt::restore!(#keeper, #name = #carrier);),
            _ => quote!(#name = #carrier;),
        }
    }

    /// What the dispatch at `depth` does with `state`.
    fn arm(&self, state: u32, depth: usize) -> TokenStream {
        let (States { frame, names, .. }, layout) = (self.states, &self.states.layout.states[state as usize]);
        let opened = layout.open.iter().filter(|open| open.depth == depth);
        let opened = opened.filter_map(|open| Some(frame.as_ref()?.open(open.what, Visit::Resume)));
        let fields = layout
            .fields
            .iter()
            .filter(|field| field.storage != Storage::Closure && self.depth_of(field, state) == depth);
        let restores = fields.map(|field| match frame {
            Some(frame) if state == 0 && field.storage == Storage::Frame => {
                let (name, value) = (&names[&field.var], frame.take_argument(field.var));
                quote!(#name = #value;)
            }
            _ => self.restore(field, self.states.guard(field.var, state)),
        });
        let onward = match self.path(state).get(depth).map(|region| &self.routes.entrances[region]) {
            _ if state == 0 => quote!(),
            None => {
                let label = self.states.unit.names.state_label(state);
                quote!(break #label;)
            }
            Some(Entrance { label, entry: None, .. }) => quote!(break #label;),
            Some(Entrance { label, entry: Some((ty, entry)), .. }) => {
                let variant =
                    self.entry_variant(&self.states.variant(state), self.carried(state, depth + 1), |field| {
                        self.states.carrier(field)
                    });
                quote!(#entry = #ty::#variant; break #label;)
            }
        };
        quote!({ #(#opened)* #(#restores)* #onward })
    }

    /// The dispatch on the state itself.
    pub fn outer(&self) -> TokenStream {
        let States { unit, layout, enumeration, state, .. } = self.states;
        let rt = &unit.fixed.rt;
        let (taken, table) = (unit.names.local("taken"), accessors::variable(unit));
        let arms = self.states.numbers().map(|number| {
            let pattern = self.states.variant_with(number, quote!(_), &|field| self.states.carrier(field));
            let arm = if layout.states[number as usize].is_reached {
                self.arm(number, 0)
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
        if self.states.is_wide() {
            return quote! {
                let #taken = #rt::replace(#state, #enumeration::Done);
                match (#table.tag)(&#taken) { #(#arms)* _ => return #rt::Ok(#rt::Turn::Exit) }
            };
        }
        quote! {
            match #rt::replace(#state, #enumeration::Done) {
                #(#arms)*
                #enumeration::Done => return #rt::Ok(#rt::Turn::Exit),
            }
        }
    }

    /// A region's entry enum, the statement that enters it at its head, and its dispatch.
    pub fn of_region(&self, region: &Ident) -> Option<[TokenStream; 3]> {
        let entrance = self.routes.entrances.get(region)?;
        let (ty, entry) = entrance.entry.as_ref()?;
        let (head, at_head) = (format_ident!("Head"), &self.states.layout.regions[region].at_head);
        let depth = |state| self.path(state).iter().position(|outer| outer == region).map_or(0, |index| index + 1);

        let passed = || at_head.iter().filter(|field| field.storage == Storage::Variant);
        let parameter = |field| self.states.parameter(field).to_token_stream();
        let (mut variants, mut arms) = (vec![self.entry_variant(&head, passed(), parameter)], Vec::new());
        for &state in &entrance.states {
            let (name, carried) = (self.states.variant(state), || self.carried(state, depth(state)));
            variants.push(self.entry_variant(&name, carried(), parameter));
            let (pattern, arm) = (
                self.entry_variant(&name, carried(), |field| self.states.carrier(field)),
                self.arm(state, depth(state)),
            );
            arms.push(quote!(#ty::#pattern => #arm));
        }
        let fields = passed().chain(entrance.states.iter().flat_map(|&state| self.carried(state, depth(state))));
        let generics = generics(&distinct(fields.map(|field| self.states.parameter(field))));
        let stored = self.entry_variant(&head, passed(), |field| self.states.stored(field, None, Span::call_site()));
        let handed_in = self.entry_variant(&head, passed(), |field| self.states.carrier(field));
        let restores = at_head.iter().map(|field| self.restore(field, None));
        Some([
            quote!(enum #ty #generics { #(#variants),* }),
            quote!(#entry = #ty::#stored;),
            quote!(match #entry { #ty::#handed_in => { #(#restores)* } #(#arms)* }),
        ])
    }
}
