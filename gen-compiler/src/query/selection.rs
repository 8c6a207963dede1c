//! A `select!` whose arms have been taken out. The tree spells it `{ let selected = select!(..); match selected { .. } }`.
//!
//! The name of the opened macro has a mark with the heads of the arms as they were written. Closing the macro drops it.

use proc_macro2::{TokenStream, TokenTree};
use syn::visit::Visit;
use syn::visit_mut::VisitMut;
use syn::{Expr, ExprMacro, Stmt};

use crate::syntax;

const MARK: &str = "__gen_select";

pub struct Selection<'a> {
    pub mac: &'a syn::Macro,
    /// The code that waits for the futures.
    pub wait: &'a Expr,
    /// What stands before each `=>`.
    pub heads: Vec<TokenStream>,
    /// It has an arm for each head, and then one that is never taken.
    pub choice: &'a syn::ExprMatch,
}

/// Marks the opened macro `call`.
pub fn mark(call: &mut Expr, heads: &[TokenStream]) {
    struct Mark<'a>(&'a [TokenStream]);
    impl VisitMut for Mark<'_> {
        fn visit_expr_macro_mut(&mut self, name: &mut ExprMacro) {
            let (mark, heads) = (quote::format_ident!("{MARK}"), self.0);
            name.attrs.push(syn::parse_quote!(#[#mark(#((#heads))*)]));
        }
    }
    Mark(heads).visit_expr_mut(call);
}

impl<'a> Selection<'a> {
    pub fn of(expr: &'a Expr) -> Option<Self> {
        struct Find<'a>(Option<(&'a syn::Macro, TokenStream)>);
        impl<'a> Visit<'a> for Find<'a> {
            fn visit_expr_macro(&mut self, name: &'a ExprMacro) {
                let mark = name
                    .attrs
                    .iter()
                    .filter_map(|attr| attr.meta.require_list().ok())
                    .find(|list| list.path.is_ident(MARK));
                self.0 = mark.map(|mark| (&name.mac, mark.tokens.clone())).or(self.0.take());
            }

            // A whole `select!` may be the value of a `let` of the user's.
            fn visit_block(&mut self, block: &'a syn::Block) {
                if parts(block).is_none() {
                    syn::visit::visit_block(self, block);
                }
            }
        }
        let Expr::Block(syn::ExprBlock { block, .. }) = expr else { return None };
        let ((wait, choice), mut find) = (parts(block)?, Find(None));
        find.visit_expr(wait);
        let (mac, heads) = find.0?;
        let contents = |head| if let TokenTree::Group(head) = head { Some(head.stream()) } else { None };
        Some(Self { mac, wait, heads: heads.into_iter().filter_map(contents).collect(), choice })
    }
}

/// The value and the `match` of `{ let name = value; match .. }`.
fn parts(block: &syn::Block) -> Option<(&Expr, &syn::ExprMatch)> {
    let [Stmt::Local(syn::Local { init: Some(init), .. }), Stmt::Expr(tail, None)] = &block.stmts[..] else {
        return None;
    };
    if let Expr::Match(choice) = syntax::bare(tail) { Some((&init.expr, choice)) } else { None }
}
