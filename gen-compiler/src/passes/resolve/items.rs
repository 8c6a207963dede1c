//! The items in a body, which may give a familiar name another meaning.

use proc_macro2::Ident;
use syn::visit::{self, Visit};
use syn::{Block, Item, ItemUse, UseTree};

use crate::ir::Unit;
use crate::syntax;

/// Notes what the items anywhere in `body` declare.
pub fn survey(body: &Block, unit: &mut Unit) {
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
    unit.vars.declared = items.names.iter().filter(|name| !is_only_functions(name)).map(Ident::to_string).collect();
}

#[derive(Default)]
struct Items {
    names: Vec<Ident>,
    /// Those of the functions that stand in a block.
    functions: Vec<Ident>,
    globs: Vec<ItemUse>,
}

impl Visit<'_> for Items {
    fn visit_item(&mut self, item: &Item) {
        self.names.extend(value_names(item).into_iter().cloned());
        match item {
            Item::Enum(item) => {
                self.names.extend(item.variants.iter().map(|variant| &variant.ident).chain([&item.ident]).cloned());
            }
            Item::Type(syn::ItemType { ident, .. })
            | Item::Struct(syn::ItemStruct { ident, .. })
            | Item::Union(syn::ItemUnion { ident, .. }) => self.names.push(ident.clone()),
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
        _ => Vec::new(),
    }
}
