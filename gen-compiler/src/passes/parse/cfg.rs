//! Applies `#[cfg]`, so that no later pass sees a yield or a variable that is not really there.

use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::parse::Parser;
use syn::punctuated::Punctuated;
use syn::visit_mut::{self, VisitMut};
use syn::{Attribute, Expr, ForeignItem, Item, Meta, Pat, Stmt};

use crate::syntax;

/// Says whether a predicate holds, or `None` if that is not known yet.
pub type Oracle<'a> = &'a mut dyn FnMut(&Meta) -> Option<bool>;

/// Removes what is configured out. It asks about each predicate once.
pub struct Configure<'a> {
    oracle: Oracle<'a>,
    answers: Vec<(String, bool)>,
    /// The first predicate that the oracle could not answer. The tree is of no use if there is one.
    pub unknown: Option<Meta>,
}

impl<'a> Configure<'a> {
    pub fn new(oracle: Oracle<'a>) -> Self {
        Self { oracle, answers: Vec::new(), unknown: None }
    }

    fn holds(&mut self, predicate: TokenStream) -> bool {
        // `all(..)` makes a `Meta` of any predicate, `true` and `false` included.
        let predicate: Meta = syn::parse2(predicate.clone()).unwrap_or_else(|_| syn::parse_quote!(all(#predicate)));
        let text = predicate.to_token_stream().to_string();
        if let Some(&(_, answer)) = self.answers.iter().find(|(asked, _)| *asked == text) {
            return answer;
        }
        let Some(answer) = self.unknown.is_none().then(|| (self.oracle)(&predicate)).flatten() else {
            self.unknown.get_or_insert(predicate);
            return true;
        };
        self.answers.push((text, answer));
        answer
    }

    /// What an attribute stands for, if it is a `cfg_attr` that could apply a `cfg`.
    fn applied(&mut self, attr: Attribute) -> Vec<Attribute> {
        let Meta::List(list) = &attr.meta else { return vec![attr] };
        if !list.path.is_ident("cfg_attr") || syntax::find_ident(list.tokens.clone(), &|name| name == "cfg").is_none() {
            return vec![attr];
        }
        let mut tokens = list.tokens.clone().into_iter();
        let is_comma = |token: &TokenTree| matches!(token, TokenTree::Punct(punct) if punct.as_char() == ',');
        let predicate = tokens.by_ref().take_while(|token| !is_comma(token)).collect();
        let Ok(parts) = Punctuated::<Meta, syn::Token![,]>::parse_terminated.parse2(tokens.collect()) else {
            return vec![attr];
        };
        if !self.holds(predicate) {
            return Vec::new();
        }
        parts.into_iter().flat_map(|meta| self.applied(Attribute { meta, ..attr.clone() })).collect()
    }

    /// Takes the `#[cfg]`s out of `attrs`, and says whether they all hold.
    fn is_enabled(&mut self, attrs: Option<&mut Vec<Attribute>>) -> bool {
        let mut enabled = true;
        attrs.into_iter().for_each(|attrs| {
            *attrs = std::mem::take(attrs).into_iter().flat_map(|attr| self.applied(attr)).collect();
            attrs.retain(|attr| {
                let Meta::List(list) = &attr.meta else { return true };
                let is_cfg = list.path.is_ident("cfg");
                enabled = enabled && (!is_cfg || self.holds(list.tokens.clone()));
                !is_cfg
            });
        });
        enabled
    }

    /// Removes the items that are configured out. It is a step of its own, since a snapshot's fingerprint covers them.
    pub fn filter_items(&mut self, block: &mut syn::Block) {
        block.stmts.retain_mut(|stmt| match stmt {
            Stmt::Item(item) => self.is_enabled(item_attributes(item)),
            _ => true,
        });
        for stmt in &mut block.stmts {
            let Stmt::Item(Item::ForeignMod(declarations)) = stmt else { continue };
            declarations.items.retain_mut(|item| match item {
                ForeignItem::Fn(syn::ForeignItemFn { attrs, .. })
                | ForeignItem::Static(syn::ForeignItemStatic { attrs, .. }) => self.is_enabled(Some(attrs)),
                _ => true,
            });
        }
    }

    fn filter<T, P: Default>(&mut self, list: &mut Punctuated<T, P>, attrs: fn(&mut T) -> Option<&mut Vec<Attribute>>) {
        let enabled: Vec<bool> = list.iter_mut().map(|element| self.is_enabled(attrs(element))).collect();
        if enabled.contains(&false) {
            *list =
                std::mem::take(list).into_pairs().zip(enabled).filter_map(|(pair, on)| on.then_some(pair)).collect();
        }
    }
}

impl VisitMut for Configure<'_> {
    fn visit_signature_mut(&mut self, signature: &mut syn::Signature) {
        self.filter(&mut signature.inputs, |input| match input {
            syn::FnArg::Receiver(receiver) => Some(&mut receiver.attrs),
            syn::FnArg::Typed(typed) => Some(&mut typed.attrs),
        });
        signature.inputs.iter_mut().for_each(|input| self.visit_fn_arg_mut(input));
    }

    fn visit_block_mut(&mut self, block: &mut syn::Block) {
        block.stmts.retain_mut(|stmt| match stmt {
            Stmt::Local(local) => self.is_enabled(Some(&mut local.attrs)),
            Stmt::Macro(mac) => self.is_enabled(Some(&mut mac.attrs)),
            Stmt::Expr(expr, _) => self.is_enabled(syntax::attributes(leftmost(expr))),
            Stmt::Item(_) => true,
        });
        visit_mut::visit_block_mut(self, block);
    }

    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        match expr {
            Expr::Match(matched) => matched.arms.retain_mut(|arm| self.is_enabled(Some(&mut arm.attrs))),
            Expr::Closure(closure) => self.filter(&mut closure.inputs, pattern_attributes),
            Expr::Struct(literal) => self.filter(&mut literal.fields, |field| Some(&mut field.attrs)),
            Expr::Array(syn::ExprArray { elems: list, .. })
            | Expr::Tuple(syn::ExprTuple { elems: list, .. })
            | Expr::Call(syn::ExprCall { args: list, .. })
            | Expr::MethodCall(syn::ExprMethodCall { args: list, .. }) => self.filter(list, syntax::attributes),
            _ => {}
        }
        visit_mut::visit_expr_mut(self, expr);
    }

    fn visit_pat_struct_mut(&mut self, pat: &mut syn::PatStruct) {
        self.filter(&mut pat.fields, |field| Some(&mut field.attrs));
        visit_mut::visit_pat_struct_mut(self, pat);
    }

    fn visit_item_mut(&mut self, _: &mut syn::Item) {}
}

/// The part of a statement to which syn gives the statement's attributes.
fn leftmost(expr: &mut Expr) -> &mut Expr {
    match expr {
        Expr::Assign(syn::ExprAssign { left, .. })
        | Expr::Binary(syn::ExprBinary { left, .. })
        | Expr::Cast(syn::ExprCast { expr: left, .. }) => leftmost(left),
        _ => expr,
    }
}

macro_rules! attributes_of {
    ($node:expr, $kind:ident: $($variant:ident)*) => {
        match $node {
            $($kind::$variant(inner) => Some(&mut inner.attrs),)*
            _ => None,
        }
    };
}

fn item_attributes(item: &mut Item) -> Option<&mut Vec<Attribute>> {
    attributes_of!(item, Item: Const Enum ExternCrate Fn ForeignMod Impl Macro Mod Static Struct Trait Type Union Use)
}

fn pattern_attributes(pat: &mut Pat) -> Option<&mut Vec<Attribute>> {
    attributes_of!(pat, Pat: Const Ident Lit Macro Or Paren Path Range Reference Slice Struct Tuple TupleStruct Type Wild)
}
