//! The user's own "unreachable statement" warnings.
//!
//! Generated code often follows a jump, so that lint is allowed in the machine. Each statement of the user's that
//! follows one is reported by a stand-in outside it, which has that statement's place.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use syn::visit::{self, Visit};
use syn::{Block, Expr, Stmt};

use crate::query::macros::{self, MacroKind};

/// `body` has its macros opened.
pub fn warnings(body: &Block) -> TokenStream {
    let mut finder = Finder(TokenStream::new());
    finder.visit_block(body);
    finder.0
}

struct Finder(TokenStream);

impl Visit<'_> for Finder {
    fn visit_block(&mut self, block: &Block) {
        let mut code = block.stmts.iter().filter(|stmt| !matches!(stmt, Stmt::Item(_)));
        let jump = code.find(|stmt| matches!(stmt, Stmt::Expr(expr, _) if macros::diverges(expr) || macros::kind(expr) == Some(MacroKind::Raise)));
        if let (Some(jump), Some(dead)) = (jump, code.next())
            && let Some(jump) = jump.to_token_stream().into_iter().next()
            && let dead = dead.to_token_stream().into_iter().collect::<Vec<_>>()
            && let [first, ..] = dead.as_slice()
            && first.to_string() != "#"
        {
            let (jump, dead) = (quote_spanned!(jump.span()=> return), quote_spanned!(first.span()=> let _: ();));
            self.0.extend(quote!(let _ = || { #jump; #dead };));
        }
        visit::visit_block(self, block);
    }

    fn visit_expr(&mut self, expr: &Expr) {
        if macros::kind(expr) != Some(MacroKind::Inline) {
            visit::visit_expr(self, expr);
        }
    }

    fn visit_item(&mut self, _: &syn::Item) {}
}
