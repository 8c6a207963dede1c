//! The state enum, and the values of its variants.

use std::collections::HashMap;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::ext::IdentExt;

use super::accessors::{self, Variant};
use super::naming::FinalNames;
use crate::ir::layout::{Field, Layout};
use crate::ir::vars::{Kind, VarId};
use crate::ir::{Captured, Unit};
use crate::names::{Hygienic, generated_at, respanned};
use crate::query::point::PointKind;

pub struct States<'a> {
    pub unit: &'a Unit,
    pub layout: &'a Layout,
    pub names: &'a FinalNames,
    pub enumeration: Ident,
    /// The kind of each state's point. State `k` is at index `k - 1`.
    pub kinds: Vec<PointKind>,
    /// The field that holds a delegate.
    pub delegate: Ident,
    /// The name of each stored value between its variant and its variable.
    pub carriers: HashMap<VarId, Ident>,
    /// The runtime's `Keeper` for each field that is stored only for its drop.
    pub keepers: Vec<(Field, Ident)>,
    /// The step closure's `&mut` to the state.
    pub state: Ident,
    /// Whether the body uses the enum through `accessors`.
    pub is_wide: bool,
}

impl<'a> States<'a> {
    pub fn variant(&self, state: u32) -> Ident {
        format_ident!("S{state}")
    }

    pub fn numbers(&self) -> std::ops::Range<u32> {
        0..self.layout.states.len() as u32
    }

    pub fn delegates(&self, state: u32) -> bool {
        state > 0 && self.kinds[state as usize - 1] == PointKind::Delegate
    }

    /// A variant's fields, in the order of their drops.
    pub fn fields(&self, state: u32) -> impl Iterator<Item = &'a Field> + use<'a> {
        self.layout.states[state as usize].fields.iter().rev()
    }

    /// The name of a variable's field. Lints take it for generated.
    pub fn member(&self, var: VarId) -> Ident {
        let (info, name) = (&self.unit.vars[var], &self.names[&var]);
        // Hygiene does not tell fields apart.
        let is_namesake = *name == info.spelling && Hygienic::of(name) != Hygienic::of(&info.spelling);
        let mut name = if is_namesake { &self.carriers[&var] } else { name }.clone();
        name.set_span(Span::call_site());
        name
    }

