//! The dispatches, which take a state to the code after its yield.
//!
//! The outer dispatch assigns a state's fields to their variables and jumps forward. It cannot jump into a loop, so it
//! passes the rest to the loop's own dispatch in an entry value, and jumps to just before the loop.

use std::collections::HashMap;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote};
use syn::Lifetime;

use super::accessors;
use super::states::{Parameters, States};
use crate::ir::layout::{Field, Layout};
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
                Node::Leaf(_) => {}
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
        let Some(riders) = layout.regions.get(&region.id()).map(|region| &region.riders) else { return };
        let mut states = Vec::new();
        region.body.each_suspend(&mut |suspend| states.push(suspend.point.state));
        states.retain(|&state| layout.states[state as usize].is_reached);
        let resumes_at_head = region.is_loop
            && riders.is_empty()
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
        Node::Leaf(_) | Node::Region(_) => None,
    }
}

pub struct Dispatch<'a> {
    pub states: &'a States<'a>,
    pub routes: &'a Routes,
}

impl Dispatch<'_> {
    /// The dispatch at which a field is assigned: 0 for the outer one, 1 for the first region on its path, and so on.
    fn depth_of(&self, field: &Field, state: u32) -> usize {
        let is_carried_into = |region: &&Ident| {
            self.routes.entrances[*region].declared.contains(&field.var)
                || self.states.layout.regions[*region].riders.contains(&field.var)
        };
        self.path(state).iter().take_while(is_carried_into).count()
    }

    fn path(&self, state: u32) -> &[Ident] {
        self.routes.paths.get(&state).map_or(&[], Vec::as_slice)
    }

    /// The fields of `state` that reach the dispatch at `depth`, in the order of their drops.
    fn carried(&self, state: u32, depth: usize) -> impl Iterator<Item = &Field> {
        self.states.fields(state).filter(move |field| self.depth_of(field, state) >= depth)
    }

    fn carrier(&self, field: &Field) -> TokenStream {
        quote::ToTokens::to_token_stream(&self.states.carriers[&field.var])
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

    pub fn restore(&self, field: &Field) -> TokenStream {
        let (rt, name, carrier) = (&self.states.unit.fixed.rt, &self.states.names[&field.var], self.carrier(field));
        match self.states.keeper(field) {
            Some(keeper) => quote!(#rt::restore!(#keeper, #name = #carrier);),
            None => quote!(#name = #carrier;),
        }
    }

    /// What the dispatch at `depth` does with `state`.
    fn arm(&self, state: u32, depth: usize) -> TokenStream {
        let fields = self.states.layout.states[state as usize].fields.iter();
        let restores = fields.filter(|field| self.depth_of(field, state) == depth).map(|field| self.restore(field));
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
                        self.carrier(field)
                    });
                quote!(#entry = #ty::#variant; break #label;)
            }
        };
        quote!({ #(#restores)* #onward })
    }

    /// The dispatch on the state itself.
    pub fn outer(&self) -> TokenStream {
        let States { unit, layout, enumeration, delegate, state, .. } = self.states;
        let rt = &unit.fixed.rt;
        let (taken, table) = (unit.names.local("taken"), accessors::variable(unit));
        let arms = self.states.numbers().map(|number| {
            let pattern = self.states.pattern(number, quote!(#delegate: _));
            let arm = if layout.states[number as usize].is_reached {
                self.arm(number, 0)
            } else {
                quote!(#rt::unreachable!())
            };
            if !self.states.is_wide {
                return quote!(#pattern => #arm,);
            }
            let (open, tag) = (accessors::opener(number), proc_macro2::Literal::u32_unsuffixed(number));
            let carriers = self.states.fields(number).map(|field| self.carrier(field));
            quote!(#rt::Some(#tag) => { let (#(#carriers,)*) = (#table.#open)(#taken); #arm })
        });
        if self.states.is_wide {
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

        let mut parameters = Parameters::default();
        let mut variants = vec![self.entry_variant(&head, at_head.iter(), |field| parameters.of(Some(field)))];
        let mut arms = Vec::new();
        for &state in &entrance.states {
            let (name, carried) = (self.states.variant(state), || self.carried(state, depth(state)));
            variants.push(self.entry_variant(&name, carried(), |field| parameters.of(Some(field))));
            let (pattern, arm) =
                (self.entry_variant(&name, carried(), |field| self.carrier(field)), self.arm(state, depth(state)));
            arms.push(quote!(#ty::#pattern => #arm));
        }
        let generics = parameters.list();
        let stored = self.entry_variant(&head, at_head.iter(), |field| self.states.stored(field, Span::call_site()));
        let riders = self.entry_variant(&head, at_head.iter(), |field| self.carrier(field));
        let restores = at_head.iter().map(|field| self.restore(field));
        Some([
            quote!(enum #ty #generics { #(#variants),* }),
            quote!(#entry = #ty::#stored;),
            quote!(match #entry { #ty::#riders => { #(#restores)* } #(#arms)* }),
        ])
    }
}
