//! A block's items are visible in all of it, and must stay so when a pass cuts it in pieces.

use proc_macro2::Ident;
use quote::quote;
use syn::visit::{self, Visit};
use syn::{Expr, Item, Stmt};

use super::macros::{self, MacroKind};
use crate::ir::Unit;
use crate::names::{generated_at, respanned};
use crate::syntax;

/// Takes the items out of `stmts`, to stand before them.
///
/// A macro is visible only after its definition, which stays. So an item takes along a copy of each that it follows.
/// If earlier code could call that copy, rustc confirms that it hides no other macro.
pub fn take(stmts: &mut Vec<Stmt>, rt: &Ident) -> Vec<Stmt> {
    let is_whole_blocks = |stmt: &Stmt| matches!(stmt, Stmt::Item(_)) && syntax::defined_macro(stmt).is_none();
    let last_item = stmts.iter().rposition(is_whole_blocks);
    let (mut items, has_tail) = (Vec::new(), matches!(stmts.last(), Some(Stmt::Expr(_, None))));
    for (index, stmt) in std::mem::take(stmts).into_iter().enumerate() {
        match stmt {
            item if is_whole_blocks(&item) => items.push(item),
            Stmt::Item(Item::Macro(mut definition)) if Some(index) < last_item => {
                for name in definition.ident.iter().filter(|name| may_call(stmts, name)) {
                    let name = respanned(name, generated_at(name.span()));
                    items.push(syn::parse_quote!(const _: () = #rt::is_new_macro!(#name);));
                }
                let allow: syn::Attribute = syn::parse_quote!(#[allow(unused_macros)]);
                items
                    .push(Stmt::Item(Item::Macro(syn::ItemMacro { attrs: vec![allow.clone()], ..definition.clone() })));
                definition.attrs.push(allow);
                stmts.push(Stmt::Item(Item::Macro(definition)));
            }
            code => stmts.push(code),
        }
    }
    // What stood before a last item must not become the tail.
    if let (Some(Stmt::Expr(_, semicolon)), false) = (stmts.last_mut(), has_tail) {
        semicolon.get_or_insert_default();
    }
    items
}

/// Whether `code` may call a macro of this name, as any macro that we cannot see into may.
pub fn may_call(code: &[Stmt], name: &Ident) -> bool {
    struct Search<'a>(&'a Ident, bool);
    impl Visit<'_> for Search<'_> {
        fn visit_macro(&mut self, mac: &syn::Macro) {
            let is_unknown = MacroKind::named(&mac.path) == MacroKind::Foreign || mac.tokens.to_string().contains('!');
            self.1 |= is_unknown || mac.path.is_ident(self.0);
        }

        fn visit_item_macro(&mut self, item: &syn::ItemMacro) {
            if item.ident.is_none() {
                visit::visit_item_macro(self, item);
            }
        }
    }
    let mut search = Search(name, false);
    code.iter().for_each(|stmt| search.visit_stmt(stmt));
    search.1
}

/// Code that never runs, and fails to compile if the foreign macro `call` declares a named item as a statement. It names
/// no remedy, since rustc would then show that for any other error in the macro too.
pub fn declares_none(call: &Expr, unit: &mut Unit) -> Expr {
    unit.has_dead_ends = true;
    let given = macros::given_whole(call, macros::Mention::Likely, &unit.vars);
    let given = given.into_iter().map(|var| unit.vars.ident(var));
    macros::types_only(&unit.fixed.rt, "declares_no_item", quote!({ _; } #(#given)*), vec![call.clone()])
}