    pub fn definition(&self) -> TokenStream {
        let (mut parameters, mut variants, mut closable) = (Parameters::default(), Vec::new(), Vec::new());
        for state in self.numbers() {
            let delegate = self.delegates(state).then(|| (self.delegate.clone(), parameters.of(None)));
            closable.extend(
                delegate
                    .iter()
                    .filter(|_| !self.unit.yield_at(state).is_guarded)
                    .map(|(_, ty)| (self.variant(state), ty.clone())),
            );
            let fields = delegate
                .into_iter()
                .chain(self.fields(state).map(|field| (self.member(field.var), parameters.of(Some(field)))));
            variants.push(Variant { has_delegate: self.delegates(state), fields: fields.collect() });
        }
        let declared = self.numbers().zip(&variants).map(|(state, Variant { fields, .. })| {
            let (variant, fields) = (self.variant(state), braced(fields.iter().map(|(name, ty)| quote!(#name: #ty))));
            quote!(#variant #fields)
        });
        let generics = parameters.list();
        let (rt, name) = (&self.unit.fixed.rt, &self.enumeration);
        let derive = self.unit.signature.clone.then(|| quote!(#[derive(#rt::Clone)]));
        let implementation = self.is_stateful().then(|| self.implementation(&generics, closable));
        let table = generics
            .as_ref()
            .filter(|_| self.is_wide)
            .map(|generics| accessors::table(&variants, name, generics, self.unit));
        quote! {
            #derive
            enum #name #generics { #(#declared,)* Done }
            #table
            #implementation
        }
    }

    /// Whether the runtime needs more of the state than to pass it to the step closure.
    pub fn is_stateful(&self) -> bool {
        self.unit.signature.is_inspectable()
            || self.unit.captured != Captured::Nothing
            || self.unit.yields.iter().any(|point| point.handles)
    }

    /// `closable` lists the variants whose delegate is outside every handler, with that delegate's type.
    fn implementation(&self, generics: &Option<TokenStream>, closable: Vec<(Ident, TokenStream)>) -> TokenStream {
        let (rt, name) = (&self.unit.fixed.rt, &self.enumeration);
        let numbers = self.numbers().map(|state| {
            let (variant, number) = (self.variant(state), proc_macro2::Literal::u32_unsuffixed(state));
            quote!(Self::#variant { .. } => #rt::Some(#number),)
        });
        let handling: Vec<Ident> = self
            .numbers()
            .skip(1)
            .filter(|&state| self.unit.yield_at(state).handles)
            .map(|state| self.variant(state))
            .collect();
        let handles = (!handling.is_empty()).then(|| {
            quote! {
                #[inline(always)]
                fn handles(&self) -> bool { #rt::matches!(self, #(Self::#handling { .. })|*) }
            }
        });
        let cleans_up = self.unit.cleans_up.then(|| {
            quote!(
                const CLEANS_UP: bool = true;
            )
        });
        let delegates = self.kinds.contains(&PointKind::Delegate).then(|| {
            quote!(
                const DELEGATES: bool = true;
            )
        });
        let (delegate, (variants, types)): (_, (Vec<_>, Vec<_>)) = (&self.delegate, closable.into_iter().unzip());
        let bounds = (!types.is_empty()).then(|| quote!(where #(#types: #rt::Close),*));
        let close_delegate = bounds.as_ref().map(|_| {
            quote! {
                #[inline(always)]
                fn close_delegate(&mut self) -> bool {
                    match self {
                        #(Self::#variants { #delegate, .. } => #rt::Close::close(#delegate),)*
                        _ => return false,
                    }
                    true
                }
            }
        });
        quote! {
            impl #generics #rt::State for #name #generics #bounds {
                #cleans_up
                #delegates
                #[inline(always)]
                fn finish(&mut self) { #rt::drop(#rt::replace(self, Self::Done)); }
                #[inline(always)]
                fn number(&self) -> #rt::Option<u32> { match self { #(#numbers)* Self::Done => #rt::None } }
                #handles
                #close_delegate
            }
        }
    }

    /// `S0`, with these values for the arguments. They are evaluated in order.
    pub fn start(&self, values: impl Iterator<Item = TokenStream>) -> TokenStream {
        let fields =
            self.unit.params.iter().zip(values).map(|(param, value)| field_value(&self.member(param.var), value));
        let (name, fields) = (&self.enumeration, braced(fields));
        quote!(#name::S0 #fields)
    }

    pub fn keeper(&self, field: &Field) -> Option<&Ident> {
        self.keepers.iter().find(|(kept, _)| kept == field).map(|(_, keeper)| keeper)
    }

    /// A variable as it is stored.
    pub fn stored(&self, field: &Field, span: Span) -> TokenStream {
        let (rt, mut name) = (respanned(&self.unit.fixed.rt, span), self.names[&field.var].clone());
        name.set_span(name.span().located_at(span));
        match self.keeper(field) {
            Some(keeper) => quote_spanned!(span=> #rt::keep!(#keeper, #name)),
            None => quote!(#name),
        }
    }

    /// Whether `field` is a `&mut` from which another value in `state` could borrow.
    fn may_be_lent(&self, field: &Field, state: u32) -> bool {
        let vars = &self.unit.vars;
        let could_borrow = |later: &Field| !matches!(vars[later.var].kind, Kind::Range | Kind::Number);
        let mut later = self.fields(state).take_while(|later| later.var != field.var);
        vars[field.var].kind == Kind::MutRef
            && field.kept_if.is_none()
            && (self.delegates(state) || later.any(could_borrow))
    }

    /// The variant of a yield, built from the variables.
    pub fn value(&self, state: u32) -> TokenStream {
        let span = generated_at(self.unit.yield_at(state).span);
        let fields = self.fields(state).map(|field| {
            let (rt, value) = (&self.unit.fixed.rt, self.stored(field, span));
            if !self.may_be_lent(field, state) {
                return (self.member(field.var), value);
            }
            let rt = respanned(rt, span);
            (
                self.member(field.var),
                quote_spanned!(span=> #rt::if_it_is_lent_across_the_yield__use_an_index_or_generator_pinned!(#value)),
            )
        });
        let delegate = &self.delegate;
        let fields = self.delegates(state).then(|| (delegate.clone(), quote!(#delegate))).into_iter().chain(fields);
        if self.is_wide {
            let (table, new, values) =
                (accessors::variable(self.unit), accessors::constructor(state), fields.map(|(_, value)| value));
            return quote!((#table.#new)(#(#values),*));
        }
        let (name, variant) = (respanned(&self.enumeration, span), self.variant(state));
        let fields = braced(fields.map(|(member, value)| field_value(&member, value)));
        quote!(#name::#variant #fields)
    }

    /// A pattern that binds each of a variant's fields to its carrier, and its delegate to `delegate`.
    pub fn pattern(&self, state: u32, delegate: TokenStream) -> TokenStream {
        let fields = self.fields(state).map(|field| {
            let (member, carrier) = (self.member(field.var), &self.carriers[&field.var]);
            quote!(#member: #carrier)
        });
        let fields = braced(self.delegates(state).then_some(delegate).into_iter().chain(fields));
        let (name, variant) = (&self.enumeration, self.variant(state));
        quote!(#name::#variant #fields)
    }
}

/// The type parameters of an enum: one for each distinct field, so that inference ties its variants together.
#[derive(Default)]
pub struct Parameters<'a>(Vec<Option<&'a Field>>);

impl<'a> Parameters<'a> {
    /// The parameter of a field. `None` stands for a delegate, and gets a new one each time.
    pub fn of(&mut self, field: Option<&'a Field>) -> TokenStream {
        let known = field.and_then(|_| self.0.iter().position(|&known| known == field));
        let index = known.unwrap_or_else(|| {
            self.0.push(field);
            self.0.len() - 1
        });
        quote::ToTokens::into_token_stream(format_ident!("T{index}"))
    }

    pub fn names(&self) -> impl Iterator<Item = Ident> + use<> {
        (0..self.0.len()).map(|index| format_ident!("T{index}"))
    }

    pub fn list(&self) -> Option<TokenStream> {
        let names = self.names();
        (!self.0.is_empty()).then(|| quote!(<#(#names),*>))
    }
}

/// The enum's name for a function: `MyGenState` for `my_gen`.
pub fn enum_hint(function: Option<&Ident>) -> String {
    let name = function.map_or("block".to_owned(), |name| name.unraw().to_string());
    let capitalised =
        |word: &str| word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect::<String>();
    let name: String = name.split('_').map(capitalised).collect();
    if name.starts_with(|c: char| c.is_ascii_alphabetic()) { name + "State" } else { "State".to_owned() }
}

fn braced(fields: impl Iterator<Item = TokenStream>) -> Option<TokenStream> {
    let mut fields = fields.peekable();
    fields.peek().is_some().then(|| quote!({ #(#fields),* }))
}

fn field_value(member: &Ident, value: TokenStream) -> TokenStream {
    if *member == value.to_string() { value } else { quote!(#member: #value) }
}

/// Whether the enum has so many type parameters that the body must not name its variants.
pub fn is_wide(layout: &Layout, kinds: &[PointKind]) -> bool {
    let mut parameters = Parameters::default();
    layout.states.iter().flat_map(|state| &state.fields).for_each(|field| _ = parameters.of(Some(field)));
    parameters.0.len() + kinds.iter().filter(|&&kind| kind == PointKind::Delegate).count()
        > accessors::MAX_NAMED_PARAMETERS
}
