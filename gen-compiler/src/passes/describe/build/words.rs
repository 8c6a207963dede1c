//! Turns desugared code that is not taken apart back into the user's words.
//!
//! The table shows it as it was written, with a gap for each temporary. The explanation names the temporaries, and
//! writes out each jump that leaves the statement.

use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, Label, Member, Pat, Stmt};

use super::super::forms::{self, Jump, Parts};
use super::super::{layout, print};
use super::jumps::{carried, filled, is_jump};
use super::{Builder, control};
use crate::ir::marks::{Role, Way};
use crate::ir::outline::Piece;
use crate::ir::vars::{Origin, VarId};
use crate::query::macros::{self, MacroKind};
use crate::query::point::{Point, PointKind};
use crate::query::selection::Selection;
use crate::syntax;

impl Builder<'_> {
    /// `expr` for the table.
    pub(super) fn written(&mut self, expr: &Expr) -> TokenStream {
        let mut expr = expr.clone();
        Words { builder: self, explains: false }.visit_expr_mut(&mut expr);
        expr.into_token_stream()
    }

    /// `expr` for the explanation.
    pub(super) fn explained(&mut self, expr: &Expr) -> TokenStream {
        if !self.explains {
            return TokenStream::new();
        }
        let mut expr = expr.clone();
        Words { builder: self, explains: true }.visit_expr_mut(&mut expr);
        expr.into_token_stream()
    }

    pub(super) fn pattern(&mut self, pat: &Pat) -> TokenStream {
        let mut pat = pat.clone();
        Words { builder: self, explains: false }.visit_pat_mut(&mut pat);
        pat.into_token_stream()
    }

    /// A loop's label, unless no jump needs it.
    pub(super) fn label(&self, label: &Option<Label>) -> TokenStream {
        label.as_ref().filter(|label| self.survey.needed_labels.contains(&label.name.ident)).to_token_stream()
    }

    fn name(&mut self, var: VarId) -> Ident {
        let info = &self.unit.vars[var];
        if info.origin == Origin::User {
            return info.spelling.clone();
        }
        let fresh = || self.unit.names.fresh(info.spelling.to_string().trim_start_matches('_'));
        self.names.entry(var).or_insert_with(fresh).clone()
    }

    /// The name of a variable that the current block sets.
    pub(super) fn set(&mut self, var: VarId) -> TokenStream {
        let name = self.name(var);
        self.current().sets.push(name.to_string());
        name.into_token_stream()
    }

    /// The name of a temporary that the current block reads.
    pub(super) fn read(&mut self, var: VarId) -> Ident {
        let name = self.name(var);
        if var != self.sent && !self.current().sets.contains(&name.to_string()) {
            self.current().reads.push(name.to_string());
        }
        name
    }
}

struct Words<'a, 'b> {
    builder: &'a mut Builder<'b>,
    explains: bool,
}

impl Words<'_, '_> {
    /// What the user wrote for a marked expression.
    fn unmarked(&mut self, role: &Role, desugared: &Expr) -> Expr {
        let parts = Parts::of(desugared, self.builder.marks);
        let is_leaving = |jump: &&Jump<'_>| self.explains && self.builder.leaves(**jump);
        let leaving: Vec<Jump<'_>> = parts.jumps.iter().filter(is_leaving).copied().collect();
        match (role, &leaving[..]) {
            (Role::Form(written), &[jump, ..]) if is_jump(written) => {
                let value = carried(written, parts.operand.cloned(), jump.way);
                let exit = self.builder.exit(jump, |builder| value.map(|value| builder.explained(&value)));
                syntax::path(print::jump(exit))
            }
            (Role::Form(written), _) => {
                self.note(&leaving);
                filled(written, parts.operand.cloned())
            }
            (Role::Wrapper, _) => {
                self.note(&leaving);
                parts.operand.cloned().unwrap_or_else(syntax::unit)
            }
            (Role::Suspension { .. }, _) => parts.point.cloned().unwrap_or_else(syntax::unit),
            (Role::Pending(exit), _) => {
                let variant = syntax::path(control::variant(exit));
                match parts.value.filter(|value| !self.builder.is_unit(value)) {
                    Some(value) => syntax::call(variant, [value.clone()]),
                    None => variant,
                }
            }
            (Role::Exit(_) | Role::Thrown, _) => syntax::path(forms::gap()),
            _ => desugared.clone(),
        }
    }

