//! An import in lower case is taken for a module, and a glob is taken to hide no local. rustc confirms both.

use std::collections::BTreeSet;

use proc_macro2::Ident;
use syn::{Block, Item, ItemUse, Stmt, UseTree};

use crate::names::{generated_at, respanned};
use crate::syntax;

/// A `use` that is in scope.
pub struct Import {
    item: ItemUse,
    /// How many names were in scope outside its block.
    outer_names: usize,
    /// The locals among those that its block uses, and that it could hide.
    passed_over: BTreeSet<Ident>,
}

impl Import {
    pub fn new(item: &ItemUse, outer_names: usize) -> Self {
        Self { item: item.clone(), outer_names, passed_over: BTreeSet::new() }
    }

    /// Notes that `name` has been taken for the local at `position` in the scope.
    pub fn pass_over(&mut self, name: &Ident, position: usize) {
        let tree = &self.item.tree;
        if position < self.outer_names
            && name != "self"
            && (syntax::has_glob(tree) || syntax::imported(tree).contains(&name))
        {
            self.passed_over.insert(respanned(name, generated_at(name.span())));
        }
    }

    /// Whether it may give the macro `name` another name.
    pub fn mentions(&self, name: &str) -> bool {
        syntax::find_ident(quote::ToTokens::to_token_stream(&self.item.tree), &|word| word == name).is_some()
    }

    /// The item that fails to compile if it hides one of those locals.
    pub fn check(self, rt: &Ident) -> Option<Stmt> {
        let (tree, root, names) = (&self.item.tree, &self.item.leading_colon, self.passed_over.iter());
        let check = || syn::parse_quote!(const _: () = #rt::hides_no_local!({ use #root #tree; } #(#names)*););
        (!self.passed_over.is_empty()).then(check)
    }
}

/// The imports of `block` that lead to none of the body's `own` names. What the others bring in is added to those.
pub fn reaching_out(block: &Block, own: &mut Vec<Ident>) -> Vec<ItemUse> {
    let import = |stmt: &Stmt| if let Stmt::Item(Item::Use(import)) = stmt { Some(import.clone()) } else { None };
    let mut imports: Vec<ItemUse> = block.stmts.iter().filter_map(import).collect();
    while let Some(at) = imports.iter().position(|import| starts_with_any(&import.tree, own)) {
        own.extend(syntax::imported(&imports.remove(at).tree).into_iter().cloned());
    }
    imports
}

fn starts_with_any(tree: &UseTree, names: &[Ident]) -> bool {
    match tree {
        UseTree::Path(syn::UsePath { ident, .. })
        | UseTree::Name(syn::UseName { ident })
        | UseTree::Rename(syn::UseRename { ident, .. }) => names.contains(ident),
        UseTree::Group(group) => group.items.iter().any(|tree| starts_with_any(tree, names)),
        UseTree::Glob(_) => false,
    }
}
