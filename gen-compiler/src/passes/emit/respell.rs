//! Turns the resolved tree back into the user's Rust: the variables get their final names, and the macros are closed.

use std::collections::HashMap;

use proc_macro2::{Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, Member, Pat};

use super::naming::{FinalNames, is_same};
use super::rename::{self, Renamed};
use super::{confirm, places, quoting};
use crate::ir::Unit;
use crate::ir::checks::Names;
use crate::ir::vars::{Origin, VarId};
use crate::names::generated_at;
use crate::query::macros::{self, MacroKind};
use crate::query::{patterns, point};
use crate::syntax::{self, template};

pub struct Respell<'a> {
    unit: &'a Unit,
    names: &'a FinalNames,
    /// The variables that are references here, since their values are in the frame.
    pub in_frame: HashMap<VarId, &'a Ident>,
    /// The macros that were taken for std's, and whose arguments are no longer as they were written.
    pub rewritten_macros: Names<syn::Path>,
    /// The generated names in patterns that may fail, where a constant of that name would be matched instead.
    pub tested_bindings: Names,
    /// The labels of the blocks that give a variable its value.
    pub value_labels: Vec<syn::Lifetime>,
    has_needless_parentheses: bool,
}

impl<'a> Respell<'a> {
    pub fn new(unit: &'a Unit, names: &'a FinalNames) -> Self {
        Self {
            unit,
            names,
            in_frame: HashMap::new(),
            rewritten_macros: Names::default(),
            tested_bindings: Names::default(),
            value_labels: Vec::new(),
            has_needless_parentheses: false,
        }
    }

    /// The lint that its work would mislead, if any.
    pub fn misled_lint(&self) -> Option<TokenStream> {
        self.has_needless_parentheses.then(|| quote!(unused_parens))
    }

    /// Respells the variables in generated tokens.
    fn tokens(&mut self, tokens: TokenStream) -> TokenStream {
        let respell = |token| match token {
            TokenTree::Group(group) => syntax::regrouped(&group, self.tokens(group.stream())).into(),
            TokenTree::Ident(ident) if self.unit.vars.of_ident(&ident).is_some() => {
                let mut variable = syntax::path(ident);
                self.visit_expr_mut(&mut variable);
                variable.into_token_stream()
            }
            other => other.into(),
        };
        tokens.into_iter().flat_map::<TokenStream, _>(respell).collect()
    }

    fn final_name(&self, ident: &Ident) -> Option<Ident> {
        let mut name = self.name_of(self.unit.vars.of_ident(ident)?).clone();
        name.set_span(name.span().located_at(ident.span()));
        Some(name)
    }