    /// Says in a comment where a `?`, a macro or an `.await` goes when it fails or is interrupted, unless that is out of the body.
    fn note(&mut self, jumps: &[Jump<'_>]) {
        for &jump in jumps.iter().filter(|&&jump| !Builder::finishes(jump)) {
            let error = (jump.way == Way::Raise).then(|| self.builder.unit.names.local("error"));
            let cause = match jump.way {
                _ if jump.is_thrown => "a throw",
                Way::Raise => "an error",
                Way::Close => "a close",
                Way::Return | Way::Jump => "a `None`",
            };
            let mut comment = layout::words(format!("// On {cause} below: "));
            comment.push(Piece::Jump(self.builder.exit(jump, |_| error.map(|error| quote!(#error)))));
            self.builder.current().code.push(comment);
        }
    }

    /// Puts an opened macro's arguments back among its tokens.
    fn close(&mut self, kind: MacroKind, mut mac: syn::Macro, mut arguments: Vec<Expr>) -> Expr {
        if !matches!(kind, MacroKind::Foreign | MacroKind::Inline | MacroKind::Constant) {
            arguments.iter_mut().for_each(|argument| self.visit_expr_mut(argument));
            let skeleton: Vec<TokenTree> = mac.tokens.into_iter().collect();
            mac.tokens = match (kind, &skeleton[..], &arguments[..]) {
                (MacroKind::Matches, _, [Expr::Match(test)]) => {
                    let (scrutinee, pat) = (&test.expr, test.arms.first().map(|arm| &arm.pat));
                    quote!(#scrutinee, #pat)
                }
                (MacroKind::Try, [_, ..], [block]) => quote!(#(#skeleton)*, #block),
                (_, [], [only]) => only.to_token_stream(),
                // An assertion with no message keeps a copy of its test.
                (MacroKind::Assert { .. }, [_, TokenTree::Group(copy)], [test])
                    if copy.delimiter() == Delimiter::Bracket =>
                {
                    test.to_token_stream()
                }
                _ => {
                    let mut arguments = arguments.iter();
                    let fill =
                        |token| if macros::is_hole(&token) { arguments.next().to_token_stream() } else { token.into() };
                    // A `dbg!` keeps a copy of its arguments.
                    let is_copy = |token: &TokenTree| kind == MacroKind::Values && matches!(token, TokenTree::Group(_));
                    skeleton.into_iter().filter(|token| !is_copy(token)).flat_map(fill).collect()
                }
            };
        }
        Expr::Macro(syn::ExprMacro { attrs: Vec::new(), mac })
    }
}

impl VisitMut for Words<'_, '_> {
    fn visit_expr_mut(&mut self, expr: &mut Expr) {
        let marks = self.builder.marks;
        while let Some((role, desugared)) = marks.of(expr) {
            *expr = self.unmarked(role, desugared);
        }
        if self.builder.temporary(expr).is_some_and(|var| self.builder.units.contains(&var)) {
            *expr = syntax::unit();
        }
        if let Some(Selection { mac, heads, choice, .. }) = Selection::of(expr) {
            let mut bodies: Vec<Expr> = choice.arms.iter().take(heads.len()).map(|arm| (*arm.body).clone()).collect();
            bodies.iter_mut().for_each(|body| self.visit_expr_mut(body));
            let mac = syn::Macro { tokens: quote!(#(#heads => #bodies,)*), ..mac.clone() };
            return *expr = Expr::Macro(syn::ExprMacro { attrs: Vec::new(), mac });
        }
        syntax::attributes(expr).into_iter().for_each(Vec::clear);
        if let Some((kind, mac)) = macros::opened(expr).map(|(kind, mac)| (kind, mac.clone())) {
            return *expr = self.close(kind, mac, crate::query::point::take_operands(expr));
        }
        if let Some(Point { kind, state }) = Point::of(expr) {
            let name = if kind == PointKind::Yield { "yield_" } else { "yield_from" };
            let name = Ident::new(name, self.builder.unit.yield_at(state).span);
            return *expr =
                self.close(MacroKind::Yield, syn::parse_quote!(#name!()), crate::query::point::take_operands(expr));
        }
        let is_needless = |name: &syn::Lifetime| !self.builder.survey.needed_labels.contains(&name.ident);
        match expr {
            Expr::Loop(syn::ExprLoop { label, .. })
            | Expr::While(syn::ExprWhile { label, .. })
            | Expr::ForLoop(syn::ExprForLoop { label, .. }) => _ = label.take_if(|label| is_needless(&label.name)),
            Expr::Break(syn::ExprBreak { label, .. }) | Expr::Continue(syn::ExprContinue { label, .. }) => {
                label.take_if(|label| is_needless(label));
            }
            _ => {}
        }
        visit_mut::visit_expr_mut(self, expr);
    }

    fn visit_block_mut(&mut self, block: &mut syn::Block) {
        block.stmts.retain(|stmt| !matches!(stmt, Stmt::Item(_)));
        let last = block.stmts.len().saturating_sub(1);
        for (index, stmt) in block.stmts.iter_mut().enumerate() {
            self.visit_stmt_mut(stmt);
            // A wrapper may have taken the semicolon of its statement.
            if let Stmt::Expr(expr, semicolon @ None) = stmt
                && index < last
                && !super::ends_in_braces(expr)
            {
                *semicolon = Some(Default::default());
            }
        }
    }

    fn visit_ident_mut(&mut self, ident: &mut Ident) {
        let Some(var) = self.builder.unit.vars.of_ident(ident) else { return };
        let mut name = match self.builder.unit.vars[var].origin {
            Origin::User => self.builder.unit.vars[var].spelling.clone(),
            _ if self.explains => self.builder.read(var),
            _ => forms::gap(),
        };
        name.set_span(ident.span());
        *ident = name;
    }

    fn visit_field_value_mut(&mut self, field: &mut syn::FieldValue) {
        self.visit_expr_mut(&mut field.expr);
        field
            .colon_token
            .take_if(|_| matches!(&field.member, Member::Named(name) if syntax::as_ident(&field.expr) == Some(name)));
    }

    fn visit_field_pat_mut(&mut self, field: &mut syn::FieldPat) {
        self.visit_pat_mut(&mut field.pat);
        if let (Member::Named(name), Pat::Ident(syn::PatIdent { ident, subpat: None, .. })) =
            (&field.member, &*field.pat)
        {
            field.colon_token.take_if(|_| name == ident);
        }
    }

    fn visit_type_mut(&mut self, _: &mut syn::Type) {}
}
