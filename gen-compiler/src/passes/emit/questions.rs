//! The statements that put a body's questions to the type checker.

use std::collections::HashMap;

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::quote;

use crate::ir::Unit;
use crate::ir::checks::Asked;
use crate::syntax;

/// What goes before the body and after it. Each of `keepers` follows the question that it goes by.
pub fn around(unit: &Unit, keepers: &[(&Ident, &Ident)]) -> (Option<TokenStream>, TokenStream) {
    let (rt, Asked { declared_witnesses, declared_questions, .. }) = (&unit.fixed.rt, &unit.asked);
    let (keeping, questions): (Vec<_>, Vec<_>) =
        declared_questions.iter().partition(|question| keepers.iter().any(|(_, keeper)| keeper == question));
    let keeping = keeping.into_iter().map(|question| {
        let others = keepers.iter().filter(|&&(kept_if, keeper)| kept_if == question && keeper != question);
        let others = others.map(|(_, keeper)| keeper);
        quote!(#question #(=> #others)*)
    });
    let questions = (!questions.is_empty()).then(|| quote!(#rt::questions!(#(#questions),*);));
    let keepers = (!keepers.is_empty()).then(|| quote!(#rt::keepers!(#(#keeping),*);));
    let declarations = quote!(#rt::witnesses!(#(#declared_witnesses),*); #questions #keepers);
    ((!unit.asked.is_empty()).then_some(declarations), answers(&unit.asked))
}

/// A part of an answer needs no name if only the next statement uses it.
fn answers(asked: &Asked) -> TokenStream {
    let mut uses = HashMap::<Ident, usize>::new();
    for (_, code) in &asked.answers {
        syntax::names_in(code.clone(), &mut |name, _| *uses.entry(name).or_default() += 1);
    }
    let mut stmts: Vec<(Option<&Ident>, TokenStream)> = Vec::new();
    for (name, code) in &asked.answers {
        let is_only_use = |earlier: &Ident| {
            name.is_none()
                && uses.get(earlier) == Some(&1)
                && syntax::find_ident(code.clone(), &|used| used == earlier).is_some()
        };
        let code = match stmts
            .pop_if(|(earlier, _)| earlier.is_some_and(|earlier| is_inertness(earlier) && is_only_use(earlier)))
        {
            Some((Some(earlier), value)) => substituted(code.clone(), earlier, &value),
            _ => code.clone(),
        };
        stmts.push((name.as_ref(), code));
    }
    stmts.into_iter().map(|(name, code)| name.map_or(quote!(#code;), |name| quote!(let #name = #code;))).collect()
}

/// A replayed call is long, and reads better under its name.
fn is_inertness(name: &Ident) -> bool {
    name.to_string().contains("_is_inert")
}

fn substituted(code: TokenStream, name: &Ident, value: &TokenStream) -> TokenStream {
    let substitute = |token| match token {
        TokenTree::Group(group) => syntax::regrouped(&group, substituted(group.stream(), name, value)).into(),
        TokenTree::Ident(ident) if ident == *name => value.clone(),
        other => other.into(),
    };
    code.into_iter().flat_map::<TokenStream, _>(substitute).collect()
}
