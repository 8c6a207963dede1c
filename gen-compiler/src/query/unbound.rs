//! A pattern that leaves only parts whose types can be asked about, such as the number in `Repeat(inner, _)`.

use proc_macro2::Ident;
use syn::Pat;

use super::patterns::{self, is_binding, is_by_ref};
use crate::ir::vars::Vars;

/// `pat` without its guard, if it is one constructor whose fields are each bound whole or not at all.
pub fn listing_all_fields<'p>(pat: &'p Pat, vars: &Vars) -> Option<&'p Pat> {
    let pat = if let Pat::Guard(guarded) = pat { &*guarded.pat } else { pat };
    let is_complete =
        matches!(pat, Pat::Tuple(_) | Pat::TupleStruct(_) | Pat::Struct(syn::PatStruct { rest: None, .. }));
    let is_simple = |field: &Pat| match field {
        Pat::Rest(_) | Pat::Macro(_) => false,
        _ if is_binding(field, vars) => !is_by_ref(field) && patterns::children(field).is_empty(),
        _ => patterns::bindings(field, vars).is_empty(),
    };
    (is_complete && patterns::children(pat).into_iter().all(is_simple)).then_some(pat)
}

/// Binds each field of such a pattern to a `name`, which is told whether the field was bound before.
pub fn name_fields(pat: &mut Pat, vars: &Vars, name: &mut dyn FnMut(bool) -> Ident) {
    let mut is_whole = true;
    patterns::rewrite(pat, &mut |part| {
        if !is_whole {
            *part = crate::syntax::binding(name(is_binding(part, vars)));
        }
        std::mem::take(&mut is_whole)
    });
}
