//! Whether an item in a body could give a name in the signature another meaning.

use quote::ToTokens;
use syn::visit::{self, Visit};
use syn::{Block, Item, Type};

use crate::syntax;

/// Whether `ty` might mean something else, if it were written inside `body`.
pub fn may_hide(body: &Block, ty: &Type) -> bool {
    let mut items = Items { ty, hides: false };
    items.visit_block(body);
    items.hides
}

struct Items<'a> {
    ty: &'a Type,
    hides: bool,
}

impl Visit<'_> for Items<'_> {
    fn visit_item(&mut self, item: &Item) {
        let names = match item {
            Item::Use(import) if syntax::has_glob(&import.tree) => return self.hides = true,
            Item::Use(import) => syntax::imported(&import.tree),
            Item::Const(syn::ItemConst { ident, .. })
            | Item::Enum(syn::ItemEnum { ident, .. })
            | Item::Mod(syn::ItemMod { ident, .. })
            | Item::Struct(syn::ItemStruct { ident, .. })
            | Item::Trait(syn::ItemTrait { ident, .. })
            | Item::Type(syn::ItemType { ident, .. })
            | Item::Union(syn::ItemUnion { ident, .. }) => vec![ident],
            _ => return,
        };
        self.hides |= syntax::find_ident(self.ty.to_token_stream(), &|name| names.contains(&name)).is_some();
    }

    fn visit_expr(&mut self, expr: &syn::Expr) {
        if !self.hides {
            visit::visit_expr(self, expr);
        }
    }
}
