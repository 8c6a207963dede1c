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
    unit.vars.declared = items.names.iter().map(Ident::to_string).collect();
}

#[derive(Default)]
struct Items {
    names: Vec<Ident>,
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
            Item::Mod(module) => {
                self.names.push(module.ident.clone());
                let outer_globs = self.globs.len();
                visit::visit_item_mod(self, module);
                self.globs.truncate(outer_globs);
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
