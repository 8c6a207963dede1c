//! Finds the variables and the labels that a macro names.

use std::collections::BTreeSet;

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use syn::ext::IdentExt;
use syn::visit_mut::VisitMut;
use syn::{Error, Expr};

use super::Resolver;
use crate::ir::vars::{InMacro, VarId};
use crate::names::Hygienic;
use crate::query::macros::{self, MacroKind, Mention};
use crate::syntax::{self, Position};

/// A macro that the body defines.
#[derive(Clone)]
pub struct Definition {
    name: String,
    tokens: TokenStream,
    /// The variables that it names, and so uses wherever it is called.
    used: Vec<VarId>,
    /// Those whose names it has where no variable usually stands.
    hinted: Vec<VarId>,
}

impl Resolver<'_> {
    pub fn macro_call(&mut self, expr: &mut Expr) {
        let Some((kind, mac)) = macros::opened(expr) else { return };
        let (name, tokens) = (syntax::last_name(&mac.path), mac.tokens.clone());
        macros::writer_method(expr).iter().for_each(|method| self.note_imports(method));
        let Expr::Call(call) = expr else { return };
        if kind == MacroKind::Foreign {
            self.unit.has_foreign_macros = true;
            self.unit.has_macros_after_finally |= self.cleanups > 0;
            // A macro from outside may call any of the body's own.
            let visible = self.visible_definitions();
            let called = self.definitions_reached(&visible, &name, &tokens);
            let all_tokens = visible.iter().map(|definition| &definition.tokens).chain([&tokens]);
            for (label, is_break) in all_tokens.cloned().flat_map(syntax::labels_in) {
                self.hidden_jump(&label, is_break);
            }
            let quoted_at = unformatted_self(tokens.clone()).filter(|_| is_known_to_quote(&name));
            let mut mentions = self.named_by_tokens(tokens);
            if let Some(named) = &mut self.unit.self_in_macro {
                named.may_be_quoted_at = named.may_be_quoted_at.or(quoted_at);
            }
            let in_definition: BTreeSet<&VarId> = called.iter().flat_map(|definition| &definition.used).collect();
            mentions.extend(in_definition.into_iter().map(|&var| (self.unit.vars.ident(var), Mention::InDefinition)));
            let is_called = |definition: &Definition| called.iter().any(|other| other.name == definition.name);
            let unseen =
                visible.iter().filter(|definition| !is_called(definition)).flat_map(|definition| &definition.used);
            let unseen =
                unseen.filter(|&&var| mentions.iter().all(|(name, _)| self.unit.vars.of_ident(name) != Some(var)));
            let hinted: BTreeSet<&VarId> =
                visible.iter().flat_map(|definition| &definition.hinted).chain(unseen).collect();
            mentions.extend(hinted.into_iter().map(|&var| (self.unit.vars.ident(var), Mention::Unlikely)));
            call.args = mentions.into_iter().map(|(name, mention)| mention.argument(name)).collect();
            return;
        }
        if kind == MacroKind::Constant && !self.unit.options.pinned {
            if syntax::find_ident(tokens, &|name| matches!(self.lookup(name), Some(Some(_)))).is_some() {
                macros::rely_on(expr, self.unit);
            }
            return;
        }
        if kind == MacroKind::Inline {
            // It is expanded later, from its tokens as they were written.
            self.named_by_tokens(tokens);
        }
        call.args.iter_mut().for_each(|argument| self.visit_expr_mut(argument));
        self.cleanups += usize::from(kind == MacroKind::Finally);
        if kind.is_std() {
            let in_macro = if name == "dbg" { InMacro::Token } else { InMacro::Std };
            self.unit.vars.named_in(expr).into_iter().for_each(|var| self.note_in_macro(var, in_macro));
        }
    }

    fn visible_definitions(&self) -> Vec<Definition> {
        let mut visible: Vec<Definition> = Vec::new();
        for definition in self.macros.iter().rev() {
            visible.extend(visible.iter().all(|inner| inner.name != definition.name).then(|| definition.clone()));
        }
        visible
    }

    /// Those of the `visible` macros that a call of `name` with these `tokens` is seen to expand.
    fn definitions_reached(&self, visible: &[Definition], name: &str, tokens: &TokenStream) -> Vec<Definition> {
        let mut visible: Vec<&Definition> = visible.iter().collect();
        let (mut reached, mut unread) = (Vec::new(), vec![tokens]);
        while let Some(tokens) = unread.pop() {
            let is_called = |other: &mut &Definition| {
                let is_renamed = self.imports.iter().any(|import| import.mentions(&other.name));
                other.name == name
                    || is_renamed
                    || syntax::find_ident(tokens.clone(), &|ident| *ident == other.name).is_some()
            };
            for definition in visible.extract_if(.., is_called) {
                unread.push(&definition.tokens);
                reached.push(definition.clone());
            }
        }
        reached
    }

    /// Notes that a macro may jump to `label`. No pass can rewrite that jump, so it is refused where one would have to.
    fn hidden_jump(&mut self, label: &Ident, is_break: bool) {
        let written = Some(Hygienic::of(label));
        let Some(target) = self.labels.iter().rev().find(|target| target.written == written) else { return };
        let message = match &target.label {
            _ if self.cleanups > target.cleanups => "a macro cannot jump past a `finally!`: write the jump out",
            Some(name) if name.ident != *label => "a macro cannot jump to a label that is used twice: rename one",
            _ if target.has_forms && !is_break && !self.unit.options.pinned => {
                "a macro could `continue` with this label, and its loop yields: write the jump out, or write `#[generator(pinned)]`"
            }
            name => return self.unit.labels_in_macros.extend(name.clone()),
        };
        self.error.get_or_insert(Error::new(label.span(), message));
    }

    pub fn define_macro(&mut self, name: &Ident, definition: &mut syn::Macro) {
        let mentions = self.named_by_tokens(definition.tokens.clone());
        // A later local is declared ahead of this definition, and must hide none of its other names.
        syntax::names_in(definition.tokens.clone(), &mut |name, _| {
            if self.lookup(&name).is_none() {
                self.unit.vars.free.insert(name.unraw().to_string());
            }
        });
        let variables = |is_likely: bool| -> Vec<VarId> {
            let names = mentions.iter().filter(|(_, mention)| (*mention == Mention::Likely) == is_likely);
            names.filter_map(|(name, _)| self.unit.vars.of_ident(name)).collect()
        };
        let (used, hinted) = (variables(true), variables(false));
        for var in used.iter().copied().collect::<BTreeSet<_>>() {
            let count = used.iter().filter(|&&other| other == var).count();
            let parts = macros::parts_named(&definition.tokens, &self.unit.vars[var].spelling, count);
            self.unit.vars.while_resolving(var).usage.in_definitions.extend(parts);
        }
        self.macros.push(Definition { name: name.to_string(), tokens: definition.tokens.clone(), used, hinted });
        macros::note_variables(definition, mentions.into_iter().map(|(name, _)| name));
    }

    /// Each token that has the name of a variable in scope, resolved.
    fn named_by_tokens(&mut self, tokens: TokenStream) -> Vec<(Ident, Mention)> {
        let mut mentions = Vec::new();
        syntax::names_in(tokens, &mut |mut name, position| {
            let is_variable = matches!(self.lookup(&name), Some(Some(_)));
            self.unit.vars.doubtful.extend((!is_variable).then(|| name.unraw().to_string()));
            if (is_variable || matches!(position, Position::Operand | Position::Captured))
                && let Some(var) = self.value(&mut name, false)
            {
                self.note_in_macro(
                    var,
                    if position == Position::Captured { InMacro::Captured } else { InMacro::Token },
                );
                let mention = match position {
                    Position::Operand | Position::Captured => Mention::Likely,
                    Position::Key => Mention::Possible,
                    Position::Member => Mention::Unlikely,
                };
                mentions.push((name, mention));
            }
        });
        mentions
    }

    fn note_in_macro(&mut self, var: VarId, in_macro: InMacro) {
        if in_macro > InMacro::Std && self.unit.vars[var].spelling == "self" {
            self.unit.self_in_macro.get_or_insert_default();
        }
        let usage = &mut self.unit.vars.while_resolving(var).usage;
        usage.in_macro = usage.in_macro.max(in_macro);
    }
}

/// Whether a macro is named like an assertion or one of `tracing`'s, which spell `stringify!` by its path.
fn is_known_to_quote(name: &str) -> bool {
    const WORDS: &str = "assert check dbg debug ensure error event expect info require span trace verify warn";
    name.split('_').any(|part| WORDS.split(' ').any(|word| word == part))
}

/// The place of a `self` among a macro's tokens, unless a string with a `{}` stands before it.
fn unformatted_self(tokens: TokenStream) -> Option<Span> {
    let is_format = |token: &TokenTree| matches!(token, TokenTree::Literal(text) if text.to_string().contains('{'));
    let mut found = None;
    syntax::names_in(tokens.into_iter().take_while(|token| !is_format(token)).collect(), &mut |name, position| {
        found = found.or((name == "self" && position == Position::Operand).then(|| name.span()));
    });
    found
}
