//! Turns the resolved tree back into the user's Rust: the variables get their final names, and the macros are closed.

use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, Member, Pat};

use super::naming::FinalNames;
use crate::ir::vars::{Origin, VarId, Vars};
use crate::names::{Fixed, Hygienic, generated_at};
use crate::query::macros::{self, MacroKind};
use crate::syntax::{self, template};

pub struct Respell<'a> {
    pub vars: &'a Vars,
    pub fixed: &'a Fixed,
    pub names: &'a FinalNames,
    /// The variables that are references here, since their loop runs in place.
    pub referenced: &'a [VarId],
    /// Whether the step closure may capture the method's own `self`, for the macros that could turn it into text.
    pub captures_self: bool,
}

impl Respell<'_> {
    /// Respells the variables in generated tokens.
    fn tokens(&mut self, tokens: TokenStream) -> TokenStream {
        let respell = |token| match token {
            TokenTree::Group(group) => syntax::regrouped(&group, self.tokens(group.stream())),
            TokenTree::Ident(mut ident) => {
                self.visit_ident_mut(&mut ident);
                TokenTree::Ident(ident)
            }
            TokenTree::Literal(literal) => {
                macros::respell_captures(&literal, &mut |name, _| self.final_name(name)).into()
            }
            other => other,
        };
        tokens.into_iter().map(respell).collect()
    }

    fn final_name(&self, ident: &Ident) -> Option<Ident> {
        let var = self.vars.of_ident(ident)?;
        let mut name = self.names.get(&var)?.clone();
        // A name that we made up for a pattern is no business of the lints that judge the user's names.
        let is_made_up = matches!(self.vars[var].origin, Origin::Matched(_)) && name != self.vars[var].spelling;
        name.set_span(match (is_made_up, self.vars[var].in_foreign_macro) {
            (true, _) => generated_at(ident.span()),
            (_, true) => name.span().located_at(ident.span()),
            _ => ident.span(),
        });
        Some(name)
    }

    /// The new name of `written`, if it stands for one of `named` and that has been renamed.
    fn renamed(&self, written: &Ident, named: &[VarId]) -> Option<Ident> {
        let var = named.iter().find(|&&var| Hygienic::of(&self.vars[var].spelling) == Hygienic::of(written))?;
        self.final_name(&var.at(written.span()))
    }

    /// The one assignment to a variable that has a guarded slot.
    fn fill_slot(&mut self, var: VarId, mut value: Expr) -> Expr {
        self.visit_expr_mut(&mut value);
        let (Fixed { rt, slots, .. }, name, guard) = (self.fixed, &self.names[&var], &self.vars[var].guard);
        let slot = self.vars[var].slot.map(syn::Index::from);
        template!({ { #guard = #rt::SlotGuard(&mut #slots.#slot); #name = #guard.0.insert(__0); } }, value)
    }

    fn close(&mut self, kind: MacroKind, expr: &mut Expr) {
        let (Some((_, mac)), Expr::Call(call)) = (macros::opened(expr), &*expr) else { return };
        let written =
            call.args.iter().filter(|argument| kind != MacroKind::Foreign || !matches!(argument, Expr::Paren(_)));
        let mut named: Vec<VarId> = written.flat_map(|argument| self.vars.named_in(argument)).collect();
        named.retain(|var| {
            let (old, new) = (&self.vars[*var].spelling, &self.names[var]);
            let sees_real_self = self.captures_self && kind == MacroKind::Foreign && old == "self";
            !sees_real_self
                && (old != new || self.vars[*var].in_foreign_macro && Hygienic::of(old) != Hygienic::of(new))
        });
        let (mut mac, attrs) = (mac.clone(), call.attrs.clone());
        let mut arguments = crate::query::point::take_operands(expr);
        if !matches!(kind, MacroKind::Foreign | MacroKind::Inline) {
            arguments.iter_mut().for_each(|argument| self.visit_expr_mut(argument));
        }
        mac.tokens = match (kind, arguments.first()) {
            (MacroKind::Foreign | MacroKind::Inline, _) if !named.is_empty() => {
                macros::respell(mac.tokens, &mut |written, _| self.renamed(written, &named))
            }
            (MacroKind::Foreign | MacroKind::Inline | MacroKind::Constant, _) => mac.tokens,
            (MacroKind::Matches, Some(Expr::Match(test)))
                if test.arms.iter().all(|arm| matches!(*arm.body, Expr::Lit(_))) =>
            {
                let (scrutinee, pat) = (&test.expr, test.arms.first().map(|arm| &arm.pat));
                quote!(#scrutinee, #pat)
            }
            (MacroKind::Matches, _) => return *expr = arguments.pop().unwrap_or_else(syntax::unit),
            _ => self.fill(mac.tokens, &arguments, &named),
        };
        *expr = Expr::Macro(syn::ExprMacro { attrs, mac });
    }

    fn fill(&self, skeleton: TokenStream, arguments: &[Expr], renamed: &[VarId]) -> TokenStream {
        let mut remaining = arguments.iter();
        // An assertion with no message is `_ [test]`. Other brackets are the user's, as in `concat![..]`.
        let quotes_test = skeleton.clone().into_iter().count() == 2;
        let fill = |token: TokenTree| match token {
            hole if macros::is_hole(&hole) => remaining.next().into_token_stream(),
            TokenTree::Group(test) if quotes_test && test.delimiter() == Delimiter::Bracket => {
                let (written, is_unchanged) =
                    (test.stream(), test.stream().to_string() == arguments[0].to_token_stream().to_string());
                if is_unchanged { quote!() } else { quote!(, "assertion failed: {}", ::core::stringify!(#written)) }
            }
            TokenTree::Ident(_) | TokenTree::Punct(_) => token.into(),
            string if renamed.is_empty() => string.into(),
            string => macros::respell(string.into(), &mut |written, _| self.renamed(written, renamed)),
        };
        skeleton.into_iter().flat_map(fill).collect()
    }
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
        let is_reference = |var: VarId| self.referenced.contains(&var) || self.vars[var].guard.is_some();
        match expr {
            Expr::Verbatim(tokens) => *tokens = self.tokens(std::mem::take(tokens)),
            Expr::Path(path)
                if path.path.get_ident().and_then(|name| self.vars.of_ident(name)).is_some_and(is_reference) =>
            {
                let op = syn::UnOp::Deref(syn::Token![*](generated_at(syn::spanned::Spanned::span(path))));
                self.visit_expr_path_mut(path);
                *expr = Expr::Unary(syn::ExprUnary { attrs: Vec::new(), op, expr: Box::new(syntax::take(expr)) });
            }
            Expr::Assign(assign) => match self.vars.of_expr(&assign.left).filter(|&var| self.vars[var].guard.is_some())
            {
                Some(var) => *expr = self.fill_slot(var, syntax::take(&mut assign.right)),
                None => self.visit_expr_assign_mut(assign),
            },
            _ => visit_mut::visit_expr_mut(self, expr),
        }
    }

    fn visit_macro_mut(&mut self, mac: &mut syn::Macro) {
        mac.tokens = self.tokens(std::mem::take(&mut mac.tokens));
    }

    fn visit_item_mut(&mut self, item: &mut syn::Item) {
        if let syn::Item::Macro(definition) = item {
            self.visit_macro_mut(&mut definition.mac);
        }
    }

    fn visit_pat_ident_mut(&mut self, pat: &mut syn::PatIdent) {
        if self
            .vars
            .of_ident(&pat.ident)
            .is_some_and(|var| self.vars[var].forced_mut && self.vars[var].origin == Origin::Temporary)
        {
            pat.mutability.get_or_insert_default();
        }
        visit_mut::visit_pat_ident_mut(self, pat);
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
