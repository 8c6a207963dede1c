//! Finds the functions of a file that carry `#[generator]`, and its inline generators.

use std::mem;

use gen_compiler::Inline;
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
    /// The macro that it is, if it is no function. Its `tokens` are then the arguments of that.
    pub inline: Option<Inline>,
}

impl Function {
    /// Whether `wanted` is its name, or the last segments of it. The brackets of `<gen_block>` may be left out.
    pub fn is_named(&self, wanted: &str) -> bool {
        let [name, wanted] = [&self.name, wanted].map(|name| name.replace(['<', '>'], ""));
        name.strip_suffix(&wanted).is_some_and(|rest| rest.is_empty() || rest.ends_with("::"))
    }
}

#[derive(Default)]
pub struct Found {
    /// In source order.
    pub functions: Vec<Function>,
    /// The `use` items that import the attribute.
    pub imports: Vec<Span>,
    /// The generators inside macros, which do not exist until rustc expands those.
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
            inline: None,
        });
    }

    /// Adds `name!(tokens)` if it is an inline generator. `end` is its closing bracket.
    fn add_inline(&mut self, name: &Ident, tokens: TokenStream, end: Span, is_in_definition: bool) {
        let Some(inline) = [Inline::Block, Inline::Expression].into_iter().find(|form| name == form.name()) else {
            return;
        };
        if is_in_definition {
            return self.found.in_macros.push(name.span());
        }
        self.found.functions.push(Function {
            name: [self.scopes.as_slice(), &[format!("<{name}>")]].concat().join("::"),
            name_span: name.span(),
            span: name.span().join(end).unwrap_or(end),
            options: TokenStream::new(),
            tokens,
            inline: Some(inline),
        });
    }

    fn scan_macro(&mut self, tokens: TokenStream, is_definition: bool) {
        let tokens: Vec<TokenTree> = tokens.into_iter().collect();
        for (at, token) in tokens.iter().enumerate() {
            let TokenTree::Group(group) = token else { continue };
            match &tokens[..at] {
                [.., TokenTree::Ident(name), TokenTree::Punct(bang)] if bang.as_char() == '!' => {
                    self.add_inline(name, group.stream(), group.span_close(), is_definition);
                }
                [.., TokenTree::Punct(pound)]
                    if pound.as_char() == '#'
                        && syn::parse2(group.stream()).is_ok_and(|meta| self.is_generator(&meta)) =>
                {
                    self.found.in_macros.push(group.span());
                }
                _ => {}
            }
            self.scan_macro(group.stream(), is_definition);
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
        if let Some(last) = call.path.segments.last() {
            self.add_inline(&last.ident, call.tokens.clone(), call.delimiter.span().close(), false);
        }
        self.scan_macro(call.tokens.clone(), call.path.is_ident("macro_rules"));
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
