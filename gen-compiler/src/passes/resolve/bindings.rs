//! Declares the variables of a pattern.

use proc_macro2::Ident;
use syn::ext::IdentExt;
use syn::{Error, Pat};

use super::Resolver;
use crate::ir::vars::{Kind, Origin, Usage, Var};
use crate::names::Hygienic;
use crate::query::{kinds, patterns};
use crate::syntax::{self, is_capitalised};

impl Resolver<'_> {
    /// `kind` is that of the matched value. The pattern's guard is left to the caller.
    pub fn bind(&mut self, pat: &mut Pat, kind: Kind, refutable: bool) {
        let first = self.scope.len();
        patterns::rewrite(pat, &mut |pat| {
            if let Some(name) = patterns::std_variant(pat, &self.unit.vars).filter(|_| !self.unit.options.pinned) {
                self.unit.guesses.variants.add(name);
            }
            match pat {
                Pat::Struct(fields) => {
                    fields.fields.iter_mut().for_each(|field| _ = field.colon_token.get_or_insert_default())
                }
                Pat::Ident(binding) => self.bind_name(binding, first, refutable),
                Pat::Macro(call) => self.pattern_macro(&call.mac),
                _ => {}
            }
            true
        });
        self.give_kinds(pat, kind);
        // What `Some(name)` does not match is taken for `None`.
        if !self.unit.options.pinned && patterns::is_any_some(pat, &self.unit.vars) {
            patterns::rely_on_bindings(&patterns::bindings(pat, &self.unit.vars), self.unit);
        }
        for &(_, var) in self.scope[first..].iter().filter(|_| matches!(pat, Pat::Guard(_))) {
            var.into_iter().for_each(|var| self.unit.vars.while_resolving(var).usage.has_guard = true);
        }
    }

    fn bind_name(&mut self, binding: &mut syn::PatIdent, first: usize, refutable: bool) {
        let may_be_constant = binding.by_ref.is_none() && binding.mutability.is_none() && binding.subpat.is_none();
        let is_item = self.lookup(&binding.ident) == Some(None) && is_capitalised(&binding.ident);
        let name = binding.ident.to_string();
        let is_unread = !name.starts_with('_') && !self.read.contains(&name);
        if may_be_constant && (is_item || name == "None" || (refutable || is_unread) && is_capitalised(&binding.ident))
        {
            self.may_bind(&binding.ident, "spell it in lower case");
            return;
        }
        if may_be_constant && is_capitalised(&binding.ident) && !self.unit.options.pinned {
            self.unit.guesses.bindings.add(&binding.ident);
        }
        let spelling = binding.ident.unraw();
        let is_same = |declared: &Ident| *declared == spelling && Hygienic::of(declared) == Hygienic::of(&spelling);
        // The alternatives of an or-pattern bind the same variables.
        let earlier = self.scope[first..].iter().find(|(declared, _)| is_same(declared)).and_then(|&(_, var)| var);
        let var = earlier.unwrap_or_else(|| {
            let var = self.unit.vars.add(Var {
                mutability: binding.mutability.filter(|_| binding.by_ref.is_none()),
                usage: Usage { may_be_constant: may_be_constant && spelling != "self", ..Usage::default() },
                ..Var::new(binding.ident.clone(), Origin::User)
            });
            self.scope.push((spelling.clone(), Some(var)));
            var
        });
        binding.ident = var.at(binding.ident.span());
    }

    fn pattern_macro(&mut self, mac: &syn::Macro) {
        syntax::names_in(mac.tokens.clone(), &mut |name, position| {
            if position != syntax::Position::Captured {
                self.may_bind(&name, "give it another name, or write the macro out");
            }
        });
    }

    /// A pattern that we cannot read may bind `name`. Its later uses would then be taken for an earlier variable.
    fn may_bind(&mut self, name: &Ident, remedy: &str) {
        self.unit.vars.free.insert(name.unraw().to_string());
        self.unit.vars.doubtful.extend((name != "None").then(|| name.unraw().to_string()));
        if !self.unit.options.pinned && matches!(self.lookup(name), Some(Some(_))) {
            let message = format!("a generator cannot tell whether this pattern shadows the local `{name}`: {remedy}");
            self.error.get_or_insert(Error::new(name.span(), message));
        }
    }

    fn give_kinds(&mut self, pat: &Pat, kind: Kind) {
        match pat {
            Pat::Type(typed) => {
                let kind = kinds::of_type(&typed.ty, self.unit);
                self.give_kinds(&typed.pat, kind);
            }
            Pat::Ident(ident) => {
                let kind = match (ident.by_ref, ident.mutability) {
                    (Some(_), Some(_)) => Kind::MutRef,
                    (Some(_), None) => Kind::Copy,
                    _ => kind,
                };
                if let Some(var) = self.unit.vars.of_ident(&ident.ident) {
                    self.unit.vars.while_resolving(var).kind = kind;
                }
            }
            // Nothing can move out of a shared reference or of a `Copy` value, so what is bound there is `Copy` too.
            _ => {
                let is_shared = matches!(pat, Pat::Reference(reference) if reference.mutability.is_none());
                let inner = if is_shared || kind.is_copy() { Kind::Copy } else { Kind::Unknown };
                patterns::children(pat).into_iter().for_each(|child| self.give_kinds(child, inner));
            }
        }
    }
}
