//! Finds the functions of a file that carry `#[generator]`.

use std::mem;

use proc_macro2::{Span, TokenStream, TokenTree};
use quote::ToTokens;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Attribute, Ident, Meta};

const ATTRIBUTE: &str = "generator";

/// A generator as it was written.
pub struct Function {
    /// Its name, after those of the modules, types and functions around it.
    pub name: String,
    pub name_span: Span,
    /// All of it, attributes included.
    pub span: Span,
    /// What is inside `#[generator(..)]`.
    pub options: TokenStream,
    /// The rest of it.
    pub tokens: TokenStream,
}

impl Function {
    /// Whether `wanted` is its name, or the last segments of it.
    pub fn is_named(&self, wanted: &str) -> bool {
        self.name.strip_suffix(wanted).is_some_and(|rest| rest.is_empty() || rest.ends_with("::"))
    }
}

#[derive(Default)]
pub struct Found {
    /// In source order.
    pub functions: Vec<Function>,
    /// The `use` items that import the attribute.
    pub imports: Vec<Span>,
    /// The attributes inside macros, whose functions do not exist until rustc expands those.
    pub in_macros: Vec<Span>,
}

pub fn generators_in(file: &syn::File) -> Found {
    let mut imports = Imports { names: vec![ATTRIBUTE.to_owned()], items: Vec::new(), is_in_item: false };
    imports.visit_file(file);
    let found = Found { imports: imports.items, ..Found::default() };
    let mut finder = Finder { attribute_names: imports.names, scopes: Vec::new(), found };
    finder.visit_file(file);
    finder.found
}

struct Imports {
    names: Vec<String>,
    items: Vec<Span>,
    is_in_item: bool,
}

impl Visit<'_> for Imports {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        visit::visit_item_use(self, item);
        if mem::take(&mut self.is_in_item) {
            self.items.push(item.span());
        }
    }

    fn visit_use_name(&mut self, name: &syn::UseName) {
        self.is_in_item |= name.ident == ATTRIBUTE;
    }

    fn visit_use_rename(&mut self, rename: &syn::UseRename) {
        if rename.ident == ATTRIBUTE {
            self.is_in_item = true;
            self.names.push(rename.rename.to_string());
        }
    }
}

struct Finder {
    attribute_names: Vec<String>,
    scopes: Vec<String>,
    found: Found,
}

impl Finder {
    fn is_generator(&self, meta: &Meta) -> bool {
        meta.path().segments.last().is_some_and(|last| self.attribute_names.iter().any(|name| last.ident == name))
    }

    fn within(&mut self, name: &dyn ToString, visit: impl FnOnce(&mut Self)) {
        self.scopes.push(name.to_string());
        visit(self);
        self.scopes.pop();
    }

    fn function(&mut self, item: &dyn ToTokens, attributes: &[Attribute], name: &Ident, body: &syn::Block) {
        self.within(name, |finder| {
            if attributes.iter().any(|attribute| finder.is_generator(&attribute.meta)) {
                finder.add(item.to_token_stream(), name);
            }
            finder.visit_block(body);
        });
    }

    fn add(&mut self, item: TokenStream, name: &Ident) {
        let span = item.span();
        let mut function: syn::ImplItemFn = syn::parse2(item).expect("any function with a body is a valid method");
        let marks: Vec<_> = function.attrs.extract_if(.., |attribute| self.is_generator(&attribute.meta)).collect();
        self.found.functions.push(Function {
            name: self.scopes.join("::"),
            name_span: name.span(),
            span,
            options: marks
                .iter()
                .filter_map(|mark| mark.meta.require_list().ok())
                .map(|list| list.tokens.clone())
                .collect(),
            tokens: function.into_token_stream(),
        });
    }

    fn scan_macro(&mut self, tokens: TokenStream) {
        let mut is_after_pound = false;
        for token in tokens {
            if let TokenTree::Group(group) = &token {
                if is_after_pound && syn::parse2(group.stream()).is_ok_and(|meta| self.is_generator(&meta)) {
                    self.found.in_macros.push(group.span());
                }
                self.scan_macro(group.stream());
            }
            is_after_pound = matches!(token, TokenTree::Punct(punct) if punct.as_char() == '#');
        }
    }
}

impl Visit<'_> for Finder {
    fn visit_item_mod(&mut self, item: &syn::ItemMod) {
        self.within(&item.ident, |finder| visit::visit_item_mod(finder, item));
    }

    fn visit_item_trait(&mut self, item: &syn::ItemTrait) {
        self.within(&item.ident, |finder| visit::visit_item_trait(finder, item));
    }

    fn visit_item_impl(&mut self, item: &syn::ItemImpl) {
        self.within(&type_name(&item.self_ty), |finder| visit::visit_item_impl(finder, item));
    }

    fn visit_item_fn(&mut self, item: &syn::ItemFn) {
        self.function(item, &item.attrs, &item.sig.ident, &item.block);
    }

    fn visit_impl_item_fn(&mut self, item: &syn::ImplItemFn) {
        self.function(item, &item.attrs, &item.sig.ident, &item.block);
    }

    fn visit_trait_item_fn(&mut self, item: &syn::TraitItemFn) {
        if let Some(body) = &item.default {
            self.function(item, &item.attrs, &item.sig.ident, body);
        }
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.scan_macro(call.tokens.clone());
    }
}

/// The name of a type, without its path, its arguments or a reference.
fn type_name(ty: &syn::Type) -> String {
    match ty {
        syn::Type::Path(ty) => ty.path.segments.last().map(|last| last.ident.to_string()).unwrap_or_default(),
        syn::Type::Reference(reference) => type_name(&reference.elem),
        _ => ty.span().source_text().unwrap_or_default(),
    }
}
