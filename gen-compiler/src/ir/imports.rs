//! The imports of a body. A method call is replayed after the body, and must see the same traits there.

use std::collections::HashMap;

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::ItemUse;

/// For each call, the imports of each block around it, outermost first.
#[derive(Default, Clone)]
pub struct Imports(HashMap<String, Vec<Vec<ItemUse>>>);

impl Imports {
    /// Says whether the `imports` agree with those of an earlier call at that place, which a macro may write many times.
    pub fn note(&mut self, method: &Ident, imports: Vec<Vec<ItemUse>>) -> bool {
        let text = |blocks: &[Vec<ItemUse>]| quote!(#({ #(#blocks)* })*).to_string();
        let noted = text(&imports);
        self.0.insert(call_of(method), imports).is_none_or(|earlier| text(&earlier) == noted)
    }

    /// `code`, under the imports that the call of `method` sees.
    pub fn seen_by(&self, method: &Ident, code: TokenStream) -> TokenStream {
        let blocks = self.0.get(&call_of(method)).into_iter().flatten();
        blocks.rfold(code, |code, imports| {
            let imports = imports.iter().map(|ItemUse { leading_colon, tree, .. }| quote!(use #leading_colon #tree;));
            quote!({ #(#[allow(unused_imports, clippy::all, clippy::pedantic)] #imports)* #code })
        })
    }
}

/// The passes move a call, and its name keeps its place.
fn call_of(method: &Ident) -> String {
    format!("{method} {:?}", method.span())
}
