//! The names that a macro in statement position could declare, and that the rest of its block uses.

use proc_macro2::{Ident, Spacing, TokenTree};
use syn::visit::{self, Visit};
use syn::{Expr, Stmt};

use crate::ir::Unit;
use crate::ir::vars::VarId;
use crate::query::macros::{self, MacroKind, Mention};
use crate::syntax;

/// The locals that `call` could shadow. Only a name that it is given whole could be a pattern there.
pub fn locals(call: &Expr, rest: &[Stmt], unit: &Unit) -> Vec<VarId> {
    let (Some(MacroKind::Foreign), Expr::Call(opened), vars) = (macros::kind(call), call, &unit.vars) else {
        return Vec::new();
    };
    let given_whole = |(mention, name)| {
        vars.of_expr(name).filter(|&var| match mention {
            Mention::Likely => macros::fields_given(call, var, vars).iter().any(Vec::is_empty),
            other => other == Mention::Possible,
        })
    };
    let mut given: Vec<VarId> = opened.args.iter().map(Mention::of).filter_map(given_whole).collect();
    let used_later = if given.is_empty() { Vec::new() } else { vars.named_in_statements(rest) };
    given.retain(|var| used_later.contains(var) && vars[*var].spelling != "self");
    given.sort();
    given.dedup();
    given
}

/// The other names that `call` could declare, as in `config!(LIMIT = 3)`.
pub fn items(call: &Expr, rest: &[Stmt], unit: &Unit) -> Vec<Ident> {
    let Some((MacroKind::Foreign, mac)) = macros::opened(call) else { return Vec::new() };
    let tokens: Vec<TokenTree> = mac
        .tokens
        .clone()
        .into_iter()
        .take_while(|token| !matches!(token, TokenTree::Literal(text) if text.to_string().contains('{')))
        .collect();
    let declared_at = |at: usize| {
        let TokenTree::Ident(name) = &tokens[at] else { return None };
        let is_among = |token: &TokenTree, marks: &str| matches!(token, TokenTree::Punct(mark) if marks.contains(mark.as_char()) && mark.spacing() == Spacing::Alone);
        // The check is an import, which can name neither a const parameter nor a local from around an inline generator.
        let is_capitalised = name.to_string().starts_with(char::is_uppercase);
        let is_declared = match (tokens[..at].last(), tokens.get(at + 1)) {
            _ if !is_capitalised && unit.signature.function.is_none() => false,
            (Some(TokenTree::Ident(keyword)), _) if keyword == "fn" || keyword == "struct" => true,
            (Some(before @ TokenTree::Punct(_)), _) if !is_among(before, ",;") => false,
            (_, Some(next)) if is_among(next, ":=") => true,
            (_, next) => !is_capitalised && next.is_none_or(|next| is_among(next, ",")),
        };
        is_declared.then(|| name.clone())
    };
    let mut names: Vec<Ident> = (0..tokens.len()).filter_map(declared_at).collect();
    let mut used = Used(Vec::new());
    rest.iter().filter(|_| !names.is_empty()).for_each(|stmt| used.visit_stmt(stmt));
    names.retain(|name| used.0.contains(name));
    names
}

/// The single words that stand as values or as patterns.
struct Used(Vec<Ident>);

impl Visit<'_> for Used {
    fn visit_expr(&mut self, expr: &Expr) {
        self.0.extend(syntax::as_ident(expr).cloned());
        visit::visit_expr(self, expr);
    }

    fn visit_pat_ident(&mut self, pat: &syn::PatIdent) {
        self.0.push(pat.ident.clone());
        visit::visit_pat_ident(self, pat);
    }

    fn visit_item(&mut self, _: &syn::Item) {}
}
