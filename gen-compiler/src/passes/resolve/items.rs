//! The items in a body, which may give a familiar name another meaning.

use std::collections::HashSet;

use proc_macro2::{Ident, TokenTree};
use syn::ext::IdentExt;
use syn::visit::{self, Visit};
use syn::{Block, ForeignItem, Item, ItemUse, TraitItem, UseTree};

use crate::ir::Unit;
use crate::syntax;

/// Notes what the items anywhere in `body` declare, and gives the names among those that mean nothing outside it.
pub fn survey(body: &Block, unit: &mut Unit) -> Vec<Ident> {
    let mut items = Items::default();
    items.visit_block(body);
    let is_outer = |import: &ItemUse| !matches!(&import.tree, UseTree::Path(root) if items.names.contains(&root.ident));
    unit.outer_globs = items.globs.iter().filter(|import| is_outer(import)).cloned().collect();
    // A function hides the generator's name only in its own block, which resolution finds out for each call.
    let namesake = items.functions.iter().find(|name| Some(*name) == unit.signature.function.as_ref());
    let is_only_functions = |name: &Ident| {
        let count = |names: &[Ident]| names.iter().filter(|other| *other == name).count();
        Some(name) == namesake && count(&items.names) == count(&items.functions)
    };
    unit.vars.declared =
        items.names.iter().filter(|name| !is_only_functions(name)).map(|name| name.unraw().to_string()).collect();
    // A module may pass on any trait.
    unit.vars.own_methods = if items.has_exports { items.called } else { items.methods };
    items.own
}

#[derive(Default)]
struct Items {
    names: Vec<Ident>,
    /// Those of the functions that stand in a block.
    functions: Vec<Ident>,
    globs: Vec<ItemUse>,
    /// Those that a path in a `use` could start with.
    own: Vec<Ident>,
    /// The methods that its traits declare, and those that it calls.
    methods: HashSet<Ident>,
    called: HashSet<Ident>,
    has_exports: bool,
}

impl Visit<'_> for Items {
    fn visit_expr_method_call(&mut self, call: &syn::ExprMethodCall) {
        self.called.insert(call.method.clone());
        visit::visit_expr_method_call(self, call);
    }

    fn visit_item(&mut self, item: &Item) {
        self.names.extend(value_names(item).into_iter().cloned());
        self.has_exports |= matches!(item, Item::Use(import) if !matches!(import.vis, syn::Visibility::Inherited));
        self.own.extend(declared_name(item).cloned());
        match item {
            Item::Enum(item) => {
                self.names.extend(item.variants.iter().map(|variant| &variant.ident).chain([&item.ident]).cloned());
            }
            Item::Type(syn::ItemType { ident, .. })
            | Item::Struct(syn::ItemStruct { ident, .. })
            | Item::Union(syn::ItemUnion { ident, .. }) => self.names.push(ident.clone()),
            Item::Trait(declared) => {
                let name =
                    |item: &TraitItem| if let TraitItem::Fn(it) = item { Some(it.sig.ident.clone()) } else { None };
                self.methods.extend(declared.items.iter().filter_map(name));
            }
            Item::Fn(function) => self.functions.push(function.sig.ident.clone()),
            Item::Mod(module) => {
                self.names.push(module.ident.clone());
                let (outer_globs, outer_functions) = (self.globs.len(), self.functions.len());
                visit::visit_item_mod(self, module);
                self.globs.truncate(outer_globs);
                self.functions.truncate(outer_functions);
            }
            Item::Use(import) if syntax::has_glob(&import.tree) => self.globs.push(import.clone()),
            _ => {}
        }
    }
}

/// The names that an item gives to values.
pub fn value_names(item: &Item) -> Vec<&Ident> {
    match item {
        Item::Fn(function) => vec![&function.sig.ident],
        Item::Const(syn::ItemConst { ident, .. }) | Item::Static(syn::ItemStatic { ident, .. }) => vec![ident],
        Item::Struct(item) if !matches!(item.fields, syn::Fields::Named(_)) => vec![&item.ident],
        Item::Use(import) => syntax::imported(&import.tree),
        Item::ForeignMod(block) => block.items.iter().filter_map(foreign_name).collect(),
        _ => Vec::new(),
    }
}

/// The names that a `thread_local!` or a `lazy_static!` declares.
pub fn statics(call: &syn::Macro) -> Vec<Ident> {
    let tokens: Vec<TokenTree> = call.tokens.clone().into_iter().collect();
    let declared = |pair: &[TokenTree]| match pair {
        [TokenTree::Ident(word), TokenTree::Ident(name)] if word == "static" || word == "ref" => Some(name.clone()),
        _ => None,
    };
    tokens.windows(2).filter_map(declared).collect()
}

fn foreign_name(item: &ForeignItem) -> Option<&Ident> {
    match item {
        ForeignItem::Fn(function) => Some(&function.sig.ident),
        ForeignItem::Static(variable) => Some(&variable.ident),
        _ => None,
    }
}

fn declared_name(item: &Item) -> Option<&Ident> {
    match item {
        Item::Enum(syn::ItemEnum { ident, .. })
        | Item::Mod(syn::ItemMod { ident, .. })
        | Item::Struct(syn::ItemStruct { ident, .. })
        | Item::Trait(syn::ItemTrait { ident, .. })
        | Item::Type(syn::ItemType { ident, .. })
        | Item::Union(syn::ItemUnion { ident, .. }) => Some(ident),
        Item::ExternCrate(other) => Some(other.rename.as_ref().map_or(&other.ident, |(_, name)| name)),
        Item::Macro(definition) => definition.ident.as_ref(),
        Item::Use(_) => None,
        other => value_names(other).pop(),
    }
}