    fn name_of(&self, var: VarId) -> &'a Ident {
        self.in_frame.get(&var).copied().unwrap_or(&self.names[&var])
    }

    /// Those of `named` that do not have the names that the user gave them.
    fn renamed(&self, named: impl IntoIterator<Item = VarId>) -> Vec<Renamed<'a>> {
        let written = named.into_iter().filter(|&var| self.unit.vars[var].origin != Origin::Temporary);
        let both = written.map(|var| Renamed { written: &self.unit.vars[var].spelling, now: self.name_of(var) });
        both.filter(|Renamed { written, now }| !is_same(written, now)).collect()
    }

    /// The variables that the tokens of `call` can name. The definition of a macro may name one that is shadowed here.
    fn visible_in(&self, call: &Expr) -> Vec<VarId> {
        let vars = &self.unit.vars;
        let (named, own) = (vars.named_in(call), patterns::declared_in(call, vars));
        let shadows = |later: &VarId, var: VarId| {
            *later > var
                && !own.contains(later)
                && vars[*later].origin != Origin::Temporary
                && is_same(&vars[*later].spelling, &vars[var].spelling)
        };
        named.iter().copied().filter(|&var| !named.iter().any(|later| shadows(later, var))).collect()
    }

    fn close(&mut self, kind: MacroKind, expr: &mut Expr) {
        let (Some((_, mac)), Expr::Call(call)) = (macros::opened(expr), &*expr) else { return };
        let (mut mac, attrs, std_path) = (mac.clone(), call.attrs.clone(), macros::std_path(expr).cloned());
        let renamed = self.renamed(self.visible_in(expr));
        let mut arguments = point::take_operands(expr);
        if matches!(kind, MacroKind::Foreign | MacroKind::Inline) {
            mac.tokens = rename::in_tokens(mac.tokens, &renamed);
            if let (MacroKind::Inline, [first, _]) = (kind, &mut arguments[..]) {
                self.visit_expr_mut(first);
                mac.tokens = macros::with_first_iterable(mac.tokens, first);
            }
            return *expr = Expr::Macro(syn::ExprMacro { attrs, mac });
        }
        let is_respelled = renamed.iter().any(|name| name.written != name.now);
        if let Some(name) = std_path.as_ref().filter(|_| is_respelled || self.has_rewritten(&arguments)) {
            self.rewritten_macros.add(name);
        }
        arguments.iter_mut().for_each(|argument| self.visit_expr_mut(argument));
        if let Some(quoted) = quoting::as_written(kind, &mut mac, &arguments, !renamed.is_empty(), &self.unit.fixed.rt)
        {
            let is_replaced = !matches!(quoted, Expr::Macro(_));
            std_path.iter().filter(|_| is_replaced).for_each(|name| self.rewritten_macros.add(name));
            *expr = quoted;
            return syntax::attributes(expr).into_iter().for_each(|own| own.clone_from(&attrs));
        }
        mac.tokens = match (kind, arguments.first()) {
            (MacroKind::Constant, _) => mac.tokens,
            (MacroKind::Matches, Some(Expr::Match(test)))
                if test.arms.iter().all(|arm| matches!(*arm.body, Expr::Lit(_))) =>
            {
                let (scrutinee, pat) = (&test.expr, test.arms.first().map(|arm| &arm.pat));
                quote!(#scrutinee, #pat)
            }
            (MacroKind::Matches, _) => return *expr = arguments.pop().unwrap_or_else(syntax::unit),
            _ if kind.is_std() => fill(rename::in_format_string(mac.tokens, &renamed), &arguments, kind),
            _ => fill(self.tokens(mac.tokens), &arguments, kind),
        };
        *expr = Expr::Macro(syn::ExprMacro { attrs, mac });
        if kind == MacroKind::Panic {
            let rt = &self.unit.fixed.rt;
            *expr = Expr::Verbatim(quote!(#rt::diverging!(#expr)));
        }
    }

    fn note_tested(&mut self, pat: &Pat) {
        for var in patterns::bindings(pat, &self.unit.vars) {
            if self.unit.vars[var].origin != Origin::User {
                self.tested_bindings.add(&self.names[&var]);
            }
        }
    }

    /// Whether a pass has put a variable of its own among `arguments`, or they use one through a reference.
    fn has_rewritten(&self, arguments: &[Expr]) -> bool {
        let vars = &self.unit.vars;
        let mut named = arguments.iter().flat_map(|argument| vars.named_in(argument));
        named.any(|var| self.in_frame.contains_key(&var) || vars[var].origin == Origin::Temporary)
    }
}

/// Puts the arguments in the holes of a skeleton.
fn fill(skeleton: TokenStream, arguments: &[Expr], kind: MacroKind) -> TokenStream {
    fn fill_from(skeleton: TokenStream, rest: &mut std::slice::Iter<'_, Expr>, is_generated: bool) -> TokenStream {
        let fill = |token: TokenTree| match token {
            hole if macros::is_hole(&hole) => rest.next().map_or_else(|| hole.into(), ToTokens::to_token_stream),
            TokenTree::Group(group) if is_generated => {
                syntax::regrouped(&group, fill_from(group.stream(), rest, true)).into()
            }
            other => other.into(),
        };
        skeleton.into_iter().flat_map::<TokenStream, _>(fill).collect()
    }
    fill_from(skeleton, &mut arguments.iter(), !kind.is_std())
}

impl VisitMut for Respell<'_> {
    fn visit_ident_mut(&mut self, ident: &mut Ident) {
        if let Some(name) = self.final_name(ident) {
            *ident = name;
        }
    }

    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        if let Some(kind) = macros::kind(expr) {
            return self.close(kind, expr);
        }
        let is_reference = matches!(expr, Expr::Path(_))
            && self.unit.vars.of_expr(expr).is_some_and(|var| self.in_frame.contains_key(&var));
        visit_mut::visit_expr_mut(self, expr);
        self.has_needless_parentheses |= places::keep_users_place(expr);
        if is_reference {
            let span = generated_at(syntax::first_span(expr));
            *expr = syn::parse_quote_spanned!(span=> (*#expr));
        }
    }

    fn visit_arm_mut(&mut self, arm: &mut syn::Arm) {
        self.note_tested(&arm.pat);
        visit_mut::visit_arm_mut(self, arm);
    }

    fn visit_local_mut(&mut self, local: &mut syn::Local) {
        if local.init.as_ref().is_some_and(|init| init.diverge.is_some()) {
            self.note_tested(&local.pat);
        }
        visit_mut::visit_local_mut(self, local);
    }

    fn visit_expr_break_mut(&mut self, jump: &mut syn::ExprBreak) {
        visit_mut::visit_expr_break_mut(self, jump);
        // A block or a call would be held to the type of the values before it, which a tuple's field is not.
        if let (Some(label), Some(value)) = (&jump.label, &mut jump.expr)
            && self.value_labels.contains(label)
            && !matches!(**value, Expr::Lit(_) | Expr::Path(_) | Expr::Reference(_))
        {
            **value = template!({ (__0,).0 }, syntax::take(value));
        }
    }

    fn visit_macro_mut(&mut self, mac: &mut syn::Macro) {
        mac.tokens = self.tokens(std::mem::take(&mut mac.tokens));
    }

    fn visit_item_mut(&mut self, item: &mut syn::Item) {
        match item {
            syn::Item::Macro(syn::ItemMacro { ident: Some(_), mac, .. }) => {
                let named = macros::take_variables(mac);
                let renamed = self.renamed(named.iter().filter_map(|name| self.unit.vars.of_ident(name)));
                mac.tokens = rename::in_tokens(std::mem::take(&mut mac.tokens), &renamed);
            }
            // It was taken to declare items and to run no code, which a constant could not.
            syn::Item::Macro(call) => {
                let mac = &call.mac;
                let attrs = call.attrs.iter().filter(|attr| !attr.path().is_ident("doc"));
                *item = syn::Item::Verbatim(quote!(#call #(#attrs)* #[allow(unused)] const _: () = { #mac; };));
            }
            // A name may mean something else in the scope of this one.
            _ if confirm::may_hide_a_name(item, self.unit) => {
                let checks =
                    confirm::names(self.unit, &Names::default()).map(|checks| quote!(const _: () = { #checks };));
                *item = syn::Item::Verbatim(quote!(#item #checks));
            }
            _ => {}
        }
    }

    fn visit_field_value_mut(&mut self, field: &mut syn::FieldValue) {
        self.visit_expr_mut(&mut field.expr);
        if matches!(&field.member, Member::Named(name) if syntax::as_ident(&field.expr) == Some(name)) {
            // Shorthand is printed from the member, so that must resolve as the value did.
            field.member = syntax::as_ident(&field.expr).cloned().map_or_else(|| field.member.clone(), Member::Named);
            field.colon_token = None;
        }
    }

    fn visit_field_pat_mut(&mut self, field: &mut syn::FieldPat) {
        self.visit_pat_mut(&mut field.pat);
        if matches!((&field.member, &*field.pat), (Member::Named(name), Pat::Ident(pat)) if *name == pat.ident && pat.subpat.is_none())
        {
            field.colon_token = None;
        }
    }

    fn visit_type_mut(&mut self, _: &mut syn::Type) {}
}
