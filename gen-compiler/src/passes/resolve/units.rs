//! Tells a unit struct in an irrefutable pattern from a variable with a capital, by whether the body reads the name.

use std::collections::HashSet;

use syn::Block;
use syn::visit::{self, Visit};

use crate::syntax;

/// The names that `body` uses as values, or gives to macros.
pub fn names_read(body: &Block) -> HashSet<String> {
    let mut read = Read(HashSet::new());
    read.visit_block(body);
    read.0
}

struct Read(HashSet<String>);

impl Visit<'_> for Read {
    fn visit_expr_path(&mut self, path: &syn::ExprPath) {
        self.0.extend(path.path.get_ident().map(ToString::to_string));
    }

    fn visit_macro(&mut self, mac: &syn::Macro) {
        syntax::names_in(mac.tokens.clone(), &mut |name, _| _ = self.0.insert(name.to_string()));
        visit::visit_macro(self, mac);
    }
}
